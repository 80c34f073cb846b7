"""The one transaction in which a game changes: lock it, change it, let it settle, save it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.engine.dice import Dice
from games.engine.names import who
from games.engine.refusals import listed
from games.engine.simulation import MOST_MOVES
from games.models import Game, Move, Notice, Seat
from games.play import endings, faults, timing
from games.play.matches import in_epoch
from games.play.table import Table


@contextmanager
def sitting(game_id: str, *, skip_locked: bool = False) -> Iterator[Table]:
    """Raises `Game.DoesNotExist`; with `skip_locked`, also when another worker holds the game.

    An exception from the block, a refusal included, leaves the database as it was.
    """
    with transaction.atomic():
        # NO KEY, so that rows which merely point at the game, such as a reply token, need not wait.
        lock = "FOR NO KEY UPDATE SKIP LOCKED" if skip_locked else "FOR NO KEY UPDATE"
        game = Game.objects.find(game_id, lock=lock)
        if game is None:
            raise Game.DoesNotExist
        table = Table(game, Seat.objects.at(game))
        yield table
        settle(table)
        table.save()
        if table.result_changed:
            endings.result_changed.send(Game, game=game)


def settle(table: Table) -> None:
    """Lets bots move, ends the game if it is over, and starts a clock for each new decision."""
    if not table.is_playing:
        return
    if not table.match.result and not any(seat.is_human for seat in table.seats):
        endings.end(table, Game.Ending.ABANDONED, "It is abandoned: no player is left.")
        return
    if not table.game.pause:
        _play_bots(table)
    if result := table.match.result:
        endings.end_as_played(table, result)
    else:
        _ask_waiting_seats(table)


def _play_bots(table: Table) -> None:
    for _ in range(MOST_MOVES):
        seat = next(
            (table.seats[n] for n in table.match.waiting if not table.seats[n].is_human), None
        )
        if seat is None:
            return
        dice = Dice(f"bot:{table.game.secret}:{table.game.move_count}")
        try:
            played = table.match.play_bot(seat.number, dice)
        except Exception as error:
            # A broken bot must not cost a person the move that they just made.
            faults.report(f"A bot in game {table.game.pk}", error)
            played = table.match.play_default(seat.number)
        table.record(Move.Kind.BOT, played, seat)
    raise RuntimeError("The bots never stop moving.")


def decision_of(table: Table, seat: Seat) -> str:
    """The decision that the game now needs from the person in this seat, if any."""
    if not seat.is_human or seat.number not in table.match.waiting:
        return ""
    return in_epoch(table.game, table.match.prompt(seat.number).decision)


def _ask_waiting_seats(table: Table) -> None:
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


def call_to_play(table: Table, seat: Seat, text: str = "") -> None:
    table.tell(seat.user, Notice.Kind.TURN, "Your turn", text, decision=seat.decision)
