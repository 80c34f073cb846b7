"""Seasons from `newleague` to `standings`, checked against a count made from the seats alone."""

import csv
import io
from collections import Counter, defaultdict
from itertools import combinations

import pytest
from django.core import mail
from django.core.management import call_command

from games.leagues.models import League, Rating
from games.leagues.seasons import entries
from games.models import Game, Move, Notice, Seat
from tests.leagues.season import finish_round, fresh, live_games, people_at, play_out
from tests.support.tables import NAMES, player
from tests.support.worker import work

pytestmark = pytest.mark.usefixtures("clock")


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def new_league(tmp_path, count, *arguments):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,email\n" + "".join(f"{n},{n}@example.org\n" for n in NAMES[:count]))
    url = run("newleague", *arguments, "--roster", roster).splitlines()[-1]
    return League.objects.get(pk=url.rpartition("/")[2])


def counted(league):
    """Opponents behind each player, with a half for each level, as shares of a full table."""
    points, met = defaultdict(float), defaultdict(list)
    for game in Game.objects.exclude(ending=Game.Ending.VOID):
        seats = list(game.seats.select_related("user"))
        for seat in seats:
            others = [other for other in seats if other != seat]
            ahead = sum((seat.place < o.place) + (seat.place == o.place) / 2 for o in others)
            points[seat.user.name] += ahead / len(others) * (league.plan.table_size - 1)
            met[seat.user.name] += [other.user.name for other in others]
    return points, met


def void_and_withdraw(league):
    voided, *others = live_games(league)
    leaver = people_at(others[0])[0]
    run("moderate", voided.pk, "void", "--reason", "Dealt wrongly")
    entries.withdraw(league.pk, leaver)
    return leaver


def check_standings(league, points, met, leaver):
    rows = list(csv.DictReader(io.StringIO(run("standings", league.pk))))
    assert {row["player"]: float(row["points"]) for row in rows} == pytest.approx(points)
    buchholz = {name: sum(points[other] for other in met[name]) for name in points}
    assert {row["player"]: float(row["buchholz"]) for row in rows} == pytest.approx(buchholz)
    assert [float(row["points"]) for row in rows] == sorted(points.values(), reverse=True)
    assert [row["player"] for row in rows if row["status"] == "withdrawn"] == [leaver.name]
    assert fresh(league).status == League.Status.FINISHED
    assert Move.objects.filter(kind=Move.Kind.PLAYER).count() > 500
    assert Rating.objects.count() == Seat.objects.exclude(game__ending=Game.Ending.VOID).count()


def test_twelve_play_a_season_of_antidote(tmp_path):
    league = new_league(tmp_path, 12, "antidote", "--table-size", 4, "--rounds", 3)
    finish_round(league, play_out)
    leaver = void_and_withdraw(league)
    finish_round(league, play_out)
    assert sorted(len(people_at(game)) for game in live_games(league)) == [3, 4, 4]
    finish_round(league, play_out)
    check_standings(league, *counted(league), leaver)
    tables = (sorted(user.pk for user in people_at(game)) for game in Game.objects.all())
    assert max(Counter(pair for at in tables for pair in combinations(at, 2)).values()) == 2
    stayer = player("Ada" if leaver.name != "Ada" else "Ben")
    Notice.objects.exclude(user=stayer, kind=Notice.Kind.LEAGUE).delete()
    work()
    assert sum(" of 12." in message.body for message in mail.outbox) == 3


def test_nine_play_a_swiss_season_of_lab_mayhem(tmp_path):
    league = new_league(tmp_path, 9, "labmayhem", "--rounds", 4, "--lock-decks")
    byes = []
    for number in range(1, 5):
        playing = {user.name for game in live_games(league) for user in people_at(game)}
        byes += [
            entrant.user.name
            for entrant in league.entrants.filter(withdrawn_at=None)
            if entrant.user.name not in playing
        ]
        if number == 3:
            leaver = void_and_withdraw(league)
        finish_round(league, play_out)
    points, met = counted(league)
    assert len(set(byes)) == len(byes) == 3
    for name in byes:
        points[name] += 1
    check_standings(league, points, met, leaver)
    pairs = [frozenset(people_at(game)) for game in Game.objects.all()]
    assert len(set(pairs)) == len(pairs) == 16
    assert len(set(Seat.objects.values_list("user", "deck"))) == 9
