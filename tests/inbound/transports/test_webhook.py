"""Anymail's webhooks, posted to in the shapes that providers use."""

import base64
import hashlib
import hmac
import json
from importlib import reload
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.inbound import urls
from games.inbound.models import InboundMail
from tests.inbound.reading.test_mime import nested
from tests.support import mail_client
from tests.support.worker import work


@pytest.fixture
def provider(settings):
    settings.ANYMAIL = {**settings.ANYMAIL, "MAILGUN_WEBHOOK_SIGNING_KEY": "key"}
    secret = base64.b64encode(mail_client.WEBHOOK_SECRET.encode()).decode()
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Basic {secret}"})


def postmark_raw(client, message):
    posted = mail_client.as_postmark_posts(message)
    return client.post("/anymail/postmark/inbound/", posted, "application/json")


def postmark_parsed(client, message):
    posted = {
        "FromFull": {"Email": message["From"], "Name": "Zoë, of course"},
        "ToFull": [{"Email": message["To"]}],
        "Subject": "Ré: " + "très long " * 20,
        "TextBody": "",
        "HtmlBody": mail_client.text_of(message).replace("\n", "<br>"),
        "Headers": [{"Name": "Message-ID", "Value": message["Message-ID"]}],
    }
    return client.post("/anymail/postmark/inbound/", posted, "application/json")


def _signed(message):
    signature = hmac.new(b"key", b"1t", hashlib.sha256).hexdigest()
    return {"timestamp": "1", "token": "t", "signature": signature, "recipient": message["To"]}


def mailgun_raw(client, message):
    posted = _signed(message) | {"body-mime": message.as_string()}
    return client.post("/anymail/mailgun/inbound_mime/", posted)


def mailgun_parsed(client, message):
    posted = _signed(message) | {
        "message-headers": json.dumps(message.items()),
        "body-plain": mail_client.text_of(message),
        "attachment-count": "1",
        "attachment-1": SimpleUploadedFile("notes.txt", b"resign confirm", "text/plain"),
    }
    return client.post("/anymail/mailgun/inbound/", posted)


@pytest.mark.parametrize("post", [postmark_raw, postmark_parsed, mailgun_raw, mailgun_parsed])
def test_a_posted_reply_is_stored_before_the_answer_and_plays_once(turn, provider, post):
    message = turn.reply(f"{turn.move}\nsay déjà vu")
    assert post(provider, message).status_code == 200
    assert (InboundMail.objects.count(), turn.moves_played) == (1, 0)
    assert post(provider, message).status_code == 200
    work()
    assert (turn.moves_played, turn.game.chat.get().text) == (1, "déjà vu")


def post_form(client, route, fields):
    """Django's own client would recode the fields."""
    head = b'--edge\r\nContent-Disposition: form-data; name="%s"\r\n\r\n'
    body = b"".join(
        head % name.encode() + (value if isinstance(value, bytes) else value.encode()) + b"\r\n"
        for name, value in fields.items()
    )
    return client.generic("POST", route, body + b"--edge--", "multipart/form-data; boundary=edge")


def head_of(message):
    return "".join(f"{name}: {message[name]}\r\n" for name in ("From", "To", "Message-ID"))


def eight_bit(message, text, charset):
    kind = f"Content-Type: text/plain; charset={charset}\r\nContent-Transfer-Encoding: 8bit\r\n"
    return f"{head_of(message)}{kind}\r\n".encode() + text


def sendgrid_whole(client, message, text, codec, label):
    fields = {"email": eight_bit(message, text.encode(codec), label), "charsets": "{}"}
    return post_form(client, "/anymail/sendgrid/inbound/", fields)


def sendgrid_in_parts(client, message, text, codec, label):
    fields = {"headers": head_of(message), "text": text.encode(codec)}
    fields["charsets"] = json.dumps({"text": label})
    return post_form(client, "/anymail/sendgrid/inbound/", fields)


def mailgun_whole(client, message, text, codec, label):
    fields = _signed(message) | {"body-mime": eight_bit(message, text.encode(codec), label)}
    return post_form(client, "/anymail/mailgun/inbound_mime/", fields)


def mailgun_urlencoded(client, message, text, codec, label):
    fields = _signed(message) | {"body-mime": eight_bit(message, text.encode(codec), label)}
    kind = "application/x-www-form-urlencoded"
    return client.post("/anymail/mailgun/inbound_mime/", urlencode(fields), kind)


def postmark_recoded(client, message, text, codec, label):
    posted = {"RawEmail": eight_bit(message, text.encode(), label).decode()}
    return client.post("/anymail/postmark/inbound/", posted, "application/json")


@pytest.mark.filterwarnings("ignore:.*SendGrid")
@pytest.mark.parametrize(
    "post", [sendgrid_whole, sendgrid_in_parts, mailgun_whole, mailgun_urlencoded, postmark_recoded]
)
def test_eight_bit_chat_arrives_as_it_was_typed(turn, provider, post):
    samples = [
        ("déjà vu, schöne Grüße", "latin-1", "ISO-8859-1"),
        ("“déjà” – 5 €", "cp1252", "iso-8859-1"),
        ("привет", "koi8-r", "koi8-r"),
        ("สวัสดี", "cp874", "windows-874"),
        ("こんにちは", "cp932", "shift_jis"),
        ("Zoë 🙂", "utf-8", "utf-8"),
    ]
    for said, codec, label in samples:
        assert post(provider, turn.reply(), f"say {said}", codec, label).status_code == 200
    work()
    assert [each.text for each in turn.game.chat.order_by("pk")] == [s[0] for s in samples]


@pytest.mark.parametrize(("post", "megabytes"), [(postmark_raw, 4), (mailgun_raw, 18)])
def test_a_large_mail_gets_past_djangos_limit(turn, provider, post, megabytes):
    message = turn.reply()
    message.add_attachment(bytes(megabytes * 2**20), "image", "jpeg", filename="cat.jpg")
    assert post(provider, message).status_code == 200
    work()
    assert turn.moves_played == 1


def test_other_routes_keep_djangos_limit(db, provider):
    posted = {"padding": "x" * 4 * 2**20}
    assert (
        provider.post("/anymail/postmark/tracking/", posted, "application/json").status_code == 400
    )


def test_absurd_nesting_is_refused_in_a_way_that_stops_the_provider_retrying(db, provider):
    posted = {"RawEmail": nested(1200).decode()}
    assert (
        provider.post("/anymail/postmark/inbound/", posted, "application/json").status_code == 200
    )
    assert InboundMail.objects.get().outcome == InboundMail.Outcome.UNREADABLE


@pytest.mark.parametrize("route", ["postmark/inbound", "mailgun/inbound", "postmark/tracking"])
@pytest.mark.parametrize("headers", [{}, {"Authorization": "Basic aG9vazp3cm9uZw=="}])
def test_every_route_needs_the_secret(db, client, route, headers):
    assert client.post(f"/anymail/{route}/", {}, headers=headers).status_code == 401


def test_the_routes_do_not_exist_without_a_secret(settings):
    with_secret, settings.ANYMAIL = settings.ANYMAIL, {}
    try:
        assert "anymail" not in repr(reload(urls).urlpatterns)
    finally:
        settings.ANYMAIL = with_secret
        reload(urls)
