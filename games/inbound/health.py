"""For moderators and operators: is mail coming in?"""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.inbound.models import Bookmark, InboundMail
from games.inbound.transports.imap import polled_account
from games.play.clocks import mailbox

LATE_AFTER = timedelta(minutes=10)


def poll_fault() -> str:
    """What went wrong with the last poll, if anything."""
    account = polled_account()
    bookmark = Bookmark.objects.filter(pk=account.key).first() if account else None
    return bookmark.fault if bookmark else ""


def mailbox_trouble() -> str:
    """Why the running site is not reading the mailbox. Empty if it is, or if there is none."""
    if not settings.IMAP_URL:
        return ""
    if (account := polled_account()) is None:
        return "IMAP_URL cannot be understood."
    if fault := poll_fault():
        return f"The mailbox cannot be read. {fault}"
    last = mailbox.last_read()
    if last and timezone.now() - last > timedelta(seconds=account.interval) + LATE_AFTER:
        return f"The mailbox has not been read since {last:%Y-%m-%d %H:%M} UTC."
    return ""


def mail_in_trouble() -> str:
    """Why replies are not reaching their tables, by whichever way. Empty if they are."""
    if trouble := mailbox_trouble():
        return trouble
    stuck = InboundMail.objects.filter(due_at__lt=timezone.now() - LATE_AFTER)
    return "Replies have arrived, but are not being played." if stuck.exists() else ""
