"""What the web table says to someone who taps: the coach, the switches and the seats."""

import re

import pytest

from games.engine import Dice
from games.engine.chance import play_at_random
from games.rules.antidote.rules import Antidote
from games.rules.antidote.web.dock import dock_of
from games.rules.antidote.web.scene import scene_of
from tests.rules.antidote.table import dealt, three


def positions(players, count):
    match, dice = dealt(players).match, Dice("tapping")
    for _ in range(count):
        if match.waiting:
            seat = dice.choice(match.waiting)
            yield match, seat
            play_at_random(match, seat, dice)


@pytest.mark.parametrize("players", [2, 4, 9])
def test_the_coach_names_only_buttons_that_are_there(players):
    named = set()
    for match, seat in positions(players, 200):
        view, prompt = match.view(seat), match.prompt(seat)
        tip = Antidote().table_coach(view, prompt)
        assert "“" not in tip
        taps = tip.partition(": tap ")[2]
        buttons = set(re.findall(r"Pass left|Discard|Trade|Cabinet|^Syringe(?=, then F)", taps))
        assert buttons <= {button.label.rstrip("…") for button in dock_of(view, prompt).buttons}
        named |= buttons
    assert len(named) > 1


def test_every_switch_turns_its_own_order_the_other_way():
    def switches(match):
        return Antidote().switches(match.view(1), match.prompt(1))

    def in_force(match):
        return {switch.name for switch in switches(match) if switch.on}

    game = three()
    for order in ("standing worthless", "decline all", "rank Osler's Oil 1", "queue discard"):
        game.play("Bob", order)
        for switch in switches(game.match):
            after = game.match.copy()
            after.play(1, [switch.line])
            assert in_force(after) == in_force(game.match) ^ {switch.name}
    assert in_force(game.match) == {"worthless", "trades", "rank", "queue"}


def test_a_switch_says_that_it_leaves_this_question_to_the_player():
    def caveats(name):
        switches = Antidote().switches(game.view(name), game.prompt(name))
        return [switch.name for switch in switches if switch.caveat]

    game = three()
    assert caveats("Ann") == caveats("Bob") == []
    game.play("Ann", "trade Serum-N 1")
    assert (caveats("Ann"), caveats("Bob")) == ([], ["trades"])


@pytest.mark.parametrize("players", range(2, 10))
def test_everyone_sits_once_and_clockwise(players):
    view = dealt(players).match.view(1)
    scene = scene_of(view)
    chairs = [scene.bottom, *scene.left[::-1], *filter(None, [scene.top]), *scene.right]
    assert [chair.seat.seat for chair in chairs] == [*range(1, len(view.seats)), 0]
