"""`turnpost demo`."""

import sys
import webbrowser
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from accounts.addresses import account_for
from accounts.links import sign_in_url
from accounts.models import User
from games.engine.options import offered
from games.management.commands import serve
from games.models import Game
from games.play.lobby import invitations, lobbies
from games.play.lobby.practice import start_practice
from games.play.transaction import locked_game
from games.rules import registered
from turnpost.command import DEFAULT_PORT

DEMO_ADDRESS = "you@demo.invalid"
FRIEND_ADDRESS = "friend@demo.invalid"


class Command(serve.Command):
    help = "Runs a private site on this machine, with two players and a mailbox page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        parser.add_argument("--no-browser", action="store_true", help="only print the link")

    def handle(self, *args: Any, **given: Any) -> None:
        if not settings.DEMO:
            raise CommandError("Start the demo as `turnpost demo`, which gives it its own data.")
        super().handle(*args, **given)

    def greet(self, **given: Any) -> None:
        user = account_for(DEMO_ADDRESS, name="Newcomer", vouched=True)
        for rules in registered().values():
            if not user.seats.filter(game__rules=rules.slug, game__status=Game.Status.PLAYING):
                start_practice(user, rules)
        friend = account_for(FRIEND_ADDRESS, name="Friend", vouched=True)
        if not (friend.invitations.exists() or friend.seats.exists()):
            _invite(user, friend)
        self.stdout.write("The demo is running (Ctrl-C stops it). This link signs you in:\n\n")
        self.stdout.write(f"    {sign_in_url(user)}\n\n")
        self.stdout.write(f"Read and answer the games' mail at {settings.SITE_URL}/mailbox")
        self.stdout.write(
            f"{friend.name} is invited to a table of yours. To be them, choose 'Be another player'"
            f" in the menu, or open this in a private window: {sign_in_url(friend)}"
        )
        if sys.stdout.isatty() and not given["no_browser"]:
            Thread(target=webbrowser.open, args=[sign_in_url(user)], daemon=True).start()


def _invite(host: User, friend: User) -> None:
    rules = min(registered().values(), key=lambda each: each.player_counts[0])
    seats = max(rules.player_counts[0], 2)
    terms = lobbies.Terms(
        rules=rules.slug,
        capacity=seats,
        name="Two friends",
        options=offered(rules.options),
        starts_when_full=True,
    )
    with locked_game(lobbies.create_table(host, terms).pk) as table:
        invitations.invite(table, host, friend)
