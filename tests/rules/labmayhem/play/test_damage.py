"""Damage to servants, labs, rooms and nexuses, and how a game ends."""

import pytest

from games.rules.labmayhem.preview import preview
from tests.rules.labmayhem.duel import (
    BLAST,
    COAL,
    DUST,
    GHOUL,
    HOUND,
    MOURNER,
    OWL,
    OX,
    SHRINE,
    SPROUT,
    WARDEN,
    ZAP,
    cards_of,
    duel,
    nexus,
    servant,
    spell,
    transmutation,
)

BRUTE = servant("Brute", "5/5/0/9")
LOOTER = servant("Looter", "2/2/0/9", "when this deals combat damage: fortify that much")


def fight(mine, theirs, **given):
    """All of Ann's servants attack Bob's first, and nobody blocks."""
    game = duel(mine=mine, theirs=theirs, **given)
    attackers = ", ".join(piece.handle for piece in game.mine.entourage)
    game.play(f"attack {attackers} -> e1", "end")
    return game.play("end") if game.asked == "defence" else game


def test_r94_r96_both_deal_their_combat_at_the_same_moment():
    game = fight([servant("Duelist", "0/2/0/2")], [HOUND])
    assert (game.mine.scrapheap, game.theirs.scrapheap) == (("Duelist",), (HOUND,))


def test_r95_the_controller_divides_a_servants_damage():
    game = fight([OX, OX], [BRUTE]).play("divide 4 -> e1, 1 -> e2")
    assert (game["s1"].damage, game["s2"].damage) == (4, 1)


def test_h33_both_divide_in_secret_and_must_assign_every_point():
    game = duel(mine=[BRUTE, OX], theirs=[BRUTE, OX]).play("attack s1, s2 -> e1", "end")
    game.play("block s2 -> e1", "end")
    game.refuses("divide 4 -> e1", saying="add up to exactly 5")
    seen = game.view.sides, game.log(0)
    game.play("divide 2 -> e1, 3 -> e2")
    assert (game.asked, game.waiting, (game.view.sides, game.log(0))) == ("divide", 0, seen)
    assert game.play("divide 5 -> e2")["s2"].damage == 3


def test_r97_armor_is_taken_once_from_the_total_combat_damage():
    assert fight([HOUND, HOUND], [servant("Shell", "0/0/1/9")])["e1"].damage == 3


def test_r98_h34_armor_is_used_up_within_a_turn_and_fresh_on_the_next():
    archer = servant("Archer", "0/1/0/9", "when this attacks: deal 1 to each enemy servant")
    game = fight([archer], [WARDEN], away=[OX])
    assert game["e1"].damage == 1
    game.next_turn().play("cleanup dispatch s2", "end")
    assert game["e1"].armor_left == 1
    assert game.play("attack s1 -> e1", "end").play("end")["e1"].damage == 1


def test_h34_armor_does_not_stop_a_spellbomb_trap():
    mine = spell("Mine", "deal 2 to target servant", "trap: C")
    game = duel(mine=[WARDEN], their_rooms=[(mine, COAL)]).play("attack s1 -> lab", "end")
    assert game.play("spring r1 on e1")["s1"].damage == 2


def test_r99_armor_stops_nothing_outside_battle():
    sniper = servant("Sniper", "0/0/0/1", "pay dispatch: deal 1 to target servant")
    turret = nexus("Turret", "pay C: deal 1 to target servant")
    thorn = transmutation("Thorn", "effect: deal 1 to host")
    game = duel(mine=[sniper, turret], theirs=[WARDEN], hand=[ZAP, thorn], ingredients="C")
    game.play(
        "activate s1 on e1", "activate n1 on e1", "assemble Zap on e1", "assemble Thorn on e1"
    )
    assert game["e1"].damage == 5


def test_r100_damage_stays_from_turn_to_turn():
    assert fight([HOUND], [OX]).next_round()["e1"].damage == 2


def test_r101_a_servant_is_scrapped_the_moment_damage_reaches_its_life():
    too_late = spell("Too Late", "deal 2 to target servant; heal 2 from it")
    game = duel(theirs=[HOUND], hand=[too_late]).play("assemble Too Late on e1")
    assert game.theirs.scrapheap == (HOUND,)


def test_r102_combat_damage_triggers_wait_until_all_of_it_is_dealt():
    leech = servant("Leech", "0/1/0/9", "when this deals combat damage: heal 2 from this")
    assert fight([leech], [servant("Biter", "0/3/0/9")])["s1"].damage == 1


def test_r103_r106_each_point_of_vandalism_scraps_the_labs_top_card():
    vandal = servant("Vandal", "2/7/0/1")
    game = duel(mine=[vandal], their_lab=[OX, OWL, DUST, DUST]).play("attack s1 -> lab", "end")
    assert game.theirs.scrapheap == (OX, OWL)


def test_r104_r105_fortification_absorbs_any_lab_damage_first_and_is_used_up():
    game = duel(mine=[HOUND], hand=[BLAST], their_fortification=4).play("assemble Blast")
    assert (game.theirs.fortification, game.theirs.lab) == (1, 30)
    game.play("attack s1 -> lab", "end").next_round()
    assert (game.theirs.fortification, game.theirs.scrapheap) == (0, (DUST,))


def test_r107_absorbed_damage_still_counts_as_damage_to_the_lab():
    thief = servant("Thief", "2/0/0/1", "when this damages a lab: fortify that much")
    alarm = nexus("Alarm", "when your lab is damaged: create 1 Sprout")
    game = duel(mine=[thief], theirs=[alarm], their_fortification=9).play("attack s1 -> lab", "end")
    assert (game.mine.fortification, cards_of(game.theirs.entourage)) == (2, [SPROUT])


@pytest.mark.parametrize(
    ("answers", "scrapped", "vaporized"),
    [
        (["divide 2 -> Hound"], (OX, OWL), ()),
        (["divide 2 -> Ghoul"], (), (OX, OWL)),
        (["divide 1 -> Hound, 1 -> Ghoul", "order Hound"], (OX,), (OWL,)),
        (["divide 1 -> Hound, 1 -> Ghoul", "order Ghoul"], (OWL,), (OX,)),
    ],
)
def test_r108_the_attacker_says_whose_points_pass_fortification(answers, scrapped, vaporized):
    game = duel(mine=[HOUND, GHOUL], their_fortification=2, their_lab=[OX, OWL, DUST, DUST])
    game.play("attack s1, s2 -> lab", "end", *answers)
    assert (game.theirs.scrapheap, game.theirs.vaporized) == (scrapped, vaporized)
    assert game.theirs.fortification == 0


def test_r108_that_can_leave_two_nexuses_standing_and_is_limited_by_vandalism():
    vandal = servant("Vandal", "4/0/0/1")
    game = duel(mine=[vandal, vandal], theirs=[SHRINE, SHRINE], their_fortification=2)
    game.play("attack s1 -> en1, s2 -> en2", "end")
    game.refuses("divide 5 -> s1, 1 -> s2", saying="Vandal (s1) has 4")
    game.play("divide 3 -> s1, 3 -> s2")
    assert (game["en1"].damage, game["en2"].damage) == (3, 3)


def test_r109_r110_r112_h35_four_vandalism_over_any_turns_flips_a_nexus_to_a_known_room():
    shrine = nexus("Shrine", "when this is scrapped: fortify 1")
    game = duel(mine=[servant("Vandal", "3/0/0/1"), OX], theirs=[shrine])
    assert game.play("attack s1 -> en1", "end")["en1"].life_left == 1
    game.next_turn().play("attack s2 -> en1", "end")
    assert [(room.card, room.reagent) for room in game.theirs.rooms] == [(shrine, "")]
    assert (game.theirs.nexuses, game.theirs.fortification) == ((), 0)


def test_h35_a_nexus_scrapped_by_an_effect_leaves_no_room():
    game = duel(theirs=[SHRINE], hand=[spell("Raze", "scrap target nexus")])
    game.play("assemble Raze on en1")
    assert (game.theirs.rooms, game.theirs.scrapheap) == ((), (SHRINE,))


def test_r111_fortification_shields_a_nexus():
    game = duel(mine=[BRUTE], theirs=[SHRINE], their_fortification=3).play(
        "attack s1 -> en1", "end"
    )
    assert (game["en1"].damage, game.theirs.fortification) == (2, 0)


def test_r114_an_attacker_destroys_one_room_at_most_and_needs_vandalism():
    game = duel(mine=[BRUTE, MOURNER], their_lab=0, their_rooms=[OX, OWL, ZAP])
    assert game.play("attack s1 -> er1, s2 -> er2", "end").theirs.scrapheap == (OX,)


def test_r115_h13_each_effect_on_an_empty_lab_scraps_one_room_of_its_controllers_choice():
    game = duel(hand=[BLAST, BLAST], their_lab=3, their_rooms=[OX, OWL, ZAP]).play("assemble Blast")
    game.play("assemble Blast", "target er2")
    assert game.theirs.scrapheap[3:] == (OWL,)


@pytest.mark.parametrize(("first", "gained"), [("Looter", 1), ("Hound", 2)])
def test_r116_the_controller_orders_sources_against_armor(first, gained):
    game = fight([LOOTER, HOUND], [servant("Shell", "0/0/1/9")])
    assert game.play(f"order {first}").mine.fortification == gained


def test_h32_servants_then_the_lab_then_nexuses_share_one_fortification():
    game = duel(mine=[HOUND] * 3, theirs=[MOURNER, SHRINE], their_fortification=1)
    game.play("attack s1 -> en1, s2 -> lab, s3 -> e1", "end")
    assert (game.theirs.scrapheap, game["en1"].damage) == ((MOURNER,), 2)


def test_r121_r122_a_player_loses_with_no_lab_and_no_rooms():
    game = duel(hand=[BLAST, BLAST], their_lab=1, their_rooms=[DUST]).play("assemble Blast")
    assert (game.theirs.lab, game.result) == (0, None)
    assert game.play("assemble Blast").result.places == (1, 2)


def test_h9_the_win_is_checked_before_triggers_whatever_its_cause():
    revenge = nexus("Revenge", "when your lab is damaged: deal 9 to enemy lab")
    game = duel(hand=[BLAST], lab=1, theirs=[revenge], their_lab=1).play("assemble Blast")
    assert game.result.places == (1, 2)
    assert duel(their_lab=1).play("end").result.places == (1, 2)


def test_h10_play_goes_on_with_both_labs_empty_and_both_can_lose_at_once():
    game = duel(lab=0, their_lab=0, rooms=[DUST], their_rooms=[DUST], hand=[OX]).next_round()
    assert len(game.play("room Ox").mine.rooms) == 2
    ruin = spell("Ruin", "deal 1 to enemy lab; deal 1 to your lab")
    assert duel(lab=1, their_lab=1, hand=[ruin]).play("assemble Ruin").result.places == (1, 1)


def test_h11_a_nexus_is_not_a_room():
    duel(mine=[SHRINE], hand=[COAL]).refuses("reagents Coal", saying="needs an empty room")
    assert duel(hand=[BLAST], theirs=[SHRINE], their_lab=1).play("assemble Blast").result


def test_h12_damage_beyond_the_last_lab_card_is_lost():
    game = duel(mine=[BRUTE, BRUTE], their_lab=1, their_rooms=[DUST])
    assert len(game.play("attack s1, s2 -> lab", "end").theirs.rooms) == 1


@pytest.mark.parametrize("wall", [1, 2, 24])
def test_h14_fortification_shields_no_room_from_an_attacker(wall):
    game = duel(mine=[HOUND], their_lab=0, their_rooms=[OX, OWL], their_fortification=wall)
    game.play("attack s1 -> er1", "end")
    assert (game.theirs.scrapheap, game.theirs.fortification) == ((OX,), wall)


def test_h15_twenty_quiet_turns_with_both_labs_empty_are_a_draw():
    game = duel(mine=[OX], lab=0, their_lab=0, rooms=[DUST], their_rooms=[DUST, DUST])
    game.next_round().next_round().play("attack s1 -> er1", "end")
    for _ in range(19):
        assert not game.next_turn().result
    assert game.next_turn().result.places == (1, 1)


def test_h15_an_endless_loop_is_a_draw():
    lines = ("when this is damaged: heal 2 from this", "when this is healed: deal 2 to this")
    game = duel(mine=[servant("Yoyo", "0/0/0/9", *lines)], hand=[ZAP]).play("assemble Zap on s1")
    assert "endless loop" in game.result.summary


def test_h15_players_can_agree_a_draw():
    game = duel()
    game.refuses("accept draw", seat=1, saying="not been offered")
    game.play("offer draw").refuses("accept draw", seat=0)
    game.play("decline draw", seat=1).refuses("offer draw", seat=0, saying="already")
    assert game.play("offer draw", seat=1).play("accept draw").result.places == (1, 1)


def test_an_offer_of_a_draw_lapses_when_its_recipient_has_had_a_turn():
    game = duel().play("offer draw", "end")
    assert game.view.draw_offer == 0
    game.play("end").refuses("accept draw", seat=1)
    game.play("offer draw", seat=1).next_turn()
    assert game.view.draw_offer == 1


def test_h15_many_triggers_at_once_or_a_loop_by_choice_are_no_draw():
    widow = servant("Widow", "0/0/0/1", "when another servant is scrapped: fortify 1")
    game = duel(mine=[widow] * 26, hand=[spell("Purge", "scrap each servant")])
    assert game.play("assemble Purge").mine.fortification == 26 * 25
    lines = (
        "when this is damaged: heal 2 from this",
        "when this is healed: you may deal 2 to this; if so, fortify 1",
    )
    game = duel(mine=[servant("Yoyo", "0/0/0/9", *lines)], hand=[ZAP]).play("assemble Zap on s1")
    assert game.play(*["use"] * 25).asked == "turn"


def test_r108_fortification_is_spread_so_that_the_most_rooms_fall():
    game = duel(mine=[HOUND, HOUND], their_lab=0, their_rooms=[OX, OWL], their_fortification=2)
    assert preview(game.view, {"s1": "er1", "s2": "er2"}).wins
    assert game.play("attack s1 -> er1, s2 -> er2", "end").result.places == (1, 2)


@pytest.mark.parametrize(("target", "wall"), [("en1", 9), ("er1", 0)])
def test_r107_so_does_damage_absorbed_for_a_nexus_or_dealt_to_a_falling_room(target, wall):
    thief = servant("Thief", "2/0/0/1", "when this damages a lab: fortify 1")
    given = {"their_lab": 0, "their_rooms": [DUST, DUST], "their_fortification": wall}
    game = duel(mine=[thief, thief], theirs=[SHRINE], **given)
    assert game.play(f"attack s1, s2 -> {target}", "end").mine.fortification == 2


def test_h34_armor_used_in_an_attack_is_fresh_for_the_enemys_turn():
    knight = servant("Knight", "0/0/1/9", "keywords: mobile")
    game = fight([knight], [OX]).play("attack s1 -> e1", "end")
    assert (game.log().count("armor stops 1"), game["s1"].damage) == (2, 0)
