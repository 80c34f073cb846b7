"""Cards as people see them: a face for each, and the search behind the card browser."""

import difflib
from functools import lru_cache

from msgspec import Struct

from games.engine import Chip, folded
from games.rules.labmayhem.cards.definitions import DISCIPLINES, Card, CardSet, Stats
from games.rules.labmayhem.cards.reading import read_set
from games.rules.labmayhem.cards.wording import reagent_text, rules_text

COLOURS = {
    "C": "#d9482b",
    "M": "#6b7f94",
    "R": "#7d4fa3",
    "A": "#2f6fd0",
    "N": "#3a8f45",
    "T": "#a8940f",
}
SYMBOLS = {"C": "▲", "M": "■", "R": "✚", "A": "★", "N": "♣", "T": "◆"}


class Script(Struct, frozen=True):
    """One ability in the card language, for bots that want more than prose."""

    kind: str  # effect, static, trigger, activated, resource, rummage or reagent
    clauses: tuple[str, ...]
    tolls: tuple[str, ...] = ()
    familiar: bool = False
    event: str = ""  # what sets a trigger off
    about_itself: bool = False  # the trigger watches its own card


class Face(Struct, frozen=True):
    name: str
    kind: str  # servant, transmutation, spellbomb or nexus
    disciplines: str  # letters, which are the keys of DISCIPLINES, COLOURS and SYMBOLS
    cost: str  # as printed: "2CC"
    total_cost: int
    stats: Stats | None
    keywords: tuple[str, ...]
    text: tuple[str, ...]  # the rules text, a line for each ability
    reagent: str  # the reagent bar, in words
    ingredients: str  # what the reagent yields; empty for an effect reagent
    recycles: bool
    trap: str  # the trap cost, or empty
    starter: bool
    token: bool
    flavor: str
    scripts: tuple[Script, ...]

    @property
    def discipline_names(self) -> tuple[str, ...]:
        return tuple(DISCIPLINES[letter] for letter in self.disciplines)

    @property
    def colour(self) -> str:
        return COLOURS[self.disciplines[0]]

    @property
    def symbol(self) -> str:
        return "".join(SYMBOLS[letter] for letter in self.disciplines)


@lru_cache(maxsize=32)
def faces_of(cards: CardSet) -> dict[str, Face]:
    return {name: _face(card, cards) for name, card in cards.cards.items()}


def _face(card: Card, cards: CardSet) -> Face:
    scripts = [
        Script(
            ability.kind,
            tuple(effect.source for effect in ability.effects),
            tuple(toll.source for toll in ability.tolls),
            ability.familiar,
            ability.event,
            ability.subject is not None and ability.subject.mode == "this",
        )
        for ability in card.abilities
    ]
    if card.reagent.effects:
        scripts.append(Script("reagent", tuple(effect.source for effect in card.reagent.effects)))
    return Face(
        name=card.name,
        kind=card.kind,
        disciplines=card.disciplines,
        cost=str(card.cost),
        total_cost=card.cost.total,
        stats=card.stats,
        keywords=card.keywords,
        text=rules_text(card, cards),
        reagent=reagent_text(card, cards),
        ingredients=card.reagent.ingredients,
        recycles=card.reagent.recycles,
        trap=str(card.trap or ""),
        starter=card.starter,
        token=card.token,
        flavor=card.flavor,
        scripts=tuple(scripts),
    )


def one_line(face: Face) -> str:
    """The rules text, with a mark where one ability ends and the next begins."""
    return " · ".join(face.text)


def chip(face: Face) -> Chip:
    """The whole card on one line."""
    heading = " ".join(filter(None, [face.kind, str(face.stats or "")]))
    parts = [heading + "." if face.token else f"{face.cost} {heading}."]
    if face.text:
        parts.append(one_line(face))
    if not face.token:
        parts.append(f"[Reagent: {face.reagent}]")
    return Chip(face.name, face.colour, face.symbol, " ".join(parts))


def browse(
    card_set: str,
    search: str = "",
    *,
    discipline: str = "",
    kind: str = "",
    cost: int | None = None,
    trait: str = "",
    tokens: bool = False,
) -> list[Face]:
    """The cards that fit every filter, by discipline, cost and name.

    Each word of `search` must be in the card's name, type, discipline or text. `discipline` is a
    letter, and `trait` is trap, starter, effect reagent, or a keyword such as eager or immune.
    """
    words = [folded(word) for word in search.split()]
    found = [
        face
        for face in faces_of(read_set(card_set)).values()
        if (tokens or not face.token)
        and discipline in face.disciplines
        and kind in ("", face.kind)
        and cost in (None, face.total_cost)
        and (not trait or trait in traits_of(face))
        and all(word in _searchable(face) for word in words)
    ]
    return sorted(found, key=shelf_order)


def traits_of(face: Face) -> set[str]:
    marks = {
        "trap": face.trap,
        "starter": face.starter,
        "effect reagent": not face.ingredients and not face.token,
    }
    return {mark for mark, has in marks.items() if has} | {k.split()[0] for k in face.keywords}


@lru_cache(maxsize=4096)
def _searchable(face: Face) -> str:
    parts = (face.name, face.kind, *face.discipline_names, *face.text, face.reagent)
    return " ".join(map(folded, parts))


def shelf_order(face: Face) -> tuple[int, list[int], int, str]:
    places = [list(DISCIPLINES).index(letter) for letter in face.disciplines]
    return len(places), places, face.total_cost, face.name


def names_like(typed: str, cards: CardSet) -> list[str]:
    """Up to five names that someone may have meant, best first."""
    key = folded(typed)[:60]
    holding = [card.name for name, card in cards.by_key.items() if len(key) > 2 and key in name]
    close = difflib.get_close_matches(key, cards.by_key, n=3, cutoff=0.7)
    return holding[:5] or [cards.by_key[name].name for name in close]
