"""What `checkdeck` and `checkcards` share: finding the game, and reporting a file's faults."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError, CommandParser
from django.template.defaultfilters import pluralize

from accounts.uploads import Warn, read_path, read_upload
from games.engine.decks import DeckRules
from games.engine.refusals import Faults, Refusal, listed
from games.engine.rules import AnyRules
from games.management.operator import OperatorCommand
from games.rules import registered, rules_named


class DeckFileCommand(OperatorCommand):
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a text file, or - for standard input")
        parser.add_argument("--rules", help="the game, if more than one is played with decks")
        parser.add_argument(
            "--encoding", default="", help="of the files, such as windows-1250; else it is guessed"
        )

    @contextmanager
    def reporting(self, path: str) -> Iterator[None]:
        try:
            yield
        except Faults as found:
            for fault in found.faults:
                self.stderr.write(str(fault))
            count, name = len(found.faults), "The input" if path == "-" else path
            raise CommandError(f"{name} has {count} fault{pluralize(count)}.") from None


def text_at(path: str, encoding: str = "", warn: Warn = None) -> str:
    if path == "-":
        return read_upload(sys.stdin.buffer, encoding=encoding, warn=warn)
    return read_path(path, encoding=encoding, warn=warn)


def game_with_decks(name: str | None) -> tuple[AnyRules, DeckRules]:
    wanted = [rules_named(name)] if name else registered().values()
    found = [(rules, rules.decks) for rules in wanted if rules.decks]
    if len(found) > 1:
        slugs = listed([rules.slug for rules, _ in found], "or")
        raise Refusal(f"Name the game with --rules: {slugs}.")
    if not found:
        raise Refusal(f"{name} is not played with decks." if name else "No game here has decks.")
    return found[0]
