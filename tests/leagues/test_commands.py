import io

import pytest
from django.core.management import CommandError, call_command

from accounts.addresses import account_for, verified_addresses
from accounts.models import User
from games.leagues.models import League
from games.models import Game, Playgroup
from games.rules import rules_named

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def new_league(tmp_path):
    def run(*arguments, roster=None, count=4, encoding="utf-8"):
        path, out = tmp_path / "roster.csv", io.StringIO()
        text = roster or "\n".join(f"p{n}@example.org" for n in range(count))
        path.write_bytes(text.encode(encoding))
        call_command("newleague", *map(str, arguments), "--roster", str(path), stdout=out)
        return out.getvalue().splitlines()[-1]

    return run


def standings(league):
    out = io.StringIO()
    call_command("standings", league, stdout=out)
    return out.getvalue()


def test_a_spreadsheets_roster_starts_a_season_and_names_stay_text(new_league):
    roster = 'Name;E-mail\r\n=1+1;a@example.org\r\nZoë;z@example.org\r\n"x;@y";x@example.org\r\n'
    url = new_league("antidote", roster=roster, encoding="cp1252")
    assert url == f"http://testserver/leagues/{League.objects.get().pk}"
    assert verified_addresses(User.objects.get(name="Zoë")) == {"z@example.org"}
    assert Playgroup.objects.get().memberships.get(role="owner").user.name == "=1+1"
    header, *rows = standings(url).splitlines()
    assert (
        header == "position,player,played,wins,points,head_to_head,buchholz,score,division,status"
    )
    assert sorted(rows) == [f"1,{n},0,0,0,0,0,0,1,active" for n in ("'=1+1", "Zoë", "x;'@y")]


@pytest.mark.parametrize(
    ("arguments", "count", "format", "rounds"),
    [
        (["antidote"], 5, "tables", 3),
        (["antidote", "--table-size", 2], 4, "roundrobin", 3),
        (["antidote", "--table-size", 2], 9, "swiss", 5),
        (["antidote", "--table-size", 2, "--rounds", 5], 3, "tables", 5),
        (["antidote", "--format", "swiss", "--rounds", 9], 4, "swiss", 3),
        (["Lab Mayhem", "--rounds", 2], 4, "swiss", 2),
    ],
)
def test_the_format_follows_from_what_is_given(new_league, arguments, count, format, rounds):
    new_league(*arguments, count=count)
    league = League.objects.get()
    assert (league.plan.format, league.round_count) == (format, rounds)


@pytest.mark.parametrize(
    ("arguments", "roster", "words"),
    [
        (["chess"], None, "no game “chess”"),
        (["antidote"], "a@example.org\nnobody\nb@example.org", "Line 2: “nobody”"),
        (["antidote"], "a@example.org\nA@example.org", "at least 2 players"),
        (["antidote", "--table-size", 10], None, "8 or 9, not 10"),
        (["labmayhem", "--table-size", 4], None, "seats 2, not 4"),
        (["antidote", "--rounds", 0], None, "at least 1"),
        (["antidote", "--rounds", 31], None, "1 to 30 rounds"),
        (["antidote", "--format", "swiss", "--table-size", 4], None, "for duels"),
        (["antidote", "--points", "3,1,0"], None, "give 4 numbers"),
        (["antidote", "--points", "0,1,2,3"], None, "must fall"),
        (["antidote", "--points", "3,2,1,-1"], None, "none below 0"),
        (["antidote", "--knockout", 3], None, "top 2, 4, 8 or 16"),
        (["antidote", "--group", "nowhere"], None, "no group"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(new_league, arguments, roster, words):
    with pytest.raises(CommandError, match=words):
        new_league(*arguments, roster=roster)
    assert not User.objects.exists()
    assert not Playgroup.objects.exists()


def test_standings_of_no_league():
    with pytest.raises(CommandError, match="no league “nowhere”"):
        standings("nowhere")


def test_a_season_fixes_its_format_and_card_set_for_every_table(new_league, tmp_path):
    cards = rules_named("labmayhem").decks.standard_set() + "\n# Our club's copy\n"
    (path := tmp_path / "cards.yaml").write_text(cards, encoding="utf-16")
    new_league("labmayhem", "--option", "format=singleton", "--card-set", path)
    tables = Game.objects.values_list("options__format", "card_set__text")
    assert list(tables) == [("singleton", cards)] * 2


def test_a_roster_names_a_dormant_account_but_not_one_in_use(new_league):
    account_for("zoe@example.org")
    account_for("ben@example.org", name="Ben", vouched=True)
    new_league("antidote", roster="Zoë <zoe@example.org>\nBenjamin <ben@example.org>")
    assert set(User.objects.values_list("name", flat=True)) == {"Zoë", "Ben"}


def test_a_rosters_encoding_can_be_named(new_league):
    roster = "Zoë,z@example.org\nb@example.org\nc@example.org"
    new_league("antidote", "--encoding", "macintosh", roster=roster, encoding="mac_roman")
    assert verified_addresses(User.objects.get(name="Zoë")) == {"z@example.org"}


def test_a_round_follows_from_the_game_and_a_short_one_is_warned_of(new_league, capsys):
    new_league("antidote", "--option", "rounds=1")
    new_league("antidote")
    one, three = sorted(league.plan.round_length for league in League.objects.all())
    assert three > 2 * one
    assert "too short" not in capsys.readouterr().err
    new_league("antidote", "--round-length", "28d")
    assert "A round of 28 days is too short" in capsys.readouterr().err
