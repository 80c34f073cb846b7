"""No shape of header keeps a mail from being stored, by the pipe or by a webhook."""

import base64

import pytest

from games.inbound.models import InboundMail
from tests.inbound.post_room import store
from tests.support import mail_client

NAMES = ["From", "To", "Subject", "Date", "Message-ID", "Content-Type", "Content-Disposition"]
NAMES += ["Content-Transfer-Encoding", "Return-Path", "Auto-Submitted", "Authentication-Results"]
PIECES = ["a:", "(", "<", '"', "\\", "@", "[", ",", "a.", ";", "<@a,", "=?", "=?é?q?=FF?= é\\ud800"]
PIECES += ["; a*0*=''%", "; charset*=é'é'%ff", "\n a"]
STARTS = ["", "multipart/mixed; boundary=", "text/plain"]


def hostile_mails(address, name):
    for start in STARTS if name == "Content-Type" else [""]:
        for piece in PIECES:
            value = start + piece * (1980 // len(piece)) + "x@y"
            yield f"{name}: {value}\nCc: {address}\n\nsay é {start}{piece!r}\n"


@pytest.mark.parametrize("name", NAMES)
def test_a_hostile_header_is_read(turn, name, caplog):
    for mail in hostile_mails(turn.reply()["To"], name):
        assert store(mail.encode()).user == turn.player
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.parametrize("name", ["From", "Subject", "Content-Transfer-Encoding"])
@pytest.mark.parametrize("whole", [True, False])
def test_a_provider_is_never_asked_to_send_it_again(turn, client, name, whole):
    secret = base64.b64encode(mail_client.WEBHOOK_SECRET.encode()).decode()
    for mail in hostile_mails(turn.reply()["To"], name):
        head, _, text = mail.partition("\n\n")
        posted = {"email": mail} if whole else {"headers": head, "text": text}
        headers = {"Authorization": f"Basic {secret}"}
        assert client.post("/anymail/sendgrid/inbound/", posted, headers=headers).status_code == 200
    assert InboundMail.objects.count() == len(PIECES)
