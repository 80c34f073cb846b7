"""`turnpost receive`."""

import sys
from contextlib import suppress
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import DatabaseError

from games.inbound import processing
from games.inbound.arrivals import Envelope, receive
from games.inbound.models import InboundMail
from games.inbound.reading.message.headers import read_headers
from games.inbound.reading.message.mime import LARGEST_MAIL, MEGABYTE
from games.inbound.refused import reason_of
from games.management.operator import OperatorCommand

# From sysexits.h. A mail server returns the mail after the first, and keeps it after the second.
BAD_MAIL, TRY_LATER = 65, 75


class Command(OperatorCommand):
    help = "Takes one raw mail on standard input, as a mail server's pipe gives it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--sender", help="the envelope's sender; empty for a bounce")
        parser.add_argument("--recipient", default="", help="the envelope's recipient")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            reason = f"The database cannot be used ({type(error).__name__})."
            raise CommandError(reason, returncode=TRY_LATER) from None
        except CommandError as error:
            error.returncode = BAD_MAIL if error.returncode == BAD_MAIL else TRY_LATER
            raise

    def handle(self, *args: Any, **given: Any) -> None:
        raw = b"" if sys.stdin.isatty() else sys.stdin.buffer.read(LARGEST_MAIL + 1)
        while len(raw) > LARGEST_MAIL and sys.stdin.buffer.read(MEGABYTE):
            pass  # a pipe that is closed early looks like a crash to the server
        if not read_headers(raw.removeprefix(b"\xef\xbb\xbf").lstrip()).keys():
            problem = "Standard input holds no mail. Try: turnpost receive < message.eml"
            raise CommandError(problem, returncode=BAD_MAIL)
        envelope = Envelope(InboundMail.Way.PIPE, given["sender"], given["recipient"], len(raw))
        mail, is_new = receive(raw, envelope)
        with suppress(DatabaseError):  # it is stored, and the sweep will see to it
            while processing.process_next(user=mail.user, pk__lte=mail.pk):
                pass
            mail.refresh_from_db()
        if mail.outcome == InboundMail.Outcome.UNREADABLE:
            raise CommandError(mail.detail, returncode=BAD_MAIL)
        self.stdout.write(f"{reason_of(mail)}." if is_new else "This mail was received before.")
