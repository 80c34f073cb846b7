"""What a card is, once its text has been read. All of it is plain data."""

from typing import NamedTuple

from msgspec import Struct

from games.engine import folded

DISCIPLINES = {
    "C": "Combustion",
    "M": "Metallurgy",
    "R": "Reanimation",
    "A": "Astrology",
    "N": "Naturalism",
    "T": "Toxicology",
}
KINDS = ("servant", "transmutation", "spellbomb", "nexus")
KEYWORDS = ("desecrator", "eager", "mobile", "precursor", "protector", "targetable")
IMMUNE = "immune to "


class Stats(NamedTuple):
    vandalism: int
    combat: int
    armor: int
    life: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


class Cost(Struct, frozen=True):
    generic: int = 0
    letters: str = ""

    @property
    def total(self) -> int:
        return self.generic + len(self.letters)

    def __str__(self) -> str:
        return f"{self.generic or ''}{self.letters}" or "0"


class Selector(Struct, frozen=True):
    """Which cards something is about, such as `target damaged enemy servant`."""

    mode: str  # this, host, that, it, target, each, a or lab
    noun: str = ""
    side: str = ""  # friendly, enemy, or empty for either
    other: bool = False
    traits: tuple[str, ...] = ()  # states such as `damaged`, and disciplines by letter
    most_cost: int | None = None
    place: str = "play"  # or scrapheap, or hand


class Count(Struct, frozen=True):
    """Cards that fit a selector, or the counters on them. With no selector, your fortification."""

    of: Selector | None
    counter: str = ""


class Effect(Struct, frozen=True):
    source: str  # the clause as written, which is also its name in a saved game
    verb: str
    what: Selector | None = None
    to: Selector | None = None
    amount: int | None = 1  # None is "that much": the amount in the trigger
    per: Count | None = None
    stats: tuple[int | None, ...] = ()
    word: str = ""  # a keyword, counter, token, place or ingredients, by the verb
    until: str = ""
    enemy: bool = False  # the opponent is the one who draws, discards or sacrifices
    optional: bool = False
    if_so: bool = False
    threshold: int = 0
    condition: Count | None = None

    @property
    def selectors(self) -> tuple[Selector, ...]:
        return tuple(selector for selector in (self.what, self.to) if selector)

    @property
    def harmful(self) -> bool:
        """Whether a player would usually aim this at the enemy."""
        if self.verb in ("gets", "place"):
            return (
                self.word.startswith("-") or "/-" in self.word or sum(filter(None, self.stats)) < 0
            )
        if self.verb == "becomes":
            return all(stat is None or stat < 2 for stat in self.stats)
        if self.verb == "return":
            return self.what is not None and self.what.place == "play"
        return self.verb in ("deal", "scrap", "vaporize", "dispatch", "stun", "hide", "take")


class Ability(Struct, frozen=True):
    kind: str  # effect, static, trigger, activated, resource or rummage
    effects: tuple[Effect, ...]
    familiar: bool = False  # works only in the familiar zone
    event: str = ""
    subject: Selector | None = None
    cost: Cost = Cost()
    tolls: tuple[Effect, ...] = ()  # what an activation costs besides ingredients

    @property
    def targets(self) -> tuple[Selector, ...]:
        return tuple(s for e in self.effects for s in e.selectors if s.mode == "target")


class Reagent(Struct, frozen=True):
    ingredients: str = ""
    effects: tuple[Effect, ...] = ()
    recycles: bool = False


class Card(Struct, frozen=True):
    name: str
    kind: str
    disciplines: str
    cost: Cost
    reagent: Reagent
    stats: Stats | None = None
    keywords: tuple[str, ...] = ()
    trap: Cost | None = None
    starter: bool = False
    token: bool = False
    attach: Selector | None = None
    flavor: str = ""
    effect: Ability | None = None  # what happens on assembly
    statics: tuple[Ability, ...] = ()
    triggers: tuple[Ability, ...] = ()
    activated: tuple[Ability, ...] = ()
    resources: tuple[Ability, ...] = ()
    rummage: Ability | None = None

    @property
    def abilities(self) -> tuple[Ability, ...]:
        groups = (*self.statics, *self.resources, *self.triggers, *self.activated)
        return tuple(ability for ability in (self.effect, *groups, self.rummage) if ability)

    @property
    def targets(self) -> tuple[Selector, ...]:
        """What must be named when the card is assembled."""
        own = self.effect.targets if self.effect else ()
        return (self.attach, *own) if self.attach else own


class CardSet:
    def __init__(self, title: str, cards: list[Card]) -> None:
        self.title = title
        self.cards = {card.name: card for card in cards}
        self.playable = [card for card in cards if not card.token]
        self.by_key = {folded(card.name): card for card in cards}

    def __getitem__(self, name: str) -> Card:
        return self.cards[name]

    def find(self, typed: str) -> Card | None:
        return self.by_key.get(folded(typed))


def in_order(letters: str) -> str:
    """Ingredients in the order in which they are always printed."""
    return "".join(letter * letters.count(letter) for letter in DISCIPLINES)
