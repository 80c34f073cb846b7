"""Prints weights for the bot's clues: `python -m tests.rules.antidote.fit`.

It is a logistic regression on positions from mixed tables and from tables of its own kind,
so that the bot trusts no one style. The bot plays by the present weights, so each run differs.
"""

import math
from collections import Counter

from games.engine import Dice, command
from games.rules.antidote.bot import easy, strong
from games.rules.antidote.bot.inference import clues
from tests.rules.antidote.measure import played

TABLES = {"DUEL": ([2], 300), "ALONE": ([3, 4, 4, 5, 6, 6, 7], 560), "IN_TEAMS": ([8, 9, 9], 210)}
PASSES = 2
MOST = 2.5  # bots never do some things that people do, so no clue may count as proof


def careless(view, dice):
    """Stands in for slips and bluffs: one card in three that it lets go is any card at all."""
    if view.call and view.call.verb != "trade" and dice.below(3) == 0:
        return command(view.call.verb, card=dice.choice(view.mine.hand).name)
    return easy.choose(view, dice)


def positions(players, seed):
    """Some positions of one round, each as the antidote and every suspect's clues."""
    picker, found = Dice(seed), []
    mixed = [*[easy.choose] * 3, *[strong.choose] * 2, careless]
    styles = mixed if picker.below(3) else [strong.choose]

    def watched(bot):
        def choose(view, dice):
            if (
                bot is strong.choose
                and len(view.mine.suspects) > 1
                and picker.below(3 * players) < 2
            ):
                amounts = {formula: Counter() for formula in view.mine.suspects}
                for formula, kind, amount in clues(view):
                    amounts[formula][kind] += amount
                found.append(amounts)
            return bot(view, dice)

        return choose

    state = played([watched(picker.choice(styles)) for _ in range(players)], seed, rounds="1")
    return [(state.antidote, amounts) for amounts in found]


def fitted(samples):
    weights, squares = Counter(), Counter()
    for _ in range(PASSES):
        for antidote, suspects in Dice("fit").shuffled(samples):
            odds = {
                formula: math.exp(sum(weights[kind] * amount for kind, amount in amounts.items()))
                for formula, amounts in suspects.items()
            }
            total, slopes = sum(odds.values()), Counter()
            for formula, amounts in suspects.items():
                error = (formula == antidote) - odds[formula] / total
                for kind, amount in amounts.items():
                    slopes[kind] += error * amount
            for kind, slope in slopes.items():  # AdaGrad
                squares[kind] += slope**2
                weights[kind] += 0.3 * slope / math.sqrt(1 + squares[kind])
    return {
        kind: round(max(-MOST, min(weight, MOST)), 2) for kind, weight in sorted(weights.items())
    }


def main():
    for name, (sizes, rounds) in TABLES.items():
        samples = [p for n in range(rounds) for p in positions(sizes[n % len(sizes)], f"fit:{n}")]
        print(f"{name} = {fitted(samples)}")


if __name__ == "__main__":
    main()
