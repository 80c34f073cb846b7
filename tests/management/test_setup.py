"""`turnpost setup`, against an SMTP server and Dovecot on loopback."""

import os
import pty
import random
import sqlite3
import string
import subprocess
import sys
from contextlib import closing
from io import StringIO

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command

from games.inbound.transports.imap_account import account_at
from games.management.checkups import mail
from games.management.mailbox_providers import PROVIDERS, provider_of
from games.management.setup import env_file, mailbox, questions
from tests.inbound.dovecot import PASSWORD, Dovecot
from tests.support.servers import Smtp
from tests.support.site import Site
from turnpost import environment
from turnpost.command import WRITTEN_BY_SETUP
from turnpost.mail_settings import smtp_settings


class Submission(Smtp):
    """Wants the mailbox's password, and delivers to the mailbox."""

    def __init__(self, dovecot):
        super().__init__()
        self.dovecot = dovecot

    def start(self):
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            ready_timeout=30,
            auth_require_tls=False,
            authenticator=lambda *given: AuthResult(
                success=given[-1].password == PASSWORD.encode(), handled=False
            ),
        )
        self._controller.start()

    async def handle_DATA(self, server, session, envelope):
        self.dovecot.put(envelope.original_content)
        return await super().handle_DATA(server, session, envelope)


@pytest.fixture(scope="module")
def servers():
    with Dovecot() as dovecot, Submission(dovecot) as submission:
        dovecot.user = "play@example.org"
        yield f"127.0.0.1:{submission.port}", f"127.0.0.1:{dovecot.port}"


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """Runs a setup that must fail and save nothing, and returns what it said."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", StringIO())

    def run(*flags, password=None):
        if password is not None:
            (tmp_path / "secret").write_text(password)
            flags += ("--password-file", "secret")
        with pytest.raises(CommandError) as caught:
            call_command("setup", *flags, stdout=StringIO())
        assert not (tmp_path / ".env").exists()
        return str(caught.value)

    return run


def test_a_host_answers_the_questions_and_the_test_mail_comes_back(tmp_path, servers):
    saved = tmp_path / ".env"
    saved.write_text("# ours\nSITE_NAME=Club\nEMAIL_URL=smtp://broken:port\n")
    site = Site(tmp_path)
    for name in (*WRITTEN_BY_SETUP, "TURNPOST_NO_DOTENV"):
        site.env.pop(name, None)
    (tmp_path / "secret").write_text(f"{PASSWORD}\r\n", encoding="utf-8-sig")
    answers = ["play", "Play@example.org", *servers, "ada@example.org", "http://box.test:8000/"]
    keyboard, terminal = pty.openpty()
    os.write(keyboard, "".join(f"{line}\n" for line in answers).encode())
    done = subprocess.run(
        [*site.command, "setup", "--password-file", "secret", "--wait", "60s"],
        stdin=terminal,
        env=site.env,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=300,
    )
    os.close(keyboard)
    os.close(terminal)
    print(done.stdout)
    assert done.returncode == 0, done.stderr
    for part in ("not an email address", "\nhttp://box.test:8000/", "came back by IMAP", "Ready."):
        assert part in done.stdout
    assert "pa55" not in done.stdout + done.stderr
    assert saved.stat().st_mode & 0o777 == 0o600
    assert saved.read_text().startswith("# ours\nSITE_NAME=Club\nEMAIL_URL=smtp://play%40example")
    with closing(sqlite3.connect(tmp_path / "data" / "turnpost.sqlite3")) as database:
        staff = database.execute("SELECT email FROM accounts_user WHERE is_staff").fetchall()
    assert staff == [("ada@example.org",)]

    before = saved.read_text()
    flags = ["--address", "play@example.org", "--smtp", servers[0], "--imap", servers[1]]
    flags += ["--password-file", "-", "--token-in", "address", "--wait", "60s"]
    assert "came back by IMAP" in site.run("setup", *flags, stdin=PASSWORD.encode()).stdout
    assert saved.read_text() == before.replace("TOKEN_IN=subject", "TOKEN_IN=address") != before


@pytest.mark.parametrize(
    ("password", "said"),
    [("wrong", "refused the user name"), ("pässword", "ASCII"), ("\n", "not empty")],
)
def test_a_password_that_fails_saves_nothing(refusal, servers, password, said):
    flags = ("--address", "play@example.org", "--smtp", servers[0], "--imap", servers[1])
    assert said in refusal(*flags, password=password)


def test_a_relay_needs_no_password_but_the_mailbox_does(refusal, servers, smtp):
    flags = ("--address", "play@example.org", "--smtp", smtp.url, "--imap", servers[1])
    assert "mailbox cannot be read" in refusal(*flags, password="wrong")


def test_a_setting_in_the_environment_is_not_silently_left_to_win(refusal, servers, monkeypatch):
    monkeypatch.setenv("REPLY_ADDRESS", "old@example.org")
    flags = ("--address", "play@example.org", "--smtp", servers[0], "--imap", servers[1])
    assert "would overrule .env" in refusal(*flags, password=PASSWORD)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--address a@outlook.com", "only OAuth"),
        ("--address A@Hotmail.co.uk", "only OAuth"),
        ("--address a@example.org --provider outlook", "only OAuth"),
        ("--address a@proton.me", "Bridge"),
        ("--address a@tuta.com", "neither IMAP"),
        ("--address a@example.org", "Give --smtp"),
        ("--address a@example.org --smtp localhost:x", "HOST:PORT"),
        ("--address a@example.org --smtp localhost --imap localhost", "Give --password-file"),
        ("", "Give --address"),
    ],
)
def test_what_cannot_work_is_refused_before_any_password(refusal, flags, said):
    assert said in refusal(*flags.split())


def test_doctor_advises_no_app_password_at_outlook(servers, settings):
    host, port = servers[0].split(":")
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = host, int(port)
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "a@outlook.com", "wrong"
    reading = mail.mailbox(f"imap://a%40outlook.com:wrong@{servers[1]}")
    for finding in (*mail.sending(), reading):
        assert "only OAuth" in finding.remedy
        assert "app password" not in finding.remedy


def test_providers_are_known_by_their_servers_and_not_by_lookalikes():
    for provider in PROVIDERS.values():
        if not provider.why_unusable:
            assert provider_of(mailbox.smtp_server(provider.smtp).hostname) is provider
            assert provider_of(mailbox.imap_server(provider.imap).hostname) is provider
    assert provider_of("outlook.office365.com") is PROVIDERS["outlook"]
    assert not provider_of("a@live.example.org", "a@notgmail.com", "a@home.com").name


def test_any_password_survives_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    luck = random.Random(1)
    for _ in range(50):
        password = "".join(luck.choices(string.punctuation + " a1é", k=12))
        (tmp_path / "secret").write_text(f"{password}\n")
        login = mailbox.Login("a@example.org", questions.password("secret", ""))
        urls = {
            "EMAIL_URL": login.url_at(mailbox.smtp_server("localhost")),
            "IMAP_URL": login.url_at(mailbox.imap_server("localhost")),
        }
        env_file.update(tmp_path / ".env", urls, if_missing={})
        with monkeypatch.context() as patch:
            read = {}
            patch.setattr(environment.Env, "ENVIRON", read)
            patch.delenv("TURNPOST_NO_DOTENV", raising=False)
            environment.read_dotenv()
        assert smtp_settings(read["EMAIL_URL"])["EMAIL_HOST_PASSWORD"] == password
        assert account_at(read["IMAP_URL"]).password == password
