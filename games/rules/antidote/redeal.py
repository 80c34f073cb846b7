"""Another world that one seat cannot tell from this one, for the two-worlds test."""

from msgspec.structs import replace

from games.engine import Dice, command
from games.rules.antidote.cards import CARDS, card_name, in_order, is_kind
from games.rules.antidote.state import DECLINED, Call, Orders, State


def all_cards(state: State) -> list[str]:
    laid = [*state.cabinet, *(laid for seat in state.seats for laid in seat.workstation)]
    held = [card for seat in state.seats for card in seat.hand]
    return [card_name(state.antidote), *held, *(each.card for each in laid)]


def redeal(state: State, viewer: int | None, dice: Dice) -> None:
    state.dice = Dice(f"another world {dice.below(2**64)}", dice.below(1000))
    if state.over:
        return
    strangers = [seat for seat in range(len(state.seats)) if seat != viewer]
    promised = state.call.promised if state.call else ""
    _move_cards(state, viewer, strangers, dice)
    while not any(is_kind(card, promised) for card in state.seats[state.active].hand):
        _move_cards(state, viewer, strangers, dice)
    for seat in strangers:
        _invent_past(state, seat, dice)
    if state.history:
        state.history.handovers = [
            each for each in state.history.handovers if viewer in (each.giver, each.taker)
        ]
    if state.call:
        _reseal(state, state.call, strangers, dice)


def _move_cards(state: State, viewer: int | None, strangers: list[int], dice: Dice) -> None:
    hidden = [
        (spread, place)
        for spread in (state.cabinet, *(seat.workstation for seat in state.seats))
        for place, laid in enumerate(spread)
        if laid.handle and laid.by != viewer
    ]
    pool = [card_name(state.antidote), *(spread[place].card for spread, place in hidden)]
    pool += [card for seat in strangers for card in state.seats[seat].hand]
    seen = {} if viewer is None else state.seats[viewer].seen
    xs = dice.shuffled([card for card in pool if CARDS[card].is_x])
    state.antidote = next(CARDS[x].formula for x in xs if CARDS[x].formula not in seen)
    xs.remove(card_name(state.antidote))
    for spread, place in hidden:
        spread[place] = replace(spread[place], card=xs.pop())
    rest = dice.shuffled(xs + [card for card in pool if not CARDS[card].is_x])
    for seat in strangers:
        state.seats[seat].hand = in_order(rest.pop() for _ in state.seats[seat].hand)


def _invent_past(state: State, number: int, dice: Dice) -> None:
    seat = state.seats[number]
    laid = [each.card for each in (*state.cabinet, *seat.workstation) if each.by == number]
    held = {CARDS[card].formula for card in (*seat.hand, *laid) if CARDS[card].is_x}
    wrong = [formula.name for formula in state.layout.formulas if formula.name != state.antidote]
    seat.seen = {name: "dealt to you" for name in wrong if name in held or dice.below(3) == 0}
    seat.gone = {}
    seat.orders = Orders()
    if number < state.players and dice.below(3) == 0:
        seat.orders = Orders(
            ranked=dice.shuffled(seat.hand)[: dice.below(3)],
            queued=dice.choice([None, command("discard", card=dice.choice(seat.hand))]),
            decline_trades=dice.below(2) == 0,
            worthless=dice.below(2) == 0,
        )


def _reseal(state: State, call: Call, strangers: list[int], dice: Dice) -> None:
    # The offer is still open, so everyone knows that those ahead of the first silence declined.
    known = call.asked[: call.asked.index(state.waiting[0])] if call.verb == "trade" else []
    for seat in strangers:
        if seat in call.sealed and seat not in known:
            kind = call.promised if seat == state.active else call.wanted
            answers = [card for card in state.seats[seat].hand if is_kind(card, kind)]
            if call.verb == "trade" and seat != state.active:
                answers = dice.choice([answers, []]) or [DECLINED]
            call.sealed[seat] = dice.choice(answers)
