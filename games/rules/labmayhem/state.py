"""Everything that is saved about a game. Cards appear by name; their definitions never do."""

from msgspec import Raw, Struct, field

from games.engine import Command, Dice, Event, Log
from games.rules.labmayhem.cards.definitions import CardSet

ENTOURAGE, DISPATCHED, FAMILIAR = "entourage", "dispatched", "familiar"
NEXUS_LIFE = 4
LAB, NOTHING = 0, -1  # what an attacker can be aimed at, besides an id
UNTIL_UNSTUNNED = -1
# Each place where the first edition plays otherwise reads `edition == 1` or `edition > 1`.
EDITION = 2


class Change(Struct, omit_defaults=True):
    """What an effect did to a servant's stats or keywords."""

    verb: str  # gets, becomes or gains
    stamp: int
    stats: tuple[int | None, ...] = ()
    keyword: str = ""
    own: bool = False  # it came from the servant's own text
    ends: str = ""  # a moment, as `Table.moment` names it; empty lasts for good


class Piece(Struct, omit_defaults=True):
    """A servant, nexus or transmutation on the table."""

    id: int
    card: str
    kind: str
    owner: int
    seat: int  # its controller
    number: int = 0  # the 2 of the handle s2
    stamp: int = 0  # when its static abilities began to apply
    zone: str = ""  # servants only
    host: int = 0  # transmutations only
    arrived: int = 0  # the last turn on which it entered play or left the familiar zone
    damage: int = 0
    armor_used: int = 0
    has_protected: bool = False
    stun: int = 0  # how many more Recall steps skip it, or UNTIL_UNSTUNNED
    counters: dict[str, int] = {}
    changes: list[Change] = []
    beneath: int = 0  # while hidden: the card that it lies under, if any
    returns: str = ""  # while hidden: a moment, or "this leaves play"


class Room(Struct, omit_defaults=True):
    id: int
    number: int
    card: str
    reagent: str = ""
    known: bool = False  # both players have seen its face


class CleanupOrder(Struct, omit_defaults=True):
    dismiss: bool = False
    dispatch: list[int] = []
    condition: str = ""


class SealedOrders(Struct, omit_defaults=True):
    """Sealed orders, which last for one turn and which the opponent never sees."""

    auto: bool = False
    priority: list[int] = []
    sources: list[int] = []
    protect: str = ""
    consult: list[str] = []
    cleanup: list[CleanupOrder] = []
    blocks: dict[int, int] = {}  # each blocker's attacker, until the defence is committed


class Side(Struct, omit_defaults=True):
    lab: list[str]  # the top card is last
    hand: list[str] = []
    scrapheap: list[str] = []
    vaporized: list[str] = []
    rooms: list[Room] = []
    fortification: int = 0
    ingredients: str = ""
    owed: int = 0  # generic costs not yet taken from any one kind of `ingredients`
    unasked: dict[int, str] = {}  # by room: the reagents that were expended automatically
    starter: str = ""  # picked but not yet shown
    mulligans: int = 0
    set_aside: list[str] = []  # mulliganed, and secret until both players keep
    handles: list[str] = []  # those used this turn, which are not given out again in it
    plan: SealedOrders = field(default_factory=SealedOrders)
    saving: str = ""  # the ingredients to spare, first things first, when `owed` is paid
    lowest: int | None = None  # the least fortification since both labs were empty


class Ref(Struct, frozen=True):
    """A card that an ability speaks of, which may have left play since."""

    id: int
    card: str
    owner: int


class Frame(Struct, omit_defaults=True):
    """Something still to be done. A step that has to ask is run again with the answer."""

    step: str
    seat: int
    answers: dict[str, list[str]] = {}
    # The rest describes an ability as it resolves.
    this: Ref | None = None
    that: Ref | None = None
    host: int = 0
    amount: int = 0
    clauses: list[str] = []
    targets: list[str] = []  # named in the command, for the clauses still to come
    it: list[int] = []
    depth: int = 0  # how many triggers led to this one, each set off by the last
    did: bool = False  # whether the last clause did anything
    assembling: bool = False
    under_way: bool = False  # it has begun, so triggers wait for it to finish
    waiting: list["Frame"] = []  # simultaneous triggers
    protectors: dict[int, int] = {}  # who stepped in for each servant hit so far; 0 for nobody


class Question(Struct, omit_defaults=True):
    kind: str
    seat: int
    text: str = ""
    key: str = ""  # where the answer goes in the top frame
    options: dict[str, str] = {}  # value and label
    count: int = 1  # cards to discard, or points to divide
    default: list[str] = []
    clause: str = ""  # the effect that asks


class Attack(Struct, omit_defaults=True):
    attacker: int
    target: int
    blockers: list[int] = []
    blocked: bool = False


class Battle(Struct, omit_defaults=True):
    attacks: list[Attack]
    freed: list[int] = []  # defenders that a trap rid of an attacker, and that may block


class Verdict(Struct):
    winner: int | None
    reason: str


class Tableau(Struct, omit_defaults=True):
    """The position itself: all that `undo` takes back."""

    dice: Dice
    sides: list[Side]
    turn: int = 0
    active: int = 0
    stage: str = ""  # how far the turn has come: see `play.alchemy.STAGES`
    pieces: list[Piece] = []
    hidden: list[Piece] = []
    battle: Battle | None = None
    stack: list[Frame] = []
    fired: list[Frame] = []  # triggers that wait for the present effect to finish
    fallen: list[Ref] = []  # just scrapped, where the triggers under way can still find them
    question: Question | None = None
    happened: list[str] = []  # this turn: trap, block, loss, room destroyed, new low
    stamps: int = 0
    purchases: int = 0  # assemblies and activations this turn
    chain: int = 0  # triggers in a row
    quiet_turns: int = 0
    outcome: Verdict | None = None

    def moment(self, until: str, seat: int) -> str:
        """The name of the moment at which something that lasts `until` comes to an end."""
        if until == "your next turn":
            return f"start of {self.turn + (2 if seat == self.active else 1)}"
        return f"end of {self.turn}" if until == "end of turn" else until


class StandingOrders(Struct, frozen=True, omit_defaults=True):
    blocks: str = "ask"
    protectors: str = "ask"
    triggers: str = "ask"
    damage: str = "ask"
    traps: str = "ask"


class Undo(Struct, omit_defaults=True):
    """The table when something was last revealed, and the moves since, to play again but one."""

    table: Raw
    moves: list[tuple[Command, StandingOrders]]
    held: list[Event] = []  # their lines, which join the log when they can no longer be undone
    work: int = 0  # what playing them again would take


class State(Struct, dict=True):
    table: Tableau
    standing: list[StandingOrders]
    moves: list[int]  # each seat's accepted commands, which make its prompt ids
    handovers: int = 0
    undo: Undo | None = None
    draw_offer: int | None = None
    draw_offered_on: list[int] = field(default_factory=lambda: [-1, -1])

    @property
    def cards(self) -> CardSet:
        cards: CardSet = vars(self)["card_set"]
        return cards

    @property
    def edition(self) -> int:
        edition: int = vars(self)["edition_played"]
        return edition

    def commit(self, log: Log) -> None:
        """Ends the chance to undo, and so tells everyone what was held back."""
        if self.undo:
            log.events += self.undo.held
        self.undo = None

    def use(self, cards: CardSet, edition: int = EDITION) -> None:
        """Keeps the cards and the edition beside the fields, where saving does not reach."""
        vars(self).update(card_set=cards, edition_played=edition)
