"""Keeps a table from depending on one person: the host's role moves on, and a suspension waits."""

from datetime import timedelta

from games.engine.names import who
from games.models import Game, Notice, Seat
from games.play.clocks import timing
from games.play.clocks.arithmetic import Rest, elapsed
from games.play.locked import LockedGame

LONGEST_SILENCE = timedelta(days=7)  # of a host at a relaxed table, where no turn is ever missed


def can_play(seat: Seat) -> bool:
    return seat.is_human and seat.user is not None and seat.user.may_play


def is_suspended(seat: Seat) -> bool:
    """Unlike a deleted account, they may be back: even a ban can be appealed."""
    return seat.user is not None and seat.user.is_active and seat.user.is_suspended


def is_present(table: LockedGame, seat: Seat) -> bool:
    if table.clock.kind == "relaxed" and seat.asked_at and seat.reminded_at:
        silent = elapsed(Rest(spans=tuple(table.outages)), seat.asked_at, seat.reminded_at)
        return can_play(seat) and silent < LONGEST_SILENCE.total_seconds()
    return can_play(seat) and not seat.missed_in_a_row


def make_host(table: LockedGame, seat: Seat) -> None:
    table.game.host = seat.user
    table.announce(f"{who(seat.number)} is now the host.")
    text = "You now host this table."
    if table.is_playing:
        text += " From its page you can invite a substitute for anyone who is absent."
    table.tell(seat.user, Notice.Kind.TABLE, "You are now the host", text)


def pass_on_hosting(table: LockedGame) -> None:
    """Only the host can invite a substitute, so an absent one could never be replaced."""
    host = next((s for s in table.seats if s.user_id and s.user_id == table.game.host_id), None)
    if host is None or is_present(table, host):
        return
    if heir := next((seat for seat in table.seats if is_present(table, seat)), None):
        make_host(table, heir)


def wait_for_the_suspended(table: LockedGame) -> None:
    """Pauses a game whose only people are suspended, where it would be abandoned for good."""
    game = table.game
    if not any(seat.is_human for seat in table.seats):
        for seat in table.seats:
            if seat.status == Seat.Status.HELD and is_suspended(seat):
                seat.status = Seat.Status.HUMAN
    people = [seat for seat in table.seats if seat.is_human]
    if people and not game.pause and all(map(is_suspended, people)):
        game.pause, game.paused_at = Game.Pause.SUSPENSION, table.now
        for seat in table.seats:
            timing.stop(table, seat)
        table.announce("Nobody at this table can play for now, so the game waits.")
    elif game.pause == Game.Pause.SUSPENSION and any(map(can_play, people)):
        game.pause, game.paused_at = "", None
        for seat in people:
            if seat.decision:  # so that it is asked afresh, with a notice and a clock
                timing.close_decision(table, seat)
        table.announce("The game goes on.")
