"""`turnpost standings`."""

from typing import Any

from django.core.management.base import CommandParser

from games.engine.refusals import Refusal
from games.leagues.models import League
from games.leagues.seasons import published
from games.management.operator import OperatorCommand


class Command(OperatorCommand):
    help = "Prints a league's standings as CSV with a header row."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", metavar="LEAGUE", help="its id or its URL")

    def handle(self, *args: Any, **given: Any) -> None:
        league_id = given["league"].strip().rstrip("/").rpartition("/")[2].lower()
        league = League.objects.filter(pk=league_id).first()
        if league is None:
            raise Refusal(f"There is no league “{given['league']}”.")
        self.stdout.write(published.as_csv(published.standings_of(league)), ending="")
