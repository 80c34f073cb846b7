"""Reads a deck list, says what makes it illegal, and writes it out."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct

from games.engine import Fault, listed
from games.rules.labmayhem.cards.definitions import DISCIPLINES, KINDS, Card, CardSet
from games.rules.labmayhem.cards.faces import faces_of, shelf_order
from games.rules.labmayhem.cards.reading import read_set
from games.rules.labmayhem.deckentries import Entry, entries_of
from games.rules.labmayhem.decklines import DeckLine, card_in, names_the_starter, read_line

DECK_SIZE = 44
COPIES = {"constructed": 4, "singleton": 1}
LONGEST_LIST = 20_000  # characters
MOST_FAULTS = 50
LARGEST_SIDEBOARD = 15  # where nothing but an empty line marks one


class DeckList(Struct):
    """A list as far as it could be read, with all that is wrong with it."""

    counts: dict[str, int] = {}
    starter: str = ""
    faults: list[Fault] = []
    warnings: list[str] = []
    unread: list[str] = []  # the entries that have a fault and gave no card
    unknown: int = 0  # copies of cards that are not in the set

    @property
    def size(self) -> int:
        return sum(self.counts.values())


class DeckFacts(Struct, frozen=True):
    size: int
    curve: dict[int, int]  # how many cards there are of each total cost, with no gaps
    kinds: dict[str, int]  # by type of card
    needs: dict[str, int]  # the symbols in costs, by discipline letter
    recycled: dict[str, int]  # the ingredients that recycling reagents give, by letter
    once: dict[str, int]  # the ingredients that the other reagents give
    effect_reagents: int
    traps: int
    starters: int


def read_deck(text: str, card_set: str, format: str = "constructed") -> DeckList:
    """Never refuses, so that a deck builder can show a list that is not yet legal."""
    if len(text) > LONGEST_LIST:
        return DeckList(
            faults=[Fault(0, f"A deck list can be at most {LONGEST_LIST:,} characters.")]
        )
    cards = read_set(card_set)
    deck = _read_entries(entries_of(text, cards), cards, COPIES[format])
    if DECK_SIZE < deck.size <= DECK_SIZE + LARGEST_SIDEBOARD:
        shorter = _read_entries(_second_block_aside(text, cards), cards, COPIES[format])
        deck = shorter if shorter.size == DECK_SIZE else deck
    _check_whole(deck, cards)
    return deck


def _second_block_aside(text: str, cards: CardSet) -> list[Entry]:
    """Some exports give their sideboard no heading: the cards are in two blocks, and it is last."""
    entries = list(entries_of(text, cards))
    blocks = sorted({entry.block for entry in entries if card_in(entry.text, cards)})
    if len(blocks) != 2:
        return entries
    return [e._replace(is_aside=True) if e.block == blocks[1] else e for e in entries]


def _read_entries(entries: Iterable[Entry], cards: CardSet, most: int) -> DeckList:
    deck, aside = DeckList(), list[int]()
    strays: list[Fault] = []
    stray_texts: list[str] = []
    for entry in entries:
        if len(deck.faults) + len(strays) >= MOST_FAULTS:
            deck.faults.append(Fault(entry.line, "There are too many faults to read on from here."))
            break
        if entry.is_aside and not names_the_starter(entry.text):
            aside.append(entry.line)
            continue
        read, size = read_line(entry.text, cards), deck.size
        problem = _add(deck, read.card, read, most) if read.card else read.problem
        if problem and read.may_be_title:
            strays.append(Fault(entry.line, problem))
            stray_texts.append(entry.text)
        elif problem:
            deck.faults.append(Fault(entry.line, problem))
            deck.unread += [entry.text] if deck.size == size else []
            deck.unknown += read.copies if read.is_unknown else 0
    if aside:
        first, last = aside[0], aside[-1]
        where = f"line {first}" if first == last else f"lines {first} to {last}"
        deck.warnings.append(f"The sideboard ({where}) was left out: Lab Mayhem has none.")
    # A line with no number and no likeness to a card is a title, if the deck is whole without it.
    if deck.size == DECK_SIZE:
        deck.warnings += [f"Line {stray.line} names no card, and was skipped." for stray in strays]
    else:
        deck.faults += strays
        deck.unread += stray_texts
    deck.faults.sort(key=lambda fault: fault.line)
    return deck


def _add(deck: DeckList, card: Card, line: DeckLine, most: int) -> str:
    if line.is_starter:
        deck.starter = card.name if card.starter else deck.starter
        return "" if card.starter else f"{card.name} is not a starter familiar."
    if card.token:
        return f"{card.name} is a token, and cannot be in a deck."
    if not line.copies:
        return ""
    total = deck.counts[card.name] = deck.counts.get(card.name, 0) + line.copies
    limit = f"A deck can have at most {most}." if most > 1 else "A singleton deck has one of each."
    return f"That makes {total} copies of {card.name}. {limit}" if total > most else ""


def _check_whole(deck: DeckList, cards: CardSet) -> None:
    if deck.starter and deck.starter not in deck.counts:
        deck.faults.append(
            Fault(0, f"The starter, {deck.starter}, must be listed as one of the 44.")
        )
    if gap := DECK_SIZE - deck.size:
        mend = f"Add {gap}." if gap > 0 else f"Take out {-gap}."
        deck.faults.append(
            Fault(0, f"A deck has exactly 44 cards, and this has {deck.size}. {mend}")
        )
    starters = [name for name in deck.counts if cards[name].starter]
    if not starters:
        deck.warnings.append("It has no starter familiar, so you will start without one.")
    elif len(starters) > 1 and not deck.starter:
        deck.warnings.append(
            "It has several starter familiars, so each game will pause for you to choose. "
            f"A line such as “Starter: {starters[0]}” settles it."
        )
    made = "".join(cards[name].reagent.ingredients for name in deck.counts)
    needed = "".join(cards[name].cost.letters for name in deck.counts)
    if unmade := [name for k, name in DISCIPLINES.items() if k in needed and k not in made]:
        deck.warnings.append(f"None of its reagents gives {listed(unmade, 'or')}, which it needs.")


def write_deck(counts: Mapping[str, int], card_set: str, starter: str = "") -> str:
    """The canonical form, in which a deck is stored and exported."""
    faces = faces_of(read_set(card_set))
    ordered = sorted((faces[name] for name, copies in counts.items() if copies), key=shelf_order)
    lines = [f"Starter: {starter}"] if starter else []
    return "".join(f"{line}\n" for line in lines + [f"{counts[f.name]} {f.name}" for f in ordered])


def deck_facts(counts: Mapping[str, int], card_set: str) -> DeckFacts:
    """The cost curve and ingredient mix."""
    known = read_set(card_set)
    cards = [known[name] for name, copies in counts.items() for _ in range(min(copies, 99))]
    curve = Counter(card.cost.total for card in cards)

    def by_letter(letters: str) -> dict[str, int]:
        return {letter: letters.count(letter) for letter in DISCIPLINES if letter in letters}

    return DeckFacts(
        size=len(cards),
        curve={cost: curve[cost] for cost in range(min([1, *curve]), max([6, *curve]) + 1)},
        kinds={kind: sum(card.kind == kind for card in cards) for kind in KINDS},
        needs=by_letter("".join(card.cost.letters for card in cards)),
        recycled=by_letter("".join(c.reagent.ingredients for c in cards if c.reagent.recycles)),
        once=by_letter("".join(c.reagent.ingredients for c in cards if not c.reagent.recycles)),
        effect_reagents=sum(bool(card.reagent.effects) for card in cards),
        traps=sum(card.trap is not None for card in cards),
        starters=sum(card.starter for card in cards),
    )
