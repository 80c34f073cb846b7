"""`checkcards FILE`: sums up a sound card set, or lists every fault with its card and line."""

from typing import Any

from games.management.deck_files import DeckFileCommand, game_with_decks, text_at


class Command(DeckFileCommand):
    help = "Checks a card set, and lists every fault with its card and line."

    def handle(self, *args: Any, **options: Any) -> None:
        _, decks = game_with_decks(options["rules"])
        with self.reporting(options["file"]):
            self.stdout.write(
                decks.check_set(text_at(options["file"], options["encoding"], self.stderr.write))
            )
