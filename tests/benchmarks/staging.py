"""What the benchmarks share: a site on this process's database, and moves worked out ahead."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from games.engine.dice import Dice
from games.engine.parsing.hints import typeable
from games.models import Event, Game, Move, Notice, Seat
from games.play import matches, projection
from tests.support.site import Site

QUOTED_COMMA = '", "'


@contextmanager
def site_on_this_database(**extra):
    shared = {"DATABASE_URL": os.environ["TEST_DATABASE_URL"], "SECRET_KEY": settings.SECRET_KEY}
    with tempfile.TemporaryDirectory() as folder, Site(folder, **shared, **extra) as site:
        yield site


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def script(game, most):
    """The game's next moves as its bot would play them: (user, prompt id, text) for each."""
    game = Game.objects.get(pk=game.pk)
    seats = projection.seats_of(game)
    match, dice, moves = matches.open_match(game, matches.seat_names(seats)), Dice(game.pk), []
    while match.waiting and len(moves) < most:
        seat = match.waiting[0]
        prompt = match.prompt(seat)
        command = match.rules.bot(match.view(seat), prompt, dice)
        moves.append(
            (seats[seat].user, matches.in_epoch(game, prompt.id), typeable(prompt, command))
        )
        match.play(seat, [command])
    return moves


def clone(game, numbers):
    """Copies a game, with its seats, moves, events and notices, once for each number."""
    copy_id = "'copy' || n"
    with transaction.atomic(), connection.cursor() as cursor:
        for model in (Game, Seat, Move, Event, Notice):
            fresh = {"id": copy_id, "join_code": copy_id} if model is Game else {"game_id": copy_id}
            columns = [
                f.column for f in model._meta.concrete_fields if model is Game or f.name != "id"
            ]
            values = [fresh.get(column, f'"{column}"') for column in columns]
            cursor.execute(
                f'INSERT INTO {model._meta.db_table} ("{QUOTED_COMMA.join(columns)}")'
                f" SELECT {', '.join(values)}"
                f" FROM generate_series(%s, %s) n, {model._meta.db_table}"
                f" WHERE {'id' if model is Game else 'game_id'} = %s",
                [numbers.start, numbers.stop - 1, game.pk],
            )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
