"""Discards, passes and syringes, and the sealing of cards."""

import pytest

from games.engine.match import Match
from games.engine.refusals import Stale
from games.rules.antidote.rules import Antidote
from tests.rules.antidote.table import Table, arranged, three


def after_a_discard(**options):
    """Bob is to play. Ann's X lies face down."""
    game = three(**options)
    game.play("Ann", "discard Serum-N X")
    game.play("Bob", "discard Osler's Oil 1")
    game.play("Cy", "discard C9-Tonic 3")
    return game


def test_a7_discards_are_placed_at_once_with_xs_face_down():
    game = three()
    game.play("Ann", "discard serum x")
    game.play("Cy", "Discard c9 3.")
    assert game.workstation("Cy") == []
    assert game.play("Bob", "discard syringe").revealed
    assert [game.workstation(name) for name in ("Ann", "Bob", "Cy")] == [
        ["Face-down 1"],
        ["Syringe"],
        ["C9-Tonic 3"],
    ]
    assert game.hand("Ann") == ["Serum-N 1", "Rubiximab 2", "Syringe"]


@pytest.mark.parametrize(
    ("way", "ann_gets", "bob_gets"),
    [("left", "C9-Tonic 1", "Serum-N 1"), ("right", "Osler's Oil 1", "C9-Tonic 1")],
)
def test_a8_everyone_passes_a_card_face_down_the_way_that_was_called(way, ann_gets, bob_gets):
    game = three()
    game.play("Ann", f"pass {way} Serum-N 1")
    game.play("Bob", "pass Osler's Oil 1")
    game.play("Cy", f"pass C9-Tonic 1 to the {way}")
    assert ann_gets in game.hand("Ann")
    assert bob_gets in game.hand("Bob")
    assert "Serum-N 1" not in game.hand("Ann")
    assert game.log() == [
        f"Ann calls a pass to the {way}.",
        f"Everyone passes a card to the {way}.",
    ]


def test_a11_a_syringe_draws_a_random_card_and_goes_to_that_hand():
    drawn = set()
    for rolls in range(20):
        game = three()
        game.state.dice.rolls += rolls
        assert game.play("Ann", "syringe Cy's hand").revealed
        (card,) = set(game.hand("Ann")) - {"Serum-N 1", "Serum-N X", "Rubiximab 2"}
        assert "Syringe" in game.hand("Cy")
        assert card not in game.hand("Cy")
        assert card in game.log("Cy")[-1]
        assert card not in " ".join(game.log("Bob"))
        drawn.add(card)
    assert len(drawn) == 4


def test_a12_a_syringe_takes_a_face_up_card_and_lies_in_its_place():
    game = after_a_discard()
    game.play("Bob", "syringe tonic 3")
    assert game.hand("Bob") == ["Osler's Oil X", "Rubiximab 3", "C9-Tonic 3"]
    assert game.workstation("Cy") == ["Syringe"]


def test_a12_a_syringe_takes_from_its_owners_workstation_too():
    game = after_a_discard()
    game.play("Bob", "syringe Osler's Oil 1")
    assert game.log()[-1] == "Bob uses a syringe to take Osler's Oil 1 from their own workstation."


@pytest.mark.parametrize("called", ["Face-down 1", "face down 1", "f1", "hidden 1", "facedown"])
def test_a12_a_face_down_card_is_taken_by_its_handle(called):
    game = after_a_discard()
    game.play("Bob", f"syringe {called}")
    assert "Serum-N X" in game.hand("Bob")
    assert "Serum-N" not in " ".join(game.log("Cy"))


def test_a13_only_its_owner_sees_a_face_down_card():
    game = after_a_discard()
    assert game.workstation("Ann", seen_by="Ann") == ["Serum-N X"]
    assert game.workstation("Ann", seen_by="Bob") == game.workstation("Ann") == ["Face-down 1"]
    right, wrong = (game.refusal("Bob", f"syringe {name} X") for name in ("Serum-N", "MX-Vile"))
    assert right.replace("Serum-N", "MX-Vile") == wrong


def test_a_card_that_is_laid_down_again_gets_a_new_handle():
    game = after_a_discard()
    game.play("Bob", "syringe f1")
    game.play("Cy", "discard C9-Tonic 2")
    game.play("Bob", "discard Serum-N X")
    game.play("Ann", "discard Serum-N 1")
    assert game.workstation("Bob") == ["Osler's Oil 1", "Face-down 2"]


def test_a_player_named_like_a_card_cannot_shield_it():
    game = Table(Match(Antidote(), after_a_discard().state, "", ["Face-down 1", "Bob", "Cy"]))
    game.play("Bob", "syringe Face-down 1")
    assert game.workstation("Ann") == ["Syringe"]


def test_a26_a_second_reply_to_the_same_mail_changes_a_sealed_card():
    game = three()
    turn = game.prompt("Ann").id
    game.play("Ann", "pass left Serum-N 1", answering=turn)
    asked = game.prompt("Bob").id
    game.play("Bob", "pass Syringe", answering=asked)
    game.play("Ann", "pass left Rubiximab 2", answering=turn)
    game.play("Bob", "pass Osler's Oil 1", answering=asked)
    assert game.waiting == ["Cy"]
    assert not game.prompt("Ann").required
    game.play("Cy", "pass C9-Tonic 1")
    assert "Rubiximab 2" in game.hand("Bob")
    assert "Osler's Oil 1" in game.hand("Cy")
    with pytest.raises(Stale):
        game.play("Bob", "pass left Syringe", answering=asked)


def test_a26_the_table_sees_who_has_answered_and_nothing_more():
    games = three(), three()
    for game, card in zip(games, ("Osler's Oil X", "Rubiximab 3"), strict=True):
        game.play("Ann", "discard Serum-N 1")
        game.play("Bob", f"discard {card}")
    assert games[0].view("Cy") == games[1].view("Cy")
    assert games[0].log("Cy") == games[1].log("Cy")
    assert "Waiting for Cy. Answered: Ann and Bob." in games[0].board()


@pytest.mark.parametrize(
    ("name", "line", "reason"),
    [
        ("Ann", "pass left Serum-N 1", "Serum-N 1 is already sealed as your card."),
        ("Ann", "pass right Syringe", "This pass has been called to the left."),
        ("Ann", "discard Syringe", "Ann called a pass to the left. You can use pass."),
        ("Bob", "accept Syringe", "No trade is on offer to you. You can use pass."),
        ("Bob", "decline", "No trade is on offer to you. You can use pass."),
        ("Bob", "pass Rubiximab 2", "You hold no Rubiximab 2. You hold Rubiximab 3."),
    ],
)
def test_a_wrong_answer_to_a_pass_is_told_why(name, line, reason):
    game = three()
    game.play("Ann", "pass left Serum-N 1")
    assert game.refusal(name, line) == reason


@pytest.mark.parametrize(
    ("name", "line", "reason"),
    [
        ("Bob", "discard Syringe", "It is Ann's turn. To leave an action for yours, use “queue”."),
        ("Bob", "offer Syringe", "It is Ann's turn."),
        ("Ann", "pass Serum-N 1", "Say left or right."),
        ("Ann", "discard serum", "could be Serum-N 1 or Serum-N X"),
        ("Ann", "syringe Ann", "You cannot use a syringe on your own hand."),
        ("Ann", "cabinet Syringe", "Only a game of eight or nine has a cabinet."),
        ("Ann", "share Syringe", "Only a game of eight or nine has teams."),
    ],
)
def test_a_wrong_turn_is_told_why(name, line, reason):
    assert reason in three().refusal(name, line)


def test_a_turn_is_one_action():
    assert "2 moves" in three().refusal("Ann", "syringe Bob", "discard Serum-N 1")


def test_a_syringe_is_needed_to_use_one():
    game = arranged("Serum-N 1, Serum-N 2", players=3)
    assert game.refusal("Ann", "syringe Bob").startswith("You hold no syringe.")


def pass_the_time(game, turns):
    for _ in range(turns):
        (name,) = game.waiting
        game.play(name, f"pass left {game.hand(name)[0]}")
        game.others_answer()


def test_a29_after_twice_round_the_table_everyone_is_asked_to_discard_at_once():
    game = three()
    pass_the_time(game, 5)
    assert "A discard is forced after 1 more turn without one." in game.board()
    pass_the_time(game, 1)
    assert game.waiting == ["Ann", "Bob", "Cy"]
    assert "a discard is the only action" in game.refusal("Ann", "pass left Syringe")
    game.others_answer()
    pass_the_time(game, 5)
    assert game.waiting == ["Ann"]


def test_a29_a_table_can_turn_the_forced_discard_off():
    game = three(forced_discard="off")
    pass_the_time(game, 9)
    assert game.waiting == ["Ann"]


def test_an_absent_player_gives_up_junk_and_keeps_their_best_card():
    xs = "Serum-N X, Osler's Oil X, C9-Tonic X, Bootheide X, W2 Rose X, MX-Vile X"
    game = arranged(
        f"Serum-N 3, Rubiximab 1, Rubiximab 3, {xs}",
        ", ".join(f"{name} {n}" for name in ("C9-Tonic", "W2 Rose", "MX-Vile") for n in (1, 2, 3)),
        ", ".join(
            ["Syringe"] * 3 + [f"{f} {n}" for f in ("Bootheide", "Osler's Oil") for n in "123"]
        ),
    )
    game.finish_round()
    assert game.view().results[0].face_up[0][0] == "Serum-N 3"
    assert game.view().results[0].last_cards[0] == "Rubiximab 3"
