"""What a game adds when its players bring decks, built from a card set. Both travel as text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from msgspec import Struct

from games.engine.parsing.words import folded
from games.engine.refusals import Fault, Faults


class CheckedDeck(Struct, frozen=True):
    text: str  # the canonical form
    warnings: tuple[str, ...] = ()


class DeckDraft(Struct, frozen=True, kw_only=True):
    """A list as the deck pages show it, legal or not. A game may add facts for its templates."""

    text: str
    to_save: str = ""  # the canonical form, unless that would drop a line which is to be mended
    faults: Sequence[tuple[Fault, str]] = ()  # see `with_lines`
    warnings: Sequence[str] = ()
    summary: str = ""  # a few words for a list of decks, such as its size


class CardFilter(NamedTuple):
    name: str
    label: str
    choices: Mapping[str, str]  # value and label
    chosen: str


class FoundCards(Struct, frozen=True):
    cards: Sequence[object]  # each is drawn by the game's `decks/card.html`, or else as text
    filters: Sequence[CardFilter] = ()
    suggestions: Sequence[str] = ()  # names that a fruitless search may have meant


def with_lines(faults: Iterable[Fault], text: str) -> list[tuple[Fault, str]]:
    """Each fault with the line that it is about."""
    lines = ["", *text.split("\n")]
    return [(fault, "".join(lines[fault.line : fault.line + 1])[:200]) for fault in faults]


class DeckRules(ABC):
    """The four abstract methods are enough for every deck page. The rest make those richer."""

    longest_list: ClassVar[int] = 20_000  # characters
    list_help: ClassVar[str] = ""  # a sentence on how a list is written
    list_example: ClassVar[str] = ""
    set_help: ClassVar[str] = ""  # the limits of a card set, in words
    edits: ClassVar[tuple[str, ...]] = ()  # the names of the builder's buttons; see `edit`

    @abstractmethod
    def standard_set(self) -> str:
        """The card set that ships with the game."""

    @abstractmethod
    def check_set(self, text: str) -> str:
        """A line that sums up a sound card set. Raises `Faults` for any other."""

    @abstractmethod
    def check_deck(self, text: str, card_set: str, options: Mapping[str, str]) -> CheckedDeck:
        """Reads a list as people type it. Raises `Faults` unless it is legal at such a table."""

    @abstractmethod
    def ready_decks(self, card_set: str, options: Mapping[str, str]) -> dict[str, str]:
        """At least one legal deck, by name, for bots and for players who bring none."""

    def set_title(self, card_set: str) -> str:
        """The name that a sound card set gives itself, if any."""
        return ""

    def set_guide(self) -> str:
        """How a card set is written, in Markdown under a title line, for the site's guide."""
        return ""

    def blurb(self, ready_deck: str) -> str:
        """A line on how the ready deck of this name plays."""
        return ""

    def draft(self, text: str, card_set: str, options: Mapping[str, str]) -> DeckDraft:
        """Never refuses, so that the builder can show and save an unfinished list."""
        try:
            checked = self.check_deck(text, card_set, options)
        except Faults as found:
            return DeckDraft(text=text, to_save=text, faults=with_lines(found.faults, text))
        return DeckDraft(text=text, to_save=checked.text, warnings=checked.warnings)

    def edit(
        self, text: str, card_set: str, options: Mapping[str, str], edit: str, card: str
    ) -> str:
        """The list after one of `edits` is pressed for a card. It may raise `Refusal`."""
        raise NotImplementedError(edit)

    def find_cards(
        self, card_set: str, search: str, filters: Mapping[str, str], *, for_deck: bool
    ) -> FoundCards:
        """What the card browser, or the builder, lists: here, the set's lines with every word."""
        words = [folded(word) for word in search.split()]
        lines = filter(str.strip, card_set.splitlines())
        return FoundCards([line for line in lines if all(word in folded(line) for word in words)])
