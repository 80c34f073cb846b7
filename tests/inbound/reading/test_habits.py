"""The habits of mail programs and of people, read as far as the game's own parser."""

from contextlib import suppress

import pytest

from games.engine.commands import command
from games.engine.parsing.parser import parse
from games.engine.prompts import Action, Choice, Pick, Prompt
from games.engine.refusals import Refusal
from tests.inbound.reading.client_replies import by_client
from tests.inbound.reading.reader import MOVE, as_mail, read_mail, read_text
from tests.support.mail_client import html_of, text_of

CARD = Pick(name="card", choices=tuple(Choice(name, name) for name in ("Rubiximab 2", "Serum-N 5")))
PROMPT = Prompt("id", "decision", "Go.", (Action("discard", "", (CARD,)),))
DISCARD = command("discard", card="Rubiximab 2")

PLAYS = [
    "discard rubiximab 2 please",
    "Please discard Rubiximab 2, thanks!",
    "I discard Rubiximab 2",
    "I'd like to discard Rubiximab 2.",
    "I’m going to discard Rubiximab 2",
    "Let's discard Rubiximab 2",
    "Hi! discard Rubiximab 2",
    "Hi Sam, discard Rubiximab 2. Thanks, Ada",
    "discard Rubiximab 2 :)",
    "discard Rubiximab 2 👍",
    "“discard Rubiximab 2”",
    "`discard Rubiximab 2`",
    "- discard Rubiximab 2",
    "1. discard Rubiximab 2",
    "Discard: Rubiximab 2",
    "My move: discard Rubiximab 2",
    "discard Rubiximab2",
    "discard the Rubiximab 2",
    "discard my Rubiximab 2 card",
    "discard Rubiximab #2",
    "Sorry for the delay. Discard Rubiximab 2.",
    "discard Rubiximab 2\nCheers\nAda",
    "discard Rubiximab 2 -- Ada",
    "discard Rubiximab 2 (sorry Ben)",
    "discard  Rubiximab   2!!!",
    "Good morning all\n\nHelp, this is hard.\n\ndiscard Rubiximab 2",
    "Discarding Rubiximab 2",
    "/discard Rubiximab 2",
]
# A person would see the move in these. They are refused, which is safe.
NOT_UNDERSTOOD = [
    "Discard Rubiximab two",
    "Sorry, was away - discard Rubiximab 2",
    "discard Rubiximab 2\n\nPass the biscuits, Ben!",
    "discard\nRubiximab 2",
]
NOT_MEANT = [
    "Should I discard Rubiximab 2?",
    "discard Rubiximab 2?",
    "What happens if I discard Rubiximab 2",
    "Don't discard Rubiximab 2",
    "I won't discard Rubiximab 2",
    "Ben said to discard Rubiximab 2",
    "discard Rubiximab 2 or Serum-N 5",
    "I would discard Rubiximab 2 but I am not sure",
    "Last time I did this:\n> discard Rubiximab 2",
    "Can I discard Rubiximab 2",
    "If Ben passes, discard Rubiximab 2",
    "discard Rubiximab 2\n\nNo wait, ignore that",
    "discard Rubiximab 2\nNo wait, discard Serum-N 5",
    "discard Rubiximab 2. Oops, I meant the other one",
]


def played(raw):
    with suppress(Refusal):
        return [parse(PROMPT, line) for line in read_mail(raw)]
    return []


def test_the_move_alone_is_read_from_every_mail_program(turn):
    replies = by_client(text_of(turn.mail), html_of(turn.mail))
    assert [client for client, raw in replies.items() if played(raw) != [DISCARD]] == []


@pytest.mark.parametrize("words", PLAYS)
def test_a_move_in_a_persons_own_words_is_played(words):
    assert played(as_mail(words)) == [DISCARD]


@pytest.mark.parametrize("words", NOT_MEANT + NOT_UNDERSTOOD)
def test_nothing_is_played_on_a_guess(words):
    assert played(as_mail(words)) == []


def test_a_look_up_may_be_a_question_and_talk_may_follow_a_move():
    assert read_text("card Dr. Moss?") == ["card Dr. Moss?"]
    assert read_text(f"{MOVE}\n\nWait until you see this! How is Ben?") == [MOVE]
