"""The web inbox: a player's notices, and how many of them still want attention."""

from datetime import timedelta
from functools import cache
from typing import Any

from django.db.models import Exists, ExpressionWrapper, Func, OuterRef, Q, QuerySet
from django.db.models.fields import BooleanField
from django.utils import timezone
from msgspec import Struct

from accounts.models import User
from games.models import Invitation, Notice, Seat
from games.notices.bounces.unreachable import standing_warnings
from games.notices.delivery.relevance import PASSED
from games.notices.models import MailWarning, Suppression
from games.play.clocks import heartbeat

Kind = Notice.Kind

KEPT_FOR = timedelta(days=365)
_PRUNED_AT_ONCE = 500

_THEIRS = {"game": OuterRef("game"), "user": OuterRef("user")}
_SEEN_AT_THE_TABLE = Exists(Seat.objects.filter(**_THEIRS, seen_at__gte=OuterRef("created_at")))
_STILL_INVITED = Exists(Invitation.objects.filter(**_THEIRS, status=Invitation.Status.OPEN))
# What the player has dealt with elsewhere needs no second look here.
_NEW = (
    Q(read_at=None)
    & ~Q(kind=Kind.ANSWER)
    & ~(PASSED & (Q(text="") | Q(answers_mail=True) | _SEEN_AT_THE_TABLE))
    & ~(Q(kind__in=[Kind.CHAT, Kind.OVER]) & _SEEN_AT_THE_TABLE)
    & ~(Q(kind=Kind.INVITATION, game__isnull=False) & ~_STILL_INVITED)
)


class Glance(Struct, frozen=True):
    """What every page shows of the inbox."""

    unread: int = 0
    suppressed: str = ""  # the primary address, if mail to it has stopped
    failing: str = ""  # the primary address, if mail to it keeps failing


def glance(user: User) -> Glance:
    """One query, and another for the few whose address has ever drawn a warning."""
    # The user is a constant in it, or PostgreSQL plans for the average reader of a large site.
    theirs = _new_notices().filter(user=user.pk)
    ((count, suppressed, warned),) = theirs.values_list(
        Func("id", function="COUNT"),  # unlike `Count`, it groups by nothing: always one row
        Exists(Suppression.objects.filter(address=user.email)),
        Exists(MailWarning.objects.filter(address=user.email)),
    )
    failing = warned and standing_warnings().filter(address=user.email).exists()
    return Glance(count, user.email if suppressed else "", user.email if failing else "")


@cache
def _new_notices() -> QuerySet[Notice]:
    """Kept, since building it was a quarter of the work of a plain page."""
    return Notice.objects.filter(_NEW)


def listing(user: User) -> QuerySet[Notice, Any]:
    """The newest first. A turn that has passed is left out, unless it came with other news."""
    notices = Notice.objects.filter(user=user, in_inbox=True).exclude(PASSED & Q(text=""))
    if not user.may_play:
        notices = notices.filter(kind__in=[Kind.MODERATION, Kind.ACCOUNT])
    return notices.order_by("-id").values(
        "id",
        "kind",
        "headline",
        "text",
        "path",
        "created_at",
        "game__name",
        is_new=ExpressionWrapper(_NEW, BooleanField()),
        has_passed=ExpressionWrapper(PASSED, BooleanField()),
    )


def mark_read(notices: QuerySet[Notice]) -> None:
    notices.filter(read_at=None).update(read_at=timezone.now())


def _expired() -> list[int]:
    # Ids rise with time, so the lowest are the oldest and no other index is needed.
    oldest = Notice.objects.order_by("id").values_list("id", "created_at")[:_PRUNED_AT_ONCE]
    kept_since = heartbeat.uptime_ago(KEPT_FOR)
    return [id for id, created_at in oldest if created_at < kept_since]


def any_expired() -> bool:
    return bool(_expired())


def prune() -> int:
    expired = _expired()
    Notice.objects.filter(pk__in=expired).delete()
    return len(expired)
