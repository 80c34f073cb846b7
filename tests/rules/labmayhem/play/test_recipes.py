"""Assembling, activating, and familiars."""

from tests.rules.labmayhem.duel import (
    BLAST,
    CAPE,
    COAL,
    DOOM,
    DUST,
    HOUND,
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

MASON = servant("Mason", "1/1/0/3", "pay dispatch: fortify 1")
SMITH = servant("Smith", "1/1/0/3", "pay C: fortify 1")
SNIPER = servant("Sniper", "1/1/0/3", "pay C: deal 1 to target servant")
KEEN = servant("Keen", "1/1/0/3", "keywords: eager", "pay C: fortify 1")


def test_r52_r53_recipes_activations_and_familiar_changes_mix_freely():
    game = duel(mine=[SMITH], hand=[OX, HOUND, BLAST], ingredients="CC")
    game.play("assemble Ox", "activate s1", "familiar Ox", "assemble Hound", "activate s1")
    game.play("dismiss", "assemble Blast")
    assert (cards_of(game.mine.entourage), game.mine.fortification) == ([SMITH, OX, HOUND], 2)


def test_r54_a_servant_enters_the_entourage():
    assert duel(hand=[OX]).play("assemble Ox")["s1"].zone == "entourage"


def test_r55_a_transmutation_stays_on_its_servant():
    game = duel(mine=[HOUND], hand=[CAPE]).play("assemble Cape on Hound").next_round()
    assert (cards_of(game["s1"].attachments), game["s1"].stats) == ([CAPE], (3, 3, 0, 3))


def test_r56_a_spellbomb_acts_and_only_then_is_scrapped():
    tally = spell("Tally", "fortify 1 for each card in your scrapheap")
    game = duel(hand=[tally], scrapheap=[OX]).play("assemble Tally")
    assert (game.mine.fortification, game.mine.scrapheap) == (1, (OX, tally))


def test_r57_a_nexus_stays_in_play():
    assert cards_of(duel(hand=[SHRINE]).play("assemble Shrine").next_round().mine.nexuses) == [
        SHRINE
    ]


def test_r58_the_price_is_paid_before_the_effect():
    altar = nexus("Altar", "pay sacrifice a servant: fortify 1 for each friendly servant")
    game = duel(mine=[altar, OX, HOUND, OWL]).play("activate n1", "sacrifice Owl")
    assert game.mine.fortification == 2
    duel(mine=[altar], theirs=[OX]).refuses("activate n1", saying="needs a servant to sacrifice")


def test_r59_even_a_free_activation_is_for_your_own_alchemy_step():
    game = duel(mine=[MASON, HOUND], theirs=[MASON, OX]).play("attack s2 -> e2")
    game.refuses("activate s1", saying="attack is declared")
    game.play("end").refuses("activate s1", saying="your own turn")


def test_r60_h22_abilities_repeat_while_they_can_be_paid_for():
    kiln = nexus("Kiln", "pay C: fortify 1", "pay M: fortify 10")
    game = duel(away=[SMITH, MASON], hand=[kiln], ingredients="CCCM").play("assemble Kiln")
    game.play("activate s1", "activate s1", "activate n1", "activate n1b")
    assert game.mine.fortification == 13
    game.refuses("activate s2", saying="must be in your entourage")


def test_r61_a_new_servant_cannot_activate():
    game = duel(hand=[MASON]).play("assemble Mason")
    game.refuses("activate s1", saying="is not eager")
    assert game.next_round().play("activate s1").mine.fortification == 1


def test_r62_r76_a_dismissed_familiar_cannot_activate_or_attack_that_turn():
    game = duel(familiar=MASON).play("dismiss")
    game.refuses("activate s1", saying="left the familiar zone")
    game.refuses("attack s1 -> lab", saying="is new this turn")


def test_r130_h25_eager_lifts_both_delays_even_for_a_former_familiar():
    game = duel(familiar=KEEN, hand=[KEEN], ingredients="CC").play("dismiss", "assemble Keen")
    game.play("activate s1", "activate s2", "attack s1, s2 -> lab", "end")
    assert (game.mine.fortification, len(game.theirs.scrapheap)) == (2, 2)


def test_r63_r64_r66_appointing_a_familiar_sends_the_old_one_to_the_entourage():
    game = duel(mine=[OX], familiar=OWL).play("familiar Ox")
    assert (game.mine.familiar.card, cards_of(game.mine.entourage)) == (OX, [OWL])
    assert cards_of(game.play("dismiss").mine.entourage) == [OX, OWL]


def test_r65_only_an_entourage_servant_can_be_appointed():
    duel(mine=[OX], away=[HOUND]).refuses("familiar Hound", saying="Hound is dispatched")


def test_r67_familiars_take_no_part_in_battle():
    game = duel(mine=[HOUND], familiar=OWL, their_familiar=OWL, their_rooms=[(DUST, COAL)])
    game.refuses("attack s2 -> lab", saying="Owl is a familiar")
    game.refuses("attack s1 -> e1", saying="Owl is a familiar")
    game.play("attack s1 -> lab", "end").refuses("block s1 -> e1")


def test_r68_a_familiar_cannot_be_targeted_unless_it_says_so():
    duel(their_familiar=OWL, hand=[ZAP]).refuses("assemble Zap on e1", saying="there is none")
    bold = servant("Bold", "1/1/0/3", "familiar always: this gains targetable")
    assert duel(their_familiar=bold, hand=[ZAP]).play("assemble Zap on e1")["e1"].damage == 2


def test_r69_a_familiar_cannot_target_unless_its_familiar_ability_does():
    game = duel(familiar=SNIPER, theirs=[OX], ingredients="C")
    game.refuses("activate s1 on e1", saying="cannot target as a familiar")
    pest = servant("Pest", "1/1/0/1", "at the end of your turn: deal 1 to target servant")
    assert duel(familiar=pest, theirs=[OX]).play("end")["e1"].damage == 0
    spy = servant("Spy", "1/1/0/1", "familiar pay C: deal 1 to target servant")
    assert duel(familiar=spy, theirs=[OX], ingredients="C").play("activate s1 on e1")["e1"].damage


def test_r70_r71_a_familiar_ability_works_only_there_and_on_top_of_rummaging():
    aide = servant("Aide", "1/1/0/1", "familiar at the start of your turn: fortify 1")
    assert duel(mine=[aide]).next_round().mine.fortification == 0
    game = duel(familiar=aide).next_round()
    assert (game.mine.fortification, game.mine.scrapheap) == (1, (DUST,))


def test_r72_a_familiar_cannot_pay_by_being_dispatched():
    duel(familiar=MASON).refuses("activate s1", saying="must be in your entourage")


def test_r73_a_familiar_dispatched_by_an_effect_comes_back_to_the_entourage():
    game = duel(their_familiar=OWL, hand=[spell("Shoo", "dispatch enemy familiar")])
    assert game.play("assemble Shoo")["e1"].zone == "dispatched"
    assert game.next_turn()["e1"].zone == "entourage"


def test_h21_a_target_is_needed_and_may_be_either_players():
    duel(hand=[CAPE]).refuses("assemble Cape", saying="needs a target servant")
    game = duel(mine=[OX], their_away=[OX], hand=[CAPE, ZAP])
    game.refuses("assemble Zap", saying="needs more: a target")
    game.play("assemble Cape on e1", "assemble Zap on s1")
    assert (game["e1"].stats.life, game["s1"].damage) == (10, 2)


def test_a_servant_with_nothing_to_aim_its_effect_at_enters_without_it():
    imp = servant("Imp", "1/1/0/1", "effect: deal 1 to target enemy servant; fortify 1")
    game = duel(hand=[imp]).play("assemble Imp")
    assert (cards_of(game.mine.entourage), game.mine.fortification) == ([imp], 0)


def test_h26_a_new_servant_can_be_appointed_and_one_dismissed_in_cleanup_defends_at_once():
    game = duel(hand=[OX], theirs=[HOUND]).play(
        "assemble Ox", "familiar Ox", "cleanup dismiss", "end"
    )
    game.refuses("attack s1 -> lab", saying="must be attacked first")
    assert game.next_turn().play("attack s1 -> e1")["s1"].zone == "dispatched"


def test_h27_untargeted_effects_and_sacrifice_reach_a_familiar():
    hand = [CAPE, spell("Rain", "deal 1 to each servant"), spell("Rite", "sacrifice a servant")]
    game = duel(mine=[SMITH], hand=hand, ingredients="C")
    game.play("assemble Cape on s1", "familiar s1", "assemble Rain", "activate s1")
    assert (game["s1"].damage, game["s1"].stats.life, game.mine.fortification) == (1, 4, 1)
    assert game.play("assemble Rite").mine.familiar is None


def test_h47_a_token_vanishes_when_it_leaves_play():
    hand = [spell("Sow", "create 2 Sprout"), DOOM, spell("Lift", "return target servant to hand")]
    game = duel(hand=hand).play("assemble Sow", "assemble Doom on s1", "assemble Lift on s2")
    assert (game.hand, game.mine.scrapheap) == ([], tuple(hand))


def test_cards_return_from_the_scrapheap_to_hand_or_to_play():
    dig = spell("Dig", "return target card in your scrapheap to hand")
    rise = spell("Rise", "return target servant costing 2 or less in your scrapheap to play")
    game = duel(hand=[dig, rise], scrapheap=[OX, ZAP, COAL])
    game.refuses("assemble Rise on Coal", saying="not a legal target")
    game.play("assemble Dig on Zap", "assemble Rise on Ox")
    assert (game.hand, cards_of(game.mine.entourage)) == ([ZAP], [OX])


def test_a_card_can_answer_being_scrapped_from_the_lab():
    bone = servant("Bone", "1/1/0/1", "when this is scrapped from your lab: return this to play")
    game = duel(hand=[BLAST], their_lab=[DUST, bone, DUST, DUST]).play("assemble Blast")
    assert (cards_of(game.theirs.entourage), game.theirs.scrapheap) == ([bone], (DUST, DUST))


def test_a_clause_can_depend_on_a_count_or_on_the_clause_before():
    deal = spell(
        "Deal", "sacrifice a servant; if so, fortify 1; if at least 2 enemy rooms, fortify 10"
    )
    assert duel(hand=[deal], their_rooms=[DUST]).play("assemble Deal").mine.fortification == 0
    game = duel(mine=[OX], hand=[deal], their_rooms=[DUST, DUST])
    assert game.play("assemble Deal").mine.fortification == 11


def test_counters_can_be_a_price():
    lines = (
        "effect: place 3 charge counters on this",
        "pay remove 2 charge counters from this: draw 1",
    )
    game = duel(hand=[nexus("Jar", *lines)]).play("assemble Jar", "activate Jar")
    assert (game["n1"].counters, game.hand) == ({"charge": 1}, [DUST])
    game.refuses("activate Jar", saying="too few charge counters")


def test_r13_only_the_very_card_that_was_scrapped_comes_back_and_only_once():
    again = transmutation("Again", "when host is scrapped: return host to play")
    game = duel(mine=[HOUND], scrapheap=[HOUND], hand=[again, again, DOOM])
    game.play("assemble Again on s1", "assemble Again on s1", "assemble Doom on s1")
    assert cards_of(game.mine.entourage) == [HOUND]
    cat = servant("Cat", "1/1/0/1", "when this leaves play: return this to hand")
    game = duel(mine=[cat], scrapheap=[cat], hand=[spell("Poof", "vaporize target servant")])
    assert game.play("assemble Poof on s1").hand == []


def test_a_later_clause_can_bring_back_what_an_earlier_one_scrapped():
    rebirth = spell("Rebirth", "sacrifice a servant; return it to play")
    game = duel(mine=[OX], hand=[ZAP, rebirth]).play("assemble Zap on s1", "assemble Rebirth")
    assert (game["s2"].card, game["s2"].damage) == (OX, 0)
