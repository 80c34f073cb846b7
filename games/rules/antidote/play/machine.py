"""Carries out one command, and then whatever standing orders it sets off."""

from games.engine import Command, Log
from games.rules.antidote.play import orders
from games.rules.antidote.play.actions import use_cabinet, use_syringe
from games.rules.antidote.play.calls import answer_call, open_call
from games.rules.antidote.state import State


def play(state: State, seat: int, command: Command, log: Log) -> None:
    if orders.is_order(command):
        orders.take_order(state, seat, command, log)
        return
    asked = _question(state)
    if state.call:
        answer_call(state, state.call, seat, command, log)
    else:
        _act(state, command, log)
    # Orders answer a question only as it opens, never one that a player has already been asked.
    while not state.over and _question(state) != asked:
        asked = _question(state)
        orders.review_orders(state, log)
        if state.call:
            orders.answer_by_orders(state, state.call, log)
        elif not state.offer_failed and (action := orders.queued_action(state, log)):
            _act(state, action, log)


def _question(state: State) -> tuple[int, bool, bool]:
    return state.turn, state.offer_failed, state.call is None


def _act(state: State, command: Command, log: Log) -> None:
    action = {"syringe": use_syringe, "cabinet": use_cabinet}.get(command.verb, open_call)
    action(state, command, log)
