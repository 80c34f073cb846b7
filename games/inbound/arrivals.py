"""`receive`: where every way in ends. It stores a mail, once, for `processing` to obey."""

import hashlib
import re
from email.message import Message

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from accounts.addresses import find_account, verified_addresses
from accounts.plain_text import one_line
from games.inbound import probes, returned
from games.inbound.models import InboundMail
from games.inbound.reading.message import mime
from games.inbound.reading.message.automatic import why_automatic
from games.inbound.reading.message.headers import (
    VERBATIM,
    head_of,
    header_text,
    read_headers,
    sender_of,
)
from games.inbound.reading.own_words import own_words_of, without_spaces
from games.inbound.threads import token_by_thread
from games.notices.email.reply_addresses import find_token, tokens_in
from games.play import faults
from games.play.wakeups import wake

PROCESS = "inbound.process"  # the duty that obeys stored mail

Outcome = InboundMail.Outcome

_RECIPIENT_HEADERS = ("To", "Cc", "Bcc", "X-Original-To", "Envelope-To", "Delivered-To")


class Envelope(Struct, frozen=True):
    way: InboundMail.Way
    sender: str | None = None  # None if not known; empty for the null sender of a bounce
    recipient: str = ""
    size: int = 0  # of the whole mail, where only its start was fetched


def receive(raw: bytes, envelope: Envelope) -> tuple[InboundMail, bool]:
    """The stored mail, and whether it is new. Once this returns, the mail may be acknowledged."""
    raw = raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")
    headers = read_headers(raw)
    if returned.is_report(headers):
        returned.note_bounce(raw)
    places = token_places(headers, envelope.recipient)
    mail = InboundMail(
        way=envelope.way,
        sender=sender_of(headers),
        envelope_sender=one_line((envelope.sender or "")[:254]),
        envelope_recipient=one_line(envelope.recipient[:254]),
    )
    token = find_token(places) or token_by_thread(headers)
    if token:
        mail.user, mail.game_id, mail.prompt_id = token.user, token.game_id, token.prompt_id
    elif probe := probes.find_probe(places):
        mail.outcome = Outcome.TEST_COPY if why_automatic(headers) else Outcome.TEST
        mail.detail = probe
    elif mail.sender:
        mail.user = find_account(mail.sender)
    words = ""
    if mail.outcome == Outcome.WAITING:
        words = _sort(mail, raw, headers, envelope, has_token=token is not None)
    # Some clients give no Message-ID or reuse one, and a new move must never pass for a copy.
    identity = header_text(headers, "Message-ID") or header_text(headers, "Date")
    parts = [token.token if token else mail.detail, mail.sender, identity, words]
    mail.fingerprint = hashlib.sha256("\n".join(parts).encode()).hexdigest()
    return _store(mail)


def token_places(headers: Message, envelope_recipient: str = "") -> list[str]:
    """Never the body or References: a forwarded or quoted mail must not lend its token."""
    named = [value for name in _RECIPIENT_HEADERS for value in headers.get_all(name, [])[:5]]
    return [envelope_recipient, *named, header_text(headers, "Subject")]


def is_for_the_site(headers: Message) -> bool:
    """Whether a mail with no known token, in a mailbox that has an owner, is a player's to us."""
    named = rf"\[?{re.escape(settings.SITE_NAME)}(?!\w)"
    is_fresh = re.match(named, header_text(headers, "Subject"), re.I)
    # A restore loses the tokens of the mail that was sent since the backup.
    if not (is_fresh or tokens_in(token_places(headers))) or why_automatic(headers):
        return False
    user = find_account(sender := sender_of(headers))
    return user is not None and sender in verified_addresses(user)


def _sort(
    mail: InboundMail, raw: bytes, headers: Message, envelope: Envelope, *, has_token: bool
) -> str:
    """Settles what needs no look at a game, and returns the sender's words without spaces."""
    if why := why_automatic(headers, envelope.sender):
        mail.outcome, mail.detail = Outcome.AUTOMATIC, why
        return ""
    if mail.user:
        mail.due_at = timezone.now()
    if not has_token:
        mail.outcome = Outcome.UNADDRESSED
    try:
        mime.check_size(envelope.size)
        message = mime.parse(raw)
        if mime.is_reaction(message):
            mail.outcome, mail.detail, mail.due_at = Outcome.AUTOMATIC, "An emoji reaction", None
            return ""
        words = without_spaces(own_words_of(message)) or header_text(headers, "Subject")
        slim = message.as_bytes(policy=VERBATIM) if mime.drop_attachments(message) else raw
    except mime.Unreadable as refusal:
        mail.outcome, mail.detail, slim, words = Outcome.UNREADABLE, str(refusal), head_of(raw), ""
    except Exception as error:
        faults.report("Reading a mail", error)
        slim, words = raw, hashlib.sha256(raw).hexdigest()
    from_a_player = mail.user and not has_token and mail.sender in verified_addresses(mail.user)
    mail.raw = slim if has_token or from_a_player else None
    return words


@transaction.atomic
def _store(mail: InboundMail) -> tuple[InboundMail, bool]:
    fields = {field.attname: getattr(mail, field.attname) for field in mail._meta.concrete_fields}
    stored, is_new = InboundMail.objects.get_or_create(fields, fingerprint=mail.fingerprint)
    if is_new and stored.due_at:
        wake(PROCESS)
    return stored, is_new
