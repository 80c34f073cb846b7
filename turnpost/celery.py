"""The Celery app. Its messages only wake workers: all that must not be lost is in the database."""

from datetime import datetime, timedelta

from celery import Celery, beat
from celery.schedules import schedule


class Every(schedule):
    """Celery's own interval waits until a clock that was set back has caught up with itself."""

    def remaining_estimate(self, last_run_at: datetime) -> timedelta:
        remaining = super().remaining_estimate(last_run_at)
        return timedelta() if remaining.total_seconds() > self.seconds else remaining


class Scheduler(beat.Scheduler):
    """Celery's own queues each entry for a time of day, which a clock that is set back puts off."""

    def schedules_equal(self, old_schedules: object, new_schedules: object) -> bool:
        return False  # so that every tick makes its queue afresh


app = Celery("turnpost")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
