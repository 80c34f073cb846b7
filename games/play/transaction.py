"""The one transaction in which a game changes: lock it, change it, let it settle, save it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.engine.names import who
from games.engine.refusals import listed
from games.models import Game, Notice, Seat
from games.play import endings
from games.play.bots import play_bots
from games.play.clocks import attendance, timing
from games.play.locked import LockedGame
from games.play.matches import in_epoch


@contextmanager
def locked_game(game_id: str, *, skip_locked: bool = False) -> Iterator[LockedGame]:
    """Raises `Game.DoesNotExist`; with `skip_locked`, also when another worker holds the game.

    An exception from the block, a refusal included, leaves the database as it was.
    """
    with transaction.atomic():
        # NO KEY, so that rows which merely point at the game, such as a reply token, need not wait.
        lock = "FOR NO KEY UPDATE SKIP LOCKED" if skip_locked else "FOR NO KEY UPDATE"
        game = Game.objects.find(game_id, lock=lock)
        if game is None:
            raise Game.DoesNotExist
        table = LockedGame(game, Seat.objects.at(game))
        yield table
        settle(table)
        _settle_answers(table)
        table.save()
        if table.result_changed:
            endings.post_result(game)


def settle(table: LockedGame) -> None:
    """Lets bots move, ends the game if it is over, and starts a clock for each new decision."""
    if not table.is_playing:
        return
    if not table.match.result:
        attendance.wait_for_the_suspended(table)
        if not any(seat.is_human for seat in table.seats):
            endings.end(table, Game.Ending.ABANDONED, "It is abandoned: no player is left.")
            return
    if not table.game.pause:
        play_bots(table)
    if result := table.match.result:
        endings.end_as_played(table, result)
    else:
        _ask_waiting_seats(table)
        attendance.pass_on_hosting(table)


def _settle_answers(table: LockedGame) -> None:
    for notice in table.notices:
        if notice.answers_mail and notice.user and (seat := table.find_seat(notice.user)):
            seat.moved_online_at = None
            if seat.decision:  # the answer carries the address at which the player goes on
                notice.is_receipt = False


def decision_of(table: LockedGame, seat: Seat) -> str:
    """The decision that the game now needs from the person in this seat, if any."""
    decision = table.match.decision(seat.number) if seat.is_human else ""
    return in_epoch(table.game, decision) if decision else ""


def _ask_waiting_seats(table: LockedGame) -> None:
    asked = []
    for seat in table.seats:
        decision = decision_of(table, seat)
        if decision == seat.decision:
            continue
        table.changed_in_public()
        if seat.decision:
            timing.close_decision(table, seat)
        if decision:
            timing.open_decision(table, seat, decision)
            asked.append(seat)
    if asked and not table.game.pause:
        table.game.waits += 1
        for seat in asked:
            call_to_play(table, seat)
        waited_for = listed([who(seat.number) for seat in asked])
        table.tell(None, Notice.Kind.TURN, f"Waiting for {waited_for}")


def call_to_play(table: LockedGame, seat: Seat, text: str = "") -> None:
    table.tell(seat.user, Notice.Kind.TURN, "Your turn", text, decision=seat.decision)
