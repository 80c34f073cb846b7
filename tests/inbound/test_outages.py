"""While mail is down in either direction, every gauge says so and staff are told once."""

import pytest

from games.inbound import alerts
from games.models import Notice
from games.notices.http import webhooks
from tests.inbound.post_room import mail_for
from tests.inbound.test_doctor import doctor, sending  # noqa: F401
from tests.notices.conftest import receiver  # noqa: F401
from tests.support import tables
from tests.support.moderators import staff
from tests.support.worker import work


@pytest.fixture
def mo(clock, request):
    """A member of staff, and the headlines that have reached their webhook."""
    user, hook = staff(), request.getfixturevalue("receiver")
    webhooks.add(user, hook.url)
    return user, lambda: [sent["headline"] for sent in hook.json]


def health(client):
    plain, strict = client.get("/healthz"), client.get("/healthz?all")
    down = [part for part, state in plain.json().items() if state != "ok"]
    return plain.status_code, strict.status_code, down


def test_mail_in(mo, mailbox, settings, clock, client):
    (user, posted), player = mo, tables.player()
    client.force_login(user)
    work()
    assert health(client) == (200, 200, [])
    settings.IMAP_URL = mailbox.url(password="wrong")
    for _ in range(3):
        clock.run(minutes=10)
    assert health(client) == (200, 503, ["mail_in"])
    assert "refused the user name or password" in client.get("/moderation").text
    settings.IMAP_URL = mailbox.url()
    assert "Timeouts are waiting" in doctor()[0], "The running site has not read it yet."
    for _ in range(2):
        clock.run(minutes=1)
    assert health(client) == (200, 200, [])
    assert posted() == ["Mail is not coming in", "Mail is coming in again"]
    assert [h in m["Subject"] for h, m in zip(posted(), mail_for(user), strict=True)] == [True] * 2
    assert user.notices.filter(read_at=None).count() == 2
    assert not player.notices.exists()


def test_mail_out(mo, request, clock, client):
    (user, posted), smtp = mo, request.getfixturevalue("sending")
    smtp.stop()
    tables.start(3)
    for _ in range(3):
        clock.run(minutes=10)
    assert health(client) == (200, 503, ["mail_out"])
    assert posted() == ["Mail is not going out"]
    smtp.start()
    for _ in range(2):
        clock.run(minutes=20)
    assert health(client) == (200, 200, [])
    assert posted() == ["Mail is not going out", "Mail is going out again"]
    (mailed,) = smtp.mail_to(user.email)
    assert "Mail is going out again" in mailed["Subject"]


def test_a_moments_fault_troubles_nobody(mo, mailbox, settings, clock):
    work()
    for url in (mailbox.url(password="wrong"), mailbox.url(), mailbox.url()):
        settings.IMAP_URL = url
        clock.run(seconds=31)
    assert not Notice.objects.exists()


def test_a_mailbox_that_nothing_polls_is_down(mailbox, clock, client):
    work()
    clock.skip(minutes=11)
    assert health(client) == (200, 503, ["mail_in"])


def test_the_first_poll_after_the_site_was_off_is_waited_for(mo, mailbox, clock):
    work()
    clock.skip(hours=5)
    alerts.alert_staff()
    work()
    assert not Notice.objects.exists()
