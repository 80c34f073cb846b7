"""Four people finish a round by mail alone, through a mailbox and a mail server that misbehave."""

import asyncio
import re
import time
from collections import Counter

import requests

from tests.inbound.dovecot import Dovecot
from tests.journeys.mail_players import (
    asks_for_a_move,
    assert_no_faults,
    mail_site,
    play_until_game_over,
    words_of,
)
from tests.support import mail_client
from tests.support.servers import Smtp, wait_for

ADDRESSES = [f"{name}@example.org" for name in ("ada", "ben", "cleo", "dev")]
TURN_LIMIT = 16  # seconds, and a quarter more of grace
SLOW_ANSWER = 12

WHAT_THE_SITE_KNOWS = """
from games.inbound.refused import refused_mail
from games.models import Move
from games.notices.models import Suppression
print("Timeouts:", Move.objects.filter(kind=Move.Kind.TIMEOUT).count())
print("Suppressed:", Suppression.objects.count())
print("Refused:", [mail.reason for mail in refused_mail()])
"""


class Unwilling(Smtp):
    """Refuses the site's own account; once that is over, it is slow to confirm its first mail."""

    suspended = True

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.suspended:
            return "550 Outgoing mail from play@turnpost.test has been suspended"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        answer = await super().handle_DATA(server, session, envelope)
        if len(self.received) == 1:
            await asyncio.sleep(SLOW_ANSWER)
        return answer


def wait_until_down(site, *parts):
    def matches():
        report = requests.get(f"{site.url}/healthz", timeout=30).json()
        return {part for part, state in report.items() if state == "down"} == set(parts)

    wait_for(matches, f"/healthz to name {parts} as down")
    strict = requests.get(f"{site.url}/healthz?all", timeout=30)
    assert strict.status_code == (503 if parts else 200)


def test_nobody_times_out_and_nobody_gets_a_mail_twice(tmp_path):
    with (
        Unwilling() as smtp,
        Dovecot() as box,
        mail_site(tmp_path, smtp, IMAP_URL=f"{box.url()}?every=0.1") as site,
    ):
        dinner = mail_client.compose("mum@example.org", "play@turnpost.test", "Dinner at 8?")
        box.put(dinner)
        box.deliver(dinner, damaged=True)
        box.refuse_password()
        site.serve()
        terms = ["--option", "rounds=1", "--turn-limit", f"{TURN_LIMIT}s"]
        site.seeded_newgame("antidote", *ADDRESSES, *terms)
        wait_until_down(site, "mail_in", "mail_out")
        smtp.suspended = False
        sent = {}

        def answer(address, mail):
            if mail["Reply-To"] in sent:
                return
            taps = mail_client.taps(mail)
            tap = next((tap for tap in taps if tap.command.startswith("discard")), taps[0])
            sent[mail["Reply-To"]] = (address, tap.command)
            box.deliver(mail_client.reply(mail, tap.command))

        first = wait_for(
            lambda: next((pair for pair in smtp.received if asks_for_a_move(pair[1])), None),
            "the first turn",
        )
        answer(*first)
        time.sleep(TURN_LIMIT * 1.25 + 3)
        wait_until_down(site, "mail_in")
        assert "refused the user name or password" in site.run("doctor", check=False).stdout
        box.refuse_password(False)

        endings = play_until_game_over(smtp, ADDRESSES, answer)
        wait_until_down(site)
        known = site.run("shell", "-v0", "-c", WHAT_THE_SITE_KNOWS).stdout
        assert_no_faults(site)

    assert "Timeouts: 0\nSuppressed: 0\nRefused: ['Message " in known
    assert known.count("is set aside") == 1
    for address in ADDRESSES:
        mails = smtp.mail_to(address)
        assert "== Result ==" in words_of(endings[address])
        assert max(Counter(mail["Message-ID"] for mail in mails).values()) == 1
        assert max(Counter(map(words_of, mails)).values()) == 1
        moves = [command for sender, command in sent.values() if sender == address]
        echoes = re.findall(r"You played: (.*?)\.", " ".join(map(words_of, mails)))
        assert sorted(echoes) == sorted(moves) != []
