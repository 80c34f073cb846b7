"""A view laid out for the web table: who sits where, the hand, and the notebook's grid."""

from collections import Counter

from msgspec import Struct

from games.rules.antidote.cards import (
    CARDS,
    Card,
    Formula,
    card_name,
    is_kind,
    kind_in_words,
    kinds,
)
from games.rules.antidote.play.scoring import signed
from games.rules.antidote.prompts.order_forms import orders_in_words
from games.rules.antidote.view import SeatView, Secrets, View


class Chair(Struct, frozen=True):
    seat: SeatView
    value: str  # what a command calls it
    state: str  # waiting, answered, or empty
    active: bool
    mine: bool
    total: str  # the player's own points, in a team game too


class Held(Struct, frozen=True):
    card: Card
    key: str  # tells two syringes apart
    kinds: list[str]  # what it can be promised as
    sealed: bool
    ruled_out: bool
    rank: int  # its place in the ranked list; 0 if it has none


class NotebookRow(Struct, frozen=True):
    formula: Formula
    seen: str
    numbers: list[tuple[int, str, str]]  # each number, its whereabouts, and that in words


class Drink(Struct, frozen=True):
    name: str
    card: Card
    points: str
    lives: bool


class Team(Struct, frozen=True):
    name: str
    total: str
    members: list[tuple[SeatView, list[str], str]]  # as in `Scene.scores`
    mine: bool


class Scene(Struct, frozen=True, kw_only=True):
    left: list[Chair]  # both columns read from the top
    right: list[Chair]
    top: Chair | None
    bottom: Chair
    discards_left: int
    forced_in: int  # turns until a discard is forced, once that is near; else 0
    offer: str
    hand: list[Held]
    notebook: list[NotebookRow]
    orders: list[str]
    antidote: Card | None  # the X of the latest round that ended
    drinks: list[Drink]
    scores: list[tuple[SeatView, list[str], str]]  # each player's own points by round, and in all
    teams: list[Team] = []  # the best first
    just_dealt: bool = False  # nobody has discarded in this round


def scene_of(view: View) -> Scene:
    """The reader sits at the bottom, and play goes clockwise, so to their left."""
    first = view.me.seat if view.me else 0
    bottom, *others = (_chair(view, seat) for seat in view.seats[first:] + view.seats[:first])
    has_top = len(others) % 2 == 1 and not view.cabinet  # the cabinet needs the middle
    side, call = (len(others) + 1 - has_top) // 2, view.call
    quiet = view.quiet_limit - view.quiet_turns if view.quiet_limit else 0
    trade = call is not None and call.verb == "trade"
    ranking = sorted((seat for seat in view.seats if not seat.dummy), key=lambda s: -s.total)
    scores = [(s, [*map(signed, s.points)], signed(sum(s.points))) for s in ranking]
    return Scene(
        left=others[:side][::-1],
        top=others[side] if has_top else None,
        right=others[side + has_top :],
        bottom=bottom,
        discards_left=view.seats[0].hand_size - 1,
        forced_in=quiet if quiet <= view.players else 0,
        offer=f"{kind_in_words(call.promised)} for {kind_in_words(call.wanted)}"
        if call and trade
        else "",
        hand=_hand(view, view.me) if view.me else [],
        notebook=_notebook(view, view.me) if view.me else [],
        orders=orders_in_words(view.me.orders) if view.me else [],
        antidote=CARDS[card_name(view.results[-1].antidote)] if view.results else None,
        drinks=_drinks(view),
        scores=scores,
        teams=[
            Team(
                name,
                signed(total),
                [row for row in scores if row[0].team == name],
                view.me is not None and bottom.seat.team == name,
            )
            for name, total in {seat.team: seat.total for seat in ranking if seat.team}.items()
        ],
        just_dealt=not bottom.seat.workstation,
    )


def _chair(view: View, seat: SeatView) -> Chair:
    answered = view.call is not None and seat.seat in view.call.answered
    return Chair(
        seat=seat,
        value="dummy" if seat.dummy else f"p{seat.seat + 1}",
        state="waiting" if seat.seat in view.waiting else "answered" if answered else "",
        active=seat.seat == view.active and not view.over,
        mine=view.me is not None and view.me.seat == seat.seat,
        total=signed(sum(seat.points)) if view.results and not seat.dummy else "",
    )


def _hand(view: View, me: Secrets) -> list[Held]:
    hand, copies = [], Counter[str]()
    for card in me.hand:
        copy = copies[card.name]
        copies[card.name] += 1
        ranks = [rank for rank, name in enumerate(me.orders.ranked, 1) if name == card.name]
        terms = kinds(formula.name for formula in view.formulas)
        hand.append(
            Held(
                card=card,
                key=f"{card.name}.{copy}",
                kinds=[kind for kind in terms if is_kind(card.name, kind)],
                sealed=card == me.sealed and not copy,
                ruled_out=bool(card.number) and card.formula not in me.suspects,
                rank=ranks[copy] if copy < len(ranks) else 0,
            )
        )
    return hand


def _notebook(view: View, me: Secrets) -> list[NotebookRow]:
    places = {card: ("gone", f"went to {view.seats[to].name}") for card, to in me.gone.items()}
    for spot in (*view.cabinet, *(spot for seat in view.seats for spot in seat.workstation)):
        places[spot.called] = ("laid", "on the table")
    places |= {card.name: ("held", "in your hand") for card in me.hand}
    return [
        NotebookRow(
            note.formula,
            note.seen,
            [
                (number, *places.get(card_name(note.formula.name, number), ("", "unseen")))
                for number in range(1, view.highest + 1)
            ],
        )
        for note in me.notebook
    ]


def _drinks(view: View) -> list[Drink]:
    if not view.results:
        return []
    last = view.results[-1]
    return [
        Drink(view.seats[seat].name, CARDS[card], signed(points), points > 0)
        for seat, (card, points) in enumerate(zip(last.last_cards, last.points, strict=True))
    ]
