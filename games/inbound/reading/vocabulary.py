"""The words that mean something in a game, and the slips that people make in typing them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from games.engine.parsing.parser import LONGEST_LINE
from games.engine.parsing.words import folded
from games.engine.prompts import Prompt
from games.inbound.reading.pieces import Pieces
from games.inbound.reading.small_talk import CONVERSATIONAL, FILLERS, NOT_SLIPS
from games.play.commands import registry

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_HANDLE = re.compile(r"[a-z]?\d+|[b-hj-z]")  # `s1`, `2`, `x`
_NO_VERBS = CONVERSATIONAL | FILLERS | NOT_SLIPS
_MOST_WORDS = 20  # of a line, looked at
_LONGEST_WORD = 30


def words_of(line: str) -> list[str]:
    words = _WORD.findall(line[:LONGEST_LINE])[:_MOST_WORDS]
    return [folded(word[:_LONGEST_WORD]) for word in words]


def first_word(line: str) -> str:
    found = _WORD.search(line[:LONGEST_LINE])
    return folded(found[0][:_LONGEST_WORD]) if found else ""


class _Spellings:
    """Finds a word by its start, or with one letter wrong, missing, added or moved."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = set(words)
        self._starts = {word[:end] for word in self.words for end in range(1, len(word) + 1)}
        self._shortened = {each for word in self.words for each in _less_a_letter(word)}

    def resemble(self, typed: str) -> bool:
        return typed in self._starts or not self._shortened.isdisjoint(_less_a_letter(typed))


def _less_a_letter(word: str) -> list[str]:
    """Two words that share one of these are a slip apart. Any two short words would be."""
    if len(word) < 3:
        return []
    shorter = [word[:at] + word[at + 1 :] for at in range(len(word))]
    return [word, *shorter] if len(word) > 3 else [word, "".join(sorted(word)) + " shuffled"]


@dataclass
class Vocabulary:
    verbs: frozenset[str]  # every word that begins a command
    move_verbs: frozenset[str] = frozenset()  # those of them that the game's parser reads
    find_names: Callable[[], set[str]] = set  # of cards and players; called only when in doubt
    signature: str = ""  # the sender's name
    lookups: frozenset[str] = frozenset()  # move verbs that only ask, such as `card`
    find_pieces: Callable[[], Pieces] = Pieces
    find_forms: Callable[[], list[str]] = list  # of the moves to suggest, such as `discard CARD`
    find_prompt: Callable[[], Prompt | None] = lambda: None
    find_decks: Callable[[], list[str]] = list  # their names, while the sender has one to choose

    @cached_property
    def prompt(self) -> Prompt | None:
        return self.find_prompt()

    @cached_property
    def pieces(self) -> Pieces:
        return self.find_pieces()

    @cached_property
    def forms(self) -> list[str]:
        return self.find_forms()

    @cached_property
    def _verbs(self) -> _Spellings:
        """Without the service's everyday words, which much small talk is a slip away from."""
        return _Spellings(self.verbs - (registry.everyday_words() - self.move_verbs))

    @cached_property
    def _names(self) -> _Spellings:
        return _Spellings({word for name in self.find_names() for word in words_of(name)} - FILLERS)

    def knows(self, word: str) -> bool:
        """Whether it is a handle, or a word of any card's or player's name, rightly spelt."""
        if word in self._names.words or self.pieces.has_word(word):
            return True
        return bool(_HANDLE.fullmatch(word)) or self.pieces.names_a_handle(word)

    def is_name(self, word: str) -> bool:
        if _HANDLE.fullmatch(word) or word in self._names.words:
            return True
        return len(word) > 2 and word not in CONVERSATIONAL and self._names.resemble(word)

    def is_move(self, command: str) -> bool:
        """A mistyped verb counts, since the game's parser gets that line too."""
        verb = first_word(command)
        return verb not in self.lookups and (verb in self.move_verbs or verb not in self.verbs)

    def is_nearly_a_verb(self, word: str) -> bool:
        return word not in _NO_VERBS and self._verbs.resemble(word)

    def begins_like_its_verb(self, word: str) -> bool:
        """People seldom get the first letter wrong: "Frank" is a name and not "rank"."""
        alike = _Spellings(verb for verb in self.verbs if verb[0] == word[0])
        return len(word) > 2 and alike.resemble(word)

    def is_signature(self, line: str) -> bool:
        """The sender's name, perhaps with more of it than their account has."""
        name = first_word(self.signature)
        return bool(name) and name not in self.verbs and first_word(line) == name
