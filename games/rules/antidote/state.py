"""A game of Antidote as it is saved. All of it is secret until `view` picks from it."""

from msgspec import UNSET, Struct, UnsetType, field

from games.engine import Command, Dice
from games.rules.antidote.cards import CARDS, in_order
from games.rules.antidote.history import Handover, History, Step
from games.rules.antidote.seating import LAYOUTS, Layout

DECLINED = ""  # the answer of a player who turns a trade down


class Laid(Struct, frozen=True, omit_defaults=True):
    """A card in a workstation or the cabinet."""

    card: str
    handle: str = ""  # what a face-down card is called; empty when it lies face up
    by: int | None = None  # the one player who knows a face-down card


class Orders(Struct, omit_defaults=True):
    """Standing orders. One is stale once a card has reached its player since it was given."""

    ranked: list[str] = []
    ranked_stale: bool = False
    queued: Command | None = None
    queued_stale: bool = False
    decline_trades: bool = False
    worthless: bool = False


class Seat(Struct):
    hand: list[str] = []
    workstation: list[Laid] = []
    seen: dict[str, str] = {}  # each formula whose X this player has held, and how it came
    gone: dict[str, int] = {}  # each card that went from this hand to another, and to whose
    orders: Orders = field(default_factory=Orders)
    last_action: str = ""

    def receive(self, card: str, how: str) -> None:
        self.hand = in_order([*self.hand, card])
        self.gone.pop(card, None)
        if CARDS[card].is_x:
            self.seen.setdefault(CARDS[card].formula, how)
        self.orders.ranked_stale = bool(self.orders.ranked)
        self.orders.queued_stale = self.orders.queued is not None

    def give(self, card: str, to: int) -> None:
        self.hand.remove(card)
        self.gone[card] = to


class Call(Struct):
    """An action that waits for cards from other players."""

    verb: str  # discard, pass, share or trade
    asked: list[int]  # for a trade, in order of preference
    sealed: dict[int, str] = {}  # the active player's card too
    direction: str = ""
    wanted: str = ""  # the kinds of card that the terms of a trade name
    promised: str = ""
    forced: bool = False


class RoundResult(Struct, frozen=True):
    antidote: str
    last_cards: tuple[str, ...]  # by seat
    points: tuple[int, ...]
    face_up: tuple[tuple[str, ...], ...]  # what each workstation showed at the end


class State(Struct):
    players: int
    rounds: int
    forced_discard: bool
    dice: Dice
    seats: list[Seat]  # with two players the third is the dummy
    starter: int  # of the first round
    round: int = 0
    turn: int = 0  # counts on through the rounds
    active: int = 0
    quiet_turns: int = 0  # since the last discard
    offer_failed: bool = False  # in this turn
    antidote: str = ""
    cabinet: list[Laid] = []
    handles: int = 0
    call: Call | None = None
    results: list[RoundResult] = []
    history: History | UnsetType = UNSET  # edition 1 keeps none

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.players]

    @property
    def over(self) -> bool:
        return len(self.results) == self.rounds

    @property
    def waiting(self) -> tuple[int, ...]:
        if self.over:
            return ()
        if self.call is None:
            return (self.active,)
        return tuple(seat for seat in self.call.asked if seat not in self.call.sealed)

    @property
    def hand_size(self) -> int:
        """Between actions, all hands of players are the same size."""
        return len(self.seats[0].hand)

    def remember(self, *happened: Step | Handover) -> None:
        if self.history is UNSET:
            return
        for each in happened:
            if isinstance(each, Step):
                self.history.steps.append(each)
            else:
                self.history.handovers.append(each)

    def lay(self, card: str, seat: int) -> Laid:
        """An X goes face down, under a handle that no card has had before in this game."""
        if not CARDS[card].is_x:
            return Laid(card)
        self.handles += 1
        return Laid(card, f"Face-down {self.handles}", seat)
