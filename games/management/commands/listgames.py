"""`turnpost listgames`."""

from typing import Any

from django.core.management.base import CommandParser

from games.management.operator import OperatorCommand
from games.models import Game
from games.moderation import attention


class Command(OperatorCommand):
    help = "Lists games, the latest first, with only what a spectator could see."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", nargs="*", help="of a game's name, its group's or a player's")
        parser.add_argument("--show", choices=list(attention.FILTERS), help="only these games")

    def handle(self, *args: Any, **given: Any) -> None:
        found = attention.matching(Game.objects.all(), " ".join(given["words"]), by_address=True)
        if given["show"]:
            found = attention.filtered(found, given["show"])
        rows = attention.listed(found.order_by("-active_at", "pk"))
        for row in rows:
            table = row.table
            state = "set aside" if row.fault else "paused" if table.pause else table.status
            players = ", ".join(
                f"{seat.name} (to move)" if seat.waiting else seat.name for seat in table.seats
            )
            self.stdout.write(f"{table.id}  {state:<9}  {table.name} ({table.title}): {players}")
        if not rows:
            self.stdout.write("No game was found.")
