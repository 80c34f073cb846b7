"""Standing orders: kept in secret, followed as a question opens, dropped when they do not fit."""

from games.engine import Command, Log
from games.rules.antidote.cards import SYRINGE
from games.rules.antidote.judgement import worst_first
from games.rules.antidote.play.calls import offer_of, settle
from games.rules.antidote.prompts.order_forms import FROM_THE_LIST, ORDER_VERBS, queued_in_words
from games.rules.antidote.state import DECLINED, Call, Orders, State
from games.rules.antidote.view import view_of
from games.rules.antidote.worthless import worthless_cards


def is_order(command: Command) -> bool:
    return command.verb in ORDER_VERBS or "offers" in command.values


def take_order(state: State, seat: int, command: Command, log: Log) -> None:
    orders = state.seats[seat].orders
    if command.verb == "clear":
        _clear(orders, command.maybe("order") or "all")
        return
    if command.verb == "rank":
        orders.ranked, orders.ranked_stale = command.many("cards"), False
    elif command.verb == "queue":
        values = {name: value for name, value in command.values.items() if name != "action"}
        action = Command(command.one("action"), values)
        if action.verb == "trade":
            offer_of(state.players, seat, action)
        orders.queued, orders.queued_stale = action, False
    elif command.verb == "standing":
        orders.worthless = True
    else:
        orders.decline_trades = True


def warn_if_asked(state: State, seat: int, log: Log) -> None:
    if seat in state.waiting:
        log.private(seat, "Your standing order is for later. The table still needs your answer.")


def _clear(orders: Orders, which: str) -> None:
    if which in ("all", "rank"):
        orders.ranked, orders.ranked_stale = [], False
    if which in ("all", "queue"):
        orders.queued, orders.queued_stale = None, False
    if which in ("all", "trades"):
        orders.decline_trades = False
    if which in ("all", "worthless"):
        orders.worthless = False


def _drop(state: State, seat: int, which: str, why: str, log: Log) -> None:
    orders = state.seats[seat].orders
    name = "ranked list"
    if which == "queue" and orders.queued:
        name = f"queued action, “{queued_in_words(orders.queued)}”,"
    log.private(seat, f"Your {name} is dropped: {why}.", kind="notice")
    _clear(orders, which)


def review_orders(state: State, log: Log) -> None:
    """Drops what can no longer be done, at once, so that its player has time to think again."""
    for number, seat in enumerate(state.seats):
        hand, kept = list(seat.hand), []
        for card in seat.orders.ranked:
            if card in hand:
                hand.remove(card)
                kept.append(card)
        if seat.orders.ranked and not kept:
            _drop(state, number, "rank", "you no longer hold any of its cards", log)
        seat.orders.ranked = kept
        if seat.orders.queued and (why := _impossible(state, number, seat.orders.queued)):
            _drop(state, number, "queue", why, log)


def _impossible(state: State, seat: int, action: Command) -> str:
    hand, card = state.seats[seat].hand, action.maybe("card")
    if action.verb == "syringe":
        needed, taken = SYRINGE, card
        table = [laid for owner in state.seats for laid in owner.workstation]
    else:
        needed, taken, table = card or "", action.maybe("take"), state.cabinet
    if needed and needed not in hand:
        return f"you no longer hold {needed}"
    if taken and all(taken != (laid.handle or laid.card) for laid in table):
        return f"{taken} has been taken"
    return ""


def _surprise(state: State, seat: int, card: str) -> str:
    """Why an order from before the player's latest card should not give this one away."""
    since = "a new card has reached you since you gave it"
    if len(state.seats[seat].hand) == 2:
        return f"{since}, and which of your last two cards to keep is for you to say"
    *rest, best = worst_first(view_of(state, seat).mine)
    if best.name == card and best not in rest:
        return f"{since}, and {card} is now your best card"
    return ""


def _ranked_card(state: State, seat: int, log: Log) -> str | None:
    orders = state.seats[seat].orders
    if not orders.ranked:
        return None
    if orders.ranked_stale and (why := _surprise(state, seat, orders.ranked[0])):
        _drop(state, seat, "rank", why, log)
        return None
    card = orders.ranked.pop(0)
    orders.ranked_stale &= bool(orders.ranked)
    ending = "." if orders.ranked else ", the last card on it."
    log.private(seat, f"Your ranked list gives up {card}{ending}")
    return card


def _ordered_card(state: State, seat: int, log: Log) -> str | None:
    """The card that the seat's orders give up: from its ranked list, or else a worthless one."""
    if card := _ranked_card(state, seat, log):
        return card
    if state.seats[seat].orders.worthless and (cards := worthless_cards(view_of(state, seat).mine)):
        log.private(seat, f"Your standing order gives up {cards[0]}, which cannot be the antidote.")
        return cards[0]
    return None


def queued_action(state: State, log: Log) -> Command | None:
    """Takes the active player's queued action, complete with its card, if it still fits."""
    seat, orders = state.active, state.seats[state.active].orders
    action, why = orders.queued, ""
    if action is None:
        return None
    card = action.maybe("card")
    if state.call and action.verb != "discard":
        why = "this turn must be a discard"
    elif card and action.verb != "syringe" and orders.queued_stale:
        why = _surprise(state, seat, card)
    elif not card and action.verb in FROM_THE_LIST:
        if card := _ordered_card(state, seat, log):
            action = Command(action.verb, action.values | {"card": [card]})
        elif orders.worthless:
            why = "it names no card, and you have no worthless one to give up"
        else:
            why = "it names no card, and you have no ranked list to take one from"
    if why:
        _drop(state, seat, "queue", why, log)
        return None
    _clear(orders, "queue")
    log.private(seat, f"Your queued action is played: “{queued_in_words(action)}”.")
    return action


def answer_by_orders(state: State, call: Call, log: Log) -> None:
    if call.forced and (action := queued_action(state, log)):
        call.sealed[state.active] = action.one("card")
    for seat in state.waiting:
        if call.verb == "trade":
            if state.seats[seat].orders.decline_trades:
                call.sealed[seat] = DECLINED
                log.private(seat, "You decline, by your standing order.")
                log.reveal()
        elif card := _ordered_card(state, seat, log):
            call.sealed[seat] = card
            log.reveal()
    settle(state, call, log)
