"""Building a deck: a list's cards, curve and mix, the changes to it, and the card search."""

from collections.abc import Mapping

from msgspec import Struct

from games.engine import CardFilter, DeckDraft, FoundCards, Refusal, with_lines
from games.rules.labmayhem.cards.definitions import DISCIPLINES, KINDS
from games.rules.labmayhem.cards.faces import Face, browse, faces_of, names_like, traits_of
from games.rules.labmayhem.cards.reading import read_set
from games.rules.labmayhem.decklists import (
    COPIES,
    DECK_SIZE,
    LONGEST_LIST,
    MOST_FAULTS,
    DeckFacts,
    DeckList,
    deck_facts,
    read_deck,
    write_deck,
)
from games.rules.labmayhem.play.position import counted

FORMATS = tuple(COPIES)
_TALLEST = 44  # the curve's highest bar, in the units of its picture
_DEAREST = 7  # costs from here up share a bar


class Bar(Struct, frozen=True):
    cost: str
    cards: int
    x: int
    top: int
    height: int


class Share(Struct, frozen=True):
    letter: str
    name: str
    needed: int
    recycled: int
    once: int


class Outline(DeckDraft, frozen=True):
    text: str
    format: str
    deck: DeckList
    cards: list[tuple[Face, int]]  # by cost
    facts: DeckFacts
    size_wanted: int = DECK_SIZE

    @property
    def most(self) -> int:
        return COPIES[self.format]

    @property
    def by_kind(self) -> list[tuple[str, int, list[tuple[Face, int]]]]:
        groups = {kind: [pair for pair in self.cards if pair[0].kind == kind] for kind in KINDS}
        return [(kind, sum(n for _, n in cards), cards) for kind, cards in groups.items() if cards]

    @property
    def cover(self) -> list[Face]:
        """Three of its grandest cards, servants before others."""
        faces = [face for face, _ in reversed(self.cards)]
        return sorted(faces, key=lambda face: face.kind != "servant")[:3]

    @property
    def letters(self) -> str:
        return "".join(self.facts.needs)

    @property
    def starters(self) -> list[Face]:
        return [face for face, _ in self.cards if face.starter]

    @property
    def curve(self) -> list[Bar]:
        counts = dict.fromkeys(range(_DEAREST + 1), 0)
        for cost, cards in self.facts.curve.items():
            counts[min(cost, _DEAREST)] += cards
        heights = {c: round(_TALLEST * n / max(*counts.values(), 8)) for c, n in counts.items()}
        return [
            Bar(f"{c}+" if c == _DEAREST else str(c), n, 4 + 30 * c, 58 - heights[c], heights[c])
            for c, n in counts.items()
        ]

    @property
    def mix(self) -> list[Share]:
        columns = (self.facts.needs, self.facts.recycled, self.facts.once)
        return [
            Share(letter, name, *(column.get(letter, 0) for column in columns))
            for letter, name in DISCIPLINES.items()
            if any(letter in column for column in columns)
        ]


def format_of(options: Mapping[str, object]) -> str:
    return next((name for name in FORMATS if name == options.get("format")), FORMATS[0])


def outline_of(text: str, card_set: str, format: str) -> Outline:
    deck, faces = read_deck(text, card_set, format), faces_of(read_set(card_set))
    cards = [(faces[name], copies) for name, copies in deck.counts.items()]
    cards.sort(key=lambda pair: (pair[0].total_cost, pair[0].name))
    unread = any(fault.line for fault in deck.faults)
    return Outline(
        text,
        format,
        deck,
        cards,
        deck_facts(deck.counts, card_set),
        to_save=text if unread else write_deck(deck.counts, card_set, deck.starter),
        faults=with_lines(deck.faults, text),
        warnings=deck.warnings,
        summary=f"{_size_in_words(deck)} · {format}",
    )


def _size_in_words(deck: DeckList) -> str:
    listed = counted(deck.size + deck.unknown, "card")
    return f"{listed}, {deck.unknown} not in this card set" if deck.unknown else listed


def edited(text: str, card_set: str, format: str, change: str, name: str) -> str:
    """The list after `add`, `remove` or `starter`. Lines that could not be read stay in it."""
    deck, card = read_deck(text, card_set, format), read_set(card_set).find(name)
    if len(text) > LONGEST_LIST or len(deck.faults) >= MOST_FAULTS:
        raise Refusal("Mend the list first: too much of it cannot be read.")
    if card is None or card.token:
        raise Refusal(f"There is no card “{name[:60]}” for a deck.")
    counts, starter = dict(deck.counts), deck.starter
    held = counts.get(card.name, 0)
    if change == "add" and held < COPIES[format]:
        counts[card.name] = held + 1
    elif change == "remove" and held:
        counts[card.name] = held - 1
    elif change == "starter" and card.starter:
        starter = card.name
    unread = [f"{entry}\n" for entry in deck.unread]
    return write_deck(counts, card_set, starter if counts.get(starter) else "") + "".join(unread)


def find_cards(card_set: str, search: str, asked: Mapping[str, str], *, tokens: bool) -> FoundCards:
    """A filter with an unknown value is left off."""
    cards = read_set(card_set)
    faces = faces_of(cards).values()
    choices = {
        "discipline": DISCIPLINES,
        "kind": {kind: kind for kind in KINDS},
        "cost": {str(n): f"Cost {n}" for n in sorted({face.total_cost for face in faces})},
        "trait": {t: t for t in sorted({trait for face in faces for trait in traits_of(face)})},
    }
    chosen = {name: asked[name] for name in choices if asked.get(name) in choices[name]}
    found = browse(
        card_set,
        search,
        discipline=chosen.get("discipline", ""),
        kind=chosen.get("kind", ""),
        cost=int(chosen["cost"]) if "cost" in chosen else None,
        trait=chosen.get("trait", ""),
        tokens=tokens,
    )
    filters = [
        CardFilter(name, "type" if name == "kind" else name, values, chosen.get(name, ""))
        for name, values in choices.items()
    ]
    like = names_like(search, cards) if search and not found and not chosen else []
    return FoundCards(found, filters, like)
