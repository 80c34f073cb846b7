"""Pages, a move and the idle sweep with 100,000 games stored, against 1,000."""

import statistics
import time
from collections import defaultdict

from django.db import connection
from django.utils import timezone

from games.duties import DUTIES
from games.models import Game, Heartbeat, Notice
from games.play.clocks import heartbeat
from tests.benchmarks.staging import clone, script, signed_in
from tests.support.tables import play, play_to_the_end, players, start
from tests.support.worker import work

SMALL, LARGE, ROUNDS, REPEATS = 1_000, 100_000, 8, 10


def use(database):
    connection.close()
    connection.settings_dict["NAME"] = database


def idle_sweep():
    heartbeat.beat()
    busy = [name for name, duty in DUTIES.items() if not duty.every and duty.has_work()]
    assert not busy, busy


def run():
    *people, stranger, other = players(6)
    for _ in range(10):
        play_to_the_end(start(people[:2], options={"rounds": "1"}))
    game, *_ = (start(people) for _ in range(5))
    clients, moves = {user: signed_in(user) for user in people}, script(game, ROUNDS * REPEATS)
    # The stored games belong to others. One in ten is live, with a clock running.
    live, over = start([stranger, other]), start([stranger, other])
    for sample in (live, over):
        for user, _, text in script(sample, 4):
            play(sample, user, text)
    over.seats.update(decision="", due_at=None, deadline=None)
    Game.objects.filter(pk=over.pk).update(status="over", ending="played")
    work()
    assert not Notice.objects.filter(routed=False).exists()

    small = connection.settings_dict["NAME"]
    clone(live, range(SMALL // 10))
    clone(over, range(SMALL // 10, SMALL))
    use("postgres")
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {small}_large TEMPLATE {small}")
    use(f"{small}_large")
    clone(live, range(SMALL, LARGE // 10))
    clone(over, range(LARGE // 10, LARGE))

    def visit(path):
        assert clients[people[0]].get(path).status_code == 200

    def move(user, prompt_id, text):
        form = {"line": text, "prompt": prompt_id}
        assert clients[user].post(f"/games/{game.pk}/move", form).status_code == 302

    seconds = defaultdict(list)
    for first in range(0, ROUNDS * REPEATS, REPEATS):
        for size, database in [(SMALL, small), (LARGE, f"{small}_large")]:
            use(database)
            Heartbeat.objects.update(at=timezone.now())  # or the copying would count as an outage
            for next_move in moves[first : first + REPEATS]:
                for name, step, arguments in [
                    ("dashboard", visit, ["/"]),
                    ("game page", visit, [f"/games/{game.pk}"]),
                    ("move", move, next_move),
                    ("idle sweep", idle_sweep, []),
                ]:
                    if step is idle_sweep:
                        Notice.objects.filter(routed=False).update(routed=True)
                    began = time.perf_counter()
                    step(*arguments)
                    seconds[name, size].append(time.perf_counter() - began)
    for name in dict.fromkeys(name for name, _ in seconds):
        few, many = (statistics.median(seconds[name, size]) * 1000 for size in (SMALL, LARGE))
        yield f"{name}: {many:.1f} ms against {few:.1f} ms, a ratio of {many / few:.2f}"
