"""Checks that mail can go out and come in, and that none is stuck."""

import smtplib
import ssl
from collections.abc import Iterator
from datetime import timedelta
from email.utils import parseaddr

from anymail.exceptions import AnymailError
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import get_connection
from django.utils import timezone

from games.engine.refusals import Refusal
from games.inbound.health import mailbox_trouble
from games.inbound.models import InboundMail, SkippedMessage
from games.inbound.transports import imap
from games.inbound.transports.imap_account import account_at
from games.inbound.transports.imap_folder import MAILBOX_ERRORS
from games.management.checkups.findings import Finding, fine, problem, warning
from games.management.mailbox_providers import provider_of
from games.notices.delivery.health import bouncing_addresses, outbox_health
from turnpost.mail_settings import FILE_BACKEND

SENDING_ERRORS = (OSError, UnicodeError, AnymailError, ImproperlyConfigured, ImportError)

_GUIDE = "See docs/mail-setup.md."
_SHORTEST_SECRET = 16
_MOST_SHOWN = 10


def sending() -> Iterator[Finding]:
    if settings.EMAIL_BACKEND == FILE_BACKEND:
        text = f"No mail is sent: it is only written to {settings.DATA_DIR / 'mail'}"
        yield warning(text, f"Set EMAIL_URL, or a provider's ANYMAIL_ key. {_GUIDE}")
        return
    try:
        with get_connection(timeout=settings.EMAIL_SHORT_TIMEOUT):  # type: ignore[misc]
            pass
    except SENDING_ERRORS as error:
        yield cannot_send(error)
        return
    if settings.EMAIL_BACKEND.endswith(".smtp.EmailBackend"):
        yield fine(f"The mail server at {settings.EMAIL_HOST}:{settings.EMAIL_PORT} lets us in.")
    else:
        yield fine(f"Mail goes through {settings.EMAIL_BACKEND}; only --test-mail tries it.")
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    domain = sender.rpartition("@")[2]
    if "." not in domain or domain[-1].isdigit():
        text = f"Mail is sent from {sender}, which most servers refuse."
        yield warning(text, "Set REPLY_ADDRESS or DEFAULT_FROM_EMAIL to an address of yours.")


def cannot_send(error: Exception) -> Finding:
    host, port, user = settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_HOST_USER
    return cannot_send_through(host, port, user or "", error)


def cannot_send_through(host: str, port: int, user: str, error: Exception) -> Finding:
    provider = provider_of(host, user)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        remedy = provider.why_unusable or (
            f"Correct them in EMAIL_URL, or with `turnpost setup`. {provider.password_advice}"
        )
        return problem("The mail server refused the user name or password.", remedy)
    if isinstance(error, UnicodeEncodeError) and error.encoding == "ascii":
        remedy = "Choose one with no accents or other characters beyond ASCII."
        return problem("The user name or password cannot be sent to a mail server.", remedy)
    if isinstance(error, ssl.SSLError | smtplib.SMTPNotSupportedError):
        remedy = "Use port 587 or 465 in EMAIL_URL, and the host name that is on its certificate."
        return problem(f"No secure connection to the mail server could be made: {error}", remedy)
    if isinstance(error, smtplib.SMTPResponseException | smtplib.SMTPRecipientsRefused):
        remedy = "Set DEFAULT_FROM_EMAIL to an address that this account may send from."
        return problem(f"The mail server refused: {error}", f"{remedy} Check the recipient too.")
    if isinstance(error, AnymailError | ImproperlyConfigured | ImportError):
        reason = " ".join(str(error).split())[:300]
        remedy = "Check EMAIL_BACKEND, the provider's ANYMAIL_ key, and that it knows your domain."
        return problem(f"The mail provider cannot be used: {reason}", remedy)
    place = f"{host}:{port}"
    remedy = provider_of(host).why_unusable or (
        "Check the host and port in EMAIL_URL. Many hosts block port 25: try 587."
    )
    return problem(f"The mail server at {place} does not answer ({type(error).__name__}).", remedy)


def outbox() -> Iterator[Finding]:
    health = outbox_health()
    if health.is_well:
        yield fine(f"Nothing is late. Sent in the last day: {health.sent_today}.")
    else:
        text = f"Notices waiting: {health.waiting}; being retried: {health.retrying}."
        if health.refused:
            text += f" Players whose mail the server refuses: {health.refused}."
        remedy = "Mend the sweep or the sending above. They are kept, and will then go out."
        yield problem(f"{text} {health.trouble}".strip(), remedy)
    if bouncing := bouncing_addresses():
        remedy = f"Tell their owners another way. They are listed at {settings.SITE_URL}/moderation"
        yield warning(f"Addresses that bounce or have complained: {len(bouncing)}.", remedy)


def receiving() -> Iterator[Finding]:
    secret = settings.ANYMAIL.get("WEBHOOK_SECRET", "")
    if not settings.REPLY_ADDRESS:
        yield warning("Players cannot move by mail.", f"Set REPLY_ADDRESS. {_GUIDE}")
    elif settings.IMAP_URL or secret:
        yield fine(f"Replies go to {settings.REPLY_ADDRESS}")
    else:
        yield warning(
            f"Replies to {settings.REPLY_ADDRESS} arrive only if piped to `turnpost receive`.",
            f"If your mail server does not, set IMAP_URL or ANYMAIL_WEBHOOK_SECRET. {_GUIDE}",
        )
    if settings.IMAP_URL:
        yield mailbox(settings.IMAP_URL)
    if secret:
        yield _webhook(secret)


def mailbox(url: str) -> Finding:
    try:
        account = account_at(url)
        with account.sign_in() as box:
            account.open_folder(box)
    except Refusal as refusal:
        return problem("IMAP_URL cannot be understood.", str(refusal))
    except MAILBOX_ERRORS as error:
        provider = provider_of(account.host, account.user)
        remedy = provider.why_unusable or (
            f"Check IMAP_URL, and that the mailbox has IMAP on. {provider.password_advice}"
        )
        return problem(f"The mailbox cannot be read. {imap.explained(error)}", remedy)
    return fine(f"The folder {account.folder} at {account.host} can be read.")


def polling() -> Iterator[Finding]:
    """How the running site fares, which a sign-in from here does not show."""
    if (account := imap.polled_account()) is None:
        return
    if trouble := mailbox_trouble():
        remedy = "Mend the sweep or the mailbox above. After a change to IMAP_URL, restart."
        yield problem(f"Timeouts are waiting. {trouble}", remedy)
    for message in SkippedMessage.objects.filter(bookmark=account.key).order_by("uid")[
        :_MOST_SHOWN
    ]:
        when = f"{message.first_failed_at:%Y-%m-%d %H:%M} UTC"
        remedy = (
            f"Later mail is read. Look for it in {account.folder}, from before {when}. If it is a "
            "reply, ask its sender for it again. Then move it out of the folder."
        )
        yield problem(f"{message}.", remedy)


def _webhook(secret: str) -> Finding:
    remedy = "Set it to USER:PASSWORD, each 16 or more random letters and digits."
    if ":" not in secret:
        return problem("ANYMAIL_WEBHOOK_SECRET has no colon, so nothing can match it.", remedy)
    if len(secret) < _SHORTEST_SECRET:
        return warning("ANYMAIL_WEBHOOK_SECRET is short enough to guess.", remedy)
    return fine(f"A provider can post to {settings.SITE_URL}/anymail/PROVIDER/inbound/")


def replies() -> Iterator[Finding]:
    late = InboundMail.objects.filter(
        due_at__isnull=False, received_at__lt=timezone.now() - timedelta(minutes=1)
    )
    if faulty := late.filter(failures__gt=0).first():
        text = f"Replies are set aside after a fault ({faulty.detail})."
        yield problem(text, "See the log. They are tried again for a day.")
    elif count := late.count():
        yield problem(f"Replies waiting to be read: {count}.", "Mend the sweep. None is lost.")
    elif last := InboundMail.objects.defer("raw").order_by("pk").last():
        when = f"{last.received_at:%Y-%m-%d %H:%M} UTC"
        yield fine(f"The last mail came by {last.get_way_display()} at {when}.")
    else:
        yield fine("No mail has come in lately. To try the whole path, add --test-mail.")
