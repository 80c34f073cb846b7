"""Run as a program against PostgreSQL: workers race through a season, and it prints the tally."""

# ruff: noqa: E402

import json
import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor

import django

django.setup()

from django.core.management import call_command
from django.db import connection, connections, transaction
from django.db.models.signals import post_save

from games.leagues import new_results, ratings
from games.leagues.models import League, Rating
from games.leagues.seasons import entries, rounds
from games.leagues.seasons.plan import Format, Overrun
from games.models import Game, Notice
from games.moderation.actions import act
from games.moderation.handlers import Particulars
from games.play.transaction import locked_game
from tests.leagues import season
from tests.support.servers import wait_for

WORKERS = 4
FORK = multiprocessing.get_context("fork")


def together(*jobs):
    """Each job in a process of its own, all let go at one moment. Returns their exit codes."""
    connections.close_all()
    gate = FORK.Barrier(len(jobs))

    def run(job):
        League.objects.exists()
        gate.wait()
        job()

    processes = [FORK.Process(target=run, args=[job]) for job in jobs]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]


def worker():
    for _ in range(3):
        new_results.nudge_seasons()
        rounds.sweep_seasons()
        ratings.rate_new_results()
        time.sleep(0.02)


def dies_while_seating():
    def die(**signal):
        if Game.objects.count() == 2:
            os._exit(9)

    post_save.connect(die, Game)
    rounds.sweep_seasons()


def somebody_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


def ends_as_its_round_closes(end):
    """The sweep has the season and waits for the game. To ask for the season now would deadlock."""
    league = season.start_season(2, rounds=1, overrun=Overrun.DRAW)
    (game,) = season.live_games(league)
    league.rounds.update(closes_at=league.created_at)
    League.objects.filter(pk=league.pk).update(due_at=league.created_at)
    with ThreadPoolExecutor() as threads:
        with transaction.atomic():
            with locked_game(game.pk):
                sweep = threads.submit(rounds.sweep_seasons)
            wait_for(somebody_waits_for_a_lock, "the sweep to reach the game")
            end(game)
        sweep.result()
    return [season.fresh(league).status, season.points_of(league)]


def void(game):
    act(game.pk, None, "void", "Dealt wrongly")


def finish_and_correct(game):
    season.declare(game)
    places = [1 if user.name == "Ben" else 2 for user in season.people_at(game)]
    act(game.pk, None, "correct", "Declared wrongly", Particulars(places=places))


def main():
    call_command("migrate", verbosity=0)
    league = season.open_season(8, format=Format.SWISS, rounds=3)
    League.objects.update(starts_at=league.created_at, due_at=league.created_at)
    tally = {"died": together(dies_while_seating), "games_after_death": Game.objects.count()}
    codes = together(*[worker] * WORKERS)
    for number in (1, 2, 3):
        # The last games end, and once a player leaves, while every worker is sweeping.
        *early, last = season.live_games(league)
        jobs = [lambda: [season.declare(game) for game in early]]  # noqa: B023
        jobs.append(lambda: season.declare(last))  # noqa: B023
        if number == 2:
            leaver = season.people_at(last)[0]
            jobs.append(lambda: entries.withdraw(league.pk, leaver))  # noqa: B023
        codes += together(*jobs, *[worker] * WORKERS)
        codes += together(*[worker] * WORKERS)
    news = Notice.objects.filter(kind=Notice.Kind.LEAGUE).values_list("user", "headline")
    tally |= {
        "exit_codes": sorted(set(codes)),
        "status": season.fresh(league).status,
        "rounds": league.rounds.exclude(closed_at=None).count(),
        "games": Game.objects.count(),
        "notices_sent_twice": len(news) - len(set(news)),
        "round_mails": news.filter(headline__contains="after round 1").count(),
        "ratings": Rating.objects.count(),
    }
    for end in (season.declare, void, finish_and_correct):
        tally[end.__name__] = ends_as_its_round_closes(end)
    print(json.dumps(tally))


if __name__ == "__main__":
    main()
