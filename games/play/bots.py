"""Makes the bots' moves: in the transaction that reaches them or, for a whole game, before it."""

from games.engine.dice import Dice
from games.engine.simulation import MOST_MOVES
from games.models import Game, Move, Seat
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


class Playout:
    """The rest of a game as bots play it. That takes seconds, so it is worked out with no lock."""

    def __init__(self, game_id: str) -> None:
        game = Game.objects.get(pk=game_id)
        self._draft = LockedGame(game, Seat.objects.in_step_with(game))  # which is never saved
        self._start = _standing(self._draft)
        if self._draft.is_playing:
            play_bots(self._draft, in_every_seat=True)

    def fits(self, table: LockedGame) -> bool:
        """False if the game has moved on since this was worked out."""
        return _standing(table) == self._start

    def record(self, table: LockedGame) -> None:
        draft = self._draft
        table.game.move_count, table.game.state = draft.game.move_count, draft.game.state
        table.match = draft.match
        table.moves += draft.moves
        table.events += draft.events
        table.notices += draft.notices
        for seat, played in zip(table.seats, draft.seats, strict=True):
            seat.stamp, seat.open_move = played.stamp, played.open_move
        table.changed_in_public()


def _standing(table: LockedGame) -> tuple[object, ...]:
    seats = [(seat.user_id, seat.status, seat.stamp) for seat in table.seats]
    return table.game.move_count, table.game.state, seats
