"""One message that cannot be read is set aside, and holds up no other."""

import pytest

from games.inbound.dispatch import skipped
from games.inbound.health import mail_in_trouble
from games.inbound.models import SkippedMessage
from games.inbound.refused import refused_mail
from games.inbound.transports import imap
from tests.inbound.dovecot import Dovecot
from tests.inbound.test_doctor import doctor
from tests.inbound.transports.test_imap import personal
from tests.inbound.transports.test_unread_replies import PAST_THE_GRACE, timed_out
from tests.support.moderators import staff
from tests.support.worker import work


@pytest.fixture(scope="module", params=["disconnect-immediately", "no-after"])
def dovecot(request):
    with Dovecot(request.param) as server:
        yield server


@pytest.fixture
def mailbox(mailbox, turn):
    """It has been read once."""
    mailbox.put(personal())
    work()
    return mailbox


def test_mail_behind_it_is_read_and_moderators_are_shown_it(turn, mailbox, clock, client):
    mailbox.deliver(personal("My diagnosis"), damaged=True)
    mailbox.deliver(turn.reply())
    clock.run(seconds=11)
    assert (turn.moves_played, mail_in_trouble()) == (1, "")
    client.force_login(staff())
    page = client.get("/moderation/mail").text
    assert "Message 2 of the mailbox is set aside" in page
    assert "diagnosis" not in page
    assert "mum@" not in page
    said, sound = doctor()
    assert not sound
    assert "Message 2 of the mailbox is set aside" in said


def test_it_is_forgotten_once_its_owner_deletes_it(mailbox, clock):
    mailbox.deliver(personal(), damaged=True)
    clock.run(seconds=11)
    assert refused_mail()
    with mailbox.client() as owner:
        owner.select()
        owner.store("2", "+FLAGS", r"\Deleted")
        owner.expunge()
    clock.run(seconds=11)
    assert not refused_mail()


def test_a_reply_that_can_be_fetched_a_little_later_counts(turn, mailbox, clock):
    mend = mailbox.deliver(turn.reply(), damaged=True)
    clock.run_to(turn.game.seats.get(user=turn.player).expires_at - skipped.AWAITED_FOR / 2)
    clock.run(seconds=skipped.AWAITED_FOR.total_seconds() * 0.75)
    mend()
    clock.run(minutes=2)
    assert (turn.moves_played, timed_out(turn.game), refused_mail()) == (1, set(), [])


def test_it_holds_timeouts_for_minutes_and_is_given_up_in_the_end(turn, mailbox, clock):
    mailbox.deliver(personal(), damaged=True)
    clock.run(hours=1)
    clock.run(**PAST_THE_GRACE)
    assert timed_out(turn.game) == {turn.player}
    clock.run(days=skipped.TRIED_FOR.days)
    assert not SkippedMessage.objects.exists()


def test_a_server_that_hands_over_nothing_is_down(turn, mailbox, clock):
    mailbox.put(turn.reply())
    mailbox.set_readable(False)
    clock.run(hours=1)
    clock.run(**PAST_THE_GRACE)
    assert "hands over no messages" in mail_in_trouble()
    mailbox.set_readable(True)
    clock.run(minutes=1)
    assert (turn.moves_played, timed_out(turn.game), refused_mail()) == (1, set(), [])


@pytest.mark.parametrize("opening", ["a:", "(", "<", '"', "=?utf-8?q?", "\\", "a@b,"])
def test_a_senders_line_that_nests_without_end_blocks_nothing(turn, mailbox, clock, opening):
    bad = turn.reply("say hello").as_bytes().partition(b"\n")[2]
    mailbox.put(f"From: {opening * 990}x@y\n".encode() + bad, turn.reply())
    clock.run(seconds=11)
    assert (turn.moves_played, turn.game.chat.count(), len(refused_mail())) == (1, 0, 1)


def test_a_message_that_breaks_our_own_reader_is_set_aside(turn, mailbox, clock, monkeypatch):
    def read_headers(raw, real=imap.read_headers):
        if b"Trouble" in raw:
            raise UnicodeError("a secret")
        return real(raw)

    monkeypatch.setattr(imap, "read_headers", read_headers)
    mailbox.put(personal("Trouble"), turn.reply())
    clock.run(seconds=11)
    (shown,) = refused_mail()
    assert (turn.moves_played, "UnicodeError" in shown.reason) == (1, True)
    assert "secret" not in shown.reason
