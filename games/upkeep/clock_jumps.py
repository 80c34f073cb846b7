"""Puts stored times right after the system clock is set back, and tells staff of a jump.

A jump ahead needs nothing put right, as it counts as an outage. Two rules cover every model, so a
new one needs no work: a `due_at` is only a wake-up, and any other time says when something
happened. The exceptions are listed here.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.apps import apps
from django.core.cache import cache
from django.db import transaction
from django.db.models import DateTimeField, F, Model, Q, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import User
from games.inbound.alerts import tell_staff
from games.inbound.models import MailOutage, SkippedMessage
from games.leagues.models import League, Round
from games.models import AuditEntry, ClockJump, Game, Heartbeat, Notice, Playgroup, Seat
from games.moderation.models import FOREVER, Sanction
from games.notices.delivery.leases import LEASE
from games.notices.models import Delivery
from games.play.clocks import jumps
from games.play.clocks.heartbeat import SILENCE
from games.upkeep.models import Schedule

Column = tuple[type[Model], str]

_LOCK_ORDER: list[type[Model]] = [User, Playgroup, League, Game]
_LEFT_ALONE = (AuditEntry, ClockJump, Heartbeat)  # the log is append-only
# Their own duties work these out afresh.
_DERIVED: list[Column] = [
    *((Seat, name) for name in ("deadline", "expires_at", "remind_at")),
    *((Schedule, name) for name in ("backup_due_at", "summary_due_at")),
]
# Work in hand waits on these, so they follow the clock even if it is the new time that is wrong.
_WAITED_ON: dict[Column, Q] = {
    (Seat, "moved_online_at"): Q(game__status=Game.Status.PLAYING),
    (Notice, "created_at"): Q(routed=False) | Q(deliveries__due_at__isnull=False),
    (Delivery, "leased_at"): Q(due_at__isnull=False),
    (Delivery, "failing_since"): Q(due_at__isnull=False),
    (MailOutage, "began_at"): Q(),
    (SkippedMessage, "first_failed_at"): Q(),
}


def _ends_set_since(moment: datetime) -> dict[Column, Q]:
    """Times that lie ahead by right. Only those that the wrong clock chose are moved."""

    def of_a_new_sanction(path: str, column: str) -> Q:
        new = {"imposed_at__gte": moment, "until": F(column), "until__lt": FOREVER}
        return Q(**{path + lookup: value for lookup, value in new.items()})

    opened = Q(created_at__gte=moment)
    moved_on = Q(rounds__started_at__gte=moment) | Q(finished_at__gte=moment)
    return {
        (User, "muted_until"): of_a_new_sanction("sanctions__", "muted_until"),
        (User, "suspended_until"): of_a_new_sanction("sanctions__", "suspended_until"),
        (Seat, "muted_until"): of_a_new_sanction("user__sanctions__", "muted_until"),
        (Sanction, "until"): Q(imposed_at__gte=moment, until__lt=FOREVER),
        (League, "starts_at"): opened | ~Q(status=League.Status.SIGN_UP),
        # A round that is still open from before gives back its own credit for the outage.
        (League, "ends_at"): opened | moved_on,
        (Round, "closes_at"): Q(started_at__gte=moment) | Q(closed_at__gte=moment),
    }


def any_unsettled() -> bool:
    return ClockJump.objects.filter(is_settled=False).exists()


@transaction.atomic
def settle() -> int:
    """One transaction, as a time must be moved exactly once."""
    jump = ClockJump.objects.select_for_update().filter(is_settled=False).first()
    if jump is None:
        return 0
    if jump.right_until and jump.wrong_since:
        _correct(jump, jump.right_until, jump.wrong_since)
    elif jump.is_back:
        for column, rows in _WAITED_ON.items():
            _move_back(column, rows, timezone.now(), jump.left_at - jump.landed_at)
    if jump.is_back:
        _wake_everything()
        cache.clear()  # a rate limit would last until the clock caught up
    _tell_staff(jump)
    jump.is_settled = True
    jump.save(update_fields=["is_settled"])
    return 1


def _columns() -> Iterator[Column]:
    for model in dict.fromkeys([*_LOCK_ORDER, *apps.get_models()]):
        if model not in _LEFT_ALONE and not model._meta.proxy:
            for field in model._meta.concrete_fields:
                if isinstance(field, DateTimeField) and (model, field.name) not in _DERIVED:
                    yield model, field.name


def _correct(jump: ClockJump, right_until: datetime, wrong_since: datetime) -> None:
    """No right time was written in the gap, so whatever is dated after it came from the jump."""
    by, ends = jump.left_at - jump.landed_at, _ends_set_since(wrong_since)
    _move_vacations(wrong_since, jump.left_at, by)
    # An answer that spanned the jump would spoil the game's forecast for good.
    slow = Seat.objects.filter(acted_at__gte=wrong_since, seconds_taken__gte=by.total_seconds())
    slow.update(seconds_taken=F("seconds_taken") - by.total_seconds())
    # The ends go first, as they are found by the other times.
    for column in dict.fromkeys([*ends, *_columns()]):
        if column[1] != "due_at":
            _move_back(column, ends.get(column, Q()), wrong_since, by, floor=right_until)


def _move_back(
    column: Column, rows: Q, since: datetime, by: timedelta, floor: datetime | None = None
) -> None:
    model, name = column
    moved = Greatest(F(name) - by, Value(floor)) if floor else F(name) - by
    model._base_manager.filter(rows, **{f"{name}__gte": since}).update(**{name: moved})


def _move_vacations(since: datetime, until: datetime, by: timedelta) -> None:
    """Those that began by the wrong clock. One that was booked by the calendar keeps its days."""
    for user in User.objects.exclude(vacations=[]).select_for_update(no_key=True).order_by("pk"):
        spans = [
            (begins - by, ends - by) if since <= begins <= until + SILENCE else (begins, ends)
            for begins, ends in user.vacation_spans
        ]
        if spans != user.vacation_spans:
            user.vacations = [[a.isoformat(), b.isoformat()] for a, b in sorted(spans)]
            user.save(update_fields=["vacations"])


def _wake_everything() -> None:
    """Each duty judges its rows again, and puts back what is not yet due."""
    now = timezone.now()
    for model, name in _columns():
        if name == "due_at":
            model._base_manager.filter(due_at__gt=now).update(due_at=now)
    # A worker may be sending these at this moment.
    Delivery.objects.filter(due_at=now).exclude(lease="").update(due_at=now + LEASE)


def _tell_staff(jump: ClockJump) -> None:
    if jump.is_doubted:
        tell_staff(
            "Check the site's clock",
            f"{jumps.described(jump)}\n\n"
            "Nobody has lost time by it, and nothing has been deleted. If the clock is wrong, set"
            " it, and deadlines will follow. If it is right, there is nothing to do.",
        )
    elif jump.wrong_since and jump.left_at - jump.landed_at > jumps.LONGEST_LIKELY_OUTAGE:
        text = f"{jumps.described(jump)} Deadlines, seasons and waiting mail have followed it."
        tell_staff("The site's clock has been corrected", text)
