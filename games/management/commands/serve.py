"""`turnpost serve`."""

from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from games.management.operator import OperatorCommand, pending_migrations
from games.play.clocks import heartbeat
from turnpost import environment, mail_settings, one_process
from turnpost.command import DEFAULT_HOST, DEFAULT_PORT


class Command(OperatorCommand):
    help = "Runs the site, its worker and its sweep in one process."
    needs_database = False  # it applies the migrations itself

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST)
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)

    def handle(self, *args: Any, **given: Any) -> None:
        host, port = given.get("host", DEFAULT_HOST), given["port"]
        if not 1 <= port <= 65535:
            raise CommandError("--port must be from 1 to 65535.")
        try:
            web = one_process.listen(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
        if pending_migrations():
            call_command("migrate", verbosity=0, interactive=False)
        (settings.DATA_DIR / environment.SERVED_URL_FILE).write_text(settings.SITE_URL)
        heartbeat.beat()
        self.greet(**given)
        self.stdout.flush()
        one_process.run(web)

    def greet(self, **given: Any) -> None:
        self.stdout.write(f"{settings.SITE_NAME} is at {settings.SITE_URL} (Ctrl-C stops it).")
        if settings.EMAIL_BACKEND == mail_settings.FILE_BACKEND:
            folder = settings.DATA_DIR / "mail"
            self.stderr.write(f"Warning: EMAIL_URL is not set, so mail is only written to {folder}")
