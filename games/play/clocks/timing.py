"""Runs the clocks of a table's seats: starts, stops and credits them, and sets their deadlines."""

from datetime import datetime, timedelta

from games.models import Game, Notice, Seat
from games.play.clocks import arithmetic
from games.play.clocks.arithmetic import RELAXED_PATIENCE, Rest, local_time
from games.play.locked import LockedGame

GRACE = 0.25  # of the turn limit
LONGEST_AGREED_PAUSE = timedelta(days=30)
_WORTH_TELLING = timedelta(minutes=5)  # a deadline that moves less is not worth a mail


def rest_of(table: LockedGame, seat: Seat) -> Rest:
    spans = arithmetic.allowed_vacation(
        seat.user.vacation_spans if seat.user else (),
        table.game.started_at or table.now,
        table.clock.vacation_days,
    )
    if seat.running_since and seat.running_since < table.now:
        spans += table.outages
    sleep = (seat.sleep_from, seat.sleep_until)
    return Rest(seat.time_zone, sleep, table.clock.weekends_off, tuple(spans))


def open_decision(table: LockedGame, seat: Seat, decision: str) -> None:
    assert seat.user is not None
    seat.decision, seat.asked_at = decision, table.now
    seat.time_zone = seat.user.time_zone
    seat.sleep_from, seat.sleep_until = seat.user.sleep_minutes
    if table.clock.kind == "relaxed":
        seat.time_left = max(RELAXED_PATIENCE, 3 * table.clock.limit)
    elif table.clock.kind == "fixed":
        seat.time_left = table.clock.limit
    run(table, seat)


def close_decision(table: LockedGame, seat: Seat) -> None:
    # A season can ask whose clock ran longest. Other tables are spared the sum and its query.
    if table.clock.kind == "bank" or table.game.group_id:
        stop(table, seat)
    if table.clock.kind == "bank":
        seat.time_left = table.clock.banked(seat.time_left)
    seat.decision, seat.untold = "", False
    seat.asked_at = seat.running_since = seat.reminded_at = None
    schedule(table, seat)


def stop(table: LockedGame, seat: Seat) -> None:
    """Stands the clock still, keeping the time that is left."""
    if seat.running_since:
        charge(seat, arithmetic.elapsed(rest_of(table, seat), seat.running_since, table.now))
        seat.running_since = None
    schedule(table, seat)


def charge(seat: Seat, seconds: float) -> None:
    seat.time_left -= seconds
    seat.seconds_on_clock += seconds


def run(table: LockedGame, seat: Seat) -> None:
    """Sets the clock going, unless something still holds it."""
    if seat.decision and not (seat.running_since or seat.untold or table.game.pause):
        seat.running_since = table.now
    schedule(table, seat)


def end_of_pause(table: LockedGame, began: datetime) -> datetime:
    rest = Rest(spans=tuple(table.outages))
    return arithmetic.after(rest, began, LONGEST_AGREED_PAUSE.total_seconds())


def schedule(table: LockedGame, seat: Seat) -> None:
    """Works out the deadline, the reminder and the sweep's next visit from the time left."""
    game, since = table.game, seat.running_since
    if since is None:
        seat.deadline = seat.expires_at = seat.remind_at = seat.due_at = None
        # For every seat: the one that the game waited for may resign during the pause.
        if game.pause == Game.Pause.AGREED and game.paused_at:
            seat.due_at = end_of_pause(table, game.paused_at)
        return
    rest, limit = rest_of(table, seat), table.clock.limit
    if table.clock.kind == "relaxed":
        seat.expires_at = arithmetic.after(rest, since, seat.time_left)
        again = arithmetic.after(rest, max(seat.reminded_at or since, since), limit)
        seat.remind_at = arithmetic.by_day(rest, again)
    else:
        seat.deadline = arithmetic.after(rest, since, seat.time_left)
        seat.expires_at = arithmetic.after(rest, since, seat.time_left + limit * GRACE)
        due = seat.reminded_at is None and seat.time_left > 0
        seat.remind_at = arithmetic.reminder_time(rest, since, seat.time_left) if due else None
        # Where lateness forfeits there is a second reminder, at the deadline, to the rivals.
        between = seat.reminded_at and seat.reminded_at < seat.deadline and seat.time_left > 0
        if between and game.absence == Game.Absence.FORFEIT:
            seat.remind_at = seat.deadline
    seat.due_at = min(seat.remind_at or seat.expires_at, seat.expires_at)


def reschedule(table: LockedGame, seat: Seat, why: str, *, always_tell: bool = False) -> None:
    """Schedules again after time was given back, and tells the player if the deadline moved."""
    before: datetime | None = seat.deadline
    schedule(table, seat)
    if before is None or seat.deadline is None or seat.deadline == before or seat.user is None:
        return
    table.changed_in_public()
    if always_tell or abs(seat.deadline - before) >= _WORTH_TELLING:
        text = f"{why} Your deadline is now {local_time(seat.deadline, seat.user.time_zone)}."
        table.tell(seat.user, Notice.Kind.TABLE, "Your deadline has moved", text)
