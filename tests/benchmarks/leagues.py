"""How pairing and the standings page grow from 12 players to 200."""

import time
from fractions import Fraction
from random import Random
from statistics import median
from typing import NamedTuple

from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.leagues.pairing import swiss, tables
from games.leagues.seasons.plan import Format, layouts_of
from games.rules import rules_named
from games.web.leagues.standings import PAGE_SIZE
from tests.leagues import season

ROUNDS = 9
VIEWS = 9


class Cost(NamedTuple):
    queries: int
    size: int
    usual: float
    first: float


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


def standings_page(players):
    """Its queries and bytes, and the seconds of a usual view and of the first after a result."""
    league, client = season.start_season(players, format=Format.SWISS), Client()
    for _ in range(3):
        season.finish_round(league)
    client.force_login(league.organiser)

    def view():
        return client.get(league.get_absolute_url())

    def first_view():
        cache.clear()
        return view()

    view()
    with CaptureQueriesContext(connection) as queries:
        page = view()
    count = len(queries)
    assert page.text.count('<summary class="standing">') >= min(players, PAGE_SIZE)
    usual, first = (median(timed(each)[1] for _ in range(VIEWS)) for each in (view, first_view))
    return Cost(count, len(page.content), usual, first)


def run() -> list[str]:
    (small, _), (large, repeats) = slowest_swiss_round(12), slowest_swiss_round(200)
    few, many = standings_page(12), standings_page(200)
    return [
        f"Swiss pairing, slowest of {ROUNDS} rounds: 200 players {large:.2f} s of CPU (target 5 s),"
        f" {large / small:.0f} times that of 12, with {repeats} repeat pairings",
        f"Tables of 4, slowest of {ROUNDS} rounds: 200 players {slowest_table_round(200):.2f} s",
        f"Standings page after 3 rounds: {few.queries} queries for 12 players and {many.queries}"
        f" for 200; {few.size // 1000} KB and {many.size // 1000} KB; {few.usual * 1000:.0f} ms and"
        f" {many.usual * 1000:.0f} ms of CPU ({many.usual / few.usual:.1f} times, target 3)",
        f"Its first view after a result: {few.first * 1000:.0f} ms and {many.first * 1000:.0f} ms"
        f" ({many.first / few.first:.1f} times)",
    ]
