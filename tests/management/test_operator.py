"""The operator's everyday commands."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.addresses import verified_addresses
from games.models import Game
from tests.support.site import Site


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def test_newgame_ends_with_the_games_url(db):
    output = run(
        "newgame", "Antidote", "A@example.org", "b@example.org",
        "--bots", "2", "--turn-limit", "90m", "--option", "rounds=1",
    )  # fmt: skip
    game = Game.objects.get()
    assert output.splitlines()[-1] == f"http://testserver/games/{game.pk}"
    assert (game.clock["limit"], game.options["rounds"], game.seats.count()) == (5400, "1", 4)
    assert (verified_addresses(game.host), game.host.sleep_from) == ({"a@example.org"}, None)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("newgame chess a@example.org", "no game “chess”"),
        ("newgame antidote a@example.org", "2 to 9 players, not 1"),
        ("newgame antidote a@example.org A@example.org", "named twice"),
        ("newgame antidote a@example.org nonsense", "not an email address"),
        ("newgame antidote a@example.org --bots 1 --turn-limit soon", "not a length of time"),
        ("newgame antidote a@example.org --bots 1 --option rounds", "NAME=VALUE"),
        ("newgame antidote a@example.org --bots -1", "negative"),
        ("simulate antidote --players 12", "2 to 9 players"),
        ("simulate antidote --games 0", "at least 1"),
        ("simulate antidote --looks 0", "from 1 to 96"),
        ("simulate antidote --looks 2 --standing-orders", "Leave out --standing-orders"),
        ("signin nobody", "not an email address"),
        ("demo", "own data"),
    ],
)
def test_bad_arguments_get_one_line_and_leave_nothing(db, django_user_model, arguments, says):
    with pytest.raises(CommandError, match=says) as error:
        run(*arguments.split())
    assert "\n" not in str(error.value)
    assert not django_user_model.objects.exists()


def test_output_is_utf8_in_any_locale(tmp_path):
    with Site(tmp_path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0") as site:
        site.run("migrate")
        (tmp_path / "club.csv").write_bytes("Zoë,z@example.org\nŁucja,l@example.org".encode())
        url = site.run("newleague", "antidote", "--roster", "club.csv").stdout.splitlines()[-1]
        assert "1,Łucja,0" in site.run("standings", url).stdout


def test_simulate_needs_no_database_and_repeats_by_seed():
    arguments = ["simulate", "antidote", "--players", "4", "--games", "3", "--seed", "7", "--json"]
    first, second = (json.loads(run(*arguments)) for _ in range(2))
    assert first["finished"] == first["games"] == 3
    assert first | {"moves_per_second": 0} == second | {"moves_per_second": 0}


def test_looks_add_days_and_mails_to_the_figures():
    arguments = ["simulate", "antidote", "--games", "1", "--option", "rounds=1", "--json"]
    plain, by_mail = (json.loads(run(*arguments, *more)) for more in ([], ["--looks", "2"]))
    assert by_mail.keys() - plain.keys() == {"days_median", "days_longest", "mails_per_player"}


def test_the_real_command_explains_a_bad_flag_setting_or_missing_migration(tmp_path):
    with Site(tmp_path) as site, Site(tmp_path, SITE_URL="example.org") as misset:
        for done, says in [
            (site.run("simulate", "antidote", "--games", "many", check=False), "invalid int"),
            (site.run("signin", "a@example.org", check=False), "turnpost migrate"),
            (misset.run("serve", check=False), "SITE_URL must look like"),
        ]:
            assert done.returncode != 0
            assert says in done.stderr
            assert len(done.stderr.splitlines()) == 1
        assert misset.run("receive", check=False).returncode == 75


def test_help_says_what_our_commands_do_and_leaves_out_djangos(tmp_path):
    with Site(tmp_path) as site:
        ours, every = site.run("help").stdout, site.run("help", "--commands").stdout
    assert "setup       Connects a mailbox" in ours
    assert "startproject" not in ours
    assert {"setup", "startproject"} <= set(every.split())
