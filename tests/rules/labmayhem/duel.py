"""Lays out a position, with cards written on the spot, so that a test reads like play.

"Mine" is Ann in seat 0, whose turn it is; "theirs" is Bob. Cards are free unless given a cost.
"""

import pytest

from games.engine.dice import Dice
from games.engine.events import Log
from games.engine.match import Match
from games.engine.names import with_names
from games.engine.refusals import Refusal
from games.engine.rules import Setup
from games.rules.labmayhem.play import moving
from games.rules.labmayhem.play.position import GameInPlay
from games.rules.labmayhem.rules import LabMayhem
from games.rules.labmayhem.state import Question, Side, StandingOrders, State, Tableau

RULES = LabMayhem()
NAMES = ("Ann", "Bob")


class Card(str):
    """A card's name, which carries its definition."""

    definition: str


def card(name, kind, *lines):
    given = {line.partition(":")[0] for line in lines}
    usual = {"type": kind, "cost": "0", "discipline": "C", "reagent": "C, recycles"}
    lines = [f"{key}: {value}" for key, value in usual.items() if key not in given] + list(lines)
    made = Card(name)
    made.definition = "\n".join([f"[{name}]", *lines, ""])
    return made


def servant(name, stats, *lines):
    return card(name, "servant", f"stats: {stats}", *lines)


def spell(name, effect, *lines):
    return card(name, "spellbomb", f"effect: {effect}", *lines)


def nexus(name, *lines):
    return card(name, "nexus", *lines)


def transmutation(name, *lines):
    return card(name, "transmutation", *lines)


def reagent(name, bar):
    return servant(name, "0/0/0/1", "cost: 9", f"reagent: {bar}")


DUST = reagent("Dust", "C, recycles")  # fills labs
COAL = reagent("Coal", "C, recycles")
ORE = reagent("Ore", "M, recycles")
OIL = reagent("Oil", "CC")
HOUND = servant("Hound", "2/2/0/2")
OX = servant("Ox", "1/1/0/9")
WARDEN = servant("Warden", "1/1/1/9")
OWL = servant("Owl", "1/1/0/3", "starter: yes")
GHOUL = servant("Ghoul", "2/2/0/5", "keywords: desecrator")
GUARD = servant("Guard", "0/0/1/9", "keywords: protector")
MOURNER = servant("Mourner", "0/0/0/2", "when this is scrapped: fortify 1")
SPROUT = servant("Sprout", "1/1/0/1", "token: yes")
ZAP = spell("Zap", "deal 2 to target servant")
DOOM = spell("Doom", "scrap target servant")
BLAST = spell("Blast", "deal 3 to enemy lab")
SNARE = spell("Snare", "scrap target attacking servant", "cost: 5", "trap: C")
CAPE = transmutation("Cape", "always: host gets +1/+1/+0/+1")
SHRINE = nexus("Shrine")

_USUAL = [value for value in list(globals().values()) if isinstance(value, Card)]


def card_set(*cards):
    return "\n".join({made: made.definition for made in (*_USUAL, *cards)}.values())


class Duel:
    def __init__(self, match, events=()):
        self.match, self.events = match, list(events)

    def play(self, *lines, seat=None):
        """One message, from whoever the game is waiting for."""
        played = self.match.play(self.waiting if seat is None else seat, lines)
        self.events += played.events
        self.match = self.match.copy()
        assert not played.unplayed, played.unplayed
        return self

    def refuses(self, *lines, saying="", seat=None):
        before = self.match.save()
        with pytest.raises(Refusal) as refusal:
            self.match.play(self.waiting if seat is None else seat, lines)
        assert saying in str(refusal.value)
        assert self.match.save() == before

    def next_turn(self):
        """Passes, with default answers, to the start of the next turn's Alchemy step."""
        turn = self.view.turn
        while not self.result and (self.view.turn == turn or self.asked != "turn"):
            self.play(self.match.prompt(self.waiting).default)
        return self

    def next_round(self):
        return self.next_turn().next_turn()

    @property
    def waiting(self):
        return self.match.waiting[0]

    @property
    def asked(self):
        return self.match.view(self.waiting).asked

    @property
    def result(self):
        return self.match.result

    @property
    def view(self):
        return self.match.view(0)

    @property
    def mine(self):
        return self.view.own

    @property
    def theirs(self):
        return self.view.enemy

    @property
    def hand(self):
        return [held.card for held in self.view.hand]

    def __getitem__(self, handle):
        """A card in play, by Ann's handle for it."""
        return self.view.pieces()[handle]

    def __contains__(self, handle):
        return handle in self.view.pieces()

    def log(self, seat=None):
        """What the seat has been told; with none, what all are or will be once the moves stand."""
        undo = self.match.state.undo
        held = undo.held if undo and seat in (None, self.view.active) else []
        return "\n".join(with_names(e.text, NAMES) for e in self.events + held if e.reaches(seat))

    def in_order(self, *phrases):
        log, at = self.log(), 0
        for phrase in phrases:
            if (at := log.find(phrase, at)) < 0:
                return False
            at += len(phrase)
        return True


def duel(*, mine=(), theirs=(), cards=(), edition=RULES.edition, **given):
    """Turn 3, before Ann's room. `hand`, `rooms`, `scrapheap`, `lab`, `familiar`, `away`,
    `fortification` and `ingredients` are Ann's; with `their_` in front they are Bob's.

    A room is a card, or a card and its reagent. A lab is a number of Dust, or cards from the top.
    """

    def named(value):
        if isinstance(value, Card):
            return [value]
        return [c for part in value for c in named(part)] if isinstance(value, list | tuple) else []

    text = card_set(*named([mine, theirs, cards, *given.values()]))
    state = State(
        Tableau(Dice("duel"), [Side([]), Side([])]), [StandingOrders(), StandingOrders()], [0, 0]
    )
    rules = RULES.in_edition(edition)
    rules.attach(state, text)
    game = GameInPlay(state, Log())
    for seat, (prefix, in_play) in enumerate((("", mine), ("their_", theirs))):
        side, lab = game.sides[seat], given.pop(f"{prefix}lab", 30)
        side.lab = ["Dust"] * lab if isinstance(lab, int) else list(map(str, reversed(lab)))
        side.hand = list(map(str, given.pop(f"{prefix}hand", ())))
        side.scrapheap = list(map(str, given.pop(f"{prefix}scrapheap", ())))
        side.fortification = given.pop(f"{prefix}fortification", 0)
        side.ingredients = given.pop(f"{prefix}ingredients", "")
        for name in in_play:
            moving.put_in_play(game, seat, str(name))
        for name in given.pop(f"{prefix}away", ()):
            moving.put_in_play(game, seat, str(name)).zone = "dispatched"
        if name := given.pop(f"{prefix}familiar", None):
            moving.put_in_play(game, seat, str(name)).zone = "familiar"
        for room in given.pop(f"{prefix}rooms", ()):
            face, held = room if isinstance(room, tuple) else (room, "")
            moving.add_room(game, seat, str(face)).reagent = str(held)
    assert not given, given
    table = state.table
    table.turn, table.stage, table.question = 3, "room", Question("turn", 0)
    return Duel(Match(rules, state, text, NAMES))


BULK = [servant(f"Bulk {letter}", "1/1/0/1") for letter in "ABCDEFGHIJKL"]


def deck(*extra):
    """A legal list: these cards, made up to 44 with Bulk."""
    return "\n".join([*extra, *[name for name in BULK for _ in range(4)]][:44])


def opening(mine=(OWL,), theirs=(OWL,), seed="opening", heading=""):
    """A new game, with these cards in the two decks."""
    text = card_set(*BULK, *mine, *theirs)
    setup = Setup(2, seed, decks=(heading + deck(*mine), deck(*theirs)), card_set=text)
    return Duel(*Match.start(RULES, setup, NAMES))


def cards_of(pieces):
    return [piece.card for piece in pieces]
