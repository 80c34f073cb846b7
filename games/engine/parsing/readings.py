"""Reads the words given for one field, by the field's kind."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.commands import Value
from games.engine.parsing.words import (
    ARROW,
    COMMA,
    EXACT,
    Phrase,
    Reading,
    choose,
    exact_matches,
    matches,
    title_of,
)
from games.engine.prompts import Assign, Choice, Divide, Field, Number, Pick, open_choices
from games.engine.refusals import Refusal

LONGEST_NAME = 10  # words

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())}
_ARROW_WORDS = ("to", "at", "on", "against", "vs")
_JOINERS = (COMMA, "and", "then", "or")
_ALL = [("all",), ("everything",), ("everyone",), ("everybody",)]
_THE_REST = [("rest",), ("the", "rest")]
_COUNT = rf"(?:x ?)?(?P<count>[1-9]\d?|{'|'.join(_NUMBER_WORDS.split()[1:])})(?: ?x)?"
_COUNTED = (re.compile(rf"{_COUNT} (?P<name>.+)"), re.compile(rf"(?P<name>.+?) {_COUNT}"))


class _Item(NamedTuple):
    name: Reading[str]
    end: int


class _Group(NamedTuple):
    sources: Phrase
    target: Phrase


def read_field(field: Field, said: Phrase) -> Reading[Value]:
    """The field's value, and how loosely the words matched it."""
    if isinstance(field, Number):
        number = _number(said.keys[0]) if len(said.words) == 1 else None
        if number is None:
            raise Refusal(f"“{said.typed[:60]}” is not a number from {field.low} to {field.high}.")
        return Reading(EXACT, number)
    if isinstance(field, Assign):
        return _read_assignment(field, said)
    if isinstance(field, Divide):
        return _read_shares(field, said)
    if isinstance(field, Pick) and field.most == 1:
        return _read_one(field, said)
    if isinstance(field, Pick) and _means_every(field, said):
        every = [c.value for c in open_choices(field.choices) for _ in range(c.copies)]
        return Reading(EXACT, every)
    return _read_list(field, field.choices, said)


def _means_every(field: Pick | Assign, said: Phrase) -> bool:
    """Unless the word could be short for a name."""
    words = _ALL + _THE_REST if isinstance(field, Assign) else _ALL
    keys = tuple(key for key in said.keys if key not in ("my", "of", field.name))
    return keys in words and not matches(said.keys, field.choices).value


def _number(key: str) -> int | None:
    if key.removeprefix("-").isdecimal() and len(key) < 10:
        return int(key)
    return _NUMBERS.get(key)


def _read_one(field: Pick, said: Phrase) -> Reading[Value]:
    # Read as a list first, so that two names are refused as too many and never blend into one.
    if any(key in _JOINERS for key in said.keys):
        return _read_list(field, field.choices, said)
    chosen = choose(field, field.choices, said)
    return Reading(chosen.looseness, [chosen.value])


def _read_list(field: Field, choices: tuple[Choice, ...], said: Phrase) -> Reading[list[str]]:
    keys, at = said.keys, 0
    looseness = EXACT
    values: list[str] = []
    while at < len(keys):
        if keys[at] == COMMA or (keys[at] in _JOINERS and values):
            at += 1
            continue
        joiner = next((i for i in range(at + 1, len(keys)) if keys[i] in _JOINERS), len(keys))
        if letters := _letters(choices, keys[at]):
            values, at = values + letters, at + 1
            continue
        try:
            (fit, value), at = _next_item(field, choices, said, at, joiner)
            values.append(value)
        except Refusal:
            if not (counted := _copies(field, choices, keys[at:joiner])):
                raise
            fit, at = counted.looseness, joiner
            values += counted.value
        looseness += fit
    return Reading(looseness, values)


def _letters(choices: tuple[Choice, ...], key: str) -> list[str]:
    """Where every choice is one letter, they can be run together: “CCM”."""
    letters = {choice.value.lower(): choice.value for choice in choices}
    lone = all(len(letter) == 1 and letter.isalpha() for letter in letters)
    return [letters[letter] for letter in key] if lone and {*key} <= {*letters} else []


def _copies(
    field: Field, choices: tuple[Choice, ...], keys: tuple[str, ...]
) -> Reading[list[str]] | None:
    """“2 Coal” or “Coal x2”. Where a name has a number of its own, no number is a count."""
    for form in _COUNTED if isinstance(field, Pick) and field.most > 1 else ():
        if found := form.fullmatch(" ".join(keys)):
            fit, named = matches(found["name"].split(), choices)
            if len(named) == 1 and not re.search(r"\d", named[0].label):
                return Reading(fit, [named[0].value] * (_number(found["count"]) or 1))
    return None


def _next_item(
    field: Field, choices: tuple[Choice, ...], said: Phrase, at: int, joiner: int
) -> _Item:
    keys = said.keys
    # A name spelt in full may hold a comma or an "and", and needs nothing after it.
    ends = range(min(at + LONGEST_NAME, len(keys)), at, -1)
    exact = next((end for end in ends if exact_matches(keys[at:end], choices)), None)
    if exact is not None and exact >= joiner:
        return _Item(choose(field, choices, said.part(at, exact)), exact)
    try:
        return _Item(choose(field, choices, said.part(at, joiner)), joiner)
    except Refusal:
        rest = range(exact + 1, joiner + 1) if exact else ()
        if exact is None or not any(exact_matches(keys[exact:end], choices) for end in rest):
            raise
        return _Item(choose(field, choices, said.part(at, exact)), exact)


def _with_arrows(said: Phrase) -> Phrase:
    if ARROW in said.keys:
        return said
    words = (word._replace(key=ARROW) if word.key in _ARROW_WORDS else word for word in said.words)
    return Phrase(said.line, tuple(words))


def _read_assignment(field: Assign, said: Phrase) -> Reading[Value]:
    as_target = replace(field, missing="“*” is not a target here.", offer="You can choose *.")
    looseness, assigned = EXACT, dict[str, str | int]()
    for group in _groups(field, said):
        if _means_every(field, group.sources):
            fit, sources = EXACT, [c.value for c in open_choices(field.choices)]
            sources = [source for source in sources if source not in assigned]
        else:
            fit, sources = _read_list(field, field.choices, group.sources)
        more, target = choose(as_target, field.targets, group.target)
        if not sources:
            raise Refusal(f"Say what goes to {target}, as in “this -> {target}”.")
        for source in sources:
            if source in assigned:
                raise Refusal(f"You gave {source} two targets; it can have one.")
            assigned[source] = target
        looseness += fit + more
    return Reading(looseness, assigned)


def _groups(field: Assign, said: Phrase) -> list[_Group]:
    """Each group of sources with its target, from “s1, s2 -> e1” or from “e1 with s1, s2”."""
    parts = _with_arrows(said).split(ARROW)
    if backwards := len(parts) == 1:
        parts = said.split("with")
    if len(parts) < 2 or not all(part.words for part in parts):
        pair = [
            next((choice.value for choice in open_choices(choices)), word)
            for choices, word in ((field.choices, "this"), (field.targets, "that"))
        ]
        example = f" {ARROW} ".join(pair)
        raise Refusal(f"Give each a target for {title_of(field)}, as in “{example}”.")
    pieces = [parts[0]]
    for part in parts[1:-1]:
        # One group ends here and the next begins. With no comma, the target is one word.
        joiners = [at for at, key in enumerate(part.keys) if key in _JOINERS]
        if joiners:
            cut = joiners[-1 if backwards else 0]
            pieces += [part.part(0, cut), part.part(cut + 1)]
        else:
            cut = -1 if backwards else 1
            pieces += [part.part(0, cut), part.part(cut)]
    pieces.append(parts[-1])
    firsts, seconds = pieces[::2], pieces[1::2]
    return list(map(_Group, seconds, firsts) if backwards else map(_Group, firsts, seconds))


def _read_shares(field: Divide, said: Phrase) -> Reading[Value]:
    looseness = EXACT
    shares: dict[str, int] = {}
    commas = (word._replace(key=COMMA) if word.key == "and" else word for word in said.words)
    for piece in _with_arrows(Phrase(said.line, tuple(commas))).split(COMMA):
        piece = Phrase(piece.line, tuple(word for word in piece.words if word.key != ARROW))
        if not piece.words:
            continue
        first, last = _number(piece.keys[0]), _number(piece.keys[-1])
        if len(piece.words) > 1 and first is not None:
            share, name = first, piece.part(1)
        elif len(piece.words) > 1 and last is not None:
            share, name = last, piece.part(0, -1)
        else:
            raise Refusal(f"Give a number for “{piece.typed[:60]}”, as in “2 -> this, 1 -> that”.")
        fit, value = choose(field, field.choices, name)
        if value in shares:
            raise Refusal(f"You gave {value} two shares; give it one.")
        looseness += fit
        shares[value] = share
    return Reading(looseness, {value: share for value, share in shares.items() if share})
