"""Replies that ask for a takeback, and that hold a deck as Arena exports it."""

import pytest

from games.inbound.reading.command_lines import commands_in
from games.inbound.reading.vocabulary import Vocabulary
from games.play.commands.messages import known_verbs
from games.rules import rules_named

RULES = rules_named("labmayhem")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Take back my last move", ["takeback my last move"]),
        ("takeback yes", ["takeback yes"]),
        ("take-back no", ["takeback no"]),
        ("Take care", []),
        ("Take back what you said about my deck", []),
    ],
)
def test_a_takeback_is_told_from_talk(typed, meant):
    assert commands_in([typed], Vocabulary(known_verbs(RULES), RULES.verbs)) == meant


def test_the_name_in_an_arena_export_renames_nobody():
    lines = ["About", "Name Rush", "", "Deck", "4 Cinder Hound (TP1) 12"]
    in_a_lobby = Vocabulary(known_verbs(RULES, seated_in_play=False))
    assert commands_in(lines, in_a_lobby) == ["deck", *lines]
