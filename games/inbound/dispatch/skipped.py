"""Messages in the mailbox that could not be read. They stay there, and are tried again."""

import logging
from datetime import datetime, timedelta

from django.db.models import Min, QuerySet
from django.utils import timezone

from games.inbound.models import Bookmark, SkippedMessage
from games.play.clocks import heartbeat

logger = logging.getLogger(__name__)

# Any of them could be a reply, so timeouts wait this long for a fault that passes.
AWAITED_FOR = timedelta(minutes=5)
TRIED_FOR = timedelta(days=14)

_SHORTEST_PAUSE = timedelta(seconds=10)
_LONGEST_PAUSE = timedelta(minutes=15)


def due(bookmark: Bookmark) -> QuerySet[SkippedMessage]:
    return bookmark.skipped.filter(due_at__lte=timezone.now()).order_by("uid")


def set_aside(bookmark: Bookmark, uid: int, reason: str) -> None:
    message, is_new = bookmark.skipped.get_or_create(uid=uid)
    if is_new:
        logger.warning("Message %s of the mailbox is set aside. %s.", uid, reason)
    now = timezone.now()
    age = heartbeat.uptime_since(message.first_failed_at)
    if age > TRIED_FOR:
        forget(bookmark, uid)
    else:
        again = now + min(max(age / 2, _SHORTEST_PAUSE), _LONGEST_PAUSE)
        bookmark.skipped.filter(uid=uid).update(reason=reason[:200], due_at=again)


def forget(bookmark: Bookmark, uid: int) -> None:
    bookmark.skipped.filter(uid=uid).delete()


def forget_all() -> None:
    """Their numbers mean nothing in another folder, or in this one once it is renumbered."""
    SkippedMessage.objects.all().delete()


def awaited_since(bookmark: Bookmark) -> datetime | None:
    """When the oldest message that timeouts still wait for was first found."""
    fresh = bookmark.skipped.filter(first_failed_at__gt=timezone.now() - AWAITED_FOR)
    since: datetime | None = fresh.aggregate(at=Min("first_failed_at"))["at"]
    return since
