"""`turnpost setup`."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from accounts.addresses import clean_address
from games.engine.refusals import Refusal
from games.management.checkups import mail
from games.management.checkups.findings import Finding
from games.management.mailbox_providers import PROVIDERS, Provider, provider_of
from games.management.operator import OperatorCommand
from games.management.setup import env_file, mailbox, questions
from games.play.clocks.durations import seconds_in
from turnpost.command import WRITTEN_BY_SETUP
from turnpost.environment import setting
from turnpost.mail_settings import LONGEST_MAILBOX


class Command(OperatorCommand):
    help = "Connects a mailbox, writes .env, makes the first moderator and sends a test mail."
    needs_database = False  # it applies the migrations itself

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--address", metavar="EMAIL", help="the site's mailbox")
        add("--password-file", metavar="FILE", help="holds its password; - is standard input")
        add("--moderator", metavar="EMAIL", help="default: the mailbox's address")
        add("--site-url", metavar="URL", help="where players open the site")
        add("--provider", choices=list(PROVIDERS), type=str.lower, help="for a domain of your own")
        add("--smtp", metavar="HOST[:PORT]", help="default: the provider's")
        add("--imap", metavar="HOST[:PORT]", help="default: the provider's")
        add("--user", help="the name to sign in with, if it is not the address")
        add("--token-in", choices=["address", "subject"], help="address needs plus addressing")
        add("--wait", default="5m", help="how long to wait for the test mail, such as 90s")

    def handle(self, *args: Any, **given: Any) -> None:
        try:
            self.set_up(given)
        except (EOFError, KeyboardInterrupt):
            raise CommandError("Stopped before the end. You can run it again.") from None

    def set_up(self, given: dict[str, Any]) -> None:
        seconds_in(given["wait"])
        if given["address"]:  # from flags, only what has no default is asked for
            given |= {name: given[name] or "" for name in ("moderator", "site_url")}
        address = questions.answer(
            given["address"], "--address", "Address of the site's mailbox", clean_address
        )
        provider, smtp, imap = _servers(address, given)
        moderator = questions.answer(
            given["moderator"],
            "--moderator",
            f"Your own address, as the first moderator [{address}]",
            lambda typed: clean_address(typed.strip() or address),
        )
        site_url = questions.answer(
            given["site_url"],
            "--site-url",
            "Where players open the site, such as https://games.example.org [no change]",
            questions.clean_site_url,
        )
        password = questions.password(given["password_file"], provider.password_advice)
        if provider.spaces_out_passwords:
            password = "".join(password.split())
        values = self.tried_urls(smtp, imap, mailbox.Login(given["user"] or address, password))
        values["REPLY_ADDRESS"] = address
        values["REPLY_TOKEN_IN"] = _token_place(address, provider, given["token_in"])
        if site_url:
            values["SITE_URL"] = site_url
        self.save(values)
        call_command("migrate", verbosity=0, interactive=False)
        self.stdout.write(f"This link signs {moderator} in as a moderator, once the site runs:")
        if not self.run_afresh("signin", "--staff", "--", moderator):
            raise CommandError("The settings are saved, but no moderator was made.")
        test_mail = f"--test-mail={moderator if provider.hides_mail_to_itself else ''}"
        if not self.run_afresh("doctor", "--not-running", test_mail, f"--wait={given['wait']}"):
            raise CommandError("The settings are saved. Mend what is above, then run this again.")
        self.stdout.write("Ready. Start or restart the site from this folder: turnpost serve")

    def tried_urls(
        self, smtp: SplitResult, imap: SplitResult, login: mailbox.Login
    ) -> dict[str, str]:
        email_url, sending = mailbox.try_sending(smtp, login)
        self.require(sending)
        self.require(mail.mailbox(login.url_at(imap)))
        return {"EMAIL_URL": email_url, "IMAP_URL": login.url_at(imap)}

    def require(self, finding: Finding) -> None:
        if finding.level == "PROBLEM":
            raise CommandError(f"{finding.text} {finding.remedy} Nothing was saved.")
        self.stdout.write(finding.text)

    def save(self, values: dict[str, str]) -> None:
        if overruled := [name for name, new in values.items() if setting(name, new) != new]:
            raise Refusal(
                f"The environment sets {', '.join(overruled)}, and would overrule .env. "
                "Unset that, and run this again. Nothing was saved."
            )
        path = Path.cwd() / ".env"
        try:
            env_file.update(path, values, if_missing={"TURNPOST_DATA_DIR": str(settings.DATA_DIR)})
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}") from None
        self.stdout.write(f"Saved the settings in {path}")
        for name in ("EMAIL_BACKEND", "DEFAULT_FROM_EMAIL"):
            if setting(name):
                self.stdout.write(f"{name} is still set. Remove it unless it suits this mailbox.")

    def run_afresh(self, *arguments: str) -> bool:
        """In a new process, which reads the new `.env` as the site will."""
        self.stdout.flush()
        env = {name: v for name, v in os.environ.items() if v or name not in WRITTEN_BY_SETUP}
        # A checkout that is not installed can be found only by its path.
        paths = [str(settings.BASE_DIR), setting("PYTHONPATH")]
        env["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        command = [sys.executable, "-P", "-m", "turnpost", *arguments]
        return subprocess.run(command, env=env).returncode == 0


def _servers(address: str, given: dict[str, Any]) -> tuple[Provider, SplitResult, SplitResult]:
    provider = PROVIDERS.get(given["provider"]) or provider_of(address)
    if provider.why_unusable and not (given["smtp"] and given["imap"]):
        raise Refusal(provider.why_unusable)
    smtp = questions.answer(
        given["smtp"] or provider.smtp or None,
        "--smtp and --imap, or --provider",
        "Its server for sending (SMTP), as HOST or HOST:PORT",
        mailbox.smtp_server,
    )
    imap = questions.answer(
        given["imap"] or provider.imap or None,
        "--imap",
        "Its server for reading (IMAP), as HOST or HOST:PORT",
        mailbox.imap_server,
    )
    owner = provider_of(imap.hostname or "")
    if owner.why_unusable:
        raise Refusal(owner.why_unusable)
    return owner if owner.name else provider, smtp, imap


def _token_place(address: str, provider: Provider, wanted: str | None) -> str:
    """The subject works with any mailbox, so it is the choice when in doubt."""
    local = address.rpartition("@")[0]
    has_room = "+" not in local and len(local) <= LONGEST_MAILBOX
    if wanted == "address" and not has_room:
        raise Refusal(f"{address} has no room for a +TOKEN. Use --token-in subject.")
    return wanted or ("address" if provider.plus_addressing and has_room else "subject")
