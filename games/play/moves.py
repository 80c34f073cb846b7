"""`submit`: the one way in for a player's move, from mail, the web or the API."""

from collections.abc import Sequence

from django.utils import timezone
from msgspec import Struct

from accounts.models import User
from games.engine.commands import Command
from games.engine.names import with_names
from games.engine.refusals import Refusal
from games.models import Move, Seat
from games.play.locked import LockedGame
from games.play.matches import in_epoch
from games.play.transaction import decision_of, locked_game


class Receipt(Struct, frozen=True):
    echo: tuple[str, ...]  # each command as it was understood
    unplayed: str = ""  # why the rest of a batch was left, after its start revealed something
    still_asked: bool = False  # it was all standing orders, and the game waits for this player

    def __str__(self) -> str:
        played = f"You played: {'; '.join(self.echo)}."
        if self.still_asked:
            played += " That does not answer the question before you: the table is still waiting."
        return f"{played} The rest was not played. {self.unplayed}" if self.unplayed else played


def submit(
    game_id: str,
    user: User,
    orders: Sequence[str | Command],
    prompt_id: str,
    *,
    online: bool = False,
) -> Receipt:
    """Plays and commits, or raises `Refusal` (`Stale` for an old prompt) and changes nothing.

    `online` says that the player is on the web or the API, so their next turn mail can wait.
    """
    with locked_game(game_id) as table:
        seat = table.seat_of(user)
        if online:
            seat.moved_online_at = table.now
        return play(table, seat, orders, prompt_id)


def note_online(game_id: str, user: User) -> None:
    """As `online`, for anything else done at a table. Call it last in the same transaction."""
    Seat.objects.filter(game=game_id, user=user).update(moved_online_at=timezone.now())


def play(table: LockedGame, seat: Seat, orders: Sequence[str | Command], prompt_id: str) -> Receipt:
    table.require_playing()
    if table.game.pause:
        raise Refusal("The game is paused. You will be told when it resumes.")
    if seat.status in Seat.GONE:
        raise Refusal("You have left this game, and a bot plays your cards.")
    if not seat.is_human:
        raise Refusal("A bot is holding your seat. Send “reclaim” to take it back.")
    current = table.match.prompt_id(seat.number)
    answered = current if prompt_id == in_epoch(table.game, current) else ""
    played = table.match.play(seat.number, orders, answered)
    move = table.record(Move.Kind.PLAYER, played, seat, seat.user)
    if played.answered:
        seat.acted_at, seat.missed_in_a_row = table.now, 0
    decided = decision_of(table, seat) != seat.decision
    if played.answered and (played.is_public or decided) and not played.secret_seen:
        seat.open_move = move.number
    if seat.asked_at and decided:
        move.closes = table.clock.kind != "relaxed"
        seat.answers += 1
        seat.seconds_taken += (table.now - seat.asked_at).total_seconds()
    still_asked = not played.answered and seat.number in table.match.waiting
    return Receipt(tuple(played.echo), played.unplayed, still_asked)


def play_default(table: LockedGame, seat: Seat, kind: Move.Kind, user: User | None) -> str:
    """Plays the seat's safe answer, and returns it in words that are for that seat alone."""
    played = table.match.play_default(seat.number)
    table.record(kind, played, seat, user).closes = kind == Move.Kind.TIMEOUT
    return with_names("; ".join(played.echo), table.names)
