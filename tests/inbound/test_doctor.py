"""`turnpost doctor`, against real servers that work and that do not."""

from io import StringIO
from threading import Thread

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tests.support import mail_client
from tests.support.servers import wait_for
from tests.support.site import Site
from turnpost.mail_settings import FILE_BACKEND


def doctor(*arguments):
    """What it printed, on one line, and whether it found no problem."""
    out = StringIO()
    try:
        call_command("doctor", *arguments, stdout=out)
    except CommandError:
        return " ".join(out.getvalue().split()), False
    return " ".join(out.getvalue().split()), True


@pytest.fixture
def sending(smtp, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    return smtp


def test_a_sound_site_has_no_problem(clock, sending, mailbox, redis, settings):
    settings.REDIS_URL = redis.url
    said, sound = doctor()
    assert sound, said
    for part in ("Redis answers", "Every migration", "sweep has run", "lets us in", "INBOX at"):
        assert part in said


def test_a_data_folder_that_others_can_open_is_a_problem(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    tmp_path.chmod(0o755)
    assert "chmod 700" in doctor()[0]
    tmp_path.chmod(0o700)
    assert "The data folder is private" in doctor()[0]


def test_each_dead_part_is_named_with_its_remedy(db, sending, mailbox, redis, settings):
    settings.REDIS_URL, settings.IMAP_URL = redis.url, mailbox.url(folder="Nowhere")
    settings.ANYMAIL = {"WEBHOOK_SECRET": "no-colon-in-this-one"}
    redis.stop()
    sending.stop()
    said, sound = doctor()
    assert not sound
    assert said.count("PROBLEM") == 5
    for part in ("Start Redis", "has never run", "port in EMAIL_URL", "no such folder", "no colon"):
        assert part in said


def test_a_missing_migration_is_found(clock):
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE app = 'inbound'")
    assert "Run: turnpost migrate" in doctor()[0]


def test_an_unusable_database_is_a_finding_and_the_other_checks_still_run(tmp_path):
    with Site(tmp_path, DATABASE_URL=f"sqlite:///{tmp_path}/missing/site.sqlite3") as site:
        done = site.run("doctor", check=False)
    assert (done.returncode, done.stderr) == (1, "CommandError: Problems found: 1.\n")
    assert "database cannot be used" in done.stdout
    assert "No mail is sent" in done.stdout


@pytest.mark.parametrize("place", ["address", "subject"])
@pytest.mark.parametrize("to", [[], ["ada@example.org"]])
def test_the_test_mail_is_seen_to_come_back(clock, sending, mailbox, settings, place, to):
    settings.REPLY_TOKEN_IN, settings.IMAP_URL = place, f"{mailbox.url()}?every=0.1"

    def carry():
        mail = wait_for(lambda: sending.received, "the test mail")[0][1]
        subject = f"Re: {mail['Subject']}"
        reply = mail_client.compose("ada@example.org", mail["Reply-To"], "Hi", subject=subject)
        mailbox.put(reply if to else mail)

    carrier = Thread(target=carry)
    carrier.start()
    said, sound = doctor("--test-mail", *to, "--wait", "30s")
    carrier.join()
    assert sound, said
    assert "It came back by IMAP" in said


def test_a_test_mail_that_never_returns_is_a_problem(clock, sending, mailbox):
    said, sound = doctor("--test-mail", "--wait", "1s")
    assert not sound
    assert "Nothing came back within 1 s" in said
    assert "REPLY_TOKEN_IN=subject" in said


def test_a_refused_test_mail_is_a_problem(clock, sending, settings):
    sending.refusal = "550 Sender not allowed"
    assert "Sender not allowed" in doctor("--test-mail")[0]
    settings.EMAIL_BACKEND = FILE_BACKEND
    assert "no way to send" in doctor("--test-mail")[0]
