"""Nine players in three time zones, through everything that can go wrong with time."""

import random
from datetime import time, timedelta

from django.utils import timezone

from games.models import Game
from games.play import projection
from games.play.clocks import pace, vacations
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import HOUR
from games.play.commands.messages import obey
from games.play.lobby import invitations
from games.play.transaction import locked_game
from tests.support.tables import good_move, log_of, play, player, players, seen_by, start

ZONES = ["America/Los_Angeles", "Europe/Berlin", "Asia/Tokyo"]


def at_the_keyboard(user):
    return 8 <= timezone.now().astimezone(user.zone).hour < 23 and not user.away_until


def test_only_the_vanished_player_is_ever_timed_out(clock):
    people = players(9)
    for number, user in enumerate(people):
        user.time_zone, user.sleep_from, user.sleep_until = ZONES[number % 3], time(23), time(8)
        user.save()
    # Shorter than a night, so that only the stopped clock can save a sleeper.
    game = start(people, clock=Clock(limit=6 * HOUR), seating="daylight", options={"rounds": "1"})
    zones = [seat.user.time_zone for seat in projection.seats_of(game)]
    assert zones == ["Europe/Berlin"] * 3 + ["America/Los_Angeles"] * 3 + ["Asia/Tokyo"] * 3
    host, traveller, vanished = people[:3]
    substitute = player("Zed", sleep_from=time(23), sleep_until=time(8))
    chance, forecasts = random.Random(5), []

    for step in range(2000):
        if Game.objects.get().status == "over":
            break
        if step == 8:
            vacations.take(traveller, timedelta(days=5))
        if step == 70:
            assert any(seat.deadline for seat in projection.seats_of(game))
            clock.outage(days=2)
        for seat in projection.seats_of(game):
            # People take their time, but answer once their deadline is near.
            urgent = seat.deadline and seat.deadline < timezone.now() + timedelta(hours=12)
            willing = seat.decision and seat.user != vanished and (urgent or chance.random() < 0.7)
            if willing and at_the_keyboard(seat.user) and seen_by(game, seat.user).decision:
                play(game, seat.user, good_move(game, seat.user))
            if seat.status == "held" and Game.objects.get().status == "playing":
                with locked_game(game.pk) as table:
                    invitations.invite_substitute(table, host, table.seats[seat.number], substitute)
                obey(game.pk, substitute, ["join"], "")
                forecasts.append(seen_by(game, host).forecast)
        clock.run(hours=2)

    game.refresh_from_db()
    assert (game.ending, step > 70) == ("played", True)
    assert [move.user for move in game.moves.filter(kind="timeout")] == [vanished] * 3
    assert [pace.reliability(user).percent for user in (traveller, vanished)] == [100, 0]
    assert game.moves.filter(user=substitute).exists()
    assert "Zed takes over seat" in log_of(game)
    assert game.notices.filter(text__contains="The service was down").exists()
    assert game.notices.filter(kind="over").count() == 9
    assert forecasts[0] > game.started_at
