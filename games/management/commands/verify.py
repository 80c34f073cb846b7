"""`verify FILE`: replays a finished game's export, with no database."""

import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.plain_text import one_line
from games.engine.export.transcript import LARGEST_FILE, read_transcript
from games.engine.export.verification import Difference, verify
from games.engine.refusals import Refusal
from games.management.operator import OperatorCommand
from games.rules import rules_named


class Command(OperatorCommand):
    help = "Replays a finished game's export, and confirms its deal and result."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the JSON export, or - for standard input")
        parser.add_argument(
            "--commitment", help="the hash that you copied from the table before the deal"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        # A stranger's file can hold terminal escapes, so all that is printed is made plain.
        try:
            game = read_transcript(_contents(options["file"]))
            noted = options["commitment"]
            if noted is not None and "".join(noted.lower().split()) != game.commitment:
                raise Difference(f"The export's commitment is {game.commitment[:64]}, not yours.")
            rules = rules_named(game.rules[:80])
            findings = verify(rules, game)
        except Difference as difference:
            raise CommandError(one_line(f"Not verified. {difference}")) from None
        except Refusal as refusal:
            raise CommandError(one_line(str(refusal)), returncode=2) from None
        for line in (f"Verified: {game.name} ({rules.title}).", *findings):
            self.stdout.write(one_line(line))


def _contents(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.") from None
