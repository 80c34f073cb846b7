"""Recall, Explore, rooms, reagents and Cleanup."""

from games.engine.boards.rendering import as_text
from tests.rules.labmayhem.duel import (
    BLAST,
    COAL,
    DUST,
    GHOUL,
    HOUND,
    MOURNER,
    OIL,
    ORE,
    OWL,
    OX,
    SNARE,
    cards_of,
    duel,
    nexus,
    reagent,
    servant,
    spell,
)

DEAR = servant("Dear", "1/1/0/1", "cost: 1C")
WELL = nexus("Well", "resource: M")
SPARK = reagent("Spark", "deal 1 to enemy lab")
MORTAR = reagent("Mortar", "fortify 1")


def test_r26_a_turn_runs_recall_explore_alchemy_attack_cleanup():
    game = duel(theirs=[OX], their_away=[HOUND], their_hand=[BLAST]).next_turn()
    game.play("cleanup dispatch s1", "assemble Blast", "attack s2 -> lab")
    game.refuses("room Dust", saying="A turn goes")
    game.play("end")
    assert game.in_order("recalls", "draws", "assembles", "Hound deals 2", "dispatches Ox")


def test_r27_start_of_turn_triggers_come_before_recalling():
    tower = nexus("Tower", "at the start of your turn: fortify 1 for each dispatched servant")
    assert duel(theirs=[tower], their_away=[OX, OX]).next_turn().theirs.fortification == 2


def test_r28_only_the_active_players_servants_are_recalled():
    game = duel(away=[OX], their_away=[HOUND]).next_turn()
    assert (game["s1"].zone, game["e1"].zone) == ("dispatched", "entourage")


def test_r29_explore_draws_one_card():
    game = duel(lab=[OX, HOUND, OWL]).next_round()
    assert game.hand == [OX]


def test_r30_r32_h24_a_familiar_must_rummage_and_may_discard_the_new_card():
    game = duel(familiar=OWL, lab=[OX, HOUND, DUST]).next_turn().play("end")
    assert game.hand == [OX, HOUND]
    game.refuses("end", saying="Discard 1 card")
    assert game.play("discard Hound").hand == [OX]


def test_r31_a_familiars_text_can_replace_the_rummage():
    mason = servant("Mason", "0/0/0/1", "familiar rummage: fortify 2")
    game = duel(familiar=mason).next_round()
    assert (game.mine.fortification, game.mine.lab, game.mine.scrapheap) == (2, 29, ())


def test_r33_h8_an_empty_lab_gives_no_draw_and_takes_no_discard():
    game = duel(familiar=OWL, lab=0, rooms=[DUST], hand=[OX]).next_round()
    assert (game.hand, game.mine.scrapheap, game.result) == ([OX], (), None)


def test_r34_one_room_a_turn_at_most():
    game = duel(hand=[OX, HOUND]).play("room Ox")
    game.refuses("room Hound", saying="one room a turn")
    assert len(game.next_round().next_round().mine.rooms) == 1


def test_r35_r36_a_room_comes_from_hand_and_only_its_owner_sees_it():
    game = duel(hand=[OX], scrapheap=[HOUND])
    game.refuses("room Hound", saying="You hold no “Hound”")
    game.play("room Ox").next_turn()
    assert "r1 Ox" in as_text(game.match.board(0).private)
    assert "Ox" not in repr(game.match.view(1)) + game.log(1)


def test_r37_reagents_come_from_hand_or_scrapheap():
    game = duel(rooms=[DUST, DUST], hand=[COAL], scrapheap=[ORE]).play("reagents Coal, Ore")
    assert [room.reagent for room in game.mine.rooms] == [COAL, ORE]
    assert (game.hand, game.mine.scrapheap) == ([], ())


def test_a_player_can_say_which_copy_goes_into_which_room():
    game = duel(rooms=[DUST, DUST], hand=[COAL], scrapheap=[COAL])
    assert game.play("reagents Coal").hand == [COAL]
    game.play("undo", "reagents hand Coal into r2")
    assert (game.hand, [room.reagent for room in game.mine.rooms]) == ([], ["", COAL])


def test_r38_a_reagent_needs_an_empty_room():
    duel(hand=[COAL]).refuses("reagents Coal", saying="needs an empty room")
    duel(rooms=[DUST], hand=[COAL, ORE]).refuses("reagents Coal hand Ore", saying="room for 1")


def test_r39_h18_a_room_takes_one_reagent_a_turn_and_a_held_one_blocks_it():
    game = duel(rooms=[DUST], scrapheap=[COAL]).play("reagents Coal", "expend")
    game.refuses("reagents Coal")
    duel(rooms=[(DUST, COAL)], hand=[ORE]).refuses("expend", "reagents Ore")


def test_r40_reagents_are_placed_together_after_the_room():
    game = duel(rooms=[DUST, DUST], hand=[COAL, ORE]).play("reagents Coal")
    game.refuses("reagents Ore", saying="in one line")
    game.refuses("room Ore", saying="before anything else")


def test_r41_resources_produce_between_placing_and_expending():
    game = duel(mine=[WELL], rooms=[DUST], hand=[COAL]).play("reagents Coal", "expend")
    assert game.in_order("places a reagent", "produces M", "expends Coal")
    assert game.mine.ingredients == "CM"


def test_h19_a_resource_with_a_price_is_an_activation_and_neither_pays_for_traps():
    pump = nexus("Pump", "pay discard 1: make C")
    game = duel(mine=[pump], hand=[OX]).play("activate n1")
    assert game.mine.ingredients == "C"
    sources = [pump, nexus("Vent", "resource: C")]
    game = duel(mine=[HOUND], theirs=sources, their_rooms=[(SNARE, ORE)], their_hand=[OX])
    game.play("attack s1 -> lab", "end").refuses("spring Snare on e1", saying="cannot pay")


def test_r42_r43_r50_any_reagents_can_be_expended_with_nothing_to_buy():
    game = duel(rooms=[(DUST, COAL), (DUST, ORE), (DUST, OIL)]).play("expend Ore, Oil")
    assert game.mine.ingredients == "CCM"
    assert [room.reagent for room in game.mine.rooms] == [COAL, "", ""]


def test_r44_r45_h20_a_reagent_recycles_or_is_vaporized():
    game = duel(rooms=[(DUST, COAL), (DUST, OIL)]).play("expend")
    assert (game.mine.scrapheap, game.mine.vaporized) == ((COAL,), (OIL,))


def test_r46_an_effect_reagent_gives_its_effect_and_no_ingredients():
    game = duel(rooms=[(DUST, MORTAR)]).play("expend")
    assert (game.mine.fortification, game.mine.ingredients) == (1, "")


def test_r47_reagent_effects_come_in_the_players_order_before_recipes():
    rooms = [(DUST, SPARK), (DUST, MORTAR)]
    duel(rooms=rooms, hand=[HOUND]).refuses("assemble Hound", saying="Spark is an effect reagent")
    assert duel(rooms=rooms).play("expend Mortar, Spark").in_order("fortifies", "deals 1")
    assert duel(rooms=rooms).play("expend Spark, Mortar").in_order("deals 1", "fortifies")
    rooms = [(DUST, reagent("Fuse", "deal 1 to your lab")), (DUST, MORTAR)]
    assert duel(rooms=rooms).play("expend", "order Mortar").mine.lab == 30
    assert duel(rooms=rooms).play("expend", "order Fuse").mine.lab == 29


def test_r48_a_kept_reagent_stays_for_a_later_turn():
    game = duel(rooms=[DUST], hand=[OIL, DEAR]).play("reagents Oil", "keep Oil").next_round()
    assert game.mine.rooms[0].reagent == OIL
    assert cards_of(game.play("assemble Dear").mine.entourage) == [DEAR]


def test_r49_reagents_are_expended_only_in_your_alchemy_or_for_a_trap():
    game = duel(mine=[HOUND], rooms=[(DUST, COAL)], their_rooms=[(DUST, COAL)])
    game.play("attack s1 -> lab").refuses("expend")
    game.play("end").refuses("expend", saying="your own turn")


def test_r51_h20_a_reagent_leaves_play_with_its_room():
    rooms = [(OX, OIL), (OWL, COAL), DUST]
    game = duel(mine=[HOUND, GHOUL], their_lab=0, their_rooms=rooms)
    game.play("attack s1 -> er1, s2 -> er2", "end auto").play("end")
    assert (game.theirs.scrapheap, game.theirs.vaporized) == ((OX, OIL), (OWL, COAL))


def test_h16_a_symbol_needs_its_kind_and_a_number_takes_any():
    duel(hand=[DEAR], ingredients="MM").refuses("assemble Dear", saying="costs 1C")
    assert duel(hand=[DEAR], ingredients="CM").play("assemble Dear").mine.entourage
    both = reagent("Both", "CM")
    assert duel(rooms=[(DUST, both)]).play("expend").mine.ingredients == "CM"


def test_h17_a_card_drawn_later_is_not_this_turns_room_or_reagent():
    game = duel(rooms=[DUST], hand=[spell("Study", "draw 1")]).play("assemble Study")
    game.refuses("room Dust")
    game.refuses("reagents Dust")


def test_h23_a_discard_or_a_recycled_reagent_is_not_a_servant_scrapped():
    watcher = nexus("Watcher", "when a servant is scrapped: fortify 1")
    hand = [spell("Slip", "discard 1"), MOURNER]
    game = duel(mine=[watcher], rooms=[(DUST, MOURNER)], hand=hand).play("assemble Slip")
    assert (game.mine.scrapheap.count(MOURNER), game.mine.fortification) == (2, 0)


def test_r117_r118_cleanup_can_dismiss_the_familiar_and_then_dispatch_anyone():
    game = duel(mine=[OX, HOUND], familiar=OWL).play("cleanup dismiss dispatch s1, s3", "end")
    assert cards_of(game.mine.dispatched) == [OX, OWL]
    assert (cards_of(game.mine.entourage), game.mine.familiar) == ([HOUND], None)


def test_r119_unspent_ingredients_are_lost():
    game = duel(rooms=[(DUST, OIL)], hand=[DEAR]).play("expend").next_round()
    game.refuses("assemble Dear", saying="you have nothing")


def test_r120_end_of_turn_triggers_come_after_cleanup_moves():
    tower = nexus("Tower", "at the end of your turn: fortify 1 for each dispatched servant")
    assert duel(mine=[tower, OX]).play("cleanup dispatch s1", "end").mine.fortification == 1


def test_h48_temporary_effects_outlast_end_of_turn_triggers_but_ingredients_do_not():
    clock = nexus(
        "Clock", "at the end of your turn: deal 2 to each servant; heal 2 from it; make C"
    )
    brace = spell("Brace", "target servant gets +0/+0/+0/+3 until end of turn")
    game = duel(mine=[clock, HOUND], hand=[brace]).play("assemble Brace on s1", "end")
    assert (game["s1"].stats.life, game.mine.ingredients) == (2, "")
    assert "makes C" in game.log()
