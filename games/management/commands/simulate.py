"""`turnpost simulate`."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from games.engine.looks import MOST_LOOKS
from games.engine.options import settled
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal, listed
from games.engine.rules import AnyRules, Setup
from games.engine.simulation import simulate
from games.management.operator import OperatorCommand, option_pairs
from games.management.progress import progress_bar
from games.rules import rules_named


class Command(OperatorCommand):
    help = "Plays games between bots, with no database, and prints their figures."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("rules")
        parser.add_argument("--players", type=int, metavar="N", help="default: the fewest allowed")
        parser.add_argument("--games", type=int, default=100, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        parser.add_argument("--standing-orders", action="store_true")
        parser.add_argument(
            "--looks", type=int, metavar="N", help="players tap their mail's buttons N times a day"
        )
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
        parser.add_argument(
            "--random-seats", type=int, default=0, metavar="N", help="the last N play at random"
        )
        parser.add_argument(
            "--easy-seats",
            type=int,
            default=0,
            metavar="N",
            help="the last N, ahead of any random ones, are the easy bot",
        )
        parser.add_argument(
            "--deck", action="append", default=[], metavar="NAME", help="a ready deck, seat by seat"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        rules = rules_named(given["rules"])
        players = rules.player_counts[0] if given["players"] is None else given["players"]
        if given["games"] < 1:
            raise Refusal("--games must be at least 1.")
        if not 0 <= given["random_seats"] <= max(players, 0) or len(given["deck"]) > max(
            players, 0
        ):
            raise Refusal(f"--random-seats and --deck can cover from 0 to {players} seats.")
        bots = players - given["random_seats"]
        if not 0 <= given["easy_seats"] <= max(bots, 0):
            raise Refusal(f"--easy-seats can cover from 0 to {bots} seats.")
        if given["easy_seats"] and not rules.has_easy_bot:
            raise Refusal(f"{rules.title} has no easy bot.")
        if given["looks"] is not None and not 1 <= given["looks"] <= MOST_LOOKS:
            raise Refusal(f"--looks can be from 1 to {MOST_LOOKS} a day.")
        if given["looks"] and (given["standing_orders"] or given["easy_seats"]):
            raise Refusal(
                "With --looks every seat chooses as the easy bot does, and leaves the orders that "
                "its mail offers. Leave out --standing-orders and --easy-seats."
            )
        options = settled(rules.options, option_pairs(given["option"]))
        decks = tuple(_ready_deck(rules, name, options) for name in given["deck"])
        figures = simulate(
            rules,
            (
                Setup(players, f"{given['seed']}:{n}", options, decks)
                for n in _count(given["games"])
            ),
            random_seats=range(bots, players),
            easy_seats=range(bots - given["easy_seats"], bots),
            standing_orders=given["standing_orders"],
            looks=given["looks"] or 0,
        )
        if given["json"]:
            self.stdout.write(msgspec.json.encode(figures).decode())
            return
        for name, value in msgspec.to_builtins(figures).items():
            self.stdout.write(f"{name.replace('_', ' '):<19}{value}")


def _count(games: int) -> Iterator[int]:
    with progress_bar("Playing", "games", games) as bar:
        for number in range(games):
            yield number
            bar.update()


def _ready_deck(rules: AnyRules, name: str, options: dict[str, str]) -> str:
    if rules.decks is None:
        raise Refusal(f"{rules.title} has no decks.")
    ready = rules.decks.ready_decks(rules.decks.standard_set(), options)
    for known, text in ready.items():
        if folded(known) == folded(name):
            return text
    raise Refusal(f"There is no ready deck “{name}”. Choose {listed(list(ready), 'or')}.")
