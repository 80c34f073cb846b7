"""Notices when the service was down, so that nobody and nothing is charged for that time.

A system clock that jumps ahead looks like an outage. One that is set back takes that outage back.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Game, Heartbeat, Seat
from games.play.clocks import jumps
from games.play.clocks.arithmetic import Rest, Span, elapsed

BEAT = timedelta(seconds=5)
SILENCE = timedelta(seconds=60)  # a longer gap between beats is an outage
_REMEMBERED = timedelta(days=400)  # longer than any one decision can last


def beat() -> None:
    now = timezone.now()
    if Heartbeat.objects.filter(pk=1, at__gt=now - BEAT, at__lte=now + SILENCE).exists():
        return
    with transaction.atomic():
        row = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})[0]
        now = timezone.now()  # the wait for the lock is no step back
        if now - row.at > SILENCE:
            jumps.note_gap(row.at, now)
            kept = [span for span in _spans(row) if span[1] > row.at - _REMEMBERED]
            row.outages = [[a.isoformat(), b.isoformat()] for a, b in [*kept, (row.at, now)]]
            _reschedule_clocks(now)
        elif row.at - now > SILENCE:
            jumps.note_step_back(row.at, now, _outage_taken_back(row, now))
            _set_back(row, now)
        row.at = max(row.at, now)
        row.save()


def _reschedule_clocks(now: datetime) -> None:
    """Has every running clock worked out again, and its player told the new deadline."""
    # A seat that is locked is being changed, and sees the outage for itself.
    running = Seat.objects.filter(due_at__gt=now).select_for_update(skip_locked=True)
    Seat.objects.filter(pk__in=running.order_by().values("pk")).update(due_at=now)


def _outage_taken_back(row: Heartbeat, now: datetime) -> Span | None:
    """The jump ahead that this step back corrects: it lands in that gap, and is no longer."""
    later = [(begins, ends) for begins, ends in _spans(row) if ends > now]
    if not later or now < later[0][0] - SILENCE:
        return None
    skipped = sum((ends - begins for begins, ends in later), timedelta())
    return later[0] if row.at - now <= skipped + SILENCE else None


def _set_back(row: Heartbeat, now: datetime) -> None:
    """What a timeout depends on cannot wait for `games.upkeep.clock_jumps`, which does the rest."""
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


def uptime_since(moment: datetime) -> timedelta:
    """For how long the site has run since then. Measure with it before giving up on anything."""
    now = timezone.now()
    return timedelta(seconds=elapsed(Rest(spans=tuple(outages(now))), moment, now))


def uptime_ago(length: timedelta) -> datetime:
    """The moment since which the site has run for this long. Prune by it, never by the date."""
    now = timezone.now()
    moment = now - length
    for begins, ends in reversed(outages(now)):
        if ends > moment:
            moment -= ends - begins
    return moment


def past_outages(moment: datetime, since: datetime) -> datetime:
    """This moment or, if it fell in an outage, as long after that as it was after its start."""
    for begins, ends in outages(timezone.now()):
        if max(begins, since) < moment <= ends:
            moment += ends - max(begins, since)
    return moment


def last_beat() -> datetime | None:
    return Heartbeat.objects.filter(pk=1).values_list("at", flat=True).first()


def sweep_is_alive() -> bool:
    last = last_beat()
    return last is not None and abs(timezone.now() - last) <= SILENCE
