"""How much one line looks like a command."""

import re
from enum import IntEnum
from itertools import islice

from games.engine.parsing.parser import LONGEST_LINE
from games.inbound.reading.rewording import reworded
from games.inbound.reading.small_talk import (
    ASIDE,
    CONVERSATIONAL,
    DECORATION,
    FILLERS,
    IM_IN,
    LEAD_IN,
    POLITE,
    SIGN_OFF,
)
from games.inbound.reading.vocabulary import Vocabulary, first_word, words_of
from games.play.commands import registry
from games.play.commands.arguments import as_one_word
from games.play.commands.registry import Takes

_SENTENCE_END = re.compile(r"(?<=[.!]) +|(?<=;) *|(?<=,) +(?=(?:and )?then )")
_FULL_STOP = re.compile(r"(?<=\w\w[.!]) +")
_MOST_SENTENCES = 3  # of talk, ahead of a move on its line
_ADDRESS_OR_LINK = re.compile(r"\S{0,60}(?:@\w|://)")
_VERB = re.compile(r"\w+[:*_]* *")
_INITIAL = re.compile(r" (?:[A-Z]|Dr|Mrs?|Ms)\.$")  # in a person's name
_LENGTH = re.compile(r"\d|\b(?:day|week|hour)s?$")
_CONFIRMED = re.compile(r"resign|resignation|[a-z2-7]{10}")
_SET_WORDS = frozenset({"confirm", "confirmed", "yes", "end", "off", "over", "cancel", "stop"})


class Likeness(IntEnum):
    TALK = 0
    DOUBTFUL = 1  # taken only alone or in the middle of a batch, and most likely refused
    LIKELY = 2  # taken, unless it stands below a sign-off
    CERTAIN = 3


def as_command(line: str, vocabulary: Vocabulary, in_a_batch: bool = False) -> tuple[str, Likeness]:
    """The line from its verb on, and how much it looks like a command."""
    line = _after(DECORATION, line) + ("?" if line.startswith("¿") and "?" not in line else "")
    line = as_one_word(line)
    if vocabulary.is_signature(line):
        return line, Likeness.TALK
    if "yes" in vocabulary.verbs and not vocabulary.is_move("yes") and IM_IN.match(line):
        sentence, more = first_sentence(line, vocabulary)
        if IM_IN.fullmatch(sentence):
            return f"yes; {more}" if more else "yes", Likeness.CERTAIN
    rest = without_lead_in(line)
    if vocabulary.move_verbs and vocabulary.verbs.isdisjoint(map(first_word, (line, rest))):
        sentence, more = first_sentence(rest, vocabulary)
        if move := reworded(sentence, vocabulary):
            return f"{move}; {more}" if more else move, Likeness.CERTAIN
    if likeness := _likeness(line, vocabulary, in_a_batch):
        verb = first_word(line)
        agrees = verb not in vocabulary.move_verbs and _takes(verb) is Takes.AGREEMENT
        return verb if agrees else line, likeness
    if rest == line or (first_word(rest) == "say" and first_word(line) != "please"):
        return line, Likeness.TALK
    likeness = _likeness(rest, vocabulary, in_a_batch=False)
    if likeness == Likeness.CERTAIN or (
        likeness == Likeness.LIKELY and vocabulary.pieces.is_in(first_sentence(rest, vocabulary)[0])
    ):
        return rest, Likeness.CERTAIN
    return line, Likeness.TALK


def without_lead_in(line: str) -> str:
    return _after(DECORATION, _after(LEAD_IN, _after(DECORATION, line)))


def first_sentence(line: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Parts "Discard X. Good luck!" and "pass left X; say hi", but not "play Dr. Moss"."""
    if first_word(line) == "say":
        return line, ""
    for gap in _SENTENCE_END.finditer(line, 0, LONGEST_LINE):
        head, tail = line[: gap.start()], line[gap.end() :]
        if _INITIAL.search(head[-5:]) and first_word(line) in registry.everyday_words():
            continue
        first, *others = words_of(tail[:80]) or [""]
        goes_on = head[-1] in ".!" and first not in vocabulary.verbs and vocabulary.is_name(first)
        if not goes_on or is_chatty(others, vocabulary):
            return head.rstrip(";,"), tail
    return line, ""


def move_after_talk(line: str, vocabulary: Vocabulary) -> str:
    """The second half of "Sorry for the delay. Discard X.", or nothing."""
    for gap in islice(_FULL_STOP.finditer(line, 0, LONGEST_LINE), _MOST_SENTENCES):
        move, likeness = as_command(line[gap.end() :], vocabulary)
        names_more = len(words_of(first_sentence(move, vocabulary)[0])) > 1
        if (
            likeness == Likeness.CERTAIN
            and names_more
            and first_word(move) in vocabulary.move_verbs
        ):
            return move
    return ""


def sounds_like_a_move(line: str, vocabulary: Vocabulary) -> bool:
    """Such as "I attack with everything", which is too loose to be taken for one."""
    rest = without_lead_in(line)
    if first_word(rest) not in map(first_word, vocabulary.forms):
        return False
    return _likeness(rest, vocabulary, in_a_batch=False) >= Likeness.LIKELY


def without_aside(move: str, vocabulary: Vocabulary) -> str:
    """Brackets are kept unless they hold talk: a card's label can have them too."""
    aside = ASIDE.search(move[:LONGEST_LINE])
    words = words_of(aside[0]) if aside else []
    signed = aside and "--" in aside[0] and vocabulary.is_signature(aside[0])
    if aside and (signed or is_chatty(words, vocabulary)):
        return move[: aside.start()]
    return move


def _after(pattern: re.Pattern[str], line: str) -> str:
    found = pattern.match(line)
    return line[found.end() :] if found else line


def is_chatty(words: list[str], vocabulary: Vocabulary) -> bool:
    return any(word in CONVERSATIONAL and not vocabulary.is_name(word) for word in words)


def _likeness(line: str, vocabulary: Vocabulary, in_a_batch: bool) -> Likeness:
    verb = first_word(line)
    is_verb = verb in vocabulary.verbs
    if not (is_verb or vocabulary.is_nearly_a_verb(verb)) or _ADDRESS_OR_LINK.match(line):
        return Likeness.TALK
    sentence = first_sentence(line, vocabulary)[0]
    rest = words_of(sentence)[1:]
    if is_verb and verb not in vocabulary.move_verbs:
        return _service_likeness(verb, rest, sentence, vocabulary)
    rest = [word for word in rest if word not in FILLERS and word not in ("thanks", "thx")]
    chatty = is_chatty(rest, vocabulary)
    if is_verb:
        # Last first: a number or handle there settles it without a look at the game.
        if not rest or any(map(vocabulary.is_name, reversed(rest))):
            return Likeness.CERTAIN
        return Likeness.DOUBTFUL if chatty else Likeness.LIKELY
    if chatty or SIGN_OFF.match(line):
        return Likeness.TALK
    if rest and vocabulary.is_name(rest[0]):
        return Likeness.LIKELY
    if not vocabulary.begins_like_its_verb(verb):
        return Likeness.TALK
    if rest and in_a_batch:
        return Likeness.LIKELY
    return Likeness.DOUBTFUL if len(rest) <= 2 else Likeness.TALK


def _takes(verb: str) -> Takes | re.Pattern[str]:
    command = registry.find(verb)
    return command.takes if command else Takes.NOTHING


def _service_likeness(verb: str, rest: list[str], line: str, vocabulary: Vocabulary) -> Likeness:
    """These ignore words that they do not need, so "No worries" must never reach them."""
    takes = _takes(verb)
    if isinstance(takes, re.Pattern):
        # Never certain, since a signature or a footer can hold “Name: Ada” or “Unsubscribe”.
        argument = _VERB.sub("", line[:LONGEST_LINE], count=1).rstrip(".! ")
        return Likeness.LIKELY if takes.fullmatch(argument) else Likeness.TALK
    if takes is Takes.TEXT or all(word in POLITE or word in _SET_WORDS for word in rest):
        return Likeness.CERTAIN
    if verb == "confirm" and _CONFIRMED.fullmatch(rest[0]) and POLITE.issuperset(rest[1:]):
        return Likeness.CERTAIN
    if takes is Takes.AGREEMENT and re.match(r"\w+ ?[,.!]", line):
        return Likeness.CERTAIN
    if takes is Takes.PAGE and rest[0].isdecimal() and POLITE.issuperset(rest[1:]):
        return Likeness.CERTAIN
    if takes is Takes.LENGTH:
        plain = not CONVERSATIONAL.intersection(rest) - {"by", "day", "week"}
        if plain and (_LENGTH.search(" ".join(rest)) or vocabulary.is_name(rest[0])):
            return Likeness.CERTAIN
    command = registry.find(verb)
    return Likeness.DOUBTFUL if command is None or command.is_urgent else Likeness.TALK
