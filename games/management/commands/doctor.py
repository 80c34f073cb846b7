"""`turnpost doctor`."""

from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.addresses import clean_address
from games.management.checkups import mail, service, storage
from games.management.checkups.findings import Finding
from games.management.checkups.round_trip import round_trip
from games.management.operator import OperatorCommand
from games.play.clocks import jumps
from games.play.clocks.durations import seconds_in


class Command(OperatorCommand):
    help = "Checks the database, backups, sweep, clock and mail, and says what to mend."
    needs_database = False  # a broken one is a finding

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--test-mail",
            nargs="?",
            const="",
            metavar="EMAIL",
            help="send a mail and wait for your reply; with no EMAIL, send it to the reply address",
        )
        parser.add_argument("--wait", default="5m", help="how long to wait for it, such as 90s")
        parser.add_argument(
            "--not-running", action="store_true", help="skip what needs the site to be running"
        )
        parser.add_argument(
            "--clock-is-right", action="store_true", help="stop doubting the clock after a jump"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        seconds = seconds_in(given["wait"])
        address = clean_address(given["test_mail"]) if given["test_mail"] else ""
        self.problems = 0
        self.report("Database", service.database())
        has_database = not self.problems
        is_running = has_database and not given["not_running"]
        self.report("Data", service.data_folder())
        self.report("Disk", storage.disk())
        if has_database:
            self.report("Backups", storage.nightly_backups())
        self.report("Broker", service.broker())
        self.report("Site", service.address())
        if has_database:
            if given["clock_is_right"]:
                jumps.trust_the_clock()
            self.report("Clock", service.clock())
        if is_running:
            self.report("Sweep", service.sweep())
        self.report("Sending", mail.sending())
        self.report("Receiving", mail.receiving())
        if is_running:
            self.report("Mailbox", mail.polling())
            self.report("Outbox", mail.outbox())
            self.report("Replies", mail.replies())
        if has_database and given["test_mail"] is not None:
            self.report("Test mail", round_trip(address, seconds))
        if self.problems:
            raise CommandError(f"Problems found: {self.problems}.")
        self.stdout.write("No problems found.")

    def report(self, topic: str, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.problems += finding.level == "PROBLEM"
            self.stdout.write(f"{finding.level:<8} {topic:<10} {finding.text}")
            if finding.remedy:
                self.stdout.write(f"{'':<20}To mend it: {finding.remedy}")
            self.stdout.flush()
