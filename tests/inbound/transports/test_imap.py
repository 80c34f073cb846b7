"""Polling an ordinary mailbox, against Dovecot."""

import pytest
from django.utils import timezone

from games.engine.refusals import Refusal
from games.inbound.models import Bookmark, InboundMail
from games.inbound.reading.message import mime
from games.inbound.transports import imap
from games.inbound.transports.imap_account import account_at
from games.notices.models import ReplyToken
from tests.support import mail_client
from tests.support.worker import work


def poll_again():
    Bookmark.objects.update(due_at=timezone.now())
    work()


def personal(subject="Dinner?"):
    return mail_client.compose("mum@example.org", "play@turnpost.test", "At 8", subject=subject)


def test_a_reply_plays_once_and_the_owners_mail_is_left_untouched(turn, mailbox):
    mailbox.put(personal(), turn.reply(f"{turn.move}\nsay hello"), personal())
    work()
    poll_again()
    assert (turn.moves_played, turn.game.chat.count(), InboundMail.objects.count()) == (1, 1, 1)
    with mailbox.client() as client:
        client.select(readonly=True)
        assert client.search(None, "UNSEEN")[1] == [b"1 2 3"]


def test_a_players_fresh_mail_is_the_owners_unless_it_names_the_site(turn, mailbox):
    player, stranger = turn.player.email, "zed@example.org"
    sent = [(player, "Dinner?"), (stranger, "Turnpost"), (player, "turnpost")]
    mailbox.put(*(mail_client.compose(a, "play@turnpost.test", "help", subject=s) for a, s in sent))
    poll_again()
    assert (InboundMail.objects.get().sender, "new GAME" in turn.answer) == (player, True)


def test_a_reply_that_the_owner_has_already_opened_plays(turn, mailbox):
    work()
    mailbox.put(turn.reply(), flags=r"(\Seen)")
    work()
    assert turn.moves_played == 0, "It is not yet time for the next poll."
    poll_again()
    assert turn.moves_played == 1


def test_a_reply_behind_much_other_mail_is_reached_at_once(turn, mailbox):
    mailbox.put(*[personal()] * 60, turn.reply())
    work()
    assert turn.moves_played == 1


def test_a_renumbered_folder_is_read_again_and_nothing_plays_twice(turn, mailbox, settings):
    settings.IMAP_URL = mailbox.url(folder="My%20games")
    first = turn.reply("say one")
    for messages in ([personal(), personal(), first], [first, turn.reply("say two")]):
        with mailbox.client() as client:
            client.delete('"My games"')
            client.create('"My games"')
        mailbox.put(*messages, folder='"My games"')
        poll_again()
    assert [said.text for said in turn.game.chat.order_by("pk")] == ["one", "two"]


def test_mail_waits_through_an_outage(turn, mailbox):
    work()
    mailbox.put(turn.reply())
    for folder in imap._connections.values():
        folder.close()
    mailbox.stop()
    poll_again()
    assert "cannot be reached" in Bookmark.objects.get().fault
    mailbox.start()
    poll_again()
    assert (turn.moves_played, Bookmark.objects.get().fault) == (1, "")


def test_a_mail_that_is_too_large_is_refused_by_its_size(turn, mailbox, monkeypatch):
    monkeypatch.setattr(mime, "LARGEST_MAIL", 1000)
    mailbox.put(turn.reply())
    work()
    assert (InboundMail.objects.get().outcome, turn.moves_played) == ("unreadable", 0)


def test_a_bounce_in_the_mailbox_is_heard_and_not_stored(turn, mailbox):
    mailbox.put(mail_client.bounce(turn.mail))
    work()
    assert turn.player.suppressions.exists()
    assert not InboundMail.objects.exists()


def test_a_certificate_must_be_trusted(turn, mailbox, settings, monkeypatch):
    settings.IMAP_URL = mailbox.url(secure=True)
    mailbox.put(turn.reply())
    work()
    assert "certificate is not trusted" in Bookmark.objects.get().fault
    monkeypatch.setenv("SSL_CERT_FILE", str(mailbox.certificate))
    poll_again()
    assert turn.moves_played == 1


def test_a_wrong_password_is_reported_and_never_logged(db, mailbox, settings, caplog):
    settings.IMAP_URL = mailbox.url(password="not-this-one")
    work()
    assert "refused the user name or password" in caplog.text
    assert "not-this-one" not in caplog.text


def test_the_url_takes_an_address_as_the_user_name():
    account = account_at("imaps://ada@example.org:a%2Fb@imap.example.org?every=60")
    found = (account.user, account.password, account.port, account.folder, account.interval)
    assert found == ("ada@example.org", "a/b", 993, "INBOX", 60)


@pytest.mark.parametrize(
    "url", ["imap.example.org", "pop3://a:b@c", "imaps://a:b/c@d", "imaps://a:b@c?every=nan"]
)
def test_a_bad_url_is_explained(url):
    with pytest.raises(Refusal, match="IMAP_URL must look like"):
        account_at(url)


def test_a_reply_to_mail_that_a_restore_has_forgotten_is_answered(turn, mailbox):
    reply = turn.reply()
    ReplyToken.objects.all().delete()
    mailbox.put(reply)
    poll_again()
    assert turn.moves_played == 0
    assert "restored from a backup. Nothing was played" in turn.answer
