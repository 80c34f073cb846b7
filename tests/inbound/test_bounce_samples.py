"""Sisimai's real bounces, each made to return a mail of ours, against its authors' labels."""

import csv
import re
from pathlib import Path

import pytest
from django.db import transaction

from accounts.models import User
from games.inbound.arrivals import Envelope, receive
from games.inbound.models import InboundMail
from games.inbound.reading.message.headers import head_of
from games.notices.models import Delivery
from tests.notices.post import mail_to, tell
from tests.support import tables

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "bounce-samples"
MESSAGE_ID = re.compile(rb"^([> \t]*Message-ID:\s*)<?[^\s>]+>?", re.I | re.M)
RECIPIENT_FIELDS = (b"Final-Recipient", b"X-Failed-Recipients", rb"\n\n[\s\S]*?\nTo")

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(not SAMPLES.is_dir(), reason="../shared/bounce-samples is absent"),
]


def failed_address(raw):
    for field in RECIPIENT_FIELDS:
        if found := re.search(field + rb":[^\n@]*?([\w.=+-]+@[\w.-]+\w)", raw, re.I):
            return found[1].decode().lower()
    return "ada@example.org"


def outcome_of(name, user, sent):
    """Whether the address was stopped, and whether the mail was known to have bounced."""
    raw = (SAMPLES / name).read_bytes().replace(b"\r\n", b"\n")
    head, address = head_of(raw), failed_address(raw)
    body = MESSAGE_ID.sub(rb"\1" + sent["Message-ID"].encode(), raw[len(head) :])
    with transaction.atomic():
        User.objects.filter(pk=user.pk).update(email=address)
        user.emailaddress_set.update(email=address)
        Delivery.objects.update(address=address)
        receive(head + body, Envelope(InboundMail.Way.PIPE))
        outcome = user.suppressions.exists(), Delivery.objects.filter(status="bounced").exists()
        transaction.set_rollback(True)
    return outcome


def test_most_dead_addresses_are_stopped_and_few_live_ones():
    tell(user := tables.player())
    [sent] = mail_to(user)
    with (SAMPLES / "index.tsv").open() as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    stopped, heard = {"yes": [], "no": []}, 0
    for row in rows:
        stops, bounced = outcome_of(row["file"], user, sent)
        stopped[row["hard"]].append(stops)
        heard += bounced
        if stops != (row["hard"] == "yes"):
            print(*row.values(), "heard" if bounced else "not heard")
        assert not (stops and row["reason"] in ("spamdetected", "blocked", "policyviolation"))
    dead, live = stopped["yes"], stopped["no"]
    print(f"Stopped {sum(dead)} of {len(dead)} dead, {sum(live)} of {len(live)} live.")
    print(f"Heard {heard} of {len(rows)} as bounces.")
    assert sum(dead) >= 0.8 * len(dead)
    assert sum(live) <= 0.05 * len(live)
