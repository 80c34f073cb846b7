"""`turnpost moderate`."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game
from tests.support.moderators import staff
from tests.support.tables import log_of, player, start

pytestmark = pytest.mark.django_db


def moderate(*arguments):
    call_command("moderate", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_a_game_is_repaired_from_the_shell():
    game, why = start(3), ("--reason", "Asked for.")
    url = f"https://example.org/games/{game.pk}/replay"
    assert moderate(url, "PAUSE", *why) == "The operator paused the game.\n"
    moderate(game.pk, "replace", "--player", "ben@example.org", "--with", "Bot", *why)
    moderate(game.pk, "replace", "--player", "cleo", "--with", "Zed <zed@example.org>", *why)
    moderate(game.pk, "resume", *why)
    assert "by 12 hours" in moderate(game.pk, "extend", "--for", "12h", *why)
    shown = moderate(game.pk, "show")
    assert "Seat 2: Bot 2 (bot)" in shown
    point = shown.partition("Point ")[2].partition(",")[0]
    assert "rewound the game" in moderate(game.pk, "rewind", "--to", point, *why)
    assert "\nAda\n== " in moderate(game.pk, "reveal", "--player", "1", *why)
    moderate(game.pk, "adjudicate", "--places", "2, 1, 3", "--scores", "4 9 -1", *why)
    moderate(game.pk, "void", *why)
    assert Game.objects.get(pk=game.pk).ending == "void"
    assert log_of(game).count("Reason: Asked for.") == 9


def test_a_person_is_suspended_and_let_back():
    player()
    moderate("Ada@example.org", "suspend", "--for", "7d", "--reason", "Abuse.")
    assert not player().may_play
    moderate("ada@example.org", "lift", "--reason", "Mistaken.")
    assert player().may_play


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("nogame pause --reason x", "no game"),
        ("GAME pause", "Give a reason"),
        ("GAME explode --reason x", "Choose show, nudge"),
        ("GAME ban --reason x", "no action for that"),
        ("GAME resume --reason x", "not paused"),
        ("GAME rewind --reason x", "--to POINT"),
        ("GAME replace --player Ben --reason x", "--with"),
        ("GAME replace --with bot --reason x", "Choose a player"),
        ("GAME extend --player Zed --reason x", r"Choose 1 \(Ada\)"),
        ("GAME extend --for soon --reason x", "length of time"),
        ("GAME adjudicate --reason x", "places of Ada and Ben"),
        ("GAME adjudicate --places 1,first --reason x", "whole numbers"),
        ("GAME reveal --as mo@example.org --reason x", "separate permission"),
        ("GAME pause --for 2d --reason x", "takes no --for"),
        ("GAME void --player Ben --reason x", "takes no --player"),
        ("ada@example.org ban --for 7d --reason x", "takes no --for"),
        ("zed@example.org ban --reason x", "no account"),
        ("ada@example.org mute --reason x", "how long"),
    ],
)
def test_bad_arguments_get_one_clear_line(arguments, complaint):
    staff()
    with pytest.raises(CommandError, match=complaint) as refused:
        moderate(*arguments.replace("GAME", start(2).pk).split())
    assert "\n" not in str(refused.value)
