"""A reply that fails DMARC at our own server is held, and no other server's word counts."""

import io
import re
import sys
from base64 import b64encode

import pytest
from django.core.management import call_command

from games.inbound.models import InboundMail
from games.inbound.reading.message.dmarc import failed_dmarc
from games.inbound.reading.message.headers import read_headers
from tests.inbound.post_room import deliver
from tests.support import mail_client
from tests.support.worker import work

FAIL = "mx.ours.test;\n spf=fail smtp.mailfrom=x.test;\n dmarc=fail (p=NONE) header.from=x.test"
PASS = "mx.ours.test; dkim=pass header.d=x.test; dmarc=pass header.from=x.test"


def stamped(raw, *results):
    return "".join(f"Authentication-Results: {result}\n" for result in results).encode() + raw


@pytest.mark.parametrize(
    ("results", "ours", "failed"),
    [
        ([], [], False),
        ([FAIL], [], True),
        ([FAIL, PASS], [], True),
        ([PASS, FAIL], [], False),
        (["mx.ours.test; spf=pass", "relay.test; dmarc=fail"], [], False),
        (["dkim.ours.test; dkim=none", "dmarc.ours.test; dmarc=fail"], [], True),
        (["MX.ours.test 1; (checked) DMARC = Fail"], ["mx.OURS.test"], True),
        (["spf=fail (IP is 192.0.2.1) smtp.mailfrom=x.test;dmarc=fail action=none"], [], True),
        (["mx.ours.test; arc=pass (i=1; dmarc=fail); dmarc=pass"], [], False),
        (['mx.ours.test; spf=none ("a(;dmarc=pass"@x) smtp.helo="a("@x; dmarc=fail'], [], True),
        (["mx.ours.test; dmarc=none", FAIL], [], False),
        (["mx.ours.test;" + " dkim=fail header.d=x.test;" * 99 + " dmarc=fail"], [], True),
        (["relay.test; dmarc=fail"], ["ours.test"], False),
        (["notours.test; dmarc=fail"], ["ours.test"], False),
        (["relay.test; dmarc=pass", FAIL], ["ours.test"], True),
    ],
)  # fmt: skip
def test_only_our_servers_first_verdict_counts(results, ours, failed):
    assert failed_dmarc(read_headers(stamped(b"From: a@x.test\n\n", *results)), ours) == failed


def test_a_failed_reply_plays_only_with_the_code_from_the_accounts_own_inbox(turn):
    assert deliver(stamped(turn.reply().as_bytes(), FAIL)).outcome == InboundMail.Outcome.HELD
    assert "DMARC" in turn.answer
    code = re.search(r"confirm [a-z2-7]{10}", turn.answer)[0]
    deliver(stamped(turn.reply("confirm").as_bytes(), FAIL))
    assert turn.moves_played == 0
    deliver(stamped(turn.reply(code).as_bytes(), FAIL))
    assert turn.moves_played == 1


def test_a_named_server_is_the_only_one_believed(turn, settings):
    settings.AUTHSERV_ID = ["mx.other.test"]
    deliver(stamped(turn.reply().as_bytes(), FAIL))
    assert turn.moves_played == 1


def test_the_pipe_keeps_the_verdict_of_a_mail_with_an_attachment(turn, monkeypatch):
    reply = turn.reply()
    reply.add_attachment(b"photo", "image", "png")
    raw = io.BytesIO(stamped(reply.as_bytes(), FAIL, PASS))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(raw))
    call_command("receive")
    assert InboundMail.objects.get().outcome == InboundMail.Outcome.HELD


@pytest.mark.parametrize("whole", [True, False])
def test_a_providers_webhook_keeps_the_verdict(turn, client, whole):
    reply = turn.reply()
    posted = {"MessageID": "1", "RawEmail": stamped(reply.as_bytes(), FAIL, PASS).decode()}
    if not whole:
        results = [" ".join(FAIL.split()), PASS]
        posted = {
            "MessageID": "1",
            "FromFull": {"Email": turn.player.email},
            "ToFull": [{"Email": reply["To"]}],
            "TextBody": turn.move,
            "Headers": [{"Name": "Authentication-Results", "Value": value} for value in results],
        }
    secret = {"Authorization": f"Basic {b64encode(mail_client.WEBHOOK_SECRET.encode()).decode()}"}
    client.post("/anymail/postmark/inbound/", posted, "application/json", headers=secret)
    work()
    assert InboundMail.objects.get().outcome == InboundMail.Outcome.HELD


def test_a_polled_mailbox_keeps_the_verdict(turn, mailbox):
    reply = turn.reply()
    reply["Authentication-Results"] = " ".join(FAIL.split())
    mailbox.put(reply)
    work()
    assert InboundMail.objects.get().outcome == InboundMail.Outcome.HELD
