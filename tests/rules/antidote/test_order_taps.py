"""The mail's buttons that leave an order with an answer."""

import pytest

from games.engine import Dice
from games.engine.boards.taps import taps_for
from games.engine.looks import play_by_tap
from tests.rules.antidote.table import NAMES, dealt, three


def with_orders(game, name):
    return [tap.lines for tap in taps_for(game.match, NAMES.index(name)) if len(tap.lines) > 1]


def test_each_is_offered_only_to_whom_it_would_help():
    game = three()
    assert with_orders(game, "Ann") == []
    game.play("Ann", "discard Serum-N 1")
    assert with_orders(game, "Cy") == []
    always, *next_turn = with_orders(game, "Bob")
    assert always == ("standing worthless", "discard Osler's Oil 1")
    assert ("queue pass left Osler's Oil X", "discard Osler's Oil 1") in next_turn
    game.play("Bob", "standing worthless", "queue syringe Cy")
    assert with_orders(game, "Bob") == []


def test_an_offer_can_be_taken_or_declined_with_the_next_action():
    game = three()
    game.play("Ann", "trade Serum-N 1")
    assert {answer for _, answer in with_orders(game, "Bob")} == {"accept Osler's Oil 1", "decline"}


def test_only_a_discard_is_offered_for_a_turn_that_must_be_one():
    game = three()
    game.state.quiet_turns = 5
    game.play("Ann", "trade Serum-N 1")
    assert {order.split()[1] for order, _ in with_orders(game, "Bob")} == {"discard"}


@pytest.mark.parametrize("players", [2, 5, 9])
def test_every_one_plays_and_answers(players):
    game, dice, tried = dealt(players, f"taps {players}", rounds="1"), Dice("taps"), 0
    while game.waiting:
        seat = game.match.waiting[0]
        for lines in with_orders(game, NAMES[seat]):
            assert game.match.copy().play(seat, lines).answered
            tried += 1
        play_by_tap(game.match, seat, dice)
    assert tried
