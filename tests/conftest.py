"""Fixtures for every test."""

import gc
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache

from tests.support.servers import Postgres, Redis, Smtp

_SLOW = (
    "tests/journeys/",
    "tests/faults/",
    "tests/stored_sites/",
    "tests/web/test_",
    "tests/api/test_schema.py",
    "tests/play/clocks/test_long_game.py",
    "tests/leagues/test_",
    "tests/browser/",
    "tests/packaging/",
)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items, config):
    """Workers take the slow files first, so that none is left running alone at the end."""
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: not item.nodeid.startswith(_SLOW))


def pytest_collection_finish():
    """What has been imported stays, so the collector need not go through it again and again."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    from tests.support.luck import seed_for

    seed_for(item.nodeid)


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def clock(db):
    """Simulated time, starting at noon UTC on a Monday."""
    from tests.support.worker import SimulatedClock

    with time_machine.travel(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=True) as traveller:
        yield SimulatedClock(traveller)


@pytest.fixture
def smtp():
    with Smtp() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server
