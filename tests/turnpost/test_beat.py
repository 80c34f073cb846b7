"""Celery's beat, as the settings set it up, under a system clock that is set back."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from celery.beat import Service

from turnpost.celery import app


@pytest.mark.parametrize("step", [timedelta(hours=1), timedelta(days=365)])
def test_it_goes_on_sending_the_sweep(step):
    with time_machine.travel(datetime(2027, 1, 4, tzinfo=UTC), tick=False) as clock:
        scheduler = Service(app, scheduler_cls=app.conf.beat_scheduler).scheduler

        def sent_in(seconds):
            before = scheduler.schedule["sweep"].total_run_count
            for _ in range(seconds):
                clock.shift(1.05)
                scheduler.tick()
            return scheduler.schedule["sweep"].total_run_count - before

        assert sent_in(5) >= 4
        clock.shift(-step)
        assert sent_in(5) >= 4
