"""`turnpost newgame`."""

from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import transaction

from accounts.addresses import account_for
from games.engine.match import check_players
from games.engine.refusals import Refusal
from games.management.operator import OperatorCommand, option_pairs
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import seconds_in
from games.play.lobby import lobbies
from games.rules import rules_named


class Command(OperatorCommand):
    help = "Starts a game at once, creating missing accounts, and prints its URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("rules")
        people = "an address or “Name <address>”; the first is the host"
        parser.add_argument("emails", nargs="+", metavar="EMAIL", help=people)
        parser.add_argument("--bots", type=int, default=0, metavar="N")
        parser.add_argument("--turn-limit", default="48h", help="such as 90s, 30m, 48h or 3d")
        parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
        parser.add_argument("--name", default="", help="the table's name")
        parser.add_argument("--public", action="store_true", help="let anyone watch")

    def handle(self, *args: Any, **given: Any) -> None:
        if given["bots"] < 0:
            raise Refusal("--bots cannot be negative.")
        rules = rules_named(given["rules"])
        terms = lobbies.Terms(
            rules=rules.slug,
            capacity=len(given["emails"]) + given["bots"],
            name=given["name"],
            options=option_pairs(given["option"]),
            clock=Clock(limit=seconds_in(given["turn_limit"])),
            is_public=given["public"],
        )
        check_players(rules, terms.capacity)
        with transaction.atomic():
            people = [account_for(address, vouched=True) for address in given["emails"]]
            game = lobbies.start_at_once(terms, [*people, *[None] * given["bots"]], host=people[0])
        self.stdout.write(f"Started “{game.name}” with {terms.capacity} players.")
        self.stdout.write(settings.SITE_URL + game.get_absolute_url())
