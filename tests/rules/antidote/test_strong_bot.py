"""What the usual bot infers, how it treats friend and foe, and how it fares."""

from statistics import mean

import pytest

from games.engine import Dice, Setup
from games.engine.chance import play_at_random
from games.engine.match import Match
from games.engine.testing.two_worlds import other_world
from games.rules.antidote.bot import strong
from games.rules.antidote.bot.inference import odds_of
from games.rules.antidote.rules import Antidote
from games.rules.antidote.state import Laid, RoundResult
from tests.rules.antidote.measure import played, share_won
from tests.rules.antidote.table import arranged, dealt


def suspecting(game, *suspects):
    formulas = game.state.layout.formulas
    game.state.seats[0].seen = {f.name: "seen" for f in formulas if f.name not in suspects}
    return game


def move(game):
    return game.match.play_bot(0, Dice("any")).echo[0]


def test_a_high_discard_counts_against_a_formula_more_than_a_low_one():
    game = dealt(4)
    suspecting(game, "Serum-N", "Rubiximab", "Bootheide")
    game.state.seats[1].workstation = [Laid("Serum-N 4")]
    game.state.seats[2].workstation = [Laid("Bootheide 1")]
    odds = odds_of(game.view("Ann"))
    assert odds["Serum-N"] < odds["Bootheide"] < odds["Rubiximab"]
    assert sum(odds.values()) == pytest.approx(1)


def test_a_refused_request_is_a_clue_and_repeating_it_is_no_more_of_one():
    game = suspecting(dealt(4), "Serum-N", "Rubiximab")
    chances = []
    for _ in range(2):
        game.state.active, game.state.offer_failed = 1, False
        game.match = game.match.copy()
        game.match.names = ["Ann", "Bob", "Cy", "Dee"]
        game.play("Bob", f"trade {game.hand('Bob')[0]} for Rubiximab")
        game.others_answer()
        chances.append(odds_of(game.view("Ann"))["Rubiximab"])
    assert 0.5 < chances[0] == chances[1] < 1


def test_it_draws_from_the_hand_that_it_saw_take_the_antidote():
    game = suspecting(arranged("Serum-N 1, Syringe", "Serum-N 2, Syringe", players=4), "Rubiximab")
    game.state.seats[2].workstation, game.state.active = [Laid("Rubiximab 4")], 1
    game.play("Bob", "syringe Rubiximab 4")
    game.state.active = 0
    assert move(game) == "syringe Bob"


def test_it_gives_a_spare_antidote_to_a_teammate_and_never_to_a_rival():
    def table():
        hand = "Serum-N 2, Rubiximab 7, Rubiximab 9"
        return suspecting(arranged(hand, players=9), "Rubiximab")

    assert move(table()) == "share left Rubiximab 7"
    game = table()
    game.state.active = 1
    game.play("Bob", "pass left C9-Tonic 2")
    assert move(game).endswith("Serum-N 2")
    game = table()
    game.state.active = 1
    game.play("Bob", "trade C9-Tonic 2 for Rubiximab")
    assert move(game) == "decline"


@pytest.mark.parametrize(("lead", "dropped"), [(-8, "Serum-N X"), (8, "Rubiximab 4")])
def test_in_the_last_round_it_gambles_when_behind_and_not_when_ahead(lead, dropped):
    game = arranged("Rubiximab 4, Serum-N X", players=4, rounds="2")
    suspecting(game, "Rubiximab", "Bootheide")
    game.state.round = 2
    game.state.results = [RoundResult("Serum-N", (), (9 + lead, 9, 9, 9), ((),) * 4)]
    game.state.active = 1
    game.play("Bob", "discard C9-Tonic 2")
    assert move(game) == f"discard {dropped}"


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("players", [2, 3, 8])
def test_among_random_players_its_moves_are_legal_and_owe_nothing_to_secrets(players, edition):
    rules, dice = Antidote().in_edition(edition), Dice("mixed")
    match = Match.start(rules, Setup(players, "mixed", {"rounds": "1"}))[0]
    while match.waiting:
        seat = dice.choice(match.waiting)
        if seat % 2:
            play_at_random(match, seat, dice)
            continue
        twin = other_world(match, seat, dice)
        there = rules.bot(twin.view(seat), twin.prompt(seat), Dice("same"))
        assert rules.bot(match.view(seat), match.prompt(seat), Dice("same")) == there
        match.play_bot(seat, Dice("same"))


def test_it_beats_the_easy_bot():
    assert mean(share_won(4, [f"test:{n}" for n in range(40)], strong.choose)) > 0.35


@pytest.mark.parametrize("players", [4, 9])
def test_a_table_of_its_own_kind_ends_unforced_and_mostly_lives(players):
    bots = [strong.choose] * players
    ends = [played(bots, f"own:{n}", rounds="1", forced_discard="off") for n in range(8)]
    assert max(state.turn for state in ends) < 60
    assert mean(points > 0 for state in ends for points in state.results[0].points) > 0.5


def test_it_stops_believing_a_player_who_threw_the_antidote_away():
    game = suspecting(dealt(4), "Serum-N", "Rubiximab")
    game.state.seats[1].workstation = [Laid("Serum-N 4")]
    believed = odds_of(game.view("Ann"))["Rubiximab"]
    thrown = ("Bootheide 4", "W2 Rose 1", "W2 Rose 2", "W2 Rose 3")
    game.state.results = [RoundResult("Bootheide", (), (1, -3, 1, 1), ((), thrown, (), ()))]
    assert 0.5 < odds_of(game.view("Ann"))["Rubiximab"] < 0.6 < believed
