"""Players who know a game only from the mail that reaches a real SMTP server."""

import re

from tests.support import mail_client
from tests.support.servers import wait_for
from tests.support.site import Site


def mail_site(folder, smtp, **settings):
    secret, address = mail_client.WEBHOOK_SECRET, "play@turnpost.test"
    mail = {"EMAIL_URL": smtp.url, "REPLY_ADDRESS": address, "ANYMAIL_WEBHOOK_SECRET": secret}
    return Site(folder, **mail, **settings)


def words_of(mail):
    """Its text on one line, without the marks."""
    return " ".join(mail_client.text_of(mail).replace("|", " ").split())


def asks_for_a_move(mail):
    return bool(re.search(r"^\| Answer by ", mail_client.text_of(mail), re.M))


def moves_of(mail):
    """Its taps, but for those by which a newcomer gives a name and a time zone."""
    return [tap for tap in mail_client.taps(mail) if not tap.command.startswith(("name ", "zone "))]


def play_until_game_over(smtp, addresses, answer):
    """Calls `answer(address, mail)` for each mail that asks for a move. Returns the last mails."""
    endings, read = {}, 0
    while len(endings) < len(addresses):
        wait_for(lambda read=read: len(smtp.received) > read, "the next mail", seconds=90)
        address, mail = smtp.received[read]
        read += 1
        assert read < 2000, "The game never ends."
        if "Game over" in words_of(mail):
            endings[address] = mail
        elif asks_for_a_move(mail):
            answer(address, mail)
    return endings


def assert_no_faults(site):
    """The health check fails until the sweep has started, which is no fault."""
    errors = [line for line in site.log.read_text().splitlines() if "ERROR" in line]
    assert [line for line in errors if "/healthz" not in line] == []
