"""Trade offers, their order of preference and their terms."""

import pytest

from games.engine.refusals import Stale
from tests.rules.antidote.table import alliance, three


def test_a9_two_players_swap_a_card_each_face_down():
    game = three()
    game.play("Ann", "trade Serum-N X with Bob")
    assert game.waiting == ["Bob"]
    game.play("Bob", "accept Rubiximab 3")
    assert game.hand("Ann") == ["Serum-N 1", "Rubiximab 2", "Rubiximab 3", "Syringe"]
    assert "Serum-N X" in game.hand("Bob")
    assert game.log("Cy") == [
        "Ann offers a card for a card, and asks Bob.",
        "Bob accepts, and swaps a card with Ann.",
    ]


def test_a10_when_nobody_accepts_the_player_takes_another_action():
    game = three()
    first = game.prompt("Ann").id
    game.play("Ann", "trade Serum-N X")
    game.play("Bob", "decline")
    game.play("Cy", "decline")
    assert game.waiting == ["Ann"]
    with pytest.raises(Stale):
        game.play("Ann", "discard Serum-N 1", answering=first)
    game.play("Ann", "syringe Cy")
    assert game.waiting == ["Bob"]


def test_a27_there_is_one_offer_a_turn():
    game = three()
    game.play("Ann", "trade Serum-N X with Bob")
    game.play("Bob", "decline")
    assert "this turn's one offer" in game.refusal("Ann", "trade Serum-N X with Cy")


def test_a27_the_first_in_order_who_accepts_gets_the_trade_not_the_quickest():
    game = three()
    game.play("Ann", "trade Serum-N 1 with Cy, Bob")
    game.play("Bob", "accept Syringe")
    assert game.waiting == ["Cy"]
    game.play("Cy", "accept C9-Tonic 1")
    assert "Serum-N 1" in game.hand("Cy")
    assert game.view().seats[0].last_action == "trade with {p2}"
    assert game.log("Bob")[-1] == "Cy was ahead of you, so you keep Syringe."


def test_a27_a_trade_resolves_as_soon_as_it_is_settled():
    game = three()
    game.play("Ann", "trade Serum-N 1 with Cy then everyone")
    game.play("Cy", "accept C9-Tonic 1")
    assert game.view().call is None


def test_a27_a_later_choice_gets_the_trade_when_the_first_declines():
    game = three()
    game.play("Ann", "trade Serum-N 1")
    game.play("Cy", "accept C9-Tonic 1")
    game.play("Bob", "decline")
    assert "Serum-N 1" in game.hand("Cy")


def test_a26_an_answer_to_an_offer_is_sealed_and_can_be_changed():
    yes, no = three(), three()
    for game, answer in ((yes, "accept C9-Tonic 1"), (no, "decline")):
        game.play("Ann", "trade Serum-N 1")
        game.play("Cy", answer)
    assert yes.view("Ann") == no.view("Ann")
    assert no.refusal("Cy", "decline").startswith("You have already declined.")
    yes.play("Cy", "decline")
    yes.play("Bob", "decline")
    assert yes.waiting == ["Ann"]


def test_a26_the_offered_card_can_be_changed_but_not_the_terms():
    game = three()
    turn = game.prompt("Ann").id
    game.play("Ann", "trade Serum-N 1 with Bob as number", answering=turn)
    assert "terms stand" in game.refusal("Ann", "trade Rubiximab 2 with Cy")
    assert "bind you to a number" in game.refusal("Ann", "trade Syringe")
    game.play("Ann", "trade Rubiximab 2 with Bob as number", answering=turn)
    game.play("Bob", "accept Syringe")
    assert "Rubiximab 2" in game.hand("Bob")


@pytest.mark.parametrize(
    ("kind", "wrong", "right"),
    [
        ("an X", "Syringe", "Osler's Oil X"),
        ("any number", "Osler's Oil X", "Rubiximab 3"),
        ("a syringe", "Rubiximab 3", "Syringe"),
        ("Rubiximab", "Osler's Oil 1", "Rubiximab 3"),
    ],
)
def test_a28_what_is_asked_for_is_enforced(kind, wrong, right):
    game = three()
    game.play("Ann", f"trade Serum-N 1 for {kind}")
    assert "The terms bind you" in game.refusal("Bob", f"accept {wrong}")
    game.play("Bob", f"accept {right}")
    assert right in game.hand("Ann")


def test_a28_a_promise_is_public_and_enforced():
    game = three()
    assert "is not an X" in game.refusal("Ann", "trade Serum-N 1 as X")
    game.play("Ann", "trade Serum-N X as X for X with Cy")
    assert game.log() == ["Ann offers an X for an X, and asks Cy."]


def test_a28_a_player_who_cannot_meet_the_terms_is_asked_like_any_other():
    game = three()
    game.play("Ann", "trade Serum-N 1 with Cy for X")
    assert game.waiting == ["Cy"]
    assert "you hold none" in game.refusal("Cy", "accept C9-Tonic 1")


def test_an_absent_player_declines():
    game = three()
    game.play("Ann", "trade Serum-N X as X")
    game.others_answer()
    assert game.log()[-1] == "Nobody takes the offer, so Ann chooses another action."


@pytest.mark.parametrize(
    ("line", "echo"),
    [
        ("trade Bob Serum-N 1", "trade Serum-N 1 with Bob"),
        ("trade with Bob, serum 1", "trade Serum-N 1 with Bob"),
        ("trade Cy, Bob rub 2", "trade Rubiximab 2 with Cy, Bob"),
        ("offer Bob my Serum-N X for an X", "trade Serum-N X with Bob for X"),
        ("queue trade p3 Syringe", "queue trade Syringe with Cy"),
    ],
)
def test_the_players_can_come_before_the_card(line, echo):
    assert three().play("Ann", line).echo == [echo]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("trade Bob Rubiximab 3", "You hold no Rubiximab 3."),
        ("trade Bob", "needs more: your card"),
        ("trade Cy Syringe", "Cy is your teammate"),
        ("trade b 1", "You hold no b 1."),  # Bootheide 1, and not Serum-N 1 for Bob
        ("trade with Syringe", "is not a player here"),
    ],
)
def test_a_wrong_offer_with_the_player_first_is_told_why(line, reason):
    assert reason in alliance(8).refusal("Ann", line)


def test_a_preposition_after_the_verb_changes_nothing():
    game = three()
    game.play("Ann", "trade Serum-N 1")
    assert game.play("Bob", "accept with rub 3").echo == ["accept Rubiximab 3"]
    assert game.play("Bob", "syringe on Cy").echo == ["syringe Cy"]
