"""Reads the small phrases of the card language: costs, stats, keywords, selectors and counts."""

import difflib
import re
from collections.abc import Iterable

from games.engine import listed
from games.rules.labmayhem.cards.definitions import (
    DISCIPLINES,
    IMMUNE,
    KEYWORDS,
    KINDS,
    Cost,
    Count,
    Selector,
    Stats,
    in_order,
)

MOST_INGREDIENTS = 20
NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
NUMBER = rf"(?:[0-9]{{1,2}}|{'|'.join(NUMBER_WORDS)})"
STATES = ("attacking", "dispatched", "entourage", "damaged", "stunned", "token")

_LETTERS = {name.lower(): letter for letter, name in DISCIPLINES.items()}
_NOUNS = (*KINDS, "familiar", "room", "card")
_PLURALS = {f"{noun}s": noun for noun in _NOUNS} | {"nexuses": "nexus"}
_MODES = {"target": "target", "each": "each", "all": "each", "a": "a", "an": "a", "another": "a"}
_FIXED = {
    **{word: Selector(word) for word in ("this", "host", "that", "it")},
    "that servant": Selector("that"),
    "your lab": Selector("lab", side="friendly"),
    "enemy lab": Selector("lab", side="enemy"),
    "your familiar": Selector("each", "familiar", "friendly"),
    "enemy familiar": Selector("each", "familiar", "enemy"),
}
_GROUP = re.compile(
    r"(?P<words>.+?)(?: costing (?P<cost>[0-9]{1,2}) or less)?"
    r"(?: (?:in|from) (?P<whose>your|(?:the )?enemy) (?P<place>scrapheap|hand))?"
)


class UnknownPhrase(Exception):
    """A phrase that the language does not have. The set's reader adds the card and line."""


def unknown(word: str, what: str, known: Iterable[str]) -> UnknownPhrase:
    known = list(known)
    close = difflib.get_close_matches(word, known, n=1)
    advice = f"Did you mean “{close[0]}”?" if close else f"Use {listed(known, 'or')}."
    return UnknownPhrase(f"“{word[:60]}” is not {what}. {advice}")


def read_number(text: str) -> int:
    return NUMBER_WORDS.get(text) or int(text)


def read_cost(text: str) -> Cost:
    found = re.fullmatch(r"([0-9]{0,2})([CMRANT]*)", text.upper().replace(" ", ""))
    if not found or not found[0]:
        raise UnknownPhrase(
            f"“{text[:60]}” is not a cost. Write a number, then letters from CMRANT, as in 2CC."
        )
    cost = Cost(int(found[1] or 0), in_order(found[2]))
    if cost.total > MOST_INGREDIENTS:
        raise UnknownPhrase(f"A cost can be at most {MOST_INGREDIENTS} ingredients.")
    return cost


def read_ingredients(text: str) -> str:
    cost = read_cost(text)
    if cost.generic or not cost.letters:
        raise UnknownPhrase(f"Write the ingredients “{text[:60]}” as letters alone, as in CC.")
    return cost.letters


def read_disciplines(text: str) -> str:
    letters = ""
    for word in re.findall(r"[^\s,/&+]+", text.lower().replace(" and ", " ")):
        if word not in _LETTERS and not re.fullmatch("[cmrant]{1,6}", word):
            raise unknown(word, "a discipline", _LETTERS)
        letters += _LETTERS.get(word, word.upper())
    return in_order("".join(set(letters)))


def read_stats(text: str) -> Stats:
    parts = [part.strip() for part in text.split("/")]
    if len(parts) != 4 or not all(re.fullmatch("[0-9]{1,2}", part) for part in parts):
        raise UnknownPhrase(
            f"“{text[:60]}” is not Vandalism/Combat/Armor/Life, from 0 to 99, as in 1/2/0/3."
        )
    return Stats(*map(int, parts))


def read_adjustment(text: str) -> tuple[int, ...]:
    parts = text.split("/")
    if len(parts) != 4 or not all(re.fullmatch("[+-][0-9]{1,2}|0", part) for part in parts):
        raise UnknownPhrase(f"“{text[:60]}” is not four changes with signs, as in +1/+1/+0/-1.")
    return tuple(map(int, parts))


def read_setting(text: str) -> tuple[int | None, ...]:
    parts = text.split("/")
    if len(parts) != 4 or not all(re.fullmatch("[0-9]{1,2}|-", part) for part in parts):
        raise UnknownPhrase(f"“{text[:60]}” is not four stats, with - for one left alone: 0/1/-/-.")
    return tuple(None if part == "-" else int(part) for part in parts)


def signed(changes: Iterable[int | None]) -> str:
    return "/".join(f"{change or 0:+}" for change in changes)


def read_counter(text: str) -> str:
    if "/" in text:
        return signed(read_adjustment(text))
    if not re.fullmatch(r"[^\W\d_]{1,20}", text):
        raise UnknownPhrase(f"“{text[:60]}” is not a counter: one word, or such as +1/+1/+0/+1.")
    return text


def read_keyword(text: str) -> str:
    if text.startswith(IMMUNE):
        trait = text.removeprefix(IMMUNE)
        trait = _PLURALS.get(trait, trait)
        if trait not in (*_LETTERS, *KINDS):
            raise unknown(trait, "a discipline or a type of card", (*_LETTERS, *KINDS))
        return IMMUNE + (trait.title() if trait in _LETTERS else trait)
    if text not in KEYWORDS:
        raise unknown(text, "a keyword", (*KEYWORDS, f"{IMMUNE}combustion"))
    return text


def read_selector(text: str) -> Selector:
    text = text.removeprefix("the ")
    if text in _FIXED:
        return _FIXED[text]
    first, _, rest = text.partition(" ")
    if first not in _MODES or not rest:
        raise UnknownPhrase(
            f"“{text[:60]}” names no cards. Write this, host, that, it, your lab or enemy lab, "
            "or begin with target, each or a."
        )
    return _read_group(_MODES[first], f"other {rest}" if first == "another" else rest)


def _read_group(mode: str, text: str) -> Selector:
    found = _GROUP.fullmatch(text)
    assert found
    *adjectives, noun = found["words"].split()
    noun = _PLURALS.get(noun, noun)
    if noun == "card" and adjectives and adjectives[-1] in KINDS:
        noun = adjectives.pop()
    if noun not in _NOUNS:
        raise unknown(noun, "a kind of card", _NOUNS)
    known = ("other", "friendly", "enemy", *STATES, *_LETTERS)
    for word in adjectives:
        if word not in known:
            raise unknown(word, "a word that describes cards", known)
    side = next((word for word in adjectives if word in ("friendly", "enemy")), "")
    traits = tuple(_LETTERS.get(word, word) for word in adjectives if word in known[3:])
    place = found["place"] or "play"
    if place != "play":
        side = "friendly" if found["whose"] == "your" else "enemy"
        if noun in ("room", "familiar") or set(traits) & set(STATES):
            raise UnknownPhrase(f"“{text[:60]}” describes a card in play, not one in a {place}.")
    most_cost = int(found["cost"]) if found["cost"] else None
    secret = noun == "room" or place == "hand"
    if secret and (traits or most_cost is not None or noun not in ("room", "card")):
        raise UnknownPhrase(
            "Rooms and hands are secret: they can be counted, but not sorted by kind."
        )
    return Selector(mode, noun, side, "other" in adjectives, traits, most_cost, place)


def read_count(text: str) -> Count:
    if text in ("fortification", "point of fortification"):
        return Count(None)
    if found := re.fullmatch(r"(\S+) counters? on (.+)", text):
        holder = read_selector(found[2])
        if holder.mode not in ("this", "host", "each") or holder.place != "play":
            raise UnknownPhrase(
                "Count the counters on this, on host or on each of a group in play."
            )
        return Count(holder, read_counter(found[1]))
    return Count(_read_group("each", text))
