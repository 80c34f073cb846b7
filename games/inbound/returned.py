"""Hears of bounces by mail, so that a site with no provider's webhook knows of them too.

Anyone can write a bounce. One counts only if it quotes a secret of a recent mail of ours.
"""

import re
from datetime import timedelta
from email.message import Message

from django.db.models import QuerySet
from django.utils import timezone

from games.inbound.models import InboundMail
from games.inbound.reading.message import bounce, mime
from games.inbound.reading.message.automatic import is_failure_notice
from games.inbound.reading.message.headers import header_text, sender_of
from games.notices.bounces import suppressions
from games.notices.bounces.rejections import Cause
from games.notices.email.reply_addresses import find_token, tokens_in
from games.notices.models import Delivery

OLDEST_MAIL = timedelta(days=14)  # servers give up after about five days

_LONGEST_READ = 200_000  # bytes: the report comes before the mail that it returns
_KEY = re.compile(r"<([a-z2-7]{26})@")
_MOST_KEYS = 20
_OTHER_REPORTS = ("disposition-notification", "feedback-report")  # a read receipt; a complaint


def is_report(headers: Message) -> bool:
    if is_failure_notice(headers):
        return True
    # A player can be a postmaster too, but then writes to a reply address.
    is_reply = tokens_in([header_text(headers, "To"), header_text(headers, "Subject")])
    return sender_of(headers).startswith("postmaster@") and not is_reply


def note_bounce(raw: bytes) -> None:
    """Does nothing unless the report is of a failure, and of a mail that we sent."""
    try:
        message = mime.parse(raw[:_LONGEST_READ])
    except mime.Unreadable:
        return
    if any(kind in header_text(message, "Content-Type").lower() for kind in _OTHER_REPORTS):
        return
    texts = [mime.body_of(p) for p in message.walk() if p.get_content_maintype() == "text"]
    whole = "\n".join([raw[:_LONGEST_READ].decode(errors="replace"), *texts]).lower()
    if (mail := _mail_returned(whole)) and (cause := bounce.failure_in(message, mail.address)):
        dead = cause == Cause.DEAD and not _was_forwarded(message, whole, mail.address)
        suppressions.report(f"<{mail.key}@>", hard=dead and not _has_written_since(mail))


def _recent_mail() -> QuerySet[Delivery]:
    recent = Delivery.objects.filter(finished_at__gt=timezone.now() - OLDEST_MAIL)
    return recent.exclude(address="").select_related("notice").order_by("-finished_at", "-id")


def _mail_returned(text: str) -> Delivery | None:
    if mail := _recent_mail().filter(key__in=_KEY.findall(text)[:_MOST_KEYS]).first():
        return mail
    # Some providers replace our Message-ID, but the reply address is as secret.
    if token := find_token([text]):
        theirs = _recent_mail().filter(notice__user=token.user, notice__game=token.game_id)
        return next((mail for mail in theirs[:_MOST_KEYS] if _names(text, mail.address)), None)
    return None


def _names(text: str, address: str) -> bool:
    """A server may name the host within the domain that keeps the mailbox."""
    local, _, domain = map(re.escape, address.rpartition("@"))
    pattern = rf"(?<![\w.+-]){local}@(?:[\w-]{{1,63}}\.){{0,3}}{domain}(?!\.?[\w-])"
    return bool(re.search(pattern, text, re.I))


def _was_forwarded(message: Message, whole: str, address: str) -> bool:
    """The mail went to this address, but it is another that failed."""
    failed = {name for f in bounce.statuses_in(message) for name in bounce.recipients_of(f)}
    said = " ".join(failed) or bounce.explanation_in(message)
    return "@" in said and not _names(said, address) and _names(whole, address)


def _has_written_since(mail: Delivery) -> bool:
    """Then the address lives, and whoever was copied in on the reply has seen our secrets."""
    replies = InboundMail.objects.filter(
        user=mail.notice.user_id, sender=mail.address, received_at__gte=mail.finished_at
    )
    return replies.exclude(outcome=InboundMail.Outcome.AUTOMATIC).exclude(game=None).exists()
