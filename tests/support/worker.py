"""Does in the test's own thread what beat and a worker would do, and moves simulated time."""

from datetime import timedelta

from django.utils import timezone

from games.duties import DUTIES
from games.models import Heartbeat
from games.play.clocks import heartbeat
from turnpost.celery import app

app.loader.import_default_modules()


def work():
    """Runs every duty until none has anything left to do."""
    heartbeat.beat()
    # As in the sweep, some are looked at more often than others.
    frequent = [duty for duty in DUTIES.values() if not duty.every]
    rare = [duty for duty in DUTIES.values() if duty.every]
    for _ in range(1000):
        if not (_do(frequent) or _do(rare)):
            return
    raise AssertionError("The duties never run out of work.")


def _do(duties):
    return sum(duty.work() for duty in duties if duty.has_work())


class SimulatedClock:
    def __init__(self, traveller):
        self._traveller = traveller
        heartbeat.beat()

    def skip(self, **length):
        """Time passes with the service up, and no sweep has come round yet."""
        self._traveller.shift(timedelta(**length))
        Heartbeat.objects.update(at=timezone.now())

    def run(self, **length):
        self.skip(**length)
        work()

    def run_to(self, moment):
        self.run(seconds=(moment - timezone.now()).total_seconds() + 1)

    def outage(self, **length):
        """Time passes with the service down; then it comes back."""
        self._traveller.shift(timedelta(**length))
        work()
