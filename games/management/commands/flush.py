"""`turnpost flush`: Django's own, which empties the whole site and so the audit log as well."""

from typing import Any

from django.core.management.commands import flush

from games.moderation import append_only


class Command(flush.Command):
    help = "Empties the whole site, the audit log included."

    def handle(self, *args: Any, **given: Any) -> None:
        with append_only.lifted(given["database"]):
            super().handle(*args, **given)
