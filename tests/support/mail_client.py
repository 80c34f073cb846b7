"""A player's mail program: it knows only what a mail says, and replies as real clients do."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

import requests

WEBHOOK_SECRET = "hook:secret"
STYLES = ("gmail", "iphone", "outlook", "outlook-html", "bottom", "flowed", "bare")

_ATTRIBUTION = "On Mon, 4 Jan 2027 at 12:00, Turnpost <play@turnpost.test> wrote:"


class Tap(NamedTuple):
    address: str
    subject: str
    command: str


def as_received(sent):
    """A message from Django's `mail.outbox`, as its reader gets it."""
    if not hasattr(sent, "as_sent"):  # tests read the whole outbox again and again
        sent.as_sent = sent.message().as_bytes()
    return message_from_bytes(sent.as_sent, policy=policy.default)


def text_of(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def html_of(mail):
    return mail.get_body(("html",)).get_content()


def taps(mail):
    """The mail's one-tap moves: its `mailto:` links that have a body."""
    found = []
    for link in re.findall(r'href="(mailto:[^"]*)"', html_of(mail)):
        parts = urlsplit(unescape(link))
        fields = parse_qs(parts.query)
        if "body" in fields:
            found.append(Tap(unquote(parts.path), fields["subject"][0], fields["body"][0]))
    return found


def compose(sender, to, text=None, *, subject="Re: Your turn", html=None, **headers):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Date"], message["Message-ID"] = formatdate(), _new_id()
    if text is not None:
        message.set_content(text)
    if html is not None:
        (message.set_content if text is None else message.add_alternative)(html, subtype="html")
    for name, value in headers.items():
        del message[name.replace("_", "-")]
        message[name.replace("_", "-")] = value
    return message


def tapped(mail, tap):
    text = f"{tap.command}\n\nSent from my iPhone"
    return compose(_reader(mail), tap.address, text, subject=tap.subject)


def reply(mail, words, style="gmail", *, sender=None, **headers):
    """A reply with the whole of `mail` in it, in one of the `STYLES`."""
    original = text_of(mail)
    quoted = "".join(f"> {line}\n" for line in original.splitlines())
    typed = "".join(f"<div>{escape(line) or '<br>'}</div>" for line in words.split("\n"))
    block = f"Von: {mail['From']}\nGesendet: Montag, 4. Januar 2027 12:00\nAn: {mail['To']}\n"
    text, html = {
        "gmail": (f"{words}\n\n{_ATTRIBUTION}\n\n{quoted}", None),
        "iphone": (
            None,
            f"{typed}<div><br></div><div>Sent from my iPhone</div><div>{escape(_ATTRIBUTION)}</div>"
            f'<blockquote type="cite">{html_of(mail)}</blockquote>',
        ),
        "outlook": (f"{words}\n\n{block}Betreff: {mail['Subject']}\n\n{original}", None),
        "outlook-html": (
            None,
            f'{typed}<hr><div id="divRplyFwdMsg">{escape(block).replace(chr(10), "<br>")}</div>'
            f"<div>{html_of(mail)}</div>",
        ),
        "bottom": (f"{_ATTRIBUTION}\n{quoted}\n{words}\n\n-- \nPass it on!\n", None),
        "flowed": (f"{words}\n\n{_ATTRIBUTION}\n{quoted}", None),
        "bare": (words, None),
    }[style]
    subject, to = f"Re: {mail['Subject']}", parseaddr(mail["Reply-To"])[1]
    message = compose(sender or _reader(mail), to, text, subject=subject, html=html, **headers)
    message["In-Reply-To"] = mail["Message-ID"]
    if style == "flowed":
        message.set_param("format", "flowed")
    return message


def bounce(mail, action="failed", status="5.1.1"):
    """The bytes of a mail server's report on `mail`."""
    return (
        f"From: MAILER-DAEMON@example.org\nTo: {mail['From']}\nMessage-ID: {_new_id()}\n"
        "Content-Type: multipart/report; report-type=delivery-status; boundary=report\n\n"
        "--report\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {_reader(mail)}\nAction: {action}\nStatus: {status}\n\n"
        f"--report\nContent-Type: message/rfc822\n\n{mail.as_string()}\n--report--\n"
    ).encode()


def _new_id():
    return make_msgid(domain="example.org")


def _reader(mail):
    return parseaddr(mail["To"])[1]


def as_postmark_posts(message):
    return {"MessageID": _new_id(), "RawEmail": message.as_string(), "Headers": []}


def post_to_webhook(site, message):
    url, secret = f"{site.url}/anymail/postmark/inbound/", tuple(WEBHOOK_SECRET.split(":"))
    requests.post(url, json=as_postmark_posts(message), auth=secret, timeout=60).raise_for_status()
