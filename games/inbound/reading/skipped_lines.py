"""Refuses a reply if a line that was not understood may have been meant as a move."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.refusals import Refusal, listed
from games.inbound.reading.classify import Likeness, as_command, is_chatty, sounds_like_a_move
from games.inbound.reading.languages import SPEAKER
from games.inbound.reading.rewording import possible_moves
from games.inbound.reading.small_talk import LEAD_IN, SIGN_OFF
from games.inbound.reading.vocabulary import Vocabulary, first_word, words_of

_PART_END = re.compile(r"[;；。]|(?<=[.!?]) ")
_POSTSCRIPT = re.compile(r"\W*p\.? ?(?:p\.? ?)?s\b", re.I)
_MOST_PARTS = 10  # of a line, looked at for a move
_LONGEST_CLOSING = 5  # words
_MOST_FORMS = 8
_WHY = {
    "between_moves": "stands between two moves",
    "names_a_piece": "names something in the game",
    "like_a_move": "looks like a move",
}


class Skipped(NamedTuple):
    text: str
    commands_above: int
    is_aside: bool = False  # it shares its sentence with a command
    is_letterhead: bool = False


def check_skipped(
    skipped: Sequence[Skipped], commands: Sequence[str], vocabulary: Vocabulary
) -> None:
    """By a line's place and by the game's own names, so that its language does not matter."""
    moves = [at for at, command in enumerate(commands) if vocabulary.is_move(command)]
    closed = signed = False
    for number, (text, above, is_aside, is_letterhead) in enumerate(skipped):
        if not first_word(text) or LEAD_IN.fullmatch(f"{text} "):
            continue  # a rule of dashes, or “and then”
        if moves and moves[0] < above <= moves[-1] and not is_aside:
            raise _refusal(text, "between_moves", vocabulary)
        if _POSTSCRIPT.match(text):
            closed = signed = False
        signed |= is_letterhead and above == len(commands)
        if signed:
            continue
        if _names_a_piece(text, vocabulary):
            below = [s.text for s in skipped[number + 1 :][:_MOST_PARTS]]
            about = " ".join([text, *filter(vocabulary.pieces.names_a_card, below)])
            if not moves and (offers := possible_moves(about, vocabulary)):
                raise unsure(text, offers)
            raise _refusal(text, "names_a_piece", vocabulary)
        if moves and _holds_a_move(text, vocabulary):
            raise _refusal(text, "like_a_move", vocabulary)
        if above == len(commands) and (above or number):
            # “Good luck!” can have a move below it. A signature begins with a name.
            signed = closed or _is_senders_name(text, vocabulary)
            closed = _is_a_closing(text)


def _names_a_piece(line: str, vocabulary: Vocabulary) -> bool:
    pieces = vocabulary.pieces
    if pieces.names_a_card(line) or pieces.names_a_handle(line):
        return True
    words = [word for word in words_of(line) if word not in SPEAKER]
    return pieces.hints_at_one(line) and not is_chatty(words, vocabulary)


def _holds_a_move(line: str, vocabulary: Vocabulary) -> bool:
    first, *others = _PART_END.split(line, _MOST_PARTS)
    for part in others:
        command, likeness = as_command(part, vocabulary)
        if likeness == Likeness.CERTAIN and vocabulary.is_move(command):
            return True
    return any(sounds_like_a_move(part, vocabulary) for part in (first, *others))


def _is_senders_name(line: str, vocabulary: Vocabulary) -> bool:
    words = words_of(line)
    return len(words) <= _LONGEST_CLOSING and not set(words).isdisjoint(
        word for word in words_of(vocabulary.signature) if len(word) > 1
    )


def _is_a_closing(line: str) -> bool:
    """“Cheers”, or in any language a few words and a comma."""
    short = len(words_of(line)) <= _LONGEST_CLOSING
    return short and bool(SIGN_OFF.match(line) or line.endswith((",", "，", "、")))


def unsure(line: str, offers: Sequence[str]) -> Refusal:
    """The answer makes a tap of each command that it quotes."""
    choice = listed([f"“{offer}”" for offer in offers], "or")
    return Refusal(
        f"“{line[:200]}” was not understood for certain. Nothing was played. If it is a move, "
        f"send {choice}. If it is for the table, begin it with “say”.",
        code="unsure",
    )


def _refusal(line: str, code: str, vocabulary: Vocabulary) -> Refusal:
    forms = [f"“{form}”" for form in _forms_like(line, vocabulary)[:_MOST_FORMS]]
    such_as = f", as in {listed(forms, 'or')}" if forms else ""
    return Refusal(
        f"“{line[:200]}” was not understood, and it {_WHY[code]}. Nothing was played. If it is a "
        f"move, begin it with its command{such_as}. If it is for the table, begin it with “say”. "
        "Otherwise leave it out. Then send all of your moves again.",
        code=code,
    )


def _forms_like(line: str, vocabulary: Vocabulary) -> list[str]:
    """Those whose verb is in the line, or else those that take what the line names."""
    pieces, words = vocabulary.pieces, words_of(line)
    cards = pieces.cards_in(line)
    card = cards[0] if len(cards) == 1 else ""
    forms = [
        re.sub(r"\bCARD\b(?:, …)?", lambda each: card or each[0], form) for form in vocabulary.forms
    ]
    by_verb = [form for form in forms if any(w.startswith(first_word(form)) for w in words)]
    by_handle = [form for form in forms if "->" in form and pieces.names_a_handle(line)]
    by_card = [form for form in forms if card and card in form]
    return list(dict.fromkeys(by_verb or by_handle or by_card or forms))
