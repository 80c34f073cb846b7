"""Measures Lab Mayhem's balance and soundness over more games than the test suite can afford.

python -m tests.rules.labmayhem.measure decks [--games 100] [--seed 0]
python -m tests.rules.labmayhem.measure piles [--games 96] [--seed 0]
python -m tests.rules.labmayhem.measure bots [--games 600] [--seed 0]
python -m tests.rules.labmayhem.measure passive [--games 64] [--seed 0]
python -m tests.rules.labmayhem.measure random [--games 2000] [--seed 0]
python -m tests.rules.labmayhem.measure heavy
"""

import argparse
import gc
import statistics
import sys
import time
from collections import Counter
from itertools import combinations, cycle, product

from games.engine.chance import play_at_random
from games.engine.commands import command
from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.rules import Setup
from games.engine.simulation import MOST_MOVES
from games.rules.labmayhem.cards.definitions import DISCIPLINES
from games.rules.labmayhem.cards.reading import read_set, standard_text
from games.rules.labmayhem.decklists import DECK_SIZE, write_deck
from games.rules.labmayhem.rules import LabMayhem
from tests.rules.labmayhem.heavy_cards import HEAVY_MOVES

RULES = LabMayhem()
SELECTIONS = ("cheapest", "dearest", "strongest")
# The best piles that a search has found: the starter, and then the servants to leave out.
STRONGEST_PILES = {
    "C": ("Ember Sprite", "Chimney Swift"),
    "M": ("Pocket Anvil", "Pewter Lancer", "Rampart Golem"),
    "R": ("Jarred Brain", "Twice-Buried Baron"),
    "A": ("Almanac Owl", "Pocket Void"),
    "N": ("Potted Assistant", "Poultice Toad", "Moss Bear"),
    "T": ("Retired Canary", "Nightshade Duchess"),
}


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


def bot_game(setup, bots=(RULES.bot, RULES.bot)):
    """The winning seat or None, the seat that went first, and the number of turns."""
    match, dice = Match.start(RULES, setup)[0], Dice(f"players:{setup.seed}")
    while match.waiting:
        [seat] = match.waiting
        match.play(seat, [bots[seat](match.view(seat), match.prompt(seat), dice)])
    state = match.state
    return state.table.outcome.winner, RULES.first_player(state), RULES.turns(state)


def ready_decks():
    return RULES.decks.ready_decks(standard_text(), {})


class Watcher:
    """The standard bot, with a record of the cards that it holds and uses, and of its CPU time."""

    def __init__(self):
        self.held, self.used, self.times = set(), set(), []

    def __call__(self, view, prompt, dice):
        began = time.process_time()
        move = RULES.bot(view, prompt, dice)
        self.times.append(time.process_time() - began)
        self.held.update(held.card for held in view.hand)
        if move.verb == "assemble":
            self.used.add(move.one("card"))
        elif move.verb == "spring":
            self.used.update(r.card for r in view.own.rooms if r.handle == move.one("room"))
        return move


def measure_decks(games, seed):
    """Every pair of ready decks plays `games` games. A draw is half a win."""
    decks, held, used = ready_decks(), Counter(), Counter()
    points, first, draws, turns = Counter(), 0, 0, []
    for pair in combinations(decks, 2):
        for game in range(games):
            names = pair[::-1] if game % 2 else pair
            setup = Setup(2, f"{seed}:{pair}:{game}", decks=tuple(decks[name] for name in names))
            bots = (Watcher(), Watcher())
            winner, opener, length = bot_game(setup, bots)
            for seat in (0, 1):
                held.update(bots[seat].held)
                used.update(bots[seat].used)
                share = 0.5 if winner is None else winner == seat
                points[names[seat], names[1 - seat]] += share
                first += share * (seat == opener)
            draws += winner is None
            turns.append(length)
        print(f"{pair[0]} wins {points[pair] / games:.1%} against {pair[1]}", flush=True)
    each = games * (len(decks) - 1)
    rates = {name: sum(points[name, other] for other in decks) / each for name in decks}
    for name, rate in rates.items():
        row = " ".join(f"{points[name, o] / games:4.0%}" if o != name else "   -" for o in decks)
        print(f"{name:22} {rate:6.1%} of {each}   {row}")
    first, draws, median = first / len(turns), draws / len(turns), statistics.median(turns)
    print(f"{len(turns)} games: first player {first:.1%}, draws {draws:.1%}, median {median} turns")
    print_use(held, used)
    balanced = all(0.35 <= won / games <= 0.65 for won in points.values())
    return balanced and 0.42 <= first <= 0.58 and draws < 0.02 and 14 <= median <= 36


def print_use(held, used):
    """How often a card that reaches a hand is assembled, rather than used as a room or reagent."""
    cards = read_set(standard_text())
    for kind, is_servant in (("Servants", True), ("Other cards", False)):
        names = [name for name in held if bool(cards[name].stats) == is_servant]
        names.sort(key=lambda name: (used[name] / held[name], name))
        share = sum(used[name] for name in names) / sum(held[name] for name in names)
        each = ", ".join(f"{name} {used[name] / held[name]:.0%}" for name in names)
        print(f"{kind} are assembled in {share:.0%} of the games in which they are held: {each}")


def servant_pile(letter, selection):
    """Four each of eleven servants of one discipline, with at least one starter."""
    cards = [c for c in read_set(standard_text()).playable if c.stats and c.disciplines == letter]
    starter = next(card.name for card in cards if card.starter)
    if selection == "strongest":
        starter, *left_out = STRONGEST_PILES[letter]
        cards = [card for card in cards if card.name not in left_out]
    elif selection == "cheapest":
        cards.sort(key=lambda card: card.cost.total)
    else:
        cards.sort(key=lambda card: (card.starter, -card.cost.total))
    names = [card.name for card in cards for _ in range(4)]
    names.remove(starter)
    return write_deck(Counter([starter, *names[: DECK_SIZE - 1]]), standard_text(), starter)


def measure_piles(games, seed):
    """Each pile plays `games` games, spread over the ready decks. A draw is half a win."""
    rates = []
    for selection, (letter, name) in product(SELECTIONS, DISCIPLINES.items()):
        pile, points = servant_pile(letter, selection), 0
        for game, deck in zip(range(games), cycle(ready_decks().values())):
            winner = bot_game(Setup(2, f"{seed}:{letter}:{game}", decks=(pile, deck)))[0]
            points += 0.5 if winner is None else winner == 0
        rates.append(points / games)
        print(f"{name:12} {selection:9} {rates[-1]:6.1%} of {games}", flush=True)
    return max(rates) <= 0.52


def passive_bot(view, prompt, dice):
    """Builds up and blocks as the easy bot does, but never attacks."""
    move = RULES.easy_bot(view, prompt, dice)
    return command("end", how="auto") if move.verb == "attack" else move


def against(opponent, games, seed):
    """The standard bot's results over all pairs of ready decks, each deal from both seats."""
    decks, bot, results = list(ready_decks().values()), Watcher(), Counter()
    for game in range(games):
        deal, seat = divmod(game, 2)
        pair = (decks[deal % len(decks)], decks[(deal + deal // len(decks)) % len(decks)])
        bots = (opponent, bot) if seat else (bot, opponent)
        winner = bot_game(Setup(2, f"{seed}:{deal}", decks=pair), bots)[0]
        results["draws" if winner is None else "wins" if winner == seat else "losses"] += 1
    mean, slowest = statistics.mean(bot.times) * 1000, max(bot.times) * 1000
    print(f"{games} games: {dict(results)}")
    print(f"{len(bot.times)} decisions: mean {mean:.1f} ms of CPU, slowest {slowest:.0f} ms")
    return results, slowest


def measure_bots(games, seed):
    results, slowest = against(RULES.easy_bot, games, seed)
    return results["wins"] >= 0.6 * games and slowest < 50


def measure_passive(games, seed):
    results, slowest = against(passive_bot, games, seed)
    return results["wins"] >= 0.9 * games and slowest < 50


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


MEASURES = {
    "decks": (measure_decks, 100),
    "piles": (measure_piles, 96),
    "bots": (measure_bots, 600),
    "passive": (measure_passive, 64),
    "random": (measure_random, 2000),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=[*MEASURES, "heavy"])
    parser.add_argument("--games", type=int, help="for decks and piles, games for each")
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    if given.what == "heavy":
        sys.exit(0 if measure_heavy() else "A move took over 250 ms.")
    run, usual = MEASURES[given.what]
    gc.freeze()  # or a sweep of everything imported would be timed as a decision
    sys.exit(0 if run(given.games or usual, given.seed) else "A figure is outside its range.")
