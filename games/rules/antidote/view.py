"""What one seat, or the public, knows. Prompts, the board, the bot and the coach read only this."""

from functools import lru_cache

from msgspec import Struct

from games.engine import Command
from games.rules.antidote.cards import CARDS, SYRINGE, Card, Formula
from games.rules.antidote.history import Handover, Step
from games.rules.antidote.play.scoring import side_totals
from games.rules.antidote.play.turns import QUIET_LAPS
from games.rules.antidote.seating import TEAM_NAMES, name_of
from games.rules.antidote.state import DECLINED, Call, Laid, RoundResult, State


class Spot(Struct, frozen=True):
    """A card on the table."""

    called: str  # what a command calls it: its name or, when face down, its handle
    face_down: bool
    card: Card | None  # None when the viewer cannot see it


class SeatView(Struct, frozen=True):
    seat: int
    name: str
    dummy: bool
    team: str
    hand_size: int
    workstation: tuple[Spot, ...]
    points: tuple[int, ...]  # by round
    total: int  # in a team game, the team's
    last_action: str  # on their latest turn this round, such as "pass left"


class CallView(Struct, frozen=True):
    verb: str
    direction: str
    asked: tuple[int, ...]
    answered: tuple[int, ...]
    wanted: str
    promised: str
    forced: bool


class Note(Struct, frozen=True):
    """One line of the notebook."""

    formula: Formula
    seen: str  # how its X was seen; empty while the formula may be the antidote


class OrdersView(Struct, frozen=True):
    ranked: tuple[str, ...]
    queued: Command | None
    decline_trades: bool
    stale: bool
    worthless: bool = False


class Secrets(Struct, frozen=True):
    seat: int
    hand: tuple[Card, ...]
    sealed: Card | None
    declined: bool  # the offer that is on the table
    notebook: tuple[Note, ...]
    suspects: tuple[str, ...]  # the formulas that may still be the antidote
    gone: dict[str, int]  # cards that left this hand for another, and for whose
    orders: OrdersView
    handovers: tuple[Handover, ...] = ()  # the cards given and received this round


class View(Struct, frozen=True):
    players: int
    round: int
    rounds: int
    turn: int
    over: bool
    active: int
    waiting: tuple[int, ...]
    offer_failed: bool
    quiet_turns: int
    quiet_limit: int | None  # how many turns without a discard force one
    formulas: tuple[Formula, ...]
    highest: int
    seats: tuple[SeatView, ...]
    cabinet: tuple[Spot, ...]
    call: CallView | None
    results: tuple[RoundResult, ...]
    me: Secrets | None
    steps: tuple[Step, ...] = ()  # of this round

    @property
    def mine(self) -> Secrets:
        assert self.me is not None, "The public holds no cards."
        return self.me


def view_of(state: State, viewer: int | None) -> View:
    layout, players = state.layout, state.players
    totals = side_totals(players, state.results)
    seats = tuple(
        SeatView(
            seat=number,
            name=name_of(players, number),
            dummy=number >= players,
            team=TEAM_NAMES[layout.teams[number]] if layout.teams else "",
            hand_size=len(seat.hand),
            workstation=_spots(tuple(seat.workstation), viewer),
            points=tuple(result.points[number] for result in state.results if number < players),
            total=totals[number] if number < players else 0,
            last_action=seat.last_action,
        )
        for number, seat in enumerate(state.seats)
    )
    return View(
        players=players,
        round=state.round,
        rounds=state.rounds,
        turn=state.turn,
        over=state.over,
        active=state.active,
        waiting=state.waiting,
        offer_failed=state.offer_failed,
        quiet_turns=state.quiet_turns,
        quiet_limit=QUIET_LAPS * players if state.forced_discard else None,
        formulas=layout.formulas,
        highest=layout.highest,
        seats=seats,
        cabinet=_spots(tuple(state.cabinet), viewer),
        call=_call(state.call) if state.call else None,
        results=tuple(state.results),
        me=None if viewer is None else _secrets(state, viewer),
        steps=tuple(state.history.steps) if state.history else (),
    )


@lru_cache(maxsize=512)
def _spots(spread: tuple[Laid, ...], viewer: int | None) -> tuple[Spot, ...]:
    return tuple(
        Spot(laid.handle, True, CARDS[laid.card] if laid.by == viewer else None)
        if laid.handle
        else Spot(laid.card, False, CARDS[laid.card])
        for laid in spread
    )


def _call(call: Call) -> CallView:
    return CallView(
        verb=call.verb,
        direction=call.direction,
        asked=tuple(call.asked),
        answered=tuple(sorted(call.sealed)),
        wanted=call.wanted,
        promised=call.promised,
        forced=call.forced,
    )


def _secrets(state: State, viewer: int) -> Secrets:
    seat, formulas = state.seats[viewer], state.layout.formulas
    answer, orders = state.call.sealed.get(viewer) if state.call else None, seat.orders
    handovers = state.history.handovers if state.history else []
    return Secrets(
        seat=viewer,
        hand=tuple(CARDS[card] for card in seat.hand),
        sealed=CARDS[answer] if answer else None,
        declined=answer == DECLINED,
        notebook=tuple(Note(formula, seat.seen.get(formula.name, "")) for formula in formulas),
        suspects=tuple(formula.name for formula in formulas if formula.name not in seat.seen),
        gone={card: to for card, to in seat.gone.items() if card != SYRINGE},
        handovers=tuple(each for each in handovers if viewer in (each.giver, each.taker)),
        orders=OrdersView(
            ranked=tuple(orders.ranked),
            queued=orders.queued,
            decline_trades=orders.decline_trades,
            stale=orders.ranked_stale or orders.queued_stale,
            worthless=orders.worthless,
        ),
    )
