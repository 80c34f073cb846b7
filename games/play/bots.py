"""Makes the bots' moves, inside the transaction that reaches them."""

from games.engine.dice import Dice
from games.engine.simulation import MOST_MOVES
from games.models import Move, Seat
from games.play import faults
from games.play.locked import LockedGame


def play_bots(table: LockedGame, *, in_every_seat: bool = False) -> None:
    """Until the game waits only for people or, with `in_every_seat`, until it is over."""
    for _ in range(MOST_MOVES):
        waiting = (table.seats[number] for number in table.match.waiting)
        seat = next((seat for seat in waiting if in_every_seat or not seat.is_human), None)
        if seat is None:
            return
        dice = Dice(f"bot:{table.game.secret}:{table.game.move_count}")
        # Only an opponent is ever easy: a bot that plays for a person plays as well as it can.
        easy = table.game.easy_bots and seat.status == Seat.Status.BOT
        try:
            played = table.match.play_bot(seat.number, dice, easy=easy)
        except Exception as error:
            # A broken bot must not cost a person the move that they just made.
            faults.report(f"A bot in game {table.game.pk}", error)
            played = table.match.play_default(seat.number)
        table.record(Move.Kind.BOT, played, seat)
    raise RuntimeError("The bots never stop moving.")
