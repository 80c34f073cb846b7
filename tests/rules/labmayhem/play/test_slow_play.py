"""One wait a turn: whole turns in one message, sealed and standing orders, undo, and secrecy."""

import pytest

from games.engine.parsing.hints import hints
from games.engine.refusals import Stale
from tests.rules.labmayhem.duel import (
    BLAST,
    COAL,
    DOOM,
    DUST,
    GHOUL,
    GUARD,
    HOUND,
    MOURNER,
    OIL,
    ORE,
    OWL,
    OX,
    SNARE,
    ZAP,
    cards_of,
    duel,
    nexus,
    reagent,
    servant,
    spell,
)

BRUTE = servant("Brute", "3/3/0/9")
RAT = servant("Rat", "1/1/0/1", "cost: 1C")
MOLE = servant("Mole", "1/1/0/1", "cost: 1M")
STUDY = spell("Study", "draw 1")


def blocked(*orders, standing=()):
    """Ann's Brute attacks Bob's Ox with these sealed orders, and his Hound blocks."""
    game = duel(mine=[BRUTE, OWL], theirs=[OX, HOUND]).play(*standing, "attack s1 -> e1", *orders)
    return game.play("block s2 -> e1", "end")


def test_a_whole_turn_is_one_message():
    game = duel(
        mine=[HOUND, OX], familiar=OWL, theirs=[OX], rooms=[DUST], hand=[COAL, ORE, RAT, ZAP]
    )
    game.next_turn().play("end")
    game.play(
        "discard coal",
        "Room Zap",
        "reagents Coal, Ore",
        "play rat",
        "attack s1 -> e1, s2 -> lab",
        "end turn",
    )
    assert (game["s4"].card, game["e1"].damage, game.waiting) == (RAT, 2, 1)


def test_a_bad_line_refuses_the_whole_message():
    duel(hand=[OX, HOUND]).refuses("room Ox", "assemble Hund", "end", saying="Did you mean Hound?")


def test_unless_an_earlier_line_showed_something_hidden():
    game = duel(hand=[STUDY, OX])
    played = game.match.play(0, ["assemble Study", "assemble Ox", "assemble Hund"])
    assert (played.echo, game.hand) == (["assemble Study"], [OX, DUST])
    assert "Hund" in played.unplayed


def test_a_winning_line_stands_though_more_follow_it():
    game = duel(hand=[BLAST], their_lab=1)
    game.match.play(0, ["assemble Blast", "end"])
    assert game.result.places == (1, 2)


def test_a_turn_is_one_decision_and_a_doubled_command_is_stale():
    game = duel(hand=[OX, OX])
    before = game.match.prompt(0)
    game.play("assemble Ox", "undo")
    assert game.match.prompt(0).decision == before.decision
    with pytest.raises(Stale):
        game.match.play(0, ["assemble Ox"], before.id)


def test_a_defence_leads_straight_into_your_turn_and_shows_no_draw_before():
    game = duel(mine=[HOUND], their_rooms=[(DUST, COAL)], their_lab=[DUST, DUST, OX, DUST])
    defence = game.play("attack s1 -> lab", "end").match.prompt(1)
    assert "Ox" not in repr(game.match.view(1))
    played = game.match.play(1, ["end", "room Ox"])
    assert (game.waiting, game.asked, game.theirs.hand) == (1, "turn", 1)
    assert played.unplayed
    assert game.match.prompt(1).decision != defence.decision


def test_a_trap_that_shows_new_cards_pauses_the_defence():
    scout = spell("Scout", "draw 1", "trap: C")
    game = duel(mine=[HOUND], their_rooms=[(scout, COAL)]).play("attack s1 -> lab", "end")
    assert game.match.play(1, ["spring r1", "end"]).unplayed
    assert game.asked == "defence"


def test_the_attacker_cannot_tell_whether_a_room_is_a_trap():
    def seen(room, *orders):
        game = duel(mine=[HOUND], their_rooms=[(room, COAL)], cards=[SNARE])
        game.play("attack s1 -> lab", "end")
        waiting = game.match.waiting, game.match.prompt(0), game.view
        return waiting, game.play(*orders).view, game.log(0), game.match.prompt(1).decision

    assert seen(SNARE, "end") == seen(OX, "end")


def test_there_is_no_pause_when_nothing_could_pay_for_a_trap():
    rooms = [SNARE, (DUST, reagent("Mortar", "fortify 1"))]
    assert duel(mine=[HOUND], their_rooms=rooms).play("attack s1 -> lab", "end").asked == "turn"


def test_sealed_orders_and_planned_blocks_are_invisible_to_the_opponent():
    game = duel(mine=[BRUTE, OX], theirs=[OX, OX]).play("attack s1 -> e1")

    def seen(seat):
        return game.match.view(seat), game.match.prompt(seat), game.log(seat)

    before = seen(1)
    game.play(
        "priority e2", "consult trap", "undo", "cleanup dispatch s2 if loss", "standing blocks safe"
    )
    assert seen(1) == before
    assert game.view.sealed == ("priority e2", "cleanup dispatch s2 if loss")
    game.play("end")
    before = seen(0)
    game.play("block s2 -> e1")
    assert seen(0) == before


def test_a_choice_from_a_hidden_hand_is_asked_unless_its_size_settles_it():
    theft = spell("Theft", "enemy discards 1")
    assert duel(hand=[theft], their_hand=[OX, OX]).play("assemble Theft").waiting == 1
    assert duel(hand=[theft], their_hand=[OX]).play("assemble Theft").waiting == 0


def test_a_choice_that_no_order_covers_is_asked():
    game = blocked("end")
    assert (game.waiting, game.asked) == (0, "divide")


@pytest.mark.parametrize(
    ("orders", "standing", "on_the_ox"),
    [
        (["priority e1", "end"], [], 3),
        (["end auto"], [], 1),
        (["end"], ["standing damage auto"], 1),
    ],
)
def test_sealed_and_standing_orders_divide_damage(orders, standing, on_the_ox):
    game = blocked(*orders, standing=standing)
    assert (game.waiting, game["e1"].damage) == (1, on_the_ox)


def test_sealed_sources_are_ordered_without_asking():
    game = duel(mine=[HOUND, GHOUL], their_fortification=2)
    assert game.play("attack s1, s2 -> lab", "sources s2", "end").theirs.scrapheap == (DUST, DUST)


def test_an_attacker_can_ask_to_be_consulted():
    assert blocked("consult trap", "end auto").waiting == 1
    game = blocked("consult block", "cleanup dispatch s2", "end auto").play("divide 3 -> e2")
    assert (game.waiting, game.asked) == (0, "cleanup")
    assert game.play("end")["s2"].zone == "entourage"


@pytest.mark.parametrize(
    ("condition", "zone"),
    [
        ("block", "dispatched"),
        ("trap", "entourage"),
        ("loss", "entourage"),
        ("damaged", "entourage"),
    ],
)
def test_a_cleanup_order_can_have_a_condition(condition, zone):
    assert blocked(f"cleanup dispatch s2 if {condition}", "end auto")["s2"].zone == zone


@pytest.mark.parametrize(("policy", "survives"), [("save", True), ("never", False)])
def test_a_standing_order_answers_for_a_protector(policy, survives):
    game = duel(theirs=[HOUND, GUARD], hand=[ZAP]).play(f"standing protectors {policy}", seat=1)
    assert (game.play("assemble Zap on e1").waiting, "e1" in game) == (0, survives)
    game.refuses("undo")


@pytest.mark.parametrize(("policy", "damage"), [("safe", 2), ("never", 0)])
def test_a_standing_order_answers_for_blockers(policy, damage):
    game = duel(mine=[HOUND], theirs=[MOURNER, OX, HOUND]).play(f"standing blocks {policy}", seat=1)
    game.play("attack s1 -> e1", "end auto")
    assert (game.asked, game["e3"].damage, "s1" not in game) == ("turn", 0, False)
    assert ("Ox blocks" in game.log()) == bool(damage)


def test_a_standing_order_answers_for_triggers():
    pair = [
        nexus(n, f"at the end of your turn: {e}") for n, e in (("A", "draw 1"), ("B", "rummage"))
    ]
    assert duel(mine=pair).play("end").asked == "order"
    assert duel(mine=pair).play("standing triggers auto", "end").asked == "discard"


def test_passing_the_trap_window_is_opt_in_and_comes_with_a_warning():
    game = duel(mine=[HOUND], their_rooms=[(SNARE, COAL)]).play("standing traps pass", seat=1)
    [notice] = [event for event in game.events if event.kind == "notice"]
    assert (notice.audience, "speed can tell" in notice.text) == ((1,), True)
    assert game.play("attack s1 -> lab", "end").asked == "turn"


def test_a_timeout_springs_no_trap_and_blocks_nothing():
    game = duel(mine=[HOUND], theirs=[OX, OX], their_rooms=[(SNARE, COAL)])
    game.play("attack s1 -> e1", "end").match.play_default(1)
    assert (game.asked, game["e1"].damage, game["e2"].damage) == ("turn", 2, 0)


def test_automatic_payment_leaves_what_the_next_card_needs():
    game = duel(hand=[RAT, MOLE, servant("Vole", "1/1/0/1", "cost: MM")], ingredients="CCMM")
    game.play("assemble Rat", "assemble Vole", "undo", "assemble Mole")
    assert (cards_of(game.mine.entourage), game.mine.ingredients) == ([RAT, MOLE], "")


def test_a_reagent_that_pays_for_a_card_can_be_its_target_in_the_scrapheap():
    dig = spell("Dig", "return target card in your scrapheap to hand", "cost: C")
    assert duel(rooms=[(DUST, COAL)], hand=[dig]).play("assemble Dig on Coal").hand == [COAL]


def test_a_payment_can_be_exact():
    game = duel(hand=[RAT], ingredients="CCMM")
    game.refuses("assemble Rat with M, M", saying="does not pay exactly 1C")
    assert game.play("assemble Rat with C, M").mine.ingredients == "CM"


def test_ingredients_made_later_do_not_pay_for_an_earlier_card():
    hand = [
        servant("Any", "1/1/0/1", "cost: 1"),
        spell("Gift", "make T"),
        servant("Both", "1/1/0/1", "cost: CM"),
    ]
    game = duel(hand=hand, ingredients="CM").play("assemble Any", "assemble Gift")
    game.refuses("assemble Both")


def test_a_one_use_reagent_is_not_wasted_by_automatic_payment():
    rooms = [(DUST, COAL), (DUST, COAL), (DUST, OIL)]
    game = duel(rooms=rooms, hand=[RAT]).play("assemble Rat", "end")
    assert (game.mine.rooms[2].reagent, game.mine.vaporized) == (OIL, ())
    game = duel(rooms=rooms, hand=[RAT, STUDY]).play("assemble Rat", "assemble Study", "end")
    assert game.mine.vaporized == (OIL,)


def test_reagents_alone_fills_the_rooms_with_what_recycles_and_suits_the_hand():
    game = duel(rooms=[DUST, DUST], hand=[MOLE], scrapheap=[OIL, COAL, COAL, ORE])
    assert cards_of(game.play("reagents", "assemble Mole").mine.entourage) == [MOLE]
    assert game.mine.vaporized == ()


def test_undo_steps_back_a_move_at_a_time_or_all_the_way():
    game = duel(mine=[HOUND], hand=[OX, COAL, ZAP], theirs=[OX])
    views = [game.view]
    for line in ("room Ox", "reagents Coal", "assemble Zap on e1", "attack s1 -> e1"):
        views.append(game.play(line).view)
    assert game.play("undo").view == views[3]
    assert game.play("undo").view == views[2]
    assert game.play("undo all").view == views[0]
    game.refuses("undo")


def test_undo_stops_at_a_draw_and_at_asking_the_opponent():
    game = duel(hand=[OX, STUDY, HOUND]).play("assemble Ox", "assemble Study", "assemble Hound")
    game.play("undo all").refuses("undo", saying="something hidden")
    assert cards_of(game.mine.entourage) == [OX]
    game = duel(hand=[spell("Toll", "enemy sacrifices a servant")], theirs=[OX, OWL])
    game.play("assemble Toll").play("sacrifice s1").refuses("undo")


def test_undo_survives_a_change_of_standing_orders():
    effects = {"A": "fortify 1 for each fortification", "B": "fortify 1"}
    pair = [nexus(n, f"when a servant enters play: {effect}") for n, effect in effects.items()]
    game = duel(mine=pair, hand=[OX, HOUND]).play(
        "assemble Ox", "order B", "standing triggers auto"
    )
    game.play("assemble Hound", "undo")
    assert (game.mine.fortification, game.view.standing.triggers) == (2, "auto")


def test_a_handle_means_one_thing_for_the_whole_turn():
    game = duel(mine=[OX], hand=[DOOM, HOUND, OWL]).play("assemble Doom on s1", "assemble Hound")
    assert ("s1" in game, game["s2"].card) == (False, HOUND)
    assert game.next_round().play("assemble Owl")["s1"].card == OWL


def test_help_shows_a_ready_example_of_each_main_move():
    game = duel(mine=[HOUND, OX], theirs=[OX], hand=[ZAP], rooms=[DUST])
    examples = [example for hint in hints(game.match.prompt(0)) for example in hint.examples]
    assert "assemble Zap on Ox (e1)" in examples
    assert "attack Hound (s1) -> Ox (e1), Ox (s2) -> lab" in examples


def test_changing_familiar_alone_does_not_cost_a_reagent_kept_for_a_trap():
    game = duel(familiar=OWL, rooms=[(SNARE, COAL)]).play("dismiss", "end")
    assert (game.mine.rooms[0].reagent, game.mine.scrapheap) == (COAL, ())


def test_a_priority_that_leaves_a_real_choice_open_does_not_cover_it():
    game = duel(mine=[BRUTE], theirs=[HOUND, OX, OX]).play("attack s1 -> e1", "priority e1", "end")
    assert game.play("block s2, s3 -> e1", "end").asked == "divide"


def test_a_priority_can_allow_for_a_servant_that_a_trap_may_add():
    ambusher = servant("Ambusher", "0/0/0/1", "trap: C")
    game = duel(mine=[BRUTE], theirs=[OX], their_rooms=[(ambusher, COAL)])
    game.play("attack s1 -> e1", "priority e1", "end").play("spring r1", "block s2 -> e1", "end")
    assert (game.waiting, game["e1"].damage) == (1, 3)


def test_a_turn_as_people_type_it():
    given = {"familiar": OWL, "rooms": [DUST, DUST], "scrapheap": [COAL, COAL], "hand": [RAT]}
    game = duel(mine=[HOUND, OX], theirs=[OX], **given)
    game.play("reagents Coal ×2", "play rat with CC", "dismiss Owl")
    game.refuses("dispatch s1", saying="cleanup dispatch s1")
    game.play("attack e1 with Hound, Bob's lab with the rest")
    assert [(a.attacker, a.target) for a in game.view.battle] == [("s1", "e1"), ("s2", "lab")]
    assert cards_of(game.mine.entourage) == [OWL, RAT]


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("assemble Rivet Rta", "You hold no “Rivet Rta”. Did you mean Rivet Rat?"),
        ("assemble rivet, ox", "“ox” is more than “assemble” takes."),
        ("assemble rivet and ox", "“and ox” is more than “assemble” takes."),
        ("assemble Ox on lab", "“on lab” is more than “assemble” takes."),
        ("assemble Ox with Z", "“Z” is not one of your ingredients."),
    ],
)
def test_stray_words_are_not_taken_for_a_payment(typed, saying):
    game = duel(hand=[servant("Rivet Rat", "1/1/0/1"), OX], rooms=[(DUST, COAL), (DUST, ORE)])
    game.refuses(typed, saying=saying)


def test_a_choice_that_an_enemy_card_forces_says_whose_card_it_is():
    toll = spell("Toll", "enemy sacrifices a servant")
    game = duel(hand=[toll], theirs=[HOUND, OX]).play("assemble Toll")
    asked = game.match.prompt(1).question
    assert asked == "Ann's Toll: the enemy sacrifices a servant. That is you."
