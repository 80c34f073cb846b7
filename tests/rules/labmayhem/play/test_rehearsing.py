"""Previews, safe blocks and idle questions: the real rules, played on public facts alone."""

import pytest

from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.names import named
from games.engine.testing import other_world
from games.rules.labmayhem.preview import in_words, preview
from tests.rules.labmayhem.duel import (
    COAL,
    DUST,
    GUARD,
    HOUND,
    MOURNER,
    NAMES,
    OWL,
    OX,
    RULES,
    SNARE,
    ZAP,
    duel,
    nexus,
    servant,
    spell,
)
from tests.rules.labmayhem.measure import random_setup

BASILISK = servant("Basilisk", "2/2/0/5", "when this damages a servant: scrap that")
SALAMANDER = servant("Salamander", "2/3/0/4", "when this attacks: deal 1 to enemy lab")
FEMUR = servant("Femur", "1/1/0/1", "when this is scrapped from your lab: return this to play")


def at_the_end(*effects):
    return [
        nexus(f"Works {'ABCDEFG'[n]}", f"at the end of your turn: {e}")
        for n, e in enumerate(effects)
    ]


def test_a_preview_counts_face_up_abilities():
    game = duel(mine=[SALAMANDER])
    assert preview(game.view, {"s1": "lab"}).lab_cards == 3
    assert (
        preview(named(game.play("cleanup dispatch s1").view, NAMES), {"s1": "lab"}).lab_cards == 3
    )
    game = duel(mine=[BASILISK], theirs=[OX])
    assert in_words(game.view, preview(game.view, {"s1": "e1"})).startswith("Ox (e1) falls")


def test_a_preview_tells_of_harm_to_the_attackers_own_lab():
    toad = servant("Toad", "0/0/0/9", "when this is damaged: deal 2 to enemy lab")
    game = duel(mine=[HOUND], theirs=[toad], lab=2)
    words = in_words(game.view, preview(game.view, {"s1": "e1"}))
    assert words.endswith("the attacker's own lab loses 2 cards and the attacker loses")


def test_a_preview_follows_the_viewers_orders_and_nobody_elses():
    game = duel(mine=[SALAMANDER], theirs=[OWL, GUARD]).play("standing protectors save", seat=1)
    game.play("attack s1 -> e1", "end")
    assert (preview(game.view).lost, preview(game.match.view(1)).lost) == (("e1",), ())


def test_a_preview_passes_over_what_cannot_take_part():
    game = duel(mine=[HOUND], familiar=OWL, theirs=[OX], their_away=[OX])
    assert preview(game.view, {"s1": "e2", "s2": "e1", "s9": "er7"}, {"x": "s1"}).damage == {}


@pytest.mark.parametrize("seed", range(4))
def test_previews_know_no_secret_and_come_true(seed):
    match, dice = Match.start(RULES, random_setup(f"foresee {seed}"))[0], Dice(f"{seed}")
    compared = 0
    while match.waiting and compared < 6:
        seat = match.waiting[0]
        view = match.view(seat)
        if view.asked == "turn" and view.stage == "attack":
            for viewer in (0, 1, None):
                twin = other_world(match, viewer, dice)
                assert twin.view(viewer).position == match.view(viewer).position
            real, foreseen = match.copy(), preview(view)
            real.play(seat, ["end"])
            while real.waiting and real.state.table.battle:
                real.play(real.waiting[0], [real.prompt(real.waiting[0]).default])
            standing = real.view(seat).pieces()
            assert all(handle not in standing for handle in foreseen.lost)
            assert real.view(seat).enemy.lab <= view.enemy.lab - foreseen.lab_cards
            compared += 1
        match.play_bot(seat, dice)
    assert compared


def blocks_safely(attacker, blocker, **given):
    game = duel(mine=[attacker], theirs=[MOURNER, blocker], **given)
    game.play("standing blocks safe", seat=1).play("attack s1 -> e1", "priority e2", "end auto")
    return f"{blocker} blocks" in game.log(), "e2" in game


def test_safe_blocks_reckon_with_abilities():
    assert blocks_safely(BASILISK, OX) == (False, True)
    assert blocks_safely(BASILISK, OX, edition=1) == (True, False)
    proof = servant("Proof", "0/0/0/1", "keywords: immune to combustion")
    assert blocks_safely(BASILISK, proof) == (True, True)
    sniper = servant("Sniper", "0/1/0/9", "when a servant blocks: you may scrap target servant")
    assert blocks_safely(sniper, OX) == (False, True)


def test_safe_blocks_reckon_with_the_end_of_the_turn():
    still = nexus("Still", "at the end of your turn: deal 1 to each damaged enemy servant")
    game = duel(mine=[HOUND, still], theirs=[MOURNER, OWL, OX])
    game.play("standing blocks safe", seat=1).play("attack s1 -> e1", "priority e2", "end auto")
    assert ("Owl blocks" in game.log(), "Ox blocks" in game.log(), "e2" in game) == (0, 1, 1)


def test_a_second_safe_blocker_does_not_doom_the_first():
    cart = servant("Cart", "0/2/0/2", "when this is scrapped: deal 1 to each enemy servant")
    game = duel(mine=[cart], theirs=[MOURNER, OWL, OX]).play("standing blocks safe", seat=1)
    game.play("attack s1 -> e1", "priority e2", "end auto")
    assert ("Owl blocks" in game.log(), "e2" in game) == (True, True)


def test_safe_blocks_do_not_depend_on_the_attackers_secrets():
    def planned(*orders, **given):
        game = duel(mine=[HOUND], theirs=[OX, OWL], their_rooms=[(DUST, COAL)], **given)
        game.play("standing blocks safe", seat=1).play("attack s1 -> e1", *orders, "end")
        return game.match.view(1).blocks

    assert planned() == planned("priority e1", hand=[ZAP], rooms=[SNARE]) == {"s2": "e1"}


@pytest.mark.parametrize(
    "effects",
    [
        ["heal 1 from each friendly servant", "heal 2 from each servant"],
        ["heal 1 from target servant", "heal 2 from target servant"],
        ["fortify 1", "deal 1 to enemy lab", "draw 1"],
        ["create 1 Sprout", "each enemy servant gets +1/+0/+0/+0", "make C"],
        [f"fortify {n}" for n in range(1, 7)],
        ["you may heal 1 from each servant"],
    ],
)
def test_a_question_that_changes_nothing_is_not_asked(effects):
    assert duel(mine=[OX, OX, *at_the_end(*effects)]).play("end").view.turn == 4
    assert duel(mine=[OX, OX, *at_the_end(*effects)], edition=1).play("end").view.turn == 3


@pytest.mark.parametrize(
    "effects",
    [
        ["heal 1 from each servant", "deal 1 to each servant"],
        ["draw 1", "deal 1 to your lab"],
        ["draw 1", "deal 1 to target servant"],
        ["draw 1", "discard 1"],
        ["create 1 Sprout", "each servant gets +1/+0/+0/+0"],
        ["each servant becomes 1/-/-/-", "each servant becomes 2/-/-/-"],
        [*(f"fortify {n}" for n in range(1, 6)), "fortify 1 for each fortification"],
    ],
)
def test_one_that_could_change_something_is(effects):
    assert duel(mine=[OX, OX, *at_the_end(*effects)], hand=[OX]).play("end").asked == "order"


@pytest.mark.parametrize("lab", [[FEMUR, DUST], [DUST, DUST]])
def test_whether_it_is_asked_does_not_depend_on_a_hidden_card(lab):
    works = at_the_end("deal 1 to enemy lab", "deal 1 to each enemy servant")
    assert duel(mine=works, their_lab=lab, cards=[FEMUR]).play("end").asked == "order"


def test_an_order_is_not_asked_for_the_sake_of_a_target_that_will_be():
    works = at_the_end("fortify 1", "deal 1 to target servant")
    assert duel(mine=[OX, OX, *works]).play("end").asked == "target"


def test_a_choice_from_the_hand_is_never_taken_for_idle():
    game = duel(hand=[spell("Slip", "you may discard 1"), OX, OX]).play("assemble Slip")
    assert game.play("use").asked == "discard"
