"""Ways to get more time: gifts, pauses, and the hold for a turn notice that could not be sent."""

from accounts.models import User
from games.engine.names import who, with_names
from games.engine.refusals import Refusal, listed
from games.models import Game, Notice, Seat
from games.play.clocks import timing
from games.play.clocks.arithmetic import LONGEST_LIMIT, elapsed
from games.play.clocks.durations import DAY, in_words
from games.play.locked import LockedGame
from games.play.transaction import call_to_play, locked_game

LARGEST_GIFT = 14 * DAY


def _check_gift(table: LockedGame, seat: Seat, seconds: int) -> None:
    table.require_playing()
    if table.clock.kind == "relaxed":
        raise Refusal("This table has no deadlines.")
    if not seat.decision:
        raise Refusal(f"The game is not waiting for {table.names[seat.number]}.")
    if not 1 <= seconds <= LARGEST_GIFT:
        raise Refusal(f"You can give up to {in_words(LARGEST_GIFT)} at a time.")
    if seat.time_left + seconds > LONGEST_LIMIT + LARGEST_GIFT:
        raise Refusal(f"{table.names[seat.number]} already has as much time as a clock holds.")


def extend(table: LockedGame, seat: Seat, seconds: int, giver: str) -> None:
    """Adds to a waiting seat's time. `giver` begins the line in the log."""
    _check_gift(table, seat, seconds)
    deadline = seat.deadline
    timing.stop(table, seat)
    # Counted from now for a player who is already in the grace, so that a gift is never empty.
    seat.time_left, seat.reminded_at = max(seat.time_left, 0) + seconds, None
    timing.run(table, seat)
    seat.deadline = deadline
    line = f"{giver} gives {who(seat.number)} {in_words(seconds)} more."
    table.announce(line)
    timing.reschedule(table, seat, with_names(line, table.mentions), always_tell=True)


def give_time(table: LockedGame, giver: Seat, seats: list[Seat], seconds: int) -> None:
    """To all of these seats or to none."""
    if giver in seats:
        raise Refusal("Only another player can give you more time.")
    if giver.status in Seat.GONE:
        raise Refusal("You have left this game.")
    for seat in seats:
        _check_gift(table, seat, seconds)
    for seat in seats:
        extend(table, seat, seconds, who(giver.number))


def pause(table: LockedGame, by: Game.Pause) -> None:
    """Stops every clock and refuses moves. The caller says why."""
    table.require_playing()
    if table.game.pause in (by, Game.Pause.MODERATOR):
        raise Refusal("The game is already paused.")
    table.game.pause, table.game.paused_at = by, table.now
    for seat in table.seats:
        seat.pause_asked_at = None
        timing.stop(table, seat)
    table.changed_in_public()


def resume(table: LockedGame) -> None:
    """Restarts the clocks where they stood, and calls the waiting players again."""
    table.require_playing()
    if not table.game.pause:
        raise Refusal("The game is not paused.")
    if table.game.pause == Game.Pause.SUSPENSION:
        raise Refusal("Nobody at this table can play now. It goes on as soon as somebody can.")
    table.game.pause, table.game.paused_at = "", None
    for seat in table.seats:
        seat.untold = False  # the new notice holds the clock again, if it fails too
        timing.run(table, seat)
        if seat.decision:
            call_to_play(table, seat)
    table.changed_in_public()


def ask_for_pause(table: LockedGame, seat: Seat) -> str:
    """The pause begins once every person at the table has asked for it."""
    table.require_playing()
    if table.game.pause:
        raise Refusal("The game is already paused.")
    if not seat.is_human:
        raise Refusal("A bot plays your seat, so you cannot ask for a pause.")
    first, again = not any(other.wants_pause for other in table.seats), seat.wants_pause
    seat.pause_asked_at = table.now
    silent = [table.names[s.number] for s in table.seats if s.is_human and not s.wants_pause]
    if not silent:
        pause(table, Game.Pause.AGREED)
        longest = in_words(timing.LONGEST_AGREED_PAUSE.total_seconds())
        line = f"Everyone agreed to pause. Any player can “resume”; after {longest} it ends anyway."
        table.tell_players(Notice.Kind.TABLE, line, but=seat.user)
        return line
    if first:
        line = f"{who(seat.number)} asks for a pause. Send “pause” to agree or “resume” to refuse."
        table.tell_players(Notice.Kind.TABLE, line, but=seat.user)
    elif not again:
        table.announce(f"{who(seat.number)} agrees to a pause.")
    return f"The game pauses once this is agreed by {listed(silent)}."


def ask_to_resume(table: LockedGame, seat: Seat) -> str:
    """One player is enough, to end an agreed pause or to turn down a request for one."""
    table.require_playing()
    if seat.status in Seat.GONE:
        raise Refusal("You have left this game.")
    if table.game.pause == Game.Pause.MODERATOR:
        raise Refusal("A moderator paused this game, and only a moderator can resume it.")
    if not table.game.pause and any(other.wants_pause for other in table.seats):
        for other in table.seats:
            other.pause_asked_at = None
        table.announce(f"{who(seat.number)} would rather play on, so there is no pause.")
        return "There will be no pause."
    resume(table)
    table.tell_players(Notice.Kind.TABLE, f"{who(seat.number)} resumes the game.", but=seat.user)
    return "The game goes on."


def hold_clock(notice: Notice) -> None:
    """Sending a turn notice failed: refunds the time since, and stops the clock."""
    _set_untold(notice, True)


def release_clock(notice: Notice) -> None:
    """Call it before trying a held notice again, so that it shows the true deadline.

    Call it also on giving up: an address that is dead for good must not stop the table.
    """
    _set_untold(notice, False)


def _set_untold(notice: Notice, untold: bool) -> None:
    if notice.kind != Notice.Kind.TURN or not (notice.game_id and notice.decision):
        return
    user: User | None = notice.user
    with locked_game(notice.game_id) as table:
        seat = table.find_seat(user) if user else None
        if seat and seat.decision == notice.decision and seat.untold != untold:
            if untold and seat.running_since and seat.running_since < notice.created_at:
                # A notice sent again: the time before it was fairly spent.
                rest = timing.rest_of(table, seat)
                timing.charge(seat, elapsed(rest, seat.running_since, notice.created_at))
            seat.untold, seat.running_since = untold, None
            timing.run(table, seat)
            table.changed_in_public()
