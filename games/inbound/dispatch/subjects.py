"""Reads a command that was typed in a reply's subject."""

import re
from email.message import Message

from django.conf import settings

from games.engine.parsing.words import folded
from games.inbound.reading.classify import Likeness, as_command
from games.inbound.reading.message.headers import header_text
from games.inbound.reading.own_words import own_words
from games.inbound.reading.vocabulary import Vocabulary
from games.models import Game

_TAG = re.compile(r"\[[^\[\]]*\]")  # “[EXTERNAL]”, “[ref …]”
_TITLE = re.compile(r"^ \([^()]*\)")
_REPLY_MARKS = re.compile(r"(?:\s*(?!say)\w{1,3} ?[:：]|\s*(?:antw|回复|答复) ?[:：])*", re.I)


def with_subject(
    lines: list[str], message: Message, game: Game | None, vocabulary: Vocabulary
) -> list[str]:
    """The body's lines, below the subject if that adds a move, or is the only command."""
    typed = _typed_in(header_text(message, "Subject"), game)
    subject = next(iter(own_words(typed)), "")
    if not subject or folded(subject) in map(folded, lines):
        return lines
    command, likeness = as_command(subject, vocabulary)
    adds = vocabulary.pieces.names_a_card(subject)
    if likeness == Likeness.CERTAIN:
        adds = vocabulary.is_move(command) or all(
            as_command(line, vocabulary)[1] < Likeness.LIKELY for line in lines
        )
    return [subject, "", *lines] if adds else lines


def _typed_in(subject: str, game: Game | None) -> str:
    """Never our own subject, which holds a table's name: its host could make that a command."""
    before, tag, ours = subject.partition(f"[{settings.SITE_NAME}]")
    after = ""
    if game and not tag and game.name in subject:
        return ""
    if game and ours.startswith(f" {game.name}"):
        after = _TITLE.sub("", ours.removeprefix(f" {game.name}"))
    typed = _TAG.sub(" ", f"{before} {after}")
    return _REPLY_MARKS.sub("", typed, count=1).strip(" -–—:")
