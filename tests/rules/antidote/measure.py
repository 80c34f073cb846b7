"""Measures the bot against the easy one: `python -m tests.rules.antidote.measure`."""

import argparse
import statistics
import time

from msgspec.structs import replace

from games.engine import Dice, Log, Setup
from games.engine.match import completed
from games.rules.antidote.bot import easy, strong
from games.rules.antidote.rules import Antidote
from games.rules.antidote.seating import teammates
from games.rules.antidote.view import _secrets

RULES = Antidote()


def played(bots, seed, **options):
    """The last state of a game with one function of view and dice in each seat.

    It builds no prompts and saves nothing, so it is several times as fast as `simulate`.
    """
    state = RULES.start(completed(RULES, Setup(len(bots), seed, options)), Log())
    dice = Dice(f"players:{seed}")
    while waiting := state.waiting:
        call, public = state.call, RULES.view(state, None)
        for seat in waiting:  # answers are sealed, so one public view serves them all
            if state.call is call:
                view = replace(public, me=_secrets(state, seat))
                RULES.play(state, seat, bots[seat](view, dice), Log())
    return state


def share_won(players, seeds, bot, others=easy.choose):
    """For each game, the bot's side's part of the win. Its seat moves on one each game."""
    shares = []
    for number, seed in enumerate(seeds):
        seat = number % players
        side = [seat, *teammates(players, seat)]
        state = played([bot if each in side else others for each in range(players)], seed)
        places = RULES.result(state).places
        shares.append(len(side) / places.count(1) if places[seat] == 1 else 0)
    return shares


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[4, 6, 9])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", default="measure")
    parser.add_argument("--easy", action="store_true", help="seat the easy bot, for its share")
    given = parser.parse_args()
    seeds = [f"{given.seed}:{number}" for number in range(given.games)]
    bot, seconds = easy.choose if given.easy else strong.choose, []

    def timed(view, dice):
        began = time.process_time()
        move = bot(view, dice)
        seconds.append(time.process_time() - began)
        return move

    for players in given.players:
        seconds.clear()
        shares = share_won(players, seeds, timed)
        won, error = statistics.mean(shares), statistics.stdev(shares) / len(shares) ** 0.5
        even = (1 + len(teammates(players, 0))) / players
        print(
            f"{players} players: wins {won:.1%} ± {error:.1%}, "
            f"{won / even:.2f} times an even share; a decision takes "
            f"{statistics.mean(seconds) * 1000:.2f} ms, at most {max(seconds) * 1000:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
