"""Reads a finished season every way that people do, and checks that all tell one story."""

import csv
import io
import re

from games.leagues.scoring.figures import ordinal
from games.models import Notice
from tests.leagues.season import fresh, table_of
from tests.web.leagues.reading import browser, plain, words


def check_accounts_agree(league):
    league, rows = fresh(league), table_of(league)
    reader, path = browser(league.organiser), league.get_absolute_url()
    page = reader.get(path)
    lines = [plain(line) for line in re.findall(r"(?s)<summary class=.standing.*?</sum", page.text)]
    sheet = csv.DictReader(io.StringIO(reader.get(f"{path}/standings.csv").text.lstrip("\ufeff")))
    grids = reader.get(f"{path}/crosstable").context["grids"]
    crossed = [row for grid in grids for row in grid.rows]
    champions = [row.player for row in rows if row.champion]
    for row, line, cells, across in zip(rows, lines, sheet, crossed, strict=True):
        assert re.match(rf"{row.position}=? {row.player}\b", line)
        assert (cells["player"], int(cells["position"])) == (row.player, row.position)
        assert across.name == row.player
        assert abs(float(across.from_games) + float(across.from_byes) - row.points) < 0.02
        assert ("Withdrawn" in line) == row.withdrawn == (cells["status"] == "withdrawn")
        assert ("Promoted" in line) == (row.next_division < row.division)
        assert ("Relegated" in line) == (row.next_division > row.division)
        assert "Won the knockout" not in line or (row.position == 1 and not row.withdrawn)
        first = (row.division, row.position, row.withdrawn) == (1, 1, False)
        assert row.champion == (first and bool(champions))
        if not row.withdrawn:
            _check_last_mail(league, row, champions)
    for grid in grids:
        own = [line for row, line in zip(rows, lines, strict=True) if row.division == grid.division]
        assert sum("Won the knockout" in line for line in own) <= 1
    banner = re.search(r"(?s)First place</span>\s*<b>(.*?)</b>", page.text)
    assert (re.split(", | and ", banner[1]) if banner else []) == champions
    assert "Going" not in words(page)


def _check_last_mail(league, row, champions):
    news = Notice.objects.filter(user=row.user_id, path=league.get_absolute_url()).order_by("pk")
    assert re.search(rf"You are (joint )?{ordinal(row.position)} of", news.last().text)
    assert ("You are relegated" in news.last().text) == (row.next_division > row.division)
    assert ("You are promoted" in news.last().text) == (row.next_division < row.division)
    title = [each.headline for each in news if "corrected standings" not in each.headline][-1]
    named = re.search(r"(?:: |correction, )((?!after).*) (wins|share the title)$", title)
    assert (re.split(", | and ", named[1]) if named else []) == (
        champions if len(champions) <= 3 else []
    )
