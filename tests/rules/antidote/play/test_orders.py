"""Standing orders."""

from tests.rules.antidote.table import arranged, three


def test_a_ranked_list_answers_discards_and_passes_in_its_order():
    game = three()
    assert not game.play("Cy", "rank c9 3, c9 1").answered
    game.play("Ann", "discard Serum-N 1")
    assert game.waiting == ["Bob"]
    game.play("Bob", "discard Osler's Oil 1")
    game.play("Bob", "pass left Syringe")
    game.play("Ann", "pass Syringe")
    assert game.workstation("Cy") == ["C9-Tonic 3"]
    assert "C9-Tonic 1" in game.hand("Ann")
    assert game.notices("Cy") == []


def test_a_card_that_an_order_sealed_can_still_be_changed():
    game = three()
    game.play("Cy", "rank c9 3")
    game.play("Ann", "discard Serum-N 1")
    game.play("Cy", "discard c9 2")
    game.others_answer()
    assert game.workstation("Cy") == ["C9-Tonic 2"]


def test_orders_are_secret():
    game, plain = three(), three()
    game.play("Cy", "rank c9 3", "queue pass left c9 1", "decline all trades")
    for reader in ("Ann", None):
        assert (game.view(reader), game.log(reader)) == (plain.view(reader), plain.log(reader))
    assert "On your next turn: “pass left C9-Tonic 1”." in game.board("Cy")


def test_an_order_is_never_stale_and_never_answers_the_question_already_asked():
    game = three()
    game.play("Ann", "discard Serum-N 1")
    asked = game.prompt("Cy").id
    game.play("Cy", "rank c9 3", answering="a mail from last week")
    game.play("Bob", "discard Syringe")
    assert (game.waiting, game.prompt("Cy").id) == (["Cy"], asked)


def test_one_reply_can_hold_a_move_and_orders():
    game = three()
    game.play("Ann", "discard Serum-N 1", "rank Syringe", "queue discard")
    assert game.view("Ann").me.orders.ranked == ("Syringe",)


def test_all_trades_are_declined_until_that_is_cleared_even_in_a_new_round():
    game = three()
    game.play("Cy", "decline all trades")
    game.play("Ann", "trade Serum-N 1 with Cy")
    assert game.waiting == ["Ann"]
    game.finish_round()
    assert game.view("Cy").me.orders.decline_trades
    game.play("Cy", "clear trades")
    game.play("Bob", f"trade {game.hand('Bob')[0]} with Cy")
    assert game.waiting == ["Cy"]


def test_queued_actions_play_one_after_another_with_no_wait():
    game = three()
    game.play("Bob", "queue syringe Ann")
    game.play("Cy", "queue trade c9 3 with Bob for X")
    game.play("Ann", "trade Serum-N 1 with Bob")
    game.play("Bob", "accept Osler's Oil 1")
    assert game.log()[-1] == "Cy offers a card for an X, and asks Bob."
    assert game.view("Bob").me.orders.queued is None


def test_a_queued_action_with_no_card_takes_one_from_the_ranked_list():
    game = three()
    game.play("Bob", "rank Osler's Oil 1, Syringe", "queue discard")
    game.play("Ann", "discard Serum-N 1")
    game.play("Cy", "discard c9 3")
    assert game.view("Bob").me.sealed.name == "Syringe"


def test_a_queued_action_with_no_card_and_no_list_is_dropped():
    game = three()
    game.play("Bob", "queue pass left")
    game.play("Ann", "syringe Cy")
    assert game.waiting == ["Bob"]
    assert "no ranked list" in game.notices("Bob")[0]


def test_a_queued_action_is_dropped_as_soon_as_its_card_is_gone():
    game = three()
    game.play("Cy", "queue discard c9 3")
    game.play("Ann", "pass left Serum-N 1")
    game.play("Cy", "pass c9 3")
    game.play("Bob", "pass Syringe")
    assert game.notices("Cy") == [
        "Your queued action, “discard C9-Tonic 3”, is dropped: you no longer hold C9-Tonic 3."
    ]
    assert game.notices("Bob") == []


def test_a_queued_syringe_is_dropped_when_another_takes_the_card_first():
    game = three()
    game.play("Ann", "discard Serum-N 1")
    game.play("Bob", "discard Osler's Oil 1")
    game.play("Cy", "discard Rubiximab 1")
    game.play("Ann", "queue syringe Rubiximab 1")
    game.play("Bob", "syringe Rubiximab 1")
    assert game.notices("Ann")[0].endswith("Rubiximab 1 has been taken.")


def test_a_forced_discard_drops_any_other_queued_action():
    game = three()
    game.state.quiet_turns = 5
    game.play("Bob", "queue syringe Ann")
    game.play("Ann", "syringe Cy")
    assert game.waiting == ["Ann", "Bob", "Cy"]
    assert game.notices("Bob")[0].endswith("this turn must be a discard.")


def test_a_queued_offer_must_keep_its_promise():
    assert "is not an X" in three().refusal("Cy", "queue trade c9 3 as X")


def test_clear_withdraws_one_order_or_all():
    game = three()
    game.play("Bob", "rank Syringe", "queue discard Rubiximab 3", "decline all")
    game.play("Bob", "clear queue")
    assert "next turn" not in game.board("Bob")
    assert "in this order: Syringe." in game.board("Bob")
    game.play("Bob", "clear")
    assert "standing orders" not in game.board("Bob")


def last_two():
    return arranged("Serum-N X, Syringe", "Serum-N 2, Serum-N 3", "Rubiximab 3, C9-Tonic 1")


def test_a_fresh_order_may_choose_the_last_card():
    game = last_two()
    game.play("Cy", "rank C9-Tonic 1")
    game.play("Ann", "discard Syringe")
    game.play("Bob", "discard Serum-N 3")
    assert game.view().results[0].last_cards[2] == "Rubiximab 3"


def test_a_stale_list_never_chooses_the_last_card():
    game = last_two()
    game.play("Cy", "rank C9-Tonic 1, Rubiximab 3")
    game.play("Ann", "trade Serum-N X with Cy")
    game.play("Cy", "accept C9-Tonic 1")
    game.play("Bob", "discard Serum-N 3")
    assert "Cy" in game.waiting
    assert "which of your last two cards to keep is for you to say" in game.notices("Cy")[0]


def test_a_stale_queued_action_never_chooses_the_last_card():
    game = last_two()
    game.play("Bob", "queue discard Serum-N 2")
    game.play("Ann", "trade Serum-N X with Bob")
    game.play("Bob", "accept Serum-N 3")
    assert (game.waiting, game.view().call) == (["Bob"], None)
    assert len(game.notices("Bob")) == 1


def test_a_stale_list_never_gives_up_what_has_become_the_best_card():
    game = three()
    for formula in ("C9-Tonic", "Bootheide", "W2 Rose", "MX-Vile", "Osler's Oil"):
        game.state.seats[2].seen[formula] = "dealt to you"
    game.play("Cy", "rank Rubiximab 1")
    game.play("Ann", "trade Serum-N X with Cy")
    game.play("Cy", "accept c9 3")
    game.play("Bob", "discard Syringe")
    assert "Cy" in game.waiting
    assert game.notices("Cy")[0].endswith("Rubiximab 1 is now your best card.")


def test_orders_about_cards_end_with_the_round():
    game = last_two()
    game.play("Cy", "rank C9-Tonic 1, Rubiximab 3")
    game.play("Ann", "discard Syringe")
    game.play("Bob", "discard Serum-N 3")
    assert game.notices("Cy") == ["Your ranked list is dropped: the round is over."]
    assert game.view("Cy").me.orders.ranked == ()
