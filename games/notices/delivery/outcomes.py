"""Records how an attempt at a delivery went, plans the next, and keeps the player's clock fair."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Game, Notice, Seat
from games.notices.delivery.leases import still_mine
from games.notices.models import Delivery
from games.play import faults
from games.play.clocks import allowances, heartbeat

Fault = Delivery.Fault
Status = Delivery.Status

# After this the clock runs even for a player who was not told, so that no table stops for good.
LONGEST_HOLD = timedelta(days=3)
# A turn mail that a slow server has not taken by now stops the clock too.
SLOW_AFTER = timedelta(seconds=10)


class Setback(Exception):
    """An attempt failed. Its text goes in the delivery log, so it holds no address or URL."""

    growth = 1.5  # of the pause between attempts, from 1 second
    longest_pause = timedelta(minutes=15)

    def __init__(
        self, why: str, patience: timedelta, wait: timedelta = timedelta(), *, fault: str = ""
    ) -> None:
        super().__init__(why)
        self.fault = fault  # a `Fault`, where a mail server is the cause
        self.patience = patience  # for how long it is worth trying
        self.wait = wait  # the least pause that the server asked for

    def pause_after(self, failures: int) -> timedelta:
        backoff = timedelta(seconds=self.growth ** min(failures - 1, 40))
        return min(max(backoff, self.wait), self.longest_pause)


def as_setback(delivery: Delivery, error: Exception) -> Setback:
    """An error that nobody expected is logged, and retried like any other."""
    if isinstance(error, Setback):
        return error
    if isinstance(error, OperationalError | InterfaceError):
        raise error  # the lease runs out, and the delivery is taken up again
    return Setback(faults.report(f"Delivery {delivery.pk}", error), LONGEST_HOLD)


def finish(delivery: Delivery, status: Status, detail: str = "", **facts: object) -> None:
    over = {"due_at": None, "lease": "", "finished_at": timezone.now()}
    _release(delivery, status=status, detail=detail, **over, **facts)


def postpone(delivery: Delivery, until: datetime, why: str, *, in_digest: bool = False) -> None:
    _release(
        delivery, status=Status.WAITING, detail=why, due_at=until, lease="", in_digest=in_digest
    )


def retry(delivery: Delivery, setback: Setback) -> None:
    """Tries again later, or gives up once the setback's patience has run out."""
    now, failures, why = timezone.now(), delivery.failures + 1, str(setback)[:200]
    since = delivery.failing_since or now
    tried_for = heartbeat.uptime_since(since)
    if tried_for >= setback.patience:
        finish(delivery, Status.FAILED, why, failures=failures, fault=setback.fault)
        return
    if tried_for >= LONGEST_HOLD:
        release_clock(delivery)
    elif _player_relies_on(delivery):
        _hold_clock(delivery)
    still_mine(delivery).update(
        status=Status.RETRYING,
        detail=why,
        failures=failures,
        failing_since=since,
        fault=setback.fault,
        due_at=now + setback.pause_after(failures),
        lease="",
    )


@contextmanager
def attempting(*deliveries: Delivery) -> Iterator[None]:
    """Any error in the block is a setback for these deliveries, and for no others."""
    try:
        yield
    except Exception as error:
        setback = as_setback(deliveries[0], error)
        for delivery in deliveries:
            retry(delivery, setback)


def _player_relies_on(delivery: Delivery) -> bool:
    """A broken webhook must not stop the clock of a player who is told in another way."""
    notice = delivery.notice
    if notice.kind != Notice.Kind.TURN or not notice.decision:
        return False
    ways = notice.deliveries.values_list("channel", "status")
    return delivery.channel == Delivery.Channel.EMAIL or not any(
        channel == Delivery.Channel.EMAIL or status == Status.SENT for channel, status in ways
    )


def _hold_clock(delivery: Delivery) -> None:
    # Noted first, so that after a crash no clock is left standing with nobody to release it.
    if not delivery.holds_clock and still_mine(delivery).update(holds_clock=True):
        delivery.holds_clock = True
        _set_clock(delivery, hold=True)


def slow_turn_mail() -> QuerySet[Delivery]:
    """Turn mail that is being sent, or waits behind other mail, while its reader's clock runs."""
    now = timezone.now()
    seat = Seat.objects.filter(
        game=OuterRef("notice__game"),
        user=OuterRef("notice__user"),
        decision=OuterRef("notice__decision"),
        running_since__isnull=False,
    )
    slow = Q(leased_at__lte=now - SLOW_AFTER) & ~Q(lease="") | Q(due_at__lte=now - SLOW_AFTER)
    out_of_time = (Q(due_at__lte=now) | ~Q(lease="")) & Exists(seat.filter(deadline__lte=now))
    return Delivery.objects.filter(
        Exists(seat),
        slow | out_of_time,
        Q(failing_since=None) | Q(failing_since__gt=now - LONGEST_HOLD),
        channel=Delivery.Channel.EMAIL,
        due_at__isnull=False,
        in_digest=False,
        holds_clock=False,
        notice__kind=Notice.Kind.TURN,
    )


def any_slow() -> bool:
    """Asked every second, so it first makes sure that any turn mail is unsent at all."""
    unsent = Delivery.objects.filter(due_at__isnull=False, in_digest=False, holds_clock=False)
    return unsent.exists() and slow_turn_mail().exists()


def hold_slow_clocks() -> int:
    """A duty of its own, as the worker that has the mail may be waiting minutes for an answer."""
    slow = list(slow_turn_mail().select_related("notice__user")[:50])
    for delivery in slow:
        with transaction.atomic():  # so that the worker finds the mark and the hold together
            unsettled = Delivery.objects.filter(
                pk=delivery.pk, lease=delivery.lease, due_at__isnull=False, holds_clock=False
            )
            if unsettled.update(holds_clock=True):
                _set_clock(delivery, hold=True)
    return len(slow)


def release_clock(delivery: Delivery) -> None:
    """Comes before each attempt, so that the notice shows the true deadline."""
    if delivery.notice.kind == Notice.Kind.TURN:
        _release(delivery, leased_at=timezone.now())


def _release(delivery: Delivery, **facts: object) -> None:
    """Asks the row whether it holds the clock, as `hold_slow_clocks` may have stopped that."""
    mine = still_mine(delivery)
    if not mine.filter(holds_clock=False).update(**facts):
        with transaction.atomic():
            if mine.update(holds_clock=False, **facts):
                _set_clock(delivery, hold=False)
    delivery.holds_clock = False


def _set_clock(delivery: Delivery, *, hold: bool) -> None:
    try:
        (allowances.hold_clock if hold else allowances.release_clock)(delivery.notice)
    except Game.DoesNotExist:
        pass
    except Exception as error:
        as_setback(delivery, error)  # a game that cannot be opened is the sweep's to set aside
