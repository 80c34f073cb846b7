"""Recognises a move that has been sent again, even where the prompt outlives the move."""

from collections.abc import Sequence

import msgspec

from accounts.models import User
from games.engine.commands import Command
from games.engine.refusals import Refusal, Stale
from games.models import Move, Seat
from games.play import matches, moves
from games.play.locked import LockedGame
from games.play.transaction import locked_game

Orders = Sequence[str | Command]


def submit_once(game_id: str, user: User, orders: Orders, prompt_id: str) -> moves.Receipt:
    """`moves.submit` online, but a repeat is `Stale`. A sealed card can still be changed."""
    with locked_game(game_id) as table:
        seat, latest = table.seat_of(user), table.game.move_count
        seat.moved_online_at = table.now
        try:
            receipt = moves.play(table, seat, orders, prompt_id)
        except Refusal:
            _refuse_a_repeat(table, seat, orders, prompt_id, since=0)
            raise
        if seat.acted_at != table.now:
            # An order for later may be wanted again, once anything else has happened.
            _refuse_a_repeat(table, seat, orders, prompt_id, since=latest)
        return receipt


def was_just_played(game_id: str, user: User, orders: Orders, prompt_id: str) -> bool:
    """Whether a move that was refused is its player's latest over again."""
    with locked_game(game_id) as table:
        seat = table.find_seat(user)
        return seat is not None and _is_repeat(table, seat, orders, prompt_id, since=0)


def _refuse_a_repeat(
    table: LockedGame, seat: Seat, orders: Orders, prompt_id: str, since: int
) -> None:
    if _is_repeat(table, seat, orders, prompt_id, since):
        raise Stale("That move has already been played.") from None


def _is_repeat(table: LockedGame, seat: Seat, orders: Orders, prompt_id: str, since: int) -> bool:
    saved = table.game.moves.order_by("number")
    last = saved.filter(seat=seat.number, number__gte=since).defer("snapshot").last()
    if last is None or last.kind != Move.Kind.PLAYER or last.user_id != seat.user_id:
        return False
    before = saved.get(number=last.number - 1)
    match = matches.open_match(table.game, table.names, after=before)
    if matches.in_epoch(table.game, match.prompt(seat.number).id) != prompt_id:
        return False
    try:
        again = match.play(seat.number, orders).commands
    except Refusal:
        return False
    return again == msgspec.convert(last.commands, list[Command])
