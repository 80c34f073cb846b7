"""The bot, the coach and the rules page."""

import re
from collections import Counter

import pytest

from games.engine.boards.document import Table
from games.engine.boards.rendering import as_text
from games.engine.chance import play_at_random
from games.engine.dice import Dice
from games.engine.parsing.parser import parse
from games.engine.rules import Setup
from games.engine.simulation import simulate
from games.rules.antidote.cards import FORMULAS
from games.rules.antidote.rules import Antidote
from games.rules.antidote.state import Laid
from tests.rules.antidote.table import arranged, dealt


def setups(players, games):
    return [Setup(players, f"0:{game}") for game in range(games)]


def knowing_the_antidote(hand):
    game = arranged(hand, players=3)
    game.state.seats[0].seen = {f.name: "seen" for f in FORMULAS[:7] if f.name != "Rubiximab"}
    return game


def test_the_bot_wins_at_least_half_its_games_against_three_random_players():
    figures = simulate(Antidote(), setups(4, 60), random_seats={1, 2, 3})
    assert figures.wins_by_seat[0] >= 30


def test_standing_orders_bring_six_players_under_one_and_a_half_waits_a_turn():
    with_orders = simulate(Antidote(), setups(6, 4), standing_orders=True)
    without = simulate(Antidote(), setups(6, 4))
    assert with_orders.finished == without.finished == 4
    assert with_orders.waits_per_turn <= 1.5 < without.waits_per_turn


@pytest.mark.parametrize("players", range(2, 10))
def test_the_bots_orders_are_legal_at_every_size_of_table(players):
    assert simulate(Antidote(), setups(players, 2), standing_orders=True).finished == 2


def test_bots_use_every_action_and_move_the_game_along():
    used = Counter()
    for seed in range(3):
        match, dice = dealt(8, str(seed)).match, Dice(str(seed))
        while match.waiting:
            (move,) = match.play_bot(match.waiting[0], dice).commands
            used[move.verb] += 1
        assert match.state.turn < 5 * 18  # the game is 18 discards long
    orders = {"rank", "queue", "clear", "standing"}
    assert set(used) == Antidote.verbs - {"offer", "swap", "teammates"} - orders


def test_a_bot_that_knows_the_antidote_fetches_it_and_the_coach_agrees():
    game = knowing_the_antidote("Serum-N 3, Rubiximab 1, Syringe")
    game.state.seats[1].workstation = [Laid("Rubiximab 2"), Laid("Rubiximab 3")]
    assert "“syringe Rubiximab 3”" in Antidote().coach(game.view("Ann"), game.prompt("Ann"))
    assert game.match.play_bot(0, Dice("any")).echo == ["syringe Rubiximab 3"]


def test_the_coach_explains_the_last_discard():
    game = arranged("Serum-N 3, Rubiximab 1", "W2 Rose 1, W2 Rose 3", players=3)
    game.play("Ann", "discard Serum-N 3")
    tip = Antidote().coach(game.view("Bob"), game.prompt("Bob"))
    assert "W2 Rose 1 is your best bet: one chance in 7 of +1" in tip


@pytest.mark.parametrize("players", [2, 4, 8])
def test_the_coach_has_a_short_tip_for_every_decision_and_its_moves_are_legal(players):
    match, dice = dealt(players).match, Dice("coach")
    while match.waiting:
        seat = dice.choice(match.waiting)
        tip = Antidote().coach(match.view(seat), match.prompt(seat))
        assert 20 < len(tip) < 240
        for move in re.findall("“(.*?)”", tip):
            match.copy().play(seat, [move])
        if dice.below(3):
            match.play_bot(seat, dice)
        else:
            play_at_random(match, seat, dice)


def test_the_rules_page_gives_credit_and_marks_house_rules():
    page = as_text(Antidote().rulebook())
    for words in ("Dennis Hoyle", "Bellwether Games", "unofficial", "House rule: a tie"):
        assert words in page


def test_every_command_on_the_rules_page_is_understood_at_some_moment():
    def table():
        game = arranged("Serum-N 1, Rubiximab 2, Bootheide X, Syringe", players=9)
        game.state.cabinet[0] = Laid("Agent-U 8")
        game.state.seats[1].workstation = [Laid("C9-Tonic 3"), Laid("W2 Rose X", "Face-down 1", 1)]
        return game

    prompts = [table().prompt("Ann")]
    for call in ("pass left C9-Tonic 2", "trade C9-Tonic 2"):
        game = table()
        game.state.active = 1
        game.play("Bob", call)
        prompts.append(game.prompt("Ann"))
    tables = [b for s in Antidote().rulebook() for b in s.blocks if isinstance(b, Table)]
    lines = [row[0] for table in tables if table.header[0] == "Type" for row in table.rows]
    verbs = set()
    for line in lines:
        answers = {"pass Serum-N 1": 1, "accept Bootheide X": 2, "decline": 2}
        verbs.add(parse(prompts[answers.get(line, 0)], line).verb)
    assert verbs == Antidote.verbs - {"offer", "swap", "teammates"}
