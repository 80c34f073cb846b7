"""Both bots build up, attack, block and spring traps, from their own seat alone."""

import pytest

from games.engine.dice import Dice
from games.engine.rules import Setup
from games.engine.simulation import simulate
from tests.rules.labmayhem.duel import (
    CAPE,
    COAL,
    DUST,
    HOUND,
    ORE,
    OX,
    RULES,
    SNARE,
    ZAP,
    cards_of,
    duel,
    nexus,
    servant,
    spell,
    transmutation,
)

BRUTE = servant("Brute", "3/4/0/5")
MOUSE = servant("Mouse", "1/1/0/2")


@pytest.fixture(params=[False, True], ids=["standard", "easy"])
def bot_plays(request):
    return lambda game: plays(game, easy=request.param)


def plays(game, easy=False):
    """Lets the bot see one decision through, and returns what it typed."""
    seat, lines, dice = game.waiting, [], Dice("bot")
    decision = game.match.prompt(seat).decision
    while not game.result and game.match.prompt(seat).decision == decision:
        lines += game.match.play_bot(seat, dice, easy=easy).echo
    return lines


def test_it_lays_a_room_and_pays_with_the_right_reagents(bot_plays):
    mole = servant("Mole", "2/2/0/3", "cost: 1M")
    game = duel(rooms=[DUST], hand=[mole, DUST], scrapheap=[COAL, COAL, ORE])
    bot_plays(game)
    assert (cards_of(game.mine.entourage), len(game.mine.rooms)) == ([mole], 2)


def test_it_aims_harm_at_the_enemy_and_help_at_its_own(bot_plays):
    game = duel(mine=[OX], theirs=[HOUND, OX], hand=[ZAP, CAPE], rooms=[DUST] * 4)
    assert {"assemble Zap on Hound (e1)", "assemble Cape on Ox (s1)"} <= set(bot_plays(game))


def test_it_attacks_when_that_pays_and_not_into_a_wall(bot_plays):
    assert "attack Brute (s1) -> Hound (e1)" in bot_plays(duel(mine=[BRUTE], theirs=[HOUND]))
    assert "attack" not in " ".join(bot_plays(duel(mine=[HOUND], theirs=[BRUTE])))


def test_it_takes_a_win_room_by_room(bot_plays):
    game = duel(mine=[HOUND] * 3, theirs=[BRUTE], their_lab=0, their_rooms=[DUST, DUST])
    bot_plays(game)
    assert game.result.places == (1, 2)


def test_it_blocks_to_bring_an_attacker_down(bot_plays):
    game = duel(mine=[BRUTE], theirs=[OX, BRUTE]).play("attack s1 -> e1", "end auto")
    assert "block Brute (s2) -> Brute (e1)" in bot_plays(game)


def test_it_lays_a_trap_keeps_a_reagent_for_it_and_springs_it(bot_plays):
    game = duel(theirs=[BRUTE], rooms=[DUST] * 2, hand=[SNARE, DUST], scrapheap=[COAL])
    bot_plays(game)
    game.play("attack s1 -> lab", "end")
    assert "spring Snare (r3) on Brute (e1)" in bot_plays(game)


def test_it_does_not_spring_its_last_room(bot_plays):
    game = duel(mine=[BRUTE], their_lab=0, their_rooms=[(SNARE, COAL)], their_fortification=3)
    assert bot_plays(game.play("attack s1 -> er1", "end")) == ["end auto"]


def test_it_ends_its_turn_even_when_offered_something_for_nothing(bot_plays):
    game = duel(mine=[nexus("Font", "pay C: make C; fortify 1")], ingredients="C")
    assert bot_plays(game)[-1] == "end auto"


def test_it_beats_random_play_with_about_one_wait_a_turn():
    setups = [Setup(2, f"bot:{game}") for game in range(10)]
    assert simulate(RULES, setups, random_seats={1}).wins_by_seat[0] >= 9
    assert simulate(RULES, setups).waits_per_turn <= 1.25


def test_the_standard_bot_shelters_a_servant_that_would_be_picked_off():
    assert "cleanup dispatch Hound (s1)" in plays(duel(mine=[HOUND], theirs=[BRUTE]))


def test_it_keeps_that_servant_at_home_to_guard_its_last_room():
    assert plays(duel(mine=[HOUND], theirs=[BRUTE], lab=0, rooms=[DUST])) == ["end auto"]


def test_it_knows_a_servant_whose_touch_is_death():
    cobra = servant("Cobra", "0/1/0/5", "when this damages a servant: scrap that")
    assert "attack" not in " ".join(plays(duel(mine=[BRUTE], theirs=[cobra])))
    assert "attack" in " ".join(plays(duel(mine=[BRUTE], theirs=[cobra]), easy=True))


def test_it_appoints_its_weakest_servant_when_it_has_no_familiar():
    game = duel(mine=[BRUTE, MOUSE])
    plays(game)
    assert game.mine.familiar.card == MOUSE


def test_it_swaps_a_fighter_out_of_the_familiar_zone():
    game = duel(mine=[MOUSE], familiar=BRUTE)
    plays(game)
    assert (game.mine.familiar.card, cards_of(game.mine.entourage)) == (MOUSE, [BRUTE])


@pytest.mark.parametrize(("lab", "dismissed"), [(30, False), (10, True)])
def test_it_dismisses_its_familiar_as_the_lab_runs_low(lab, dismissed):
    assert ("dismiss" in plays(duel(familiar=MOUSE, lab=lab))) == dismissed


def test_it_uses_a_trick_only_when_that_turns_a_fight():
    rage = spell("Rage", "target servant gets +0/+3/+0/+3 until end of turn")
    lines = plays(duel(mine=[HOUND], theirs=[BRUTE], hand=[rage], rooms=[DUST] * 4))
    assert {"assemble Rage on Hound (s1)", "attack Hound (s1) -> Brute (e1)"} <= set(lines)
    assert "Rage" not in " ".join(plays(duel(mine=[HOUND], hand=[rage], rooms=[DUST] * 4)))


def test_it_hurries_a_new_servant_into_the_attack():
    skates = transmutation("Skates", "always: host gains eager")
    lines = plays(duel(theirs=[HOUND], hand=[BRUTE, skates], rooms=[DUST] * 4))
    assert {"assemble Skates on Brute (s1)", "attack Brute (s1) -> Hound (e1)"} <= set(lines)


def test_it_attacks_an_even_wall_rather_than_settle_for_a_draw():
    game = duel(mine=[BRUTE] * 2, theirs=[BRUTE] * 2, lab=0, rooms=[DUST] * 4)
    game.match.state.table.quiet_turns = 10
    assert "attack" in " ".join(plays(game))


@pytest.mark.parametrize("bar", ["C, recycles", "C"])
def test_with_no_familiar_it_burns_one_weak_card_to_assemble_another(bot_plays, bar):
    goblin = servant("Goblin", "1/1/0/2", "cost: C", f"reagent: {bar}")
    assert "assemble Goblin" in bot_plays(duel(hand=[goblin] * 4, rooms=[DUST]))
