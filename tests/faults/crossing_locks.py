"""Run as a program against PostgreSQL: stages work that would deadlock in a wrong lock order."""

# ruff: noqa: E402

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import django

django.setup()

from django.core.management import call_command
from django.db import connection, transaction

from accounts.models import User
from games.leagues.groups import playgroups
from games.models import Game, Notice, Seat
from games.play.clocks import vacations
from games.play.transaction import locked_game
from games.privacy.erasure import delete_account
from tests.leagues import season
from tests.support import tables
from tests.support.servers import wait_for


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


def cross(game, waiter, then):
    """Holds the game until `waiter` is stuck at it, and `then` goes on in the same transaction."""
    with ThreadPoolExecutor() as threads:
        with transaction.atomic():
            with locked_game(game.pk):
                waiting = threads.submit(waiter)
            wait_for(somebody_waits, "the other side to reach the game")
            then()
        waiting.result()


def deletion_and_a_rivals_move(leaver, rival):
    game = tables.start([leaver, rival])
    while rival not in tables.waiting(game):
        tables.play(game, leaver, tables.good_move(game, leaver))

    def move():
        tables.play(game, rival, tables.good_move(game, rival))
        with locked_game(game.pk) as table:
            table.tell_players(Notice.Kind.TABLE, "A notice that points at the leaver.")

    cross(game, lambda: delete_account(User.objects.get(pk=leaver.pk)), move)
    assert leaver.seats.get().status == Seat.Status.HELD
    assert not leaver.notices.exists()


def leaving_seasons_and_a_vacation(owner, leaver):
    group, games = season.group_of([owner, leaver]), []
    while games == sorted(games, key=lambda game: game.pk):  # until the two orders differ
        season.start_season([owner, leaver], group=group, rounds=1)
        games = list(group.games.order_by("fixture__round__league"))
    cross(
        group.games.earliest("pk"),
        lambda: playgroups.leave(group.pk, leaver),
        lambda: vacations.take(owner, timedelta(days=3)),
    )
    assert not group.games.filter(status=Game.Status.PLAYING).exists()


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    ada, ben, cleo, dev = tables.players(4)
    deletion_and_a_rivals_move(ada, ben)
    leaving_seasons_and_a_vacation(cleo, dev)
