"""Stat layers, keywords, triggers, attachments and hiding."""

import pytest

from tests.rules.labmayhem.duel import (
    BLAST,
    CAPE,
    COAL,
    DOOM,
    DUST,
    GHOUL,
    GUARD,
    HOUND,
    MOURNER,
    OWL,
    OX,
    SHRINE,
    ZAP,
    cards_of,
    duel,
    nexus,
    servant,
    spell,
    transmutation,
)

SHRINK = transmutation("Shrink", "always: host becomes 0/0/-/-")
SWELL = spell("Swell", "target servant becomes 5/5/-/-")
DAZE = spell("Daze", "stun target servant")
MEND = spell("Mend", "heal 3 from target servant")
BLINK = spell("Blink", "hide target servant until end of turn")
CAGE = servant("Cage", "0/0/0/2", "effect: hide target servant")
SEER = servant("Seer", "1/1/0/1", "keywords: precursor", "discipline: Astrology, Combustion")
PROUD = servant("Proud", "1/1/0/3", "always: this gets +2/+2/+0/+0")
DOUBLER = nexus("Doubler", "at the end of each turn: fortify 1 for each fortification")
ADDER = nexus("Adder", "at the end of each turn: fortify 1")


def test_r123_r124_a_servants_own_text_comes_before_outside_settings():
    game = duel(mine=[PROUD], hand=[SHRINK])
    assert game["s1"].stats == (3, 3, 0, 3)
    assert game.play("assemble Shrink on s1")["s1"].stats == (0, 0, 0, 3)


def test_r123_that_holds_for_its_own_later_abilities_too():
    flexer = servant("Flexer", "1/1/0/3", "pay C: this gets +2/+2/+0/+2")
    game = duel(mine=[flexer], hand=[SHRINK], ingredients="C")
    assert game.play("assemble Shrink on s1", "activate s1")["s1"].stats == (0, 0, 0, 5)


def test_r124_r125_outside_additions_come_last_even_when_older():
    game = duel(mine=[HOUND], hand=[CAPE, SHRINK]).play(
        "assemble Cape on s1", "assemble Shrink on s1"
    )
    assert game["s1"].stats == (1, 1, 0, 3)


@pytest.mark.parametrize(("older", "newer", "combat"), [(SHRINK, SWELL, 5), (SWELL, SHRINK, 0)])
def test_r126_the_newest_of_two_settings_prevails(older, newer, combat):
    game = duel(mine=[OX], hand=[older, newer])
    assert (
        game.play(f"assemble {older} on s1", f"assemble {newer} on s1")["s1"].stats.combat == combat
    )


def test_h43_counters_add_last_negatives_are_zero_and_falling_life_kills():
    wilt = spell("Wilt", "place 2 -3/+1/+0/-2 counters on target servant")
    game = duel(mine=[OX], hand=[wilt, wilt, SHRINK, ZAP]).play("assemble Wilt on s1")
    assert game.play("assemble Shrink on s1", "assemble Zap on s1")["s1"].stats == (0, 2, 0, 5)
    assert "s1" not in game.play("assemble Wilt on s1")


def test_a_keyword_can_be_lent_for_a_time():
    lend = spell("Lend", "target servant gains immune to spellbombs until your next turn")
    game = duel(mine=[OX], hand=[lend, ZAP], their_hand=[ZAP]).play("assemble Lend on s1", "end")
    assert game.play("assemble Zap on e1", "end")["s1"].damage == 0
    assert game.play("assemble Zap on s1")["s1"].damage == 2


def test_r127_r129_a_desecrator_vaporizes_and_so_sets_off_no_scrap_effects():
    game = duel(mine=[GHOUL, GHOUL], theirs=[MOURNER]).play("attack s1 -> e1, s2 -> lab", "end")
    assert (game.theirs.vaporized, game.theirs.fortification) == ((MOURNER, DUST, DUST), 0)
    curse = spell("Curse", "scrap target servant", "keywords: desecrator")
    assert duel(theirs=[OX], hand=[curse]).play("assemble Curse on e1").theirs.vaporized == (OX,)


def test_r128_a_nexus_killed_by_a_desecrator_leaves_no_room():
    game = duel(mine=[GHOUL, GHOUL], theirs=[SHRINE]).play("attack s1, s2 -> en1", "end")
    assert (game.theirs.vaporized, game.theirs.rooms) == ((SHRINE,), ())


@pytest.mark.parametrize(("first", "vaporized"), [("Hound", ("Target",)), ("Ghoul", ())])
def test_h42_the_order_of_sources_decides_whose_point_was_lethal(first, vaporized):
    game = duel(mine=[HOUND, GHOUL], theirs=[servant("Target", "0/0/0/3")])
    game.play("attack s1, s2 -> e1", "end", f"order {first}")
    assert ("e1" not in game, game.theirs.vaporized) == (True, vaporized)


def test_r131_fortify_adds_fortification():
    game = duel(hand=[spell("Brick", "fortify 3")], fortification=2)
    assert game.play("assemble Brick").mine.fortification == 5


def test_r132_r133_heal_removes_up_to_its_amount_and_triggers_only_on_the_hurt():
    patient = servant("Patient", "0/0/0/9", "when this is healed: fortify 1")
    game = duel(mine=[patient], hand=[ZAP, ZAP, MEND, MEND, MEND])
    assert game.play(*["assemble Zap on s1"] * 2, "assemble Mend on s1")["s1"].damage == 1
    game.play(*["assemble Mend on s1"] * 2)
    assert (game["s1"].damage, game.mine.fortification) == (0, 2)


def test_r134_r135_immunity_stops_damage_but_not_targeting_or_counters():
    newt = servant("Newt", "0/0/0/9", "keywords: immune to Combustion")
    sting = spell("Sting", "deal 1 to target servant", "discipline: Toxicology")
    wilt = spell("Wilt", "place 1 -1/-1/-1/-1 counter on target servant")
    game = duel(mine=[HOUND], theirs=[newt], hand=[ZAP, sting, wilt])
    game.play("assemble Zap on e1", "assemble Sting on e1", "assemble Wilt on e1")
    game.play("attack s1 -> e1", "end")
    assert (game["e1"].damage, game["e1"].stats.life) == (1, 8)


def test_r138_r139_a_precursor_draws_a_top_card_that_shares_a_discipline():
    game = duel(hand=[SEER], lab=[OX, DUST]).play("assemble Seer")
    assert game.hand == [OX]
    assert "reveals Ox" in game.log(1)


def test_r140_any_other_stays_on_top():
    fern = servant("Fern", "0/0/0/1", "discipline: Naturalism")
    game = duel(hand=[SEER], lab=[fern, DUST]).play("assemble Seer")
    assert game.hand == []
    assert game.next_round().hand == [fern]


def test_h46_precursor_follows_the_cards_own_effect_and_only_on_assembly():
    omen = spell("Omen", "deal 1 to your lab", "keywords: precursor", "trap: C")
    assert duel(hand=[omen], lab=[OX, OWL, DUST]).play("assemble Omen").hand == [OWL]
    assert duel(hand=[SEER], lab=0, rooms=[DUST]).play("assemble Seer").hand == []
    rise = spell("Rise", "return each servant in your scrapheap to play")
    assert duel(hand=[rise], scrapheap=[SEER]).play("assemble Rise").hand == []
    game = duel(mine=[OX], their_rooms=[(omen, COAL)]).play("attack s1 -> lab", "end")
    assert game.play("spring r1").theirs.hand == 1


def test_r141_a_protector_takes_one_sources_damage_for_a_servant_in_its_zone():
    game = duel(theirs=[OX, GUARD], their_away=[OWL], hand=[ZAP, ZAP]).play("assemble Zap on e3")
    assert (game.waiting, game["e3"].damage) == (0, 2)
    game.play("assemble Zap on e1").play("protect s1")
    assert (game["e1"].damage, game["e2"].damage) == (0, 2)


def test_r142_h41_it_is_optional_and_once_in_each_players_turn():
    game = duel(theirs=[OX, GUARD], hand=[ZAP] * 3, their_hand=[ZAP])
    game.play("assemble Zap on e1").play("protect none")
    game.play("assemble Zap on e1").play("protect s1")
    assert game.play("assemble Zap on e1")["e1"].damage == 4
    assert game.next_turn().play("assemble Zap on s1").asked == "protect"


def test_r143_redirected_damage_meets_the_protectors_armor():
    game = duel(mine=[HOUND, OX], theirs=[servant("Shell", "0/0/2/9"), GUARD])
    game.play("attack s1, s2 -> e1", "end").play("end", "protect s1 from e1")
    assert (game["e1"].damage, game["e2"].damage) == (0, 1)


def test_h41_the_active_player_protects_first_and_damage_is_redirected_once():
    game = duel(mine=[OX, GUARD], theirs=[OX, GUARD, GUARD])
    game.play("attack s1, s2 -> e1", "end").play("end", "divide 1 -> e1")
    assert (game.waiting, game.asked) == (0, "protect")
    game.play("protect none").play("protect s1 from e1")
    assert (game.asked, game["e1"].damage) == ("turn", 0)


def test_r144_r146_h40_a_stun_holds_a_servant_out_until_it_is_lifted():
    game = duel(mine=[OX], hand=[DAZE, spell("Wake", "unstun target servant")])
    game.play("assemble Daze on s1", "attack s1 -> lab").next_round().next_round()
    assert game["s1"].zone == "dispatched"
    assert game.play("assemble Wake on s1").next_round()["s1"].zone == "entourage"


def test_h40_a_card_can_set_how_long_a_stun_lasts():
    game = duel(away=[OX], hand=[spell("Nap", "stun target servant for 1 recall")])
    assert game.play("assemble Nap on s1").next_round()["s1"].zone == "dispatched"
    assert game.next_round()["s1"].zone == "entourage"


def test_r145_an_effect_can_recall_a_stunned_servant():
    game = duel(away=[OX], hand=[DAZE, spell("Call", "recall target servant")])
    assert game.play("assemble Daze on s1", "assemble Call on s1")["s1"].zone == "entourage"


def test_r147_nothing_comes_between_simultaneous_triggers():
    pest = servant("Pest", "0/0/0/9", "when a spellbomb is assembled: deal 1 to target servant")
    game = duel(mine=[pest, pest], hand=[BLAST, OX]).play("assemble Blast", "target s1")
    game.refuses("assemble Ox", saying="Not yet")
    assert game.play("target s2", "assemble Ox")["s2"].damage == 1


@pytest.mark.parametrize(("first", "fortification"), [("Adder", 2), ("Doubler", 1)])
def test_r148_a_player_orders_their_own_triggers(first, fortification):
    game = duel(mine=[DOUBLER, ADDER]).play("end", f"order {first}")
    assert game.mine.fortification == fortification


@pytest.mark.parametrize(("first", "survivors"), [("t1", [HOUND]), ("t2", ["Frail"])])
def test_r148_so_too_copies_of_one_ability_that_harm_different_cards(first, survivors):
    rot = transmutation("Rot", "at the end of your turn: deal 1 to host")
    nurse = nexus("Nurse", "when a servant is scrapped: heal 2 from each servant")
    nick = spell("Nick", "deal 1 to each servant")
    game = duel(theirs=[servant("Frail", "0/0/0/2"), HOUND, nurse], hand=[rot, rot, nick])
    game.play("assemble Rot on e1", "assemble Rot on e2", "assemble Nick", "end")
    assert "2. Rot (t2): Deal 1 damage to the host." in game.match.prompt(0).question
    assert cards_of(game.play(f"order {first}").theirs.entourage) == survivors


def test_r149_the_active_players_triggers_all_come_first():
    game = duel(mine=[ADDER, ADDER], theirs=[ADDER]).next_round()
    assert game.in_order("Ann fort", "Ann fort", "Bob fort", "Turn 4", "Bob fort", "Ann fort")
    assert game.log().split("Turn 4")[1].find("Bob fort") < game.log().split("Turn 4")[1].find(
        "Ann fort"
    )


def test_h44_an_effect_finishes_first_and_new_triggers_go_ahead_of_waiting_ones():
    game = duel(mine=[MOURNER], hand=[spell("Purge", "scrap each servant; draw 1")])
    assert game.play("assemble Purge").in_order("draws", "fortifies")
    reaper = nexus("Reaper", "at the end of your turn: scrap each servant")
    gunner = nexus("Gunner", "at the end of your turn: deal 1 to enemy lab")
    game = duel(mine=[reaper, gunner], theirs=[MOURNER]).play("end", "order Reaper")
    assert game.in_order("Bob fortifies", "Gunner deals 1 to Bob's lab; fortification absorbs 1")


def test_h44_servants_that_die_together_see_each_other_and_only_may_is_optional():
    widow = servant("Widow", "0/0/0/1", "when another servant is scrapped: you may fortify 1")
    game = duel(mine=[widow, widow], hand=[spell("Rain", "deal 1 to each servant")])
    assert game.play("assemble Rain", "use", "skip").mine.fortification == 1


@pytest.mark.parametrize(("how", "pile"), [("scrap", "scrapheap"), ("vaporize", "vaporized")])
def test_r150_attached_and_hidden_cards_leave_play_as_their_host_does(how, pile):
    game = duel(theirs=[OX], hand=[CAGE, CAPE, spell("End", f"{how} target servant")])
    game.play("assemble Cage on e1", "assemble Cape on s1", "assemble End on s1")
    assert getattr(game.mine, pile)[:2] == (CAGE, CAPE)
    assert getattr(game.theirs, pile) == (OX,)


def test_r150_unless_a_card_says_otherwise():
    jailer = servant("Jailer", "0/0/0/2", "effect: hide target servant until this leaves play")
    game = duel(theirs=[OX], hand=[jailer, DOOM]).play(
        "assemble Jailer on e1", "assemble Doom on s1"
    )
    assert cards_of(game.theirs.entourage) == [OX]


def test_r151_a_hidden_card_is_not_in_play():
    busy = servant(
        "Busy", "0/0/0/1", "at the start of your turn: fortify 1", "pay discard 1: draw 1"
    )
    game = duel(their_away=[busy], hand=[CAGE]).play("assemble Cage on e1").next_turn()
    game.refuses("activate s1")
    assert (game.theirs.fortification, game.theirs.hidden[0].zone) == (0, "dispatched")


def test_r152_r153_it_returns_with_its_attachments_damage_and_counters():
    banner = transmutation("Banner", "always: each servant gets +1/+0/+0/+0")
    mark = spell("Mark", "place 1 omen counter on target servant; deal 1 to it")
    game = duel(mine=[OX, OX], hand=[banner, mark, BLINK])
    game.play("assemble Banner on s1", "assemble Mark on s1", "assemble Blink on s1")
    assert ("t1" in game, game["s2"].stats.vandalism) == (False, 1)
    back = game.next_turn()["s1"]
    assert (cards_of(back.attachments), back.damage, back.counters) == ([banner], 1, {"omen": 1})


def test_r154_hiding_and_returning_set_off_nothing():
    events = ("enters play", "leaves play", "is dispatched", "is recalled")
    watcher = nexus("Watcher", *(f"when a servant {event}: fortify 1" for event in events))
    game = duel(mine=[watcher], away=[OX], hand=[BLINK]).play("assemble Blink on s1", "end")
    assert ("s1" in game, game.mine.fortification) == (True, 0)
    assert game.next_turn().mine.fortification == 1


def test_h45_a_hidden_card_is_public_leaves_battle_and_returns_to_its_zone():
    fog = spell("Fog", "hide each attacking servant until end of turn", "trap: C")
    game = duel(mine=[HOUND], their_rooms=[(fog, COAL)]).play("attack s1 -> lab", "end")
    assert cards_of(game.play("spring r1").match.view(None).sides[0].hidden) == [HOUND]
    assert (game.play("end")["s1"].zone, game.theirs.scrapheap) == ("dispatched", (COAL, fog))


def test_h45_a_hidden_familiar_whose_place_is_taken_returns_to_the_entourage():
    veil = spell("Veil", "hide your familiar until end of turn")
    game = duel(mine=[OX], familiar=OWL, hand=[veil]).play("assemble Veil", "familiar Ox", "end")
    assert (game["s1"].zone, game["s2"].zone) == ("familiar", "entourage")


def test_a_card_can_release_what_it_hides():
    box = nexus("Box", "effect: hide target servant", "pay C: release hidden cards")
    game = duel(theirs=[OX], hand=[box], ingredients="C").play("assemble Box on e1")
    assert game.theirs.hidden[0].hiding == "beneath Box"
    assert "e1" in game.play("activate Box")


def test_r155_moving_a_counter_is_not_placing_one():
    watcher = nexus("Watcher", "when a servant gets a counter: fortify 1")
    grow = spell("Grow", "place 2 +1/+1/+0/+0 counters on target servant")
    shift = spell("Shift", "move 1 +1/+1/+0/+0 counter from target servant to target servant")
    game = duel(mine=[watcher, OX, OX], hand=[grow, shift])
    game.play("assemble Grow on s1", "assemble Shift on s1 to s2")
    assert (game["s1"].stats.combat, game["s2"].stats.combat, game.mine.fortification) == (2, 2, 1)


def test_r156_moving_an_attachment_is_neither_leaving_nor_entering_play():
    bell = transmutation(
        "Bell", "when this enters play: fortify 1", "when this leaves play: fortify 1"
    )
    shift = spell("Shift", "attach target transmutation to target servant")
    game = duel(mine=[OX, OX], hand=[bell, shift]).play(
        "assemble Bell on s1", "assemble Shift on t1 to s2"
    )
    assert (cards_of(game["s2"].attachments), game.mine.fortification) == ([bell], 1)


def test_h43_falling_life_kills_before_the_next_clause_and_stats_stop_at_99():
    dip = spell("Dip", "target servant gets +0/+0/+0/-2; it gets +0/+0/+0/+2")
    assert "s1" not in duel(mine=[HOUND], hand=[dip]).play("assemble Dip on s1")
    huge = spell("Huge", "place 99 +0/+99/+0/+0 counters on target servant")
    assert duel(mine=[OX], hand=[huge]).play("assemble Huge on s1")["s1"].stats.combat == 99


def test_h44_triggers_also_wait_for_an_effect_that_stops_to_ask():
    purge = spell("Purge", "scrap each servant; discard 1; draw 1")
    game = duel(mine=[MOURNER], hand=[purge, OX, OWL]).play("assemble Purge", "discard Ox")
    assert game.in_order("discards", "draws", "fortifies")


def test_h48_what_an_expiry_sets_off_until_end_of_turn_ends_too():
    ghost = servant(
        "Ghost", "0/0/0/2", "when this is scrapped: hide each servant until end of turn"
    )
    brace = spell("Brace", "target servant gets +0/+0/+0/+3 until end of turn; deal 2 to it")
    game = duel(mine=[ghost], theirs=[OX], hand=[brace]).play("assemble Brace on s1", "end")
    assert ("is hidden" in game.log(), "e1" in game) == (True, True)
