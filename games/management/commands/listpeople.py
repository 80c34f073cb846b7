"""`turnpost listpeople`."""

from typing import Any

from django.core.management.base import CommandParser
from django.db.models import Count, Q

from accounts.models import User
from games.management.operator import OperatorCommand
from games.models import Game
from games.moderation import attention
from games.notices.models import Suppression


class Command(OperatorCommand):
    help = "Lists people, with their addresses and how many games each is playing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", nargs="*", help="of a name or an address, past or present")

    def handle(self, *args: Any, **given: Any) -> None:
        found = attention.people_matching(User.objects.all(), " ".join(given["words"]))
        playing = Count("seats", filter=Q(seats__game__status=Game.Status.PLAYING), distinct=True)
        stopped = set(Suppression.objects.values_list("address", flat=True))
        people = found.annotate(playing=playing)
        for user in people:
            states = {
                "staff": user.is_staff,
                "suspended": user.is_suspended,
                "muted": user.is_muted,
                "mail stopped": user.email in stopped,
            }
            facts = [f"playing {user.playing}", *(name for name, holds in states.items() if holds)]
            self.stdout.write(f"{user.name} <{user.email}>  {', '.join(facts)}")
        if not people:
            self.stdout.write("Nobody was found.")
