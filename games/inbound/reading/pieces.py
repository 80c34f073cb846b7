"""Finds a game's cards and handles in a line, whatever language surrounds them."""

import re
import unicodedata
from collections.abc import Iterable

HANDLE = re.compile(r"\b([a-z]{1,2})\d+\b")  # `s6`, `er2`
_AROUND_A_NAME = re.compile(rf"{HANDLE.pattern}|×\d+|[()]")  # "s6 Moss Bear", "Moss Bear ×2"
_NUMBERED = re.compile(r"(.+) (\d+|X)")  # "Rubiximab 2"
_SILENT = re.compile(r"[\u0300-\u036f'’]")
_WORD = re.compile(r"[^\W_]+")
_GAP = r"[\W_]{0,3}"
_SHORTEST_PART = 3  # of a name, that can stand for it


class Pieces:
    """`in_play` are the names before the player's eyes; `others` are those of no card."""

    def __init__(
        self,
        of_the_game: Iterable[str] = (),
        in_play: Iterable[str] = (),
        others: Iterable[str] = (),
    ) -> None:
        shown = set(in_play)
        labels = shown.union(of_the_game)
        names = {name for label in labels for name in _names_in(label)}
        near = {name for label in shown for name in _names_in(label) if not name.islower()}
        letters = {found for label in labels for found in HANDLE.findall(label)}
        # Capitals mark a card's name. Those without, such as `lab`, are everyday words too.
        self._cards = {_key(name): name for name in names if not name.islower()}
        stems = [found[1] for name in self._cards.values() if (found := _NUMBERED.fullmatch(name))]
        self._card = _any_of(map(_inflected, [*self._cards.values(), *stems]))
        self._handle = _any_of(rf"{letter}\d{{1,3}}" for letter in letters)
        self._part = _any_of(
            [*(_spelt(name) for name in names if name.islower()), *map(_part_of, near)]
        )
        self._others = _any_of(map(_spelt, others))
        self._words = {word for name in names for word in _WORD.findall(_plain(name))}

    def has_word(self, word: str) -> bool:
        return word in self._words

    def is_in(self, line: str) -> bool:
        return self.names_a_card(line) or self.names_a_handle(line) or self.hints_at_one(line)

    def names_a_card(self, line: str) -> bool:
        return bool(self._card.search(_plain(line)))

    def names_a_handle(self, line: str) -> bool:
        return bool(self._handle.search(self._others.sub(" ", _plain(line))))

    def hints_at_one(self, line: str) -> bool:
        """By a word such as “bear” for Moss Bear, which small talk can have by chance."""
        return bool(self._part.search(self._others.sub(" ", _plain(line))))

    def card_in(self, line: str) -> str:
        found = self._card.search(_plain(line))
        return self._cards.get(_key(found[0]), "") if found else ""

    def cards_in(self, line: str) -> list[str]:
        """Every card that the line names, or none if it has only a part of some name."""
        plain = _plain(line)
        cards = [self._cards.get(_key(found), "") for found in self._card.findall(plain)]
        whole = all(cards) and not self.hints_at_one(self._card.sub(" ", plain))
        return list(dict.fromkeys(cards)) if whole else []


def _plain(text: str) -> str:
    return _SILENT.sub("", unicodedata.normalize("NFKD", text).casefold())


def _key(name: str) -> str:
    return "".join(_WORD.findall(_plain(name)))


def _names_in(label: str) -> list[str]:
    names = _AROUND_A_NAME.sub("\n", label).split("\n")
    return [name.strip() for name in names if sum(map(str.isalpha, name)) >= _SHORTEST_PART]


def _spelt(name: str) -> str:
    return _GAP.join(_WORD.findall(_plain(name)))


def _inflected(name: str) -> str:
    """Many languages put an ending on a name: “Syringes”, “Moss Bearilla”."""
    takes_an_ending = len(name) > 6 and re.search(r"[^\W\d]{3}$", name)
    return _spelt(name) + ("[a-z]{0,4}" if takes_an_ending else "")


def _part_of(name: str) -> str:
    """“rub 2” for Rubiximab 2, or else the name's last word."""
    if numbered := _NUMBERED.fullmatch(name):
        stem = _key(numbered[1])
        starts = "|".join(stem[:end] for end in range(_SHORTEST_PART, len(stem) + 1))
        return f"(?:{starts}){_GAP}{numbered[2].lower()}"
    words = [word for word in _WORD.findall(_plain(name)) if len(word) >= _SHORTEST_PART]
    return words[-1] if words else ""


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    """Not by `\\b`: Chinese and Japanese put no space around a name."""
    longest_first = sorted(filter(None, set(patterns)), key=lambda each: (-len(each), each))
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(longest_first) or '(?!)'})(?![a-z0-9])")
