"""`checkdeck FILE`: prints a deck list in canonical form, or every fault with its line."""

from typing import Any

from django.core.management.base import CommandParser

from games.engine.options import settled
from games.management.deck_files import DeckFileCommand, game_with_decks, text_at
from games.management.operator import option_pairs


class Command(DeckFileCommand):
    help = "Prints a deck list in canonical form, or lists every fault with its line."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--format", help="short for --option format=FORMAT")
        parser.add_argument(
            "--option", action="append", default=[], metavar="NAME=VALUE", help="a table option"
        )
        parser.add_argument("--cards", metavar="FILE", help="a card set other than the standard")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, decks = game_with_decks(options["rules"])
        given = option_pairs(options["option"])
        given |= {"format": options["format"]} if options["format"] else {}
        table_options, card_set = settled(rules.options, given), decks.standard_set()
        if options["cards"]:
            with self.reporting(options["cards"]):
                card_set = text_at(options["cards"], options["encoding"], self.stderr.write)
                decks.check_set(card_set)
        with self.reporting(options["file"]):
            text = text_at(options["file"], options["encoding"], self.stderr.write)
            checked = decks.check_deck(text, card_set, table_options)
        self.stdout.write(checked.text)
        for warning in checked.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
