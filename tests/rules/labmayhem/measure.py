"""Measures Lab Mayhem's balance and soundness over more games than the test suite can afford.

python -m tests.rules.labmayhem.measure decks [--games 100] [--seed 0]
python -m tests.rules.labmayhem.measure random [--games 2000] [--seed 0]
python -m tests.rules.labmayhem.measure heavy
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from itertools import combinations

from games.engine.chance import play_at_random
from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.rules import Setup
from games.engine.simulation import MOST_MOVES
from games.rules.labmayhem.cards.reading import read_set, standard_text
from games.rules.labmayhem.decklists import DECK_SIZE, write_deck
from games.rules.labmayhem.rules import LabMayhem
from tests.rules.labmayhem.heavy_cards import HEAVY_MOVES

RULES = LabMayhem()


def random_deck(dice, card_set):
    """Any legal deck. Most lean on one or two disciplines, so that their cards get played."""
    cards = read_set(card_set).playable
    letters = set(dice.shuffled("CMRANT")[: dice.choice([1, 1, 2, 2, 6])])
    pool = [card.name for card in cards if letters & set(card.disciplines)]
    pool = pool if len(pool) * 4 >= DECK_SIZE else [card.name for card in cards]
    return write_deck(Counter(dice.shuffled(pool * 4)[:DECK_SIZE]), card_set)


def random_setup(seed, card_set=""):
    dice, card_set = Dice(f"random decks:{seed}"), card_set or standard_text()
    decks = (random_deck(dice, card_set), random_deck(dice, card_set))
    return Setup(2, seed, decks=decks, card_set=card_set)


def random_game(setup, bot_share=0):
    """Plays at random, with `bot_share` moves in four by the bot. Fails if a card is lost."""
    match, dice = Match.start(RULES, setup)[0], Dice(f"players:{setup.seed}")
    dealt = sorted(RULES.cards(match.state))
    assert len(dealt) == 2 * DECK_SIZE
    for _ in range(MOST_MOVES):
        if match.result:
            return match
        if dice.below(4) < bot_share:
            match.play_bot(match.waiting[0], dice)
        else:
            play_at_random(match, match.waiting[0], dice)
        assert sorted(RULES.cards(match.state)) == dealt, f"{setup.seed}: a card was lost"
    raise AssertionError(f"{setup.seed}: the game did not end")


def bot_game(setup):
    """The winning seat or None, the seat that went first, and the number of turns."""
    match, dice = Match.start(RULES, setup)[0], Dice(f"players:{setup.seed}")
    while match.waiting:
        match.play_bot(match.waiting[0], dice)
    state = match.state
    return state.table.outcome.winner, RULES.first_player(state), RULES.turns(state)


def measure_decks(games, seed):
    """Every pair of ready decks plays `games` games. A draw is half a win."""
    decks = RULES.decks.ready_decks(standard_text(), {})
    points, first, draws, turns = Counter(), 0, 0, []
    for pair in combinations(decks, 2):
        for game in range(games):
            names = pair[::-1] if game % 2 else pair
            setup = Setup(2, f"{seed}:{pair}:{game}", decks=tuple(decks[name] for name in names))
            winner, opener, length = bot_game(setup)
            for seat in (0, 1):
                share = 0.5 if winner is None else winner == seat
                points[names[seat], names[1 - seat]] += share
                first += share * (seat == opener)
            draws += winner is None
            turns.append(length)
    each = games * (len(decks) - 1)
    rates = {name: sum(points[name, other] for other in decks) / each for name in decks}
    for name, rate in rates.items():
        row = " ".join(f"{points[name, o] / games:4.0%}" if o != name else "   -" for o in decks)
        print(f"{name:22} {rate:6.1%} of {each}   {row}")
    first, draws, median = first / len(turns), draws / len(turns), statistics.median(turns)
    print(f"{len(turns)} games: first player {first:.1%}, draws {draws:.1%}, median {median} turns")
    balanced = all(0.4 <= rate <= 0.6 for rate in rates.values()) and 0.42 <= first <= 0.58
    return balanced and draws < 0.02 and 14 <= median <= 36


def measure_random(games, seed):
    endings = Counter()
    for game in range(games):
        outcome = random_game(random_setup(f"{seed}:{game}")).state.table.outcome
        endings["a win" if outcome.winner is not None else outcome.reason] += 1
    print(f"{games} games ended with no error and no card lost: {dict(endings)}")
    return True


def measure_heavy():
    """The CPU time of the heaviest moves that we know how to write cards for."""
    slowest = 0
    for name, make in HEAVY_MOVES.items():
        (game, lines), began = make(), time.process_time()
        game.match.play(0, lines)
        game.match.save()
        spent = time.process_time() - began
        print(f"{name:32} {spent * 1000:4.0f} ms")
        slowest = max(slowest, spent)
    return slowest < 0.25


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["decks", "random", "heavy"])
    parser.add_argument("--games", type=int, help="for decks, games for each pair")
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    if given.what == "heavy":
        sys.exit(0 if measure_heavy() else "A move took over 250 ms.")
    run, usual = (measure_decks, 100) if given.what == "decks" else (measure_random, 2000)
    sys.exit(0 if run(given.games or usual, given.seed) else "A figure is outside its range.")
