"""A system clock that jumps, and is corrected."""

from datetime import timedelta

import pytest
from celery.beat import Scheduler
from django.utils import timezone

from games.models import Heartbeat
from games.play.clocks import heartbeat
from tests.support.tables import seen_by, start, waiting
from tests.support.worker import work
from turnpost.celery import app


def hours_left(game):
    (user,) = waiting(game)
    return round((seen_by(game, user).me.deadline - timezone.now()) / timedelta(hours=1))


def test_deadlines_come_back_with_a_clock_that_jumped_a_year_ahead(clock):
    before = start(2)
    clock.run(hours=8)
    clock.outage(days=365)
    during = start(2)
    work()
    clock.outage(days=-365)
    after = start(2)
    assert [hours_left(game) for game in (before, during, after)] == [40, 48, 48]
    clock.run(hours=61)
    assert all(game.moves.filter(kind="timeout") for game in (before, during, after))


@pytest.mark.parametrize("ahead", [timedelta(hours=1), timedelta(days=365)])
def test_a_beat_from_the_future_is_no_sign_of_life_and_is_replaced(clock, client, ahead):
    Heartbeat.objects.update(at=timezone.now() + ahead)
    assert client.get("/healthz").status_code == 503
    heartbeat.beat()
    assert client.get("/healthz").status_code == 200


def test_the_sweep_is_due_at_once_when_the_clock_is_set_back(clock):
    sweep = Scheduler(app).schedule["sweep"]
    sweep.last_run_at = timezone.now() + timedelta(hours=1)
    assert sweep.is_due().is_due
    sweep.last_run_at = timezone.now()
    assert not sweep.is_due().is_due
