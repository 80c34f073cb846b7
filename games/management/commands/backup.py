"""`turnpost backup`."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.template.defaultfilters import pluralize

from games.management.operator import OperatorCommand
from games.management.progress import progress_bar
from turnpost.backup import archive, saving


class Command(OperatorCommand):
    help = "Saves the whole site to one file, while it runs."
    needs_database = False  # it reads any schema, so that it can come before an upgrade

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **given: Any) -> None:
        path = given["file"]
        if not archive.applied_migrations():
            raise CommandError("This database holds no site, so there is nothing to save.")
        try:
            with progress_bar("Saving", "rows") as bar:
                manifest = saving.save(path, bar.update)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}") from None
        count = manifest.tables["games_game"].rows
        games = f"{count} game{pluralize(count)}"
        self.stdout.write(f"Saved {games} to {path}. It holds every secret: keep it private.")
