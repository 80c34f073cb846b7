"""The longest that each large piece of work holds SQLite's write lock, in CPU time."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from copy import copy
from datetime import timedelta
from unittest.mock import patch

from django.db import connection
from django.utils import timezone

from games.leagues.models import League, Rating
from games.leagues.seasons import rounds
from games.leagues.seasons.plan import Format, Overrun
from games.models import Event, Game, Move, Notice, PendingVacation, Seat
from games.play.clocks import vacations
from games.privacy.erasure import delete_account
from tests.leagues import season
from tests.support import tables

RATED_GAMES, LIVE_GAMES, TABLES, DUELS = 5000, 500, 10, 2


@contextmanager
def lock_times():
    """Of each transaction, and of each write that is made outside one."""
    held, began, commit = [], [], connection.commit

    def timed_execute(execute, sql, *rest):
        started = time.thread_time()
        result = execute(sql, *rest)
        if sql.startswith("BEGIN"):
            began.append(started)
        elif not connection.in_atomic_block and not sql.startswith("SELECT"):
            held.append(time.thread_time() - started)
        return result

    def timed_commit():
        commit()
        held.append(time.thread_time() - began[-1])

    with (
        connection.execute_wrapper(timed_execute),
        patch.object(connection, "commit", timed_commit),
    ):
        yield held


def measured(what, *steps):
    with lock_times() as held:
        for step in steps:
            step()
    return (
        f"{what}: the longest of {len(held)} transactions {max(held) * 1000:.0f} ms"
        f" (target 250); {sum(held):.1f} s in all"
    )


def copied(row, **fields):
    row = copy(row)
    vars(row).update({"id": None} | fields)
    return row


def multiply(game, count, models):
    game = Game.objects.get(pk=game.pk)
    ids = [f"{game.pk[:4]}{n:04}" for n in range(count - 1)]
    Game.objects.bulk_create(copied(game, id=pk, join_code=pk) for pk in ids)
    for model in models:
        rows = list(model.objects.filter(game=game))
        model.objects.bulk_create(copied(row, game_id=pk) for pk in ids for row in rows)


def overrun(what, league):
    league.rounds.update(closes_at=timezone.now())
    League.objects.filter(pk=league.pk).update(due_at=timezone.now())
    line = measured(what, rounds.sweep_seasons)
    endings = Game.objects.filter(fixture__round__league=league).values_list("ending", flat=True)
    assert set(endings) == {Game.Ending.PLAYED}
    return line


def catch_up():
    while vacations.catch_up():
        pass


def on_sqlite():
    people = tables.players(4 * TABLES)
    first = tables.start(people[:4])
    season.declare(first)
    multiply(first, RATED_GAMES, [Seat])
    Game.objects.filter(pk=first.pk).update(ended_at=timezone.now() - timedelta(days=1))
    season.sweep()
    season.void(first)
    yield measured(f"Ratings after a void, {RATED_GAMES} games", season.sweep)
    assert Rating.objects.count() == 4 * (RATED_GAMES - 1)

    busy = tables.player("Busy")
    multiply(tables.start([busy, *people[:2]]), LIVE_GAMES, [Seat, Move, Event, Notice])
    yield measured(
        f"Vacation, {LIVE_GAMES} live games",
        lambda: vacations.summary(busy, vacations.take(busy, timedelta(days=3))),
        catch_up,
    )
    assert not PendingVacation.objects.exists()
    yield measured(f"Deletion, {LIVE_GAMES} live games", lambda: delete_account(busy))
    assert not busy.seats.filter(status=Seat.Status.HUMAN).exists()

    plan = {"rounds": 1, "overrun": Overrun.BOTS}
    duels = season.start_season(people[: 2 * DUELS], "labmayhem", format=Format.SWISS, **plan)
    yield overrun(f"Bots play out {DUELS} Lab Mayhem duels", duels)
    league = season.open_season(people, table_size=4, **plan)
    yield measured(f"Dealing {TABLES} tables", lambda: rounds.start_now(league.pk, people[0]))
    yield overrun(f"Bots play out {TABLES} Antidote tables", league)


def run():
    if connection.vendor == "sqlite":
        return on_sqlite()
    env = {name: value for name, value in os.environ.items() if name != "TEST_DATABASE_URL"}
    command = [sys.executable, "-m", "tests.benchmarks", "--one", "write_lock"]
    subprocess.run(command, env=env, check=True)
    return []
