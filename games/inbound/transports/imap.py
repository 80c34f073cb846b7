"""Polls an ordinary mailbox for replies. Its owner's own mail is neither changed nor stored."""

import logging
import ssl
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Min
from django.utils import timezone
from imap_tools.errors import MailboxFolderSelectError, MailboxLoginError

from games.engine.refusals import Refusal
from games.inbound import probes, returned
from games.inbound.arrivals import Envelope, is_for_the_site, receive, token_places
from games.inbound.dispatch import skipped
from games.inbound.models import Bookmark, InboundMail
from games.inbound.reading.message import mime
from games.inbound.reading.message.headers import read_headers
from games.inbound.threads import token_by_thread
from games.inbound.transports.imap_account import Account, account_at
from games.inbound.transports.imap_folder import MAILBOX_ERRORS, ConnectionLost, FetchFailed, Folder
from games.models import Seat
from games.notices.email.reply_addresses import find_token
from games.play import faults
from games.play.clocks import mailbox

logger = logging.getLogger(__name__)

FIRST_LOOK_BACK = timedelta(days=14)

_BATCH = 50
_WITNESSES = 3  # messages once fetched, by which to tell a bad message from a bad server
_LEASE = timedelta(seconds=15)  # before another worker takes over; reading twice does no harm
_AFTER_A_FAULT = timedelta(seconds=30)

# Kept open between polls, as providers throttle an account that signs in every few seconds.
_connections: dict[Account, Folder] = {}


def polled_account() -> Account | None:
    try:
        return account_at(settings.IMAP_URL) if settings.IMAP_URL else None
    except Refusal:
        return None  # `doctor` says what is wrong with it


def is_due() -> bool:
    account = polled_account()
    resting = Bookmark.objects.filter(due_at__gt=timezone.now())
    return account is not None and not resting.filter(pk=account.key).exists()


def poll() -> int:
    """Looks at one batch of new messages, and returns how many there were."""
    account = polled_account()
    if account is None:
        return 0
    bookmark, now = Bookmark.objects.get_or_create(pk=account.key)[0], timezone.now()
    if not Bookmark.objects.filter(pk=account.key, due_at__lte=now).update(due_at=now + _LEASE):
        return 0
    try:
        seen = _read_on(account, bookmark)
    except MAILBOX_ERRORS as error:
        if (fault := explained(error)) != bookmark.fault:
            logger.warning("The mailbox in IMAP_URL cannot be read. %s", fault)
        seen, rest = 0, _AFTER_A_FAULT
        bookmark.fault, bookmark.is_behind = fault, True
    else:
        bookmark.fault, rest = "", timedelta()
        if seen < _BATCH:
            bookmark.is_behind, rest = False, timedelta(seconds=account.interval)
            mailbox.note_read(skipped.awaited_since(bookmark) or now)
    bookmark.due_at = timezone.now() + rest
    bookmark.save()
    return seen


def explained(error: Exception) -> str:
    """What went wrong, without the server's own words, which can repeat a password."""
    if isinstance(error, ConnectionLost) and isinstance(error.__cause__, Exception):
        return explained(error.__cause__)
    if isinstance(error, MailboxLoginError):
        return "The server refused the user name or password."
    if isinstance(error, MailboxFolderSelectError):
        return "The server has no such folder."
    if isinstance(error, ssl.SSLCertVerificationError):
        return "The server's certificate is not trusted, or is for another name."
    if isinstance(error, FetchFailed):
        return "The server lets us in, but hands over no messages."
    return f"The server cannot be reached, or broke off ({type(error).__name__})."


def _read_on(account: Account, bookmark: Bookmark) -> int:
    kept = _connections.pop(account, None)
    folder = kept or Folder(account)
    try:
        if kept:
            folder.refresh()
        if folder.uid_validity != bookmark.uid_validity:
            _start_afresh(folder, bookmark)
        again = list(skipped.due(bookmark)[:_BATCH])
        for message in again:
            _read(folder, bookmark, message.uid, message.first_failed_at)
        uids = folder.uids_after(bookmark.last_uid)[:_BATCH]
        for uid in uids:
            _read(folder, bookmark, uid)
            bookmark.last_uid = uid  # only now that the mail is stored or set aside
    except Exception:
        folder.close()
        raise
    _connections[account] = folder
    return len(again) + len(uids)


def _start_afresh(folder: Folder, bookmark: Bookmark) -> None:
    """For a new or renumbered folder. Recent mail is read again, and copies do nothing."""
    # From the oldest open decision, since after a long outage its reply is old too.
    since = (Seat.objects.aggregate(at=Min("asked_at"))["at"] or timezone.now()) - FIRST_LOOK_BACK
    bookmark.last_uid = max(folder.first_uid_since(since.date()) - 1, 0)
    bookmark.uid_validity, bookmark.fetched_uids, bookmark.is_behind = folder.uid_validity, [], True
    skipped.forget_all()


def _read(folder: Folder, bookmark: Bookmark, uid: int, failed_at: datetime | None = None) -> None:
    """Whatever is wrong with one message sets it aside, and holds up no other."""
    try:
        raw, envelope = _fetch_if_ours(folder, uid)
        if raw and (failed_at or bookmark.is_behind):
            _receive_late(raw, envelope, failed_at or mailbox.last_read())
        elif raw:
            receive(raw, envelope)
    except FetchFailed:
        _require_working_server(folder, bookmark)
        skipped.set_aside(bookmark, uid, "The mail server will not hand it over")
    except (OperationalError, InterfaceError, ConnectionLost):
        raise
    except Exception as error:
        skipped.set_aside(bookmark, uid, faults.report(f"Message {uid} of the mailbox", error))
    else:
        bookmark.fetched_uids = [*bookmark.fetched_uids, uid][-_WITNESSES:]
        if failed_at:
            skipped.forget(bookmark, uid)


def _fetch_if_ours(folder: Folder, uid: int) -> tuple[bytes, Envelope]:
    """No bytes unless it is a reply. A bounce is noted on the way."""
    head, size = folder.fetch(uid, "HEADER")
    headers, raw = read_headers(head), b""
    places = token_places(headers)
    if returned.is_report(headers) and size <= mime.MEGABYTE:
        returned.note_bounce(folder.fetch(uid)[0])
    elif (
        find_token(places)
        or probes.find_probe(places)
        or token_by_thread(headers)
        or is_for_the_site(headers)
    ):
        raw = head if size > mime.LARGEST_MAIL else folder.fetch(uid)[0]
    return raw, Envelope(InboundMail.Way.IMAP, size=size)


def _require_working_server(folder: Folder, bookmark: Bookmark) -> None:
    """A server that now refuses what it gave before is down: the new message is not to blame."""
    for uid in bookmark.fetched_uids:
        with suppress(FetchFailed):
            folder.fetch(uid, "HEADER")
            return
    if bookmark.fetched_uids:
        raise FetchFailed


@transaction.atomic
def _receive_late(raw: bytes, envelope: Envelope, unread_since: datetime | None) -> None:
    """In one transaction, so that the clock is put right before the reply is played."""
    mail, is_new = receive(raw, envelope)
    if is_new and mail.due_at and mail.user and mail.game_id:
        try:
            mailbox.refund_delay(mail.game_id, mail.user, unread_since)
        except (OperationalError, InterfaceError):
            raise
        except Exception as error:  # a broken game must not cost the reply
            faults.report(f"The clocks of game {mail.game_id}", error)
