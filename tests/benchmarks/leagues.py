"""How pairing and the standings page grow from 12 players to 200."""

import time
from fractions import Fraction
from random import Random
from statistics import median
from typing import NamedTuple

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.leagues.pairing import swiss, tables
from games.leagues.seasons.plan import Format, layouts_of
from games.models import Notice
from games.rules import rules_named
from tests.benchmarks.staging import signed_in
from tests.leagues import season

ROUNDS = 9
VIEWS = 9


class Cost(NamedTuple):
    queries: int
    size: int
    seconds: float


def timed(action):
    started = time.process_time()
    return action(), time.process_time() - started


def slowest_swiss_round(players):
    lot, history, slowest = Random(1), [], 0.0
    points = dict.fromkeys(range(players), Fraction())
    for left in reversed(range(ROUNDS)):
        drawn, seconds = timed(lambda: swiss.pair(points, history, lot, rounds_after=left))  # noqa: B023
        history += drawn
        slowest = max(slowest, seconds)
        for duel in drawn:
            points[lot.choice(duel)] += 1
    return slowest, len(history) - len(set(map(frozenset, history)))


def slowest_table_round(players):
    lot, history, slowest = Random(1), [], 0.0
    layouts = layouts_of(rules_named("antidote"))
    for _ in range(ROUNDS):
        drawn, seconds = timed(lambda: tables.seat_round(range(players), history, 4, layouts, lot))  # noqa: B023
        history += drawn
        slowest = max(slowest, seconds)
    return slowest


def standings_pages(leagues):
    """The page keeps nothing, so each view costs as much as the first after a result."""
    client = signed_in(leagues[0].organiser)

    def view(league):
        with CaptureQueriesContext(connection) as queries:
            page, seconds = timed(lambda: client.get(league.get_absolute_url()))
        assert page.text.count('<summary class="standing">') >= 12
        return len(queries), len(page.content), seconds

    views = [[view(league) for league in leagues] for _ in range(VIEWS)]
    return [Cost(*map(median, zip(*of_one, strict=True))) for of_one in zip(*views, strict=True)]


def standings_lines():
    leagues = [season.start_season(size, format=Format.SWISS, rounds=ROUNDS) for size in (12, 200)]
    for number in range(1, ROUNDS + 1):
        for league in leagues:
            season.finish_round(league)
        if number in (3, ROUNDS):
            Notice.objects.all().delete()  # unread ones would add the same to both pages
            few, many = standings_pages(leagues)
            yield (
                f"Standings after {number} rounds: {few.queries} queries for 12 players and"
                f" {many.queries} for 200; {few.size // 1000} KB and {many.size // 1000} KB;"
                f" {few.seconds * 1000:.0f} ms and {many.seconds * 1000:.0f} ms of CPU"
                f" ({many.seconds / few.seconds:.1f} times, target 3)"
            )


def run() -> list[str]:
    (small, _), (large, repeats) = slowest_swiss_round(12), slowest_swiss_round(200)
    return [
        f"Swiss pairing, slowest of {ROUNDS} rounds: 200 players {large:.2f} s of CPU (target 5 s),"
        f" {large / small:.0f} times that of 12, with {repeats} repeat pairings",
        f"Tables of 4, slowest of {ROUNDS} rounds: 200 players {slowest_table_round(200):.2f} s",
        *standings_lines(),
    ]
