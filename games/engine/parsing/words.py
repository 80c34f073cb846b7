"""Matches what people type to a choice: any case, accents, order of words, and prefixes."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from games.engine.prompts import Choice, Field, Number, open_choices
from games.engine.refusals import Refusal, listed

T_co = TypeVar("T_co", covariant=True)

COMMA, ARROW = ",", "->"
EXACT, WHOLE_WORDS, PREFIXES = 0, 1, 2  # how loosely a choice was matched

_FILLERS = frozenset({"the", "a", "an", "my", "of", "please", "card"})
_TOKEN = re.compile(
    r"(?P<arrow>[-‐-―−=]{0,3} ?>|[→⇒➔➜➡⟶=])|(?P<comma>[,&+/、，])"
    r"|(?P<word>(?:(?<!\S)[-−](?=\d))?[^\W_]+(?:['’`´][^\W_]+)*)"
)
_GLUED_NUMBER = re.compile(r"(.*\D)(\d+)")


class Word(NamedTuple):
    key: str  # folded for matching
    start: int
    end: int


class Phrase(NamedTuple):
    """A run of words, with the line that they came from so that refusals can quote it."""

    line: str
    words: tuple[Word, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(word.key for word in self.words)

    @property
    def typed(self) -> str:
        return self.line[self.words[0].start : self.words[-1].end] if self.words else ""

    def replaced_by(self, text: str) -> str:
        """The whole line, with the text in the place of these words."""
        return self.line[: self.words[0].start] + text + self.line[self.words[-1].end :]

    def part(self, start: int, end: int | None = None) -> "Phrase":
        return Phrase(self.line, self.words[start:end])

    def split(self, separator: str) -> list["Phrase"]:
        cuts = [at for at, word in enumerate(self.words) if word.key == separator]
        return [self.part(a + 1, b) for a, b in zip([-1, *cuts], [*cuts, None], strict=True)]


class Reading(NamedTuple, Generic[T_co]):
    """What some words were taken to mean."""

    looseness: int
    value: T_co


def folded(text: str) -> str:
    """Lower case with no accents or punctuation: the form in which names are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def phrase(line: str) -> Phrase:
    line = "".join(
        c for c in unicodedata.normalize("NFKC", line) if unicodedata.category(c) != "Cf"
    )
    words = []
    for token in _TOKEN.finditer(line):
        sign = "-" if token["word"] and token[0][0] in "-−" else ""
        key = ARROW if token["arrow"] else COMMA if token["comma"] else sign + folded(token[0])
        words.append(Word(key, token.start(), token.end()))
    return Phrase(line, tuple(word for word in words if word.key))


@lru_cache(maxsize=16384)
def _keys(name: str) -> tuple[str, ...]:
    return tuple(key for key in phrase(name).keys if key not in (COMMA, ARROW))


@lru_cache(maxsize=256)
def _by_exact_name(choices: tuple[Choice, ...]) -> dict[str, list[Choice]]:
    """A value outranks a label, so that no name can take the place of `p2` or `s1`."""
    by_value: dict[str, list[Choice]] = {}
    by_label: dict[str, list[Choice]] = {}
    for choice in choices:
        value, *labels = map("".join, _spellings(choice))
        by_value.setdefault(value, []).append(choice)
        for label in set(labels):
            by_label.setdefault(label, []).append(choice)
    return by_label | by_value


def _spellings(choice: Choice) -> list[tuple[str, ...]]:
    return [_keys(name) for name in (choice.value, choice.label, *choice.aliases)]


@lru_cache(maxsize=4096)
def _initials(choice: Choice) -> frozenset[str]:
    return frozenset(word[0] for name in _spellings(choice) for word in name)


def _looseness(typed: Sequence[str], name: Sequence[str]) -> int | None:
    """Each typed word must begin its own word of the name. Numbers are never abbreviated."""
    if len(typed) > len(name):
        return None
    left, looseness = list(name), WHOLE_WORDS
    pending = list(reversed(typed))
    while pending:
        key = pending.pop()
        if key in left:
            left.remove(key)
        elif key in (joined := [a + b for a, b in pairwise(left)]):
            del left[joined.index(key) : joined.index(key) + 2]
        elif not key[-1].isdigit() and (begun := [w for w in left if w.startswith(key)]):
            left.remove(begun[0])
            looseness = PREFIXES
        elif (glued := _GLUED_NUMBER.fullmatch(key)) and len(glued[1]) > 1:
            pending += [glued[2], glued[1]]
        else:
            return None
    return looseness


def exact_matches(keys: Sequence[str], choices: Sequence[Choice]) -> list[Choice]:
    squashed = "".join(keys).replace(COMMA, "")
    return list(_by_exact_name(tuple(choices)).get(squashed, ())) if squashed else []


def matches(keys: Sequence[str], choices: Sequence[Choice]) -> Reading[list[Choice]]:
    """The choices that fit best, and how loosely."""
    keys = [key for key in keys if key != COMMA]
    meant = [key for key in keys if key not in _FILLERS]
    if found := exact_matches(keys, choices) or exact_matches(meant, choices):
        return Reading(EXACT, found)
    ranked: dict[int, list[Choice]] = {}
    initials = {key[0] for key in meant}
    for choice in choices if meant else ():
        if not initials <= _initials(choice):  # the usual case, and quick to tell
            continue
        if fits := [fit for name in _spellings(choice) if (fit := _looseness(meant, name))]:
            ranked.setdefault(min(fits), []).append(choice)
    tightest = min(ranked, default=PREFIXES)
    return Reading(tightest, ranked.get(tightest, []))


def choose(field: Field, choices: tuple[Choice, ...], said: Phrase) -> Reading[str]:
    """The value of the one choice that a phrase names, and how loosely it did."""
    looseness, found = matches(said.keys, choices)
    if not found:
        raise NotAmong(field, choices, said.typed)
    usable = open_choices(tuple(found))
    # Namesakes that cannot be chosen are no rivals; anything else that fits might be meant.
    if len(found) > 1 and not (looseness == EXACT and len(usable) <= 1):
        doubt = f"“{said.typed[:60]}” could be {listed(_told_apart(found), 'or')}."
        raise Ambiguous(doubt, lines=[said.replaced_by(choice.value) for choice in usable])
    if not usable:
        raise Barred(found[0].barred)
    return Reading(looseness, usable[0].value)


class Ambiguous(Refusal):
    """What was typed names more than one thing. `lines` has the line rewritten for each."""

    def __init__(self, *args: object, code: str = "", lines: Sequence[str] = ()) -> None:
        super().__init__(*args, code=code)
        self.lines = lines


class Barred(Refusal):
    """What was typed names something that cannot be chosen now."""


def _told_apart(choices: Sequence[Choice]) -> list[str]:
    labels = [folded(choice.label) for choice in choices]
    return [
        f"{choice.label} ({choice.value})" if labels.count(label) > 1 else choice.label
        for choice, label in zip(choices, labels, strict=True)
    ]


class NotAmong(Refusal):
    """No such choice. It is worded only when read, as the parser tries and drops dozens a line."""

    def __init__(self, field: Field, choices: tuple[Choice, ...], typed: str) -> None:
        super().__init__(field, choices, typed)

    def __str__(self) -> str:
        return _with_nearest(*self.args)


def _with_nearest(field: Field, choices: tuple[Choice, ...], typed: str) -> str:
    assert not isinstance(field, Number)
    typed, usable = typed[:60], open_choices(choices)
    missing = field.missing.replace("*", typed)
    long_words = [key for key in _keys(typed) if len(key) > 2 and key not in _FILLERS]
    akin = [c.label for c in usable if long_words and _looseness(long_words, _keys(c.label))]
    by_key = {folded(choice.label): choice.label for choice in usable}
    if not akin and (close := difflib.get_close_matches(folded(typed), by_key, n=1, cutoff=0.7)):
        return f"{missing} Did you mean {by_key[close[0]]}?"
    if labels := akin or [choice.label for choice in usable]:
        return f"{missing} {field.offer.replace('*', listed(labels))}"
    return missing


def title_of(field: Field) -> str:
    title = field.label or field.name
    return title[:1].lower() + title[1:]
