"""`turnpost restore`."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.template.defaultfilters import pluralize
from django.utils import timezone

from games.management.operator import OperatorCommand, pending_migrations
from games.management.progress import progress_bar
from games.upkeep import restores
from turnpost.backup import archive, restoring, saving


class Command(OperatorCommand):
    help = "Replaces the whole site with a backup. What it held is first saved in the data folder."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--moving",
            action="store_true",
            help="the site has been stopped since the backup, so nothing is undone: tell no table",
        )

    def handle(self, *args: Any, **given: Any) -> None:
        path, keys = given["file"].resolve(), archive.keys_in(settings.DATA_DIR)
        try:
            rows = sum(table.rows for table in restoring.read_manifest(path).tables.values())
            if archive.applied_migrations():
                kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
                with progress_bar("Saving what is there", "rows") as bar:
                    saving.save(kept, bar.update)
                self.stdout.write(f"What the site held is saved in {kept}")
            lines_before = {} if pending_migrations() else restores.public_lines()
            with progress_bar("Restoring", "rows", rows) as bar:
                manifest = restoring.restore(path, bar.update)
        except archive.BadBackup as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename}: {error.strerror}") from None
        count = manifest.tables["games_game"].rows
        games = f"{count} game{pluralize(count)}"
        self.stdout.write(f"Restored {games}, as of {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
        if given["moving"]:
            restores.forget_note()
        elif tables := restores.leave_note(manifest.made_at, lines_before):
            self.stdout.write(f"Live tables that the site will tell as soon as it runs: {tables}.")
        if archive.keys_in(settings.DATA_DIR) != keys:
            self.stdout.write(
                "If the site is running, restart it so that it takes up its old keys."
            )
