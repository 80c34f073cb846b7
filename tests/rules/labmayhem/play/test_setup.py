"""Decks, places, the deal and mulligans."""

import pytest

from games.engine.match import Match
from games.engine.refusals import Faults, Refusal
from games.engine.rules import Setup
from tests.rules.labmayhem.duel import (
    BLAST,
    BULK,
    CAPE,
    COAL,
    DOOM,
    DUST,
    HOUND,
    ORE,
    OWL,
    OX,
    RULES,
    SHRINE,
    card,
    card_set,
    cards_of,
    deck,
    duel,
    opening,
    servant,
    spell,
)

CAT = servant("Cat", "1/1/0/1", "starter: yes")


def check(text):
    return RULES.decks.check_deck(text, card_set(*BULK), {})


def hand_of(game, seat):
    return [held.card for held in game.match.view(seat).hand]


def mulligan(game, count):
    game.play(f"mulligan {', '.join(hand_of(game, game.waiting)[:count])}")


def test_r1_a_game_has_two_players():
    with pytest.raises(Refusal, match="for 2 players, not 3"):
        Match.start(RULES, Setup(3, "any"))


def test_r2_a_deck_has_exactly_44_cards():
    with pytest.raises(Faults, match=r"this has 43\. Add 1"):
        check(deck().rpartition("\n")[0])
    with pytest.raises(Faults, match=r"this has 45\. Take out 1"):
        check(deck() + "\nOx")


def test_r3_a_deck_has_at_most_four_copies():
    check(deck(*[OX] * 4))
    with pytest.raises(Faults, match="Line 5: That makes 5 copies of Ox"):
        check(deck(*[OX] * 5))


@pytest.mark.parametrize("any_card", [HOUND, BLAST, CAPE, SHRINE])
def test_r4_any_card_is_a_recipe_a_room_or_a_reagent(any_card):
    game = duel(mine=[OX], hand=[any_card] * 3)
    game.play(f"room {any_card}", f"reagents {any_card}", "keep")
    game.play(f"assemble {any_card}" + " on s1" * (any_card is CAPE))
    assert (game.mine.rooms[0].card, game.mine.rooms[0].reagent) == (any_card, any_card)
    assert f"assembles {any_card}" in game.log()


def test_r5_a_card_is_one_of_four_types():
    with pytest.raises(Faults, match="“artifact” is not a type of card"):
        RULES.decks.check_set(card_set(card("Odd", "artifact")))


def test_r6_assembling_costs_ingredients():
    dear = servant("Dear", "1/1/0/1", "cost: 1C")
    game = duel(hand=[dear, dear], ingredients="CCC").play("assemble Dear")
    assert game.mine.ingredients == "C"
    game.refuses("assemble Dear", saying="Dear costs 1C, and you have C")


def test_r7_no_card_is_without_a_reagent_bar():
    with pytest.raises(Faults, match="Bare: It needs a line for “reagent”"):
        RULES.decks.check_set(card_set() + "[Bare]\ntype: nexus\ncost: C")


def test_r8_a_servant_has_four_stats():
    stats = duel(mine=[servant("Each", "1/2/3/4")])["s1"].stats
    assert (stats.vandalism, stats.combat, stats.armor, stats.life) == (1, 2, 3, 4)


def test_r9_the_deck_is_the_lab():
    game = opening(mine=[OWL, OX])
    side = game.match.state.table.sides[0]
    assert sorted([OWL, *side.lab, *side.hand]) == sorted(deck(OWL, OX).split("\n"))


def test_r10_only_its_owner_sees_a_hand_unless_a_card_says_so():
    game = duel(hand=[spell("Peek", "reveal enemy hand")], their_hand=[HOUND])
    assert "Hound" not in repr(game.view)
    assert hand_of(game, 1) == [HOUND]
    assert "Bob reveals their hand: Hound" in game.play("assemble Peek").log(0)


def test_r11_discards_go_to_the_scrapheap():
    game = duel(hand=[spell("Slip", "discard 1"), OX, HOUND]).play("assemble Slip", "discard Ox")
    assert game.mine.scrapheap == (OX, "Slip")


def test_r12_h47_a_scrapped_card_goes_to_its_owner():
    game = duel(theirs=[OX], hand=[spell("Lure", "take control of target servant"), DOOM])
    game.play("assemble Lure on e1")
    assert cards_of(game.mine.entourage) == [OX]
    assert game.play("assemble Doom on s1").theirs.scrapheap == (OX,)


def test_r13_a_vaporized_card_is_gone():
    game = duel(mine=[OX], rooms=[DUST], hand=[spell("Poof", "vaporize target servant")])
    game.play("assemble Poof on s1").next_round()
    assert game.mine.vaporized == (OX,)
    game.refuses("reagents Ox", saying="There is no “Ox”")


def test_r14_a_player_picks_their_own_card_to_sacrifice():
    game = duel(mine=[OWL], theirs=[OX, HOUND], hand=[spell("Toll", "enemy sacrifices a servant")])
    game.play("assemble Toll")
    assert game.waiting == 1
    game.refuses("sacrifice e1")
    assert game.play("sacrifice Hound").theirs.scrapheap == (HOUND,)


def test_r15_a_servant_takes_its_transmutations_from_zone_to_zone():
    game = duel(mine=[OX, HOUND], hand=[CAPE, CAPE])
    game.play("assemble Cape on s1", "assemble Cape on s2", "familiar s1", "attack s2 -> lab")
    assert cards_of(game.mine.familiar.attachments) == [CAPE]
    assert cards_of(game.mine.dispatched[0].attachments) == [CAPE]
    assert not game.mine.entourage


def test_r16_r18_r25_h1_a_starter_is_in_play_before_seven_are_drawn():
    loud = servant("Loud", "1/1/0/1", "starter: yes", "cost: 5", "when this enters play: fortify 1")
    game = opening(mine=[loud])
    assert game.mine.familiar.card == loud
    assert (game.mine.hand, game.mine.lab, game.mine.fortification) == (7, 36, 0)
    assert game.play("start first", "keep").play("keep").mine.fortification == 0


def test_r17_a_player_picks_among_several_starters_each_game():
    assert set(opening(mine=[OWL, CAT]).view.faces) == {OWL, CAT}
    assert opening(mine=[OWL, CAT]).play("starter Owl").mine.familiar.card == OWL
    assert opening(mine=[OWL, CAT]).play("starter Cat").mine.familiar.card == CAT
    assert opening(mine=[OWL, CAT], heading="Starter: Owl\n").mine.familiar.card == OWL


def test_h2_a_deck_with_no_starter_is_legal_with_a_warning():
    assert "no starter familiar" in check(deck()).warnings[0]
    game = opening(mine=[])
    assert (game.mine.familiar, game.mine.lab) == (None, 37)


def test_h2_starters_are_revealed_together():
    game = opening(mine=[OWL, CAT], theirs=[OWL, servant("Bat", "1/1/0/1", "starter: yes")])
    game.play("starter Cat")
    assert game.waiting == 1
    assert "Cat" not in repr(game.match.view(1)) + game.log(1)


def test_r19_a_random_player_chooses_who_starts():
    assert {opening(seed=str(seed)).waiting for seed in range(8)} == {0, 1}
    game = opening()
    chooser = game.waiting
    assert game.play("start second", "keep").play("keep").view.active == 1 - chooser
    assert {RULES.first_player(game.next_turn().match.state) for _ in range(3)} == {1 - chooser}


def test_r20_h6_the_first_player_skips_one_draw_but_rummages():
    game = opening().play("start first", "keep").play("keep")
    first = game.waiting
    assert (game.asked, game.view.sides[first].lab) == ("discard", 35)
    assert game.next_turn().view.sides[1 - first].lab == 34


def test_r21_r22_r24_a_first_mulligan_vaporizes_and_draws_as_many():
    game = opening().play("start second")
    seat, gone = game.waiting, hand_of(game, game.waiting)[:3]
    mulligan(game, 3)
    side = game.play("keep").play("keep").view.sides[seat]
    assert (side.hand, side.lab, list(side.vaporized)) == (7, 33, gone)


def test_r23_h5_each_later_mulligan_draws_one_fewer():
    game = opening().play("start first")
    game.refuses("mulligan")
    sizes = []
    for _ in range(4):
        mulligan(game, 2)
        sizes.append(len(hand_of(game, game.waiting)))
    assert sizes == [7, 6, 5, 4]


def test_h3_the_lab_is_shuffled_once_and_the_scrapheap_never():
    assert opening(seed="a").hand != opening(seed="b").hand
    game = duel(lab=0, rooms=[DUST], scrapheap=[OX, HOUND]).next_round()
    assert (game.mine.lab, game.hand) == (0, [])


def test_h4_mulliganed_cards_are_shown_once_both_keep():
    game = opening().play("start first")
    seat, gone = game.waiting, hand_of(game, game.waiting)[0]
    mulligan(game, 1)
    game.play("keep")
    assert "You go second" in game.match.prompt(1 - seat).question
    assert gone not in repr(game.match.view(None)) + game.log()
    assert f"mulligan vaporized {gone}" in game.play("keep").log()


def test_h7_there_is_no_hand_limit_and_only_hands_labs_and_rooms_are_secret():
    game = duel(hand=[OX] * 15, lab=[OWL] * 9, rooms=[(HOUND, COAL)], scrapheap=[ORE]).next_turn()
    seen = game.match.view(1)
    assert (seen.enemy.hand, seen.enemy.lab) == (15, 9)
    assert set(seen.faces) == {COAL, ORE, DUST}
