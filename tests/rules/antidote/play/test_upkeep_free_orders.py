"""`standing worthless`, and an action that is left with an answer."""

import pytest

from games.engine import Dice, Setup
from games.engine.match import Match
from games.engine.testing import other_world
from games.rules.antidote.cards import CARDS
from games.rules.antidote.rules import Antidote
from tests.rules.antidote.table import NAMES, arranged, dealt, three


def bob_holds(hand):
    return arranged(
        "Serum-N 1, Serum-N 2, Serum-N 3, Bootheide 1, Bootheide 2",
        hand,
        "C9-Tonic 1, C9-Tonic 2, C9-Tonic 3, MX-Vile 1, MX-Vile 2",
    )


SOME = "W2 Rose 2, W2 Rose 3, W2 Rose X, Rubiximab 1, Syringe"
NONE = "W2 Rose 2, W2 Rose 3, MX-Vile 3, Rubiximab 1, Syringe"


def test_it_gives_up_ruled_out_cards_from_the_highest_and_asks_when_they_are_gone():
    game = bob_holds(SOME)
    game.play("Bob", "standing worthless")
    asked = []
    for _ in range(4):
        game.state.active = 0
        game.play("Ann", f"discard {game.hand('Ann')[0]}")
        asked.append("Bob" in game.waiting)
        if not asked[-1]:
            game.others_answer()
    assert asked == [False, False, False, True]
    assert game.workstation("Bob", seen_by="Bob") == ["W2 Rose 3", "W2 Rose 2", "W2 Rose X"]
    assert game.notices("Bob") == []


def test_it_follows_the_notebook_as_that_grows():
    game = arranged(
        "W2 Rose X, Serum-N 1, Serum-N 2", "W2 Rose 3, Rubiximab 1, MX-Vile 2", players=3
    )
    game.play("Bob", "standing worthless")
    game.play("Ann", "trade W2 Rose X with Bob")
    game.play("Bob", "accept MX-Vile 2")
    game.state.active = 2
    game.play("Cy", "pass left Bootheide 3")
    assert game.view("Bob").me.sealed.name == "W2 Rose 3"


def test_it_keeps_the_card_that_loses_least():
    game = arranged("Serum-N 1, Serum-N 2", "W2 Rose X, Rubiximab 3", players=3)
    game.play("Bob", "standing worthless")
    game.play("Ann", "discard Serum-N 1")
    assert "Bob" in game.waiting


def test_it_keeps_the_card_of_a_queued_action():
    game = bob_holds(SOME)
    game.play("Bob", "standing worthless", "queue pass left W2 Rose 3")
    game.play("Ann", "discard Serum-N 1")
    assert game.view("Bob").me.sealed.name == "W2 Rose 2"


def test_a_ranked_list_goes_first():
    game = bob_holds(SOME)
    game.play("Bob", "standing worthless", "rank Syringe")
    game.play("Ann", "discard Serum-N 1")
    assert game.view("Bob").me.sealed.name == "Syringe"


def test_it_lasts_through_the_rounds_until_it_is_cleared():
    game = three()
    game.play("Bob", "standing worthless")
    game.finish_round()
    assert "You give up worthless cards" in game.board("Bob")
    game.play("Bob", "clear worthless")
    assert "worthless" not in game.board("Bob")


@pytest.mark.parametrize(("hand", "other_orders"), [(SOME, ["rank W2 Rose 3"]), (NONE, [])])
def test_a_pause_or_none_proves_nothing_about_a_hand(hand, other_orders):
    """What the table sees would also follow from other orders and a hand of the opposite kind."""
    game, twin = bob_holds(hand), bob_holds(NONE if hand == SOME else SOME)
    game.play("Bob", "standing worthless")
    for order in other_orders:
        twin.play("Bob", order)
    for world in (game, twin):
        world.play("Ann", "discard Serum-N 1")
    assert game.waiting == twin.waiting
    for reader in ("Ann", "Cy", None):
        assert (game.view(reader), game.log(reader)) == (twin.view(reader), twin.log(reader))


@pytest.mark.parametrize("players", [2, 4, 9])
def test_it_never_gives_up_the_antidote_and_other_worlds_wait_alike(players):
    game, dice = dealt(players, f"worthless {players}", rounds="1"), Dice("worthless")
    for name in NAMES[:players]:
        game.play(name, "standing worthless")
    given = []
    while game.waiting:
        seat = game.match.waiting[0]
        twin = other_world(game.match, seat, dice)
        assert (twin.waiting, twin.view(seat)) == (game.match.waiting, game.match.view(seat))
        for event in game.match.play_default(seat).events:
            if "standing order gives up" in event.text:
                given += [card for name, card in CARDS.items() if name in event.text]
    assert given
    assert game.state.antidote not in {card.formula for card in given}


@pytest.mark.parametrize("lines", [("discard Syringe", "queue pass left osler 1"),
                                   ("queue pass left osler 1", "discard Syringe")])  # fmt: skip
@pytest.mark.parametrize("last", [True, False])
def test_whoever_moves_next_can_add_their_action_to_their_answer(lines, last):
    game = three()
    game.play("Ann", "discard Serum-N 1")
    answers = [("Cy", "discard c9 3"), ("Bob", *lines)]
    for answer in answers if last else reversed(answers):
        game.play(*answer)
    assert game.log()[-1] == "Bob calls a pass to the left."
    assert game.waiting == ["Ann", "Cy"]


def test_a_refused_answer_leaves_no_order_behind():
    game = three()
    game.play("Ann", "discard Serum-N 1")
    assert "You hold no" in game.refusal("Bob", "discard c9 3", "queue discard Syringe")


def test_a_second_action_is_told_how_to_go_with_the_answer():
    game = three()
    game.play("Ann", "discard Serum-N 1")
    assert "put “queue” before it" in game.refusal("Bob", "discard Syringe", "syringe Ann")
    assert "queue" not in game.refusal("Cy", "discard c9 3", "pass left c9 1")


def test_a_queued_action_with_no_card_takes_a_worthless_one():
    game = bob_holds(SOME)
    game.play("Ann", "discard Serum-N 1")
    game.play("Cy", "discard c9 3")
    game.play("Bob", "discard Syringe", "queue discard", "standing worthless")
    assert game.view("Bob").me.sealed.name == "W2 Rose 3"


def test_the_first_edition_takes_the_new_order_and_keeps_its_warning():
    game = three()
    game.match = Match(Antidote().in_edition(1), game.state, "", NAMES[:3])
    game.play("Ann", "discard Serum-N 1")
    game.play("Cy", "standing worthless")
    assert "still needs your answer" in game.log("Cy")[-1]
    assert game.play("Bob", "discard Syringe", "rank osler 1").echo[0] == "discard Syringe"


@pytest.mark.parametrize("players", range(2, 10))
def test_a6_short_is_one_round_outside_teams_and_standard_is_what_it_was(players):
    def rounds(**options):
        return Match.start(Antidote(), Setup(players, "any", options))[0].state.rounds

    expected = (1, 3, 3) if players < 8 else (2, 2, 2)
    assert (rounds(rounds="short"), rounds(rounds="standard"), rounds()) == expected
