"""Notices when the service was down, so that nobody's clock is charged for that time.

A system clock that jumps ahead looks like an outage. One that is set back takes that outage back.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Game, Heartbeat, Seat
from games.play.clocks.arithmetic import Span

BEAT = timedelta(seconds=5)
SILENCE = timedelta(seconds=60)  # a longer gap between beats is an outage
_REMEMBERED = timedelta(days=400)  # longer than any one decision can last


def beat() -> None:
    now = timezone.now()
    if Heartbeat.objects.filter(pk=1, at__gt=now - BEAT, at__lte=now + SILENCE).exists():
        return
    with transaction.atomic():
        row = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})[0]
        if now - row.at > SILENCE:
            kept = [span for span in _spans(row) if span[1] > now - _REMEMBERED]
            row.outages = [[a.isoformat(), b.isoformat()] for a, b in [*kept, (row.at, now)]]
            _reschedule_clocks(now)
        elif row.at - now > SILENCE:
            _set_back(row, now)
        row.at = max(row.at, now)
        row.save()


def _reschedule_clocks(now: datetime) -> None:
    """Has every running clock worked out again, and its player told the new deadline."""
    # A seat that is locked is being changed, and sees the outage for itself.
    running = Seat.objects.filter(due_at__gt=now).select_for_update(skip_locked=True)
    Seat.objects.filter(pk__in=running.order_by().values("pk")).update(due_at=now)


def _set_back(row: Heartbeat, now: datetime) -> None:
    """What is stamped with a time that has not come is taken to have happened now."""
    row.at = now
    row.outages = [[a.isoformat(), min(b, now).isoformat()] for a, b in _spans(row) if a < now]
    if row.mailbox_read_at and row.mailbox_read_at > now:
        row.mailbox_read_at = now
    Game.objects.filter(paused_at__gt=now).update(paused_at=now)
    for field in ("asked_at", "running_since", "reminded_at"):
        Seat.objects.filter(**{f"{field}__gt": now}).update(**{field: now})
    _reschedule_clocks(now)


def outages(now: datetime) -> list[Span]:
    """Every outage, with one that the sweep has not yet woken from."""
    row = Heartbeat.objects.filter(pk=1).first()
    if row is None:
        return []
    return _spans(row) + ([(row.at, now)] if now - row.at > SILENCE else [])


def _spans(row: Heartbeat) -> list[Span]:
    return [(datetime.fromisoformat(a), datetime.fromisoformat(b)) for a, b in row.outages]


def last_beat() -> datetime | None:
    return Heartbeat.objects.filter(pk=1).values_list("at", flat=True).first()


def sweep_is_alive() -> bool:
    last = last_beat()
    return last is not None and abs(timezone.now() - last) <= SILENCE
