"""For moderators and operators: is mail going out, whose bounces, and who was told what when."""

from datetime import datetime, timedelta

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from games.models import Invitation, Notice
from games.notices.bounces.unreachable import standing_warnings
from games.notices.models import Delivery, MailWarning, Suppression

Fault, Kind, Status = Delivery.Fault, Notice.Kind, Delivery.Status

LATE_AFTER = timedelta(minutes=1)
SILENT_AFTER = timedelta(minutes=5)  # for one batch, which a slow server may rightly take
REFUSALS_SHOWN_FOR = timedelta(days=30)
# A player's other notices, and even their number, would hint at private moves and orders.
OPEN_TO_THE_TABLE = (Kind.INVITATION, Kind.TURN, Kind.REMINDER, Kind.TIMEOUT, Kind.OVER)


class OutboxHealth(Struct, frozen=True):
    waiting: int  # due now, or being sent
    kept: int  # for a digest, or until a player wakes
    retrying: int  # mail only, as a player's broken webhook is no fault of the site
    oldest: datetime | None  # of what is waiting or being retried
    trouble: str  # why the latest mail failed
    sent_today: int  # in the last 24 hours
    failed_today: int
    refused: int = 0  # players whose last mail the server would not take

    @property
    def is_well(self) -> bool:
        late = self.oldest is not None and timezone.now() - self.oldest > LATE_AFTER
        return not (late or self.retrying or self.refused)


class BouncingAddress(Struct, frozen=True):
    user_id: int
    name: str
    address: str
    reason: str
    at: datetime
    stopped: bool = True  # if not, mail to it is still tried


class LogEntry(Struct, frozen=True):
    """One way that one notice took. It has no content and no address."""

    user_id: int | None
    name: str
    kind: str
    created_at: datetime
    channel: str
    status: str  # a `Delivery.Status`
    outcome: str  # the status in words
    at: datetime | None  # when it ended, or when it is next due
    failures: int
    detail: str


def faulty_mail() -> QuerySet[Delivery]:
    """What the server did not take, of players for whom it has taken nothing since."""
    return Delivery.objects.filter(fault__gt="")


def mail_out_trouble() -> str:
    """Why no mail is going out, with no address. Empty if it is, though one player's may not."""
    mail = Delivery.objects.filter(channel=Delivery.Channel.EMAIL)
    failing = faulty_mail().filter(status=Status.RETRYING)
    if latest := failing.order_by("-failing_since").first():
        # Whatever its words, a server that refuses several players and serves none refuses us.
        ours = failing.filter(fault=Fault.SITE).order_by("-failing_since").first()
        several = failing.exclude(notice__user=latest.notice.user_id).exists()
        for witness in filter(None, [ours, latest if several else None]):
            if not mail.filter(status=Status.SENT, finished_at__gt=witness.failing_since).exists():
                return witness.detail
    in_hand = mail.filter(due_at__isnull=False).exclude(lease="")
    since = timezone.now() - SILENT_AFTER
    stuck = in_hand.filter(leased_at__lt=since).exists()
    silent = stuck and not mail.filter(finished_at__gt=since).exists()
    return "The mail server is not answering." if silent else ""


def outbox_health() -> OutboxHealth:
    now = timezone.now()
    mail, retrying = Q(channel=Delivery.Channel.EMAIL), Q(status=Status.RETRYING)
    now_due = ~retrying & (Q(due_at__lte=now) | ~Q(lease=""))
    unrouted = Notice.objects.filter(routed=False).aggregate(n=Count("id"), at=Min("created_at"))
    unfinished = Delivery.objects.filter(due_at__isnull=False)
    live = unfinished.aggregate(
        waiting=Count("id", filter=now_due),
        kept=Count("id", filter=~retrying & ~now_due),
        retrying=Count("id", filter=mail & retrying),
        due=Min("due_at", filter=Q(due_at__lte=now)),
        failing=Min("failing_since", filter=mail & retrying),
        in_hand=Min("leased_at", filter=~Q(lease="")),
    )
    today = Delivery.objects.filter(finished_at__gt=now - timedelta(days=1)).aggregate(
        sent=Count("id", filter=Q(status=Status.SENT)),
        failed=Count("id", filter=Q(status__in=[Status.FAILED, Status.BOUNCED])),
    )
    troubles = unfinished.filter(mail & retrying).order_by("-id").values_list("detail", flat=True)
    # Giving up on a mail, or its turn passing, mends nothing.
    refused = faulty_mail().filter(
        fault__in=[Fault.REFUSED, Fault.DEFERRED],
        failing_since__gt=now - REFUSALS_SHOWN_FOR,
        notice__user__is_active=True,
    )
    waits = [unrouted["at"], live["due"], live["failing"], live["in_hand"]]
    return OutboxHealth(
        waiting=unrouted["n"] + live["waiting"],
        kept=live["kept"],
        retrying=live["retrying"],
        oldest=min(filter(None, waits), default=None),
        trouble=troubles.first() or "",
        sent_today=today["sent"],
        failed_today=today["failed"],
        refused=refused.values("notice__user").distinct().count(),
    )


def bouncing_addresses(group_id: str | None = None, most: int = 200) -> list[BouncingAddress]:
    """Of the whole site or of a group's members, the latest first."""
    theirs = Q(user__memberships__group=group_id) if group_id else Q()
    stopped = Suppression.objects.filter(theirs, user__is_active=True)
    failing = standing_warnings().filter(theirs)
    found = [
        *map(_bouncing, stopped.select_related("user").order_by("-at")[:most]),
        *map(_bouncing, failing.select_related("user").order_by("-at")[:most]),
    ]
    return sorted(found, key=lambda bounce: bounce.at, reverse=True)[:most]


def _bouncing(row: Suppression | MailWarning) -> BouncingAddress:
    reason, stopped = row.get_reason_display(), isinstance(row, Suppression)
    return BouncingAddress(row.user_id, row.user.name, row.address, reason, row.at, stopped)


def delivery_log(
    game_id: str, *, reader_id: int | None = None, player_id: int | None = None, most: int = 200
) -> list[LogEntry]:
    """The ways of a game's latest notices, the newest first. A reader gets all of their own."""
    notices = Notice.objects.filter(game=game_id, user__isnull=False)
    notices = notices.filter(Q(kind__in=OPEN_TO_THE_TABLE) | Q(user=reader_id))
    notices = notices.filter(user=player_id) if player_id else notices
    latest = notices.defer("text").select_related("user").prefetch_related("deliveries")
    # An address must not be a way to look up a name, so a guest has none until they sit down.
    unseated = Invitation.objects.filter(game=game_id).exclude(status=Invitation.Status.ACCEPTED)
    guests = set(unseated.values_list("user", flat=True))
    return [
        entry
        for notice in latest.order_by("-id")[:most]
        for entry in _entries(notice, "A guest" if notice.user_id in guests else str(notice.user))
    ]


def _entries(notice: Notice, name: str) -> list[LogEntry]:
    about = (notice.user_id, name, notice.get_kind_display(), notice.created_at)
    entries = [
        LogEntry(
            *about,
            d.get_channel_display(),
            d.status,
            d.get_status_display(),
            d.finished_at or d.due_at,
            d.failures,
            d.detail,
        )
        for d in notice.deliveries.all()
    ]
    status, outcome = (Status.SENT, "Listed") if notice.in_inbox else (Status.DROPPED, "Not listed")
    shown = LogEntry(*about, "Web inbox", status, outcome, notice.created_at, 0, "")
    return entries or [shown]
