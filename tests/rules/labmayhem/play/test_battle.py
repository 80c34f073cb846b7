"""Attacks, traps and blocks."""

import pytest

from tests.rules.labmayhem.duel import (
    BLAST,
    COAL,
    DUST,
    GHOUL,
    HOUND,
    OIL,
    ORE,
    OWL,
    OX,
    SHRINE,
    SNARE,
    WARDEN,
    ZAP,
    duel,
    reagent,
    servant,
    spell,
)

AMBUSHER = servant("Ambusher", "0/1/0/5", "cost: 5", "trap: C")
WALL = spell("Wall", "fortify 5", "cost: 5", "trap: 1C")


def raid(**given):
    """Ann's Hound attacks the lab, and Bob is to answer."""
    return duel(mine=[HOUND], **given).play("attack s1 -> lab", "end")


def test_r74_r77_only_entourage_servants_attack_and_those_that_do_are_dispatched():
    game = duel(mine=[HOUND, OX], away=[OWL])
    game.refuses("attack s3 -> lab", saying="Owl is dispatched")
    game.play("attack s1 -> lab", "end")
    assert (game["s1"].zone, game["s2"].zone) == ("dispatched", "entourage")


def test_r75_a_new_servant_cannot_attack():
    game = duel(hand=[HOUND]).play("assemble Hound")
    game.refuses("attack s1 -> lab", saying="Hound is new this turn")
    assert game.next_round().play("attack s1 -> lab").view.battle


def test_r78_dispatched_servants_do_not_defend():
    game = raid(their_away=[OX], their_rooms=[(DUST, COAL)])
    game.refuses("block s1 -> e1")
    assert len(game.play("end").theirs.scrapheap) == 2


def test_r79_h28_attackers_can_gang_up_while_others_go_unattacked():
    game = duel(mine=[HOUND, HOUND], theirs=[OX, OX], their_away=[OWL])
    game.refuses("attack s1 -> e1, s1 -> e2", saying="two targets")
    game.refuses("attack s1 -> e3", saying="Owl is dispatched")
    game.refuses("attack s1 -> e1", "attack s2 -> e1", saying="in one line")
    assert game.play("attack s1, s2 -> e1", "end").play("end auto")["e1"].damage == 4


@pytest.mark.parametrize("beyond", ["lab", "en1"])
def test_r80_the_lab_and_nexuses_need_every_defender_attacked(beyond):
    game = duel(mine=[HOUND] * 3, theirs=[OX, WARDEN, SHRINE])
    game.refuses(f"attack s1, s2 -> e1, s3 -> {beyond}", saying="Nobody attacks Warden (e2)")
    assert game.play(f"attack s1 -> e1, s2 -> e2, s3 -> {beyond}").view.battle[2].target == beyond


def test_r81_rooms_can_be_attacked_only_if_the_lab_is_already_empty():
    game = duel(mine=[HOUND, HOUND], hand=[BLAST], their_lab=2, their_rooms=[DUST, DUST])
    game.refuses("attack s1 -> lab, s2 -> er1", saying="only once the lab is empty")
    assert len(game.play("assemble Blast", "attack s2 -> er1", "end").theirs.rooms) == 1


def test_r82_r113_each_room_is_a_target_that_one_damage_scraps():
    game = duel(mine=[OX, OX], their_lab=0, their_rooms=[OWL, HOUND, ZAP])
    game.play("attack s1 -> er1, s2 -> er3", "end")
    assert game.theirs.scrapheap == (OWL, ZAP)


def test_r83_traps_follow_the_whole_attack_and_precede_blocks():
    game = duel(mine=[HOUND, OX], theirs=[OX, OX], their_rooms=[(SNARE, COAL)])
    game.play("attack s1, s2 -> e1")
    game.refuses("spring r1 on e1", seat=1)
    game.play("end").play("block s2 -> e2", "spring r1 on e1", "end")
    assert game.in_order("Ox attacks", "springs the trap", "blocks")


def test_r84_r85_a_trap_is_a_room_assembled_with_reagents_for_its_trap_cost():
    game = raid(their_rooms=[SNARE, (OX, COAL)])
    game.refuses("spring r2")
    game.play("spring Snare on Hound")
    assert (game.mine.scrapheap, game.theirs.scrapheap) == ((HOUND,), (COAL, SNARE))
    assert [room.reagent for room in game.theirs.rooms] == [""]


def test_r86_reagents_that_do_not_suit_the_trap_cannot_be_expended():
    game = raid(their_rooms=[SNARE, (DUST, COAL), (DUST, ORE)])
    game.refuses("spring r1 on e1 with Ore", saying="costs C as a trap")
    game.refuses("spring r1 on e1 with Coal, Ore", saying="Ore (r3) is not needed")


@pytest.mark.parametrize(("blocked", "damage", "lab"), [("e3", 4, 29), ("e2", 2, 27)])
def test_r87_h31_a_defender_rid_of_one_attacker_may_block_and_fights_the_other(
    blocked, damage, lab
):
    game = duel(mine=[HOUND] * 3, theirs=[OX], their_rooms=[(SNARE, COAL)])
    game.play("attack s1, s2 -> e1, s3 -> lab", "end").refuses("block s1 -> e3")
    game.play("spring r1 on e1", f"block s1 -> {blocked}", "end auto")
    assert (game["e1"].damage, game.theirs.lab) == (damage, lab)


def test_h31_an_attacker_that_loses_its_target_does_nothing():
    whisk = spell("Whisk", "return target servant to hand", "trap: C")
    game = duel(mine=[HOUND], theirs=[OX], their_rooms=[(whisk, COAL)])
    game.play("attack s1 -> e1", "end").play("spring r1 on s1", "end")
    assert (game["s1"].damage, game.theirs.scrapheap) == (0, (COAL, whisk))


def test_r88_r93_a_servant_sprung_as_a_trap_can_block_the_labs_attacker():
    game = raid(their_rooms=[(AMBUSHER, COAL)]).play("spring r1", "block s1 -> e1", "end")
    assert (game["e1"].damage, game.theirs.scrapheap) == (2, (COAL,))


def test_r89_its_arrival_does_not_turn_the_attack_aside():
    game = raid(their_rooms=[(AMBUSHER, COAL)]).play("spring r1", "end")
    assert (game["e1"].damage, game.theirs.scrapheap) == (0, (COAL, DUST, DUST))


def test_r90_r92_unattacked_servants_block_as_many_as_like():
    game = duel(mine=[OX], theirs=[OX, HOUND, HOUND]).play("attack s1 -> e1", "end auto")
    game.refuses("block s1 -> e1", saying="Ox is attacked")
    assert game.play("block s2, s3 -> e1", "end")["s1"].damage == 5


@pytest.mark.parametrize("target", ["en1", "er2"])
def test_r91_h30_an_attacker_of_a_nexus_or_room_can_be_blocked_and_then_vandalizes_nothing(target):
    frail = servant("Frail", "0/0/0/1", "trap: C")
    game = duel(mine=[HOUND], theirs=[SHRINE], their_lab=0, their_rooms=[(frail, COAL), DUST])
    game.play(f"attack s1 -> {target}", "end").play("spring r1", "block s1 -> e1", "end")
    assert frail in game.theirs.scrapheap
    assert (game["en1"].damage, len(game.theirs.rooms)) == (0, 1)


def test_h30_a_servants_attacker_fights_its_target_and_its_blocker():
    game = duel(mine=[GHOUL], theirs=[OX, OX]).play("attack s1 -> e1", "end")
    game.play("block s2 -> e1", "end").play("divide 1 -> e1, 1 -> e2")
    assert [game[at].damage for at in ("s1", "e1", "e2")] == [2, 1, 1]


def test_h29_a_stunned_servant_blocks_one_attacker_strikes_back_and_stays_home():
    game = duel(mine=[OX, OX], theirs=[OX, OX], hand=[spell("Daze", "stun target servant")])
    game.play("assemble Daze on e2", "attack s1, s2 -> e1", "end auto")
    game.refuses("block s2 -> e1, s2 -> e2", saying="two targets")
    game.play("block s2 -> e2", "end", "divide 1 -> e1")
    assert (game["s1"].damage, game["s2"].damage, game["e2"].zone) == (1, 1, "entourage")


def test_h37_one_window_for_several_traps_and_only_when_something_attacks():
    rooms = [(WALL, OIL), (WALL, OIL)]
    assert duel(their_rooms=rooms).play("end").asked == "turn"
    game = raid(their_rooms=rooms).play("spring r1")
    assert game.waiting == 1
    assert game.play("spring r2", "end").theirs.fortification == 8
    assert duel(hand=[WALL], ingredients="CCCCC").play("assemble Wall").mine.fortification == 5


def test_h38_any_rooms_pay_and_the_sprung_room_is_lost_with_its_reagent():
    game = raid(their_rooms=[(SNARE, OIL), (DUST, COAL)]).play("spring r1 on e1 with r2")
    assert (game.theirs.scrapheap, len(game.theirs.rooms)) == ((COAL, OIL, SNARE), 1)


def test_h38_springing_your_last_room_with_an_empty_lab_loses():
    game = duel(mine=[HOUND], their_lab=0, their_rooms=[(SNARE, COAL)])
    assert game.play("attack s1 -> er1", "end").play("spring r1 on e1").result.places == (1, 2)


def test_h39_a_surplus_pays_for_another_trap_and_effect_reagents_cannot_pay():
    mortar = reagent("Mortar", "make C")
    game = raid(their_rooms=[(AMBUSHER, OIL), (AMBUSHER, mortar)])
    game.refuses("spring r2 with Mortar", saying="not a reagent that can pay")
    assert len(game.play("spring r1").play("spring r2").theirs.entourage) == 2


def test_r136_h36_a_mobile_attacker_is_recalled_after_the_battle_and_before_cleanup():
    swift = servant("Swift", "1/1/0/3", "keywords: mobile")
    game = duel(mine=[swift, swift], theirs=[SHRINE])
    game.play("attack s1 -> lab, s2 -> en1", "cleanup dispatch s2", "end")
    assert (game["s1"].zone, game["s2"].zone, game.view.active) == ("entourage", "dispatched", 1)
    assert game.in_order("to Bob's Shrine", "is mobile", "dispatches Swift")


def test_r137_even_if_it_is_stunned():
    swift = servant("Swift", "1/1/0/3", "keywords: mobile", "when this attacks: stun this")
    game = duel(mine=[swift]).play("attack s1 -> lab", "end")
    assert (game["s1"].zone, game["s1"].stun) == ("entourage", -1)
