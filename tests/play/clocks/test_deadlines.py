"""The sweep: reminders, grace, timeouts, and time that must not be counted."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import time, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.engine.refusals import Refusal
from games.models import Game, Seat
from games.play import moves
from games.play.clocks import allowances, deadlines, vacations
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import DAY, HOUR
from games.play.commands.messages import obey
from tests.support.tables import log_of, play, players, seen_by, start, waiting


def deadline(game, user):
    return seen_by(game, user).me.deadline


def hours_left(game, user):
    return round((deadline(game, user) - timezone.now()) / timedelta(hours=1), 1)


def timeouts(game):
    return game.moves.filter(kind="timeout").count()


def another(game, user):
    return next(seat.user for seat in game.seats.all() if seat.user != user)


def send(game, user, *lines):
    return obey(game.pk, user, lines, seen_by(game, user).prompt_id)


def test_one_reminder_then_a_grace_then_the_safe_move(clock):
    game = start(3)
    (late,) = waiting(game)
    clock.run(hours=35)
    assert not late.notices.filter(kind="reminder")
    clock.run(hours=12)
    clock.run(hours=12.9)
    assert (late.notices.filter(kind="reminder").count(), timeouts(game)) == (1, 0)
    clock.run(hours=0.2)
    assert timeouts(game) == 1
    assert "the safe move was played for you: discard" in late.notices.get(kind="timeout").text
    assert f"{late.name} ran out of time." in log_of(game)
    assert len(waiting(game)) == 2


def test_a_sweep_with_nothing_due_changes_nothing(clock):
    game = start(3)
    (user,) = waiting(game)
    Seat.objects.filter(user=user).update(due_at=timezone.now())
    before = deadline(game, user)
    clock.run(hours=1)
    assert (timeouts(game), deadline(game, user), user.notices.count()) == (0, before, 1)


def test_sleep_hours_stop_the_clock_and_a_change_waits_for_the_next_decision(clock):
    people = players(2)
    for user in people:
        user.sleep_from, user.sleep_until = time(22), time(8)
        user.save()
    game = start(people, clock=Clock(limit=12 * HOUR))
    (user,) = waiting(game)
    assert hours_left(game, user) == 22
    user.sleep_from, user.sleep_until = time(8), time(18)
    user.save()
    send(game, another(game, user), "extend 1h")
    assert hours_left(game, user) == 23


def test_a_bank_is_charged_for_each_decision_and_gains_its_increment(clock):
    game = start(2, clock=Clock("bank", limit=3 * DAY, increment=6 * HOUR))
    (user,) = waiting(game)
    clock.run(hours=30)
    play(game, user, seen_by(game, user).prompt.default)
    assert round(seen_by(game, user).me.bank / HOUR) == 72 - 30 + 6
    while user not in (asked := waiting(game)):
        play(game, asked[0], seen_by(game, asked[0]).prompt.default)
    assert hours_left(game, user) == 48


def test_a_relaxed_table_reminds_without_penalty_yet_never_waits_for_ever(clock):
    game = start(3, clock=Clock("relaxed", limit=3 * DAY))
    (user,) = waiting(game)
    assert deadline(game, user) is None
    for _ in range(29):
        clock.run(days=1, seconds=1)
    assert (user.notices.filter(kind="reminder").count(), waiting(game)) == (9, [user])
    clock.run(days=2)
    assert (seen_by(game, user).me.status, timeouts(game)) == ("held", 0)


def test_an_outage_is_credited_before_any_timeout_and_the_player_is_told(clock):
    game = start(3)
    (user,) = waiting(game)
    clock.run(hours=40)
    clock.outage(days=2)
    assert (timeouts(game), hours_left(game, user)) == (0, 8)
    assert "The service was down" in user.notices.latest("pk").text


def test_an_outage_moves_a_deadline_that_was_not_yet_due(clock):
    game = start(3)
    (user,) = waiting(game)
    clock.outage(hours=5)
    assert hours_left(game, user) == 48


def test_time_does_not_run_while_the_turn_notice_cannot_be_sent(clock):
    game = start(3)
    (user,) = waiting(game)
    notice = user.notices.get()
    clock.skip(hours=2)
    allowances.hold_clock(notice)
    clock.skip(days=9)
    deadlines.sweep_deadlines()
    allowances.release_clock(notice)
    assert (timeouts(game), hours_left(game, user)) == (0, 48)


def test_a_pause_keeps_the_time_that_was_left(clock):
    game = start(2)
    (user,) = waiting(game)
    other = another(game, user)
    clock.run(hours=30)
    assert f"agreed by {other.name}" in str(send(game, user, "pause"))
    send(game, other, "pause")
    assert "paused" in str(send(game, user, "discard x"))
    clock.run(days=20)
    send(game, other, "resume")
    assert (timeouts(game), hours_left(game, user)) == (0, 18)
    assert user.notices.latest("pk").kind == "turn"


def test_one_player_can_refuse_a_pause_and_a_forgotten_pause_ends(clock):
    game = start(2)
    first, second = (seat.user for seat in game.seats.all())
    send(game, first, "pause")
    assert "no pause" in str(send(game, second, "resume"))
    send(game, second, "pause")
    assert not Game.objects.get().pause
    send(game, first, "pause")
    clock.run(days=30, minutes=1)
    assert not Game.objects.get().pause
    assert hours_left(game, waiting(game)[0]) == 48


def test_another_player_can_give_time_even_in_the_grace(clock):
    game = start(3)
    (user,) = waiting(game)
    assert send(game, user, f"extend {user.name} 1d").refused
    clock.run(hours=55)
    assert not send(game, another(game, user), f"extend {user.name.lower()} by 12 hours").refused
    assert hours_left(game, user) == 12
    assert "Your deadline is now" in user.notices.latest("pk").text


def test_vacation_stops_the_clock_and_unused_days_go_back(clock):
    game = start(3)
    (user,) = waiting(game)
    clock.run(hours=10)
    send(game, user, "vacation 10 days")
    assert hours_left(game, user) == 240 + 38
    clock.run(days=4)
    send(game, user, "vacation end")
    assert hours_left(game, user) == 38
    assert round(vacations.allowance_left(user, 2027) / timedelta(days=1)) == 26
    assert "left in 2027" in str(send(game, user, "vacation 27d"))


@pytest.mark.parametrize(("days", "hours"), [(0, 48), (2, 96)])
def test_a_table_can_restrict_vacation(clock, days, hours):
    game = start(3, clock=Clock(vacation_days=days))
    (user,) = waiting(game)
    vacations.take(user, timedelta(days=10))
    assert hours_left(game, user) == hours


def test_a_broken_game_is_set_aside_and_the_others_go_on(clock, caplog):
    people = players(3)
    broken, sound = start(people), start(people)
    state = Game.objects.get(pk=broken.pk).state
    Game.objects.filter(pk=broken.pk).update(state=b'{"version": 1, "state": "Rubiximab X"}')
    clock.skip(hours=61)
    deadlines.sweep_deadlines()
    assert timeouts(sound) == 1
    assert "UnreadableState" in Game.objects.get(pk=broken.pk).fault
    assert "Rubiximab" not in caplog.text
    assert not deadlines.any_due()
    Game.objects.filter(pk=broken.pk).update(state=state)
    clock.run(minutes=16)
    assert (timeouts(broken), Game.objects.get(pk=broken.pk).fault) == (1, "")


@pytest.mark.django_db(transaction=True)
def test_a_move_and_a_timeout_that_race_give_one_result(clock):
    people = players(3)
    games = [start(people) for _ in range(6)]
    seen = {game.pk: (user := waiting(game)[0], seen_by(game, user)) for game in games}
    clock.skip(hours=61)

    def move():
        for game_id, (user, position) in seen.items():
            with suppress(Refusal):
                moves.submit(game_id, user, [position.prompt.default], position.prompt_id)

    def racer(run):
        try:
            run()
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(racer, [move, deadlines.sweep_deadlines, deadlines.sweep_deadlines]))
    assert [game.moves.exclude(kind="deal").count() for game in games] == [1] * 6


def test_a_request_for_a_pause_lapses_after_a_week(clock):
    game = start(2, clock=Clock(kind="relaxed"))
    first, second = (seat.user for seat in game.seats.all())
    send(game, first, "pause")
    clock.run(days=7, minutes=1)
    assert f"agreed by {first.name}" in str(send(game, second, "pause"))


def test_asking_again_begins_a_pause_that_only_a_leaver_had_held_up(db):
    game = start(3)
    first, second, third = (seat.user for seat in game.seats.all())
    for user, line in [(first, "pause"), (second, "pause"), (third, "resign confirm")]:
        send(game, user, line)
    assert "Everyone agreed" in str(send(game, first, "pause"))


def test_a_forgotten_pause_ends_even_if_the_awaited_player_has_resigned(clock):
    game = start(3)
    for seat in game.seats.all():
        send(game, seat.user, "pause")
    send(game, waiting(game)[0], "resign confirm")
    clock.run(days=30, minutes=1)
    assert not Game.objects.get().pause
    assert waiting(game)
