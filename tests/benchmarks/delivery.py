"""How soon mail follows a move, and how soon the site recovers from Redis and worker faults."""

import signal
import statistics
import time

import requests

from accounts import api_tokens
from games.models import Notice
from tests.benchmarks.staging import script, site_on_this_database
from tests.support.servers import Redis, Smtp, wait_for
from tests.support.tables import players, start

MOVES = 100


def run():
    people = players(2)
    tokens = {user: api_tokens.issue(user) for user in people}
    games = [start(people) for _ in range(4)]
    moves = iter([(game, *move) for game in games for move in script(game, 60)])

    def move():
        """Plays until a move calls someone else. Gives how long it took to be answered."""
        for game, user, prompt_id, text in moves:
            calls = Notice.objects.filter(kind="turn")
            before, began = calls.count(), time.perf_counter()
            requests.post(
                f"{site.url}/api/v1/games/{game.pk}/moves",
                json={"prompt_id": prompt_id, "commands": [text]},
                headers={"Authorization": f"Bearer {tokens[user]}"},
                timeout=60,
            ).raise_for_status()
            if (took := time.perf_counter() - began) and calls.count() > before:
                return took
        raise AssertionError("Out of moves.")

    def until_mailed(step):
        before, began = len(smtp.received), time.perf_counter()
        step()
        wait_for(lambda: len(smtp.received) > before, "a mail")
        return time.perf_counter() - began

    with (
        Redis() as redis,
        Smtp() as smtp,
        site_on_this_database(
            REDIS_URL=redis.url, EMAIL_URL=smtp.url, TURN_MAIL_WAIT_MINUTES="0"
        ) as site,
    ):
        worker, _, _ = site.worker(), site.beat(), site.gunicorn("--threads", "4")
        site.wait_until_healthy()
        wait_for(lambda: len(smtp.received) == 2 * len(games), "the opening mails")
        delays = [until_mailed(move) for _ in range(MOVES)]
        median, p95 = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
        yield f"from sending a move to its mail: median {median:.2f} s, p95 {p95:.2f} s"

        smtp.stalling = True
        move()
        wait_for(lambda: smtp.stalled, "a mail in flight")
        site.kill(worker)
        time.sleep(0.5)
        smtp.stalling = False
        yield f"a mail in flight, after kill -9 and a restart: {until_mailed(site.worker):.1f} s"

        redis.process.send_signal(signal.SIGSTOP)
        yield f"slowest of 10 moves with Redis frozen: {max(move() for _ in range(10)):.2f} s"
        redis.stop()
        yield f"slowest of 10 moves with Redis stopped: {max(move() for _ in range(10)):.2f} s"
        yield f"mail flows again after Redis restarts: {until_mailed(redis.start):.1f} s"
