"""How pairing and the standings page grow from 12 players to 200."""

import time
from fractions import Fraction
from random import Random

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.leagues.pairing import swiss, tables
from games.leagues.seasons.plan import Format, layouts_of
from games.rules import rules_named
from tests.leagues import season

ROUNDS = 9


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
    league, client = season.start_season(players, format=Format.SWISS), Client()
    for _ in range(3):
        season.finish_round(league)
    client.force_login(league.organiser)
    client.get(league.get_absolute_url())
    with CaptureQueriesContext(connection) as queries:
        page, seconds = timed(lambda: client.get(league.get_absolute_url()))
    assert page.text.count('<summary class="standing">') == players
    return len(queries), seconds


def run() -> list[str]:
    (small, _), (large, repeats) = slowest_swiss_round(12), slowest_swiss_round(200)
    (few, quick), (many, slow) = standings_page(12), standings_page(200)
    return [
        f"Swiss pairing, slowest of {ROUNDS} rounds: 200 players {large:.2f} s of CPU (target 5 s),"
        f" {large / small:.0f} times that of 12, with {repeats} repeat pairings",
        f"Tables of 4, slowest of {ROUNDS} rounds: 200 players {slowest_table_round(200):.2f} s",
        f"Standings page after 3 rounds: {few} queries for 12 players and {many} for 200;"
        f" {quick * 1000:.0f} ms and {slow * 1000:.0f} ms of CPU ({slow / quick:.1f} times)",
    ]
