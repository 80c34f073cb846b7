"""`backup`, `restore` and `checkgames`."""

import json
import stat
import zipfile
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game
from tests.support.tables import good_move, play, play_to_the_end, players, start, waiting

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def tables_in(path):
    with zipfile.ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if name.startswith("tables/")}


def rewritten(path, member, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_name("changed.zip"), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return path.with_name("changed.zip")


def test_a_restore_brings_back_every_row_and_keeps_what_it_replaced(tmp_path, settings):
    people = players(2)
    games = [start(people), start(people, rules="labmayhem")]
    run("backup", tmp_path / "site.zip")
    assert stat.S_IMODE((tmp_path / "site.zip").stat().st_mode) == 0o600
    play(games[0], waiting(games[0])[0], good_move(games[0], waiting(games[0])[0]))
    run("backup", tmp_path / "later.zip")

    kept = run("restore", tmp_path / "site.zip").splitlines()[0].rpartition(" ")[2]
    run("backup", tmp_path / "again.zip")
    assert tables_in(tmp_path / "again.zip") == tables_in(tmp_path / "site.zip")
    assert tables_in(kept) == tables_in(tmp_path / "later.zip") != tables_in(tmp_path / "site.zip")
    assert play_to_the_end(games[0]).ending == "played"


def test_a_bad_file_is_refused_and_changes_nothing(tmp_path):
    start(2)
    run("backup", good := tmp_path / "site.zip")
    start(2)
    (tmp_path / "cut.zip").write_bytes(good.read_bytes()[:900])

    def from_the_future(manifest):
        return json.dumps(json.loads(manifest) | {"migrations": [["games", "9999_later"]]})

    for make, says in [
        (lambda: tmp_path / "missing.zip", "No such file"),
        (lambda: tmp_path / "cut.zip", "not a Turnpost backup"),
        (lambda: rewritten(good, "manifest.json", from_the_future), "newer Turnpost"),
        (lambda: rewritten(good, "tables/games_seat.jsonl", lambda rows: b""), "damaged"),
    ]:
        with pytest.raises(CommandError, match=says):
            run("restore", make())
        assert Game.objects.count() == 2
    with pytest.raises(CommandError, match="Cannot write"):
        run("backup", tmp_path / "no" / "folder.zip")


def test_checkgames_names_each_game_that_this_code_cannot_open():
    people = players(2)
    _, broken = start(people, rules="labmayhem"), start(people)
    assert "All 2 live games open" in run("checkgames")
    Game.objects.filter(pk=broken.pk).update(state=b'{"version": 99, "state": {}}')
    output = StringIO()
    with pytest.raises(CommandError, match="1 of 2 live games"):
        call_command("checkgames", stdout=output)
    assert output.getvalue() == f"{broken.pk}: Antidote state version 99 is unknown.\n"
