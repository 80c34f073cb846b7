"""Many games at little cost: copies of one that the real services made."""

from copy import copy
from datetime import timedelta

from games.models import Event, Game, Invitation, Move, Notice, Seat
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.support import tables


def _copied(row, **fields):
    row = copy(row)
    vars(row).update({"id": None} | fields)
    return row


def multiply(game, count, models=(Seat, Move, Event, Notice, Invitation)):
    """Returns the ids of the game and its copies. Each ends, or is due, a second after the last."""
    game = Game.objects.get(pk=game.pk)
    game.created_at -= timedelta(days=2)  # or they would use up a host's tables for the day
    later = {f"{game.pk[:6]}{n:04}": timedelta(seconds=n) for n in range(1, count)}
    Game.objects.bulk_create(
        _copied(game, id=pk, join_code=pk, ended_at=game.ended_at and game.ended_at + by)
        for pk, by in later.items()
    )
    for model in models:
        rows = list(model.objects.filter(game=game))
        copies = [_copied(row, game_id=pk) for pk in later for row in rows]
        for seat in copies if model is Seat else ():
            seat.deadline = seat.deadline and seat.deadline + later[seat.game_id]
        model.objects.bulk_create(copies)
    return [game.pk, *later]


def game_awaiting(user, other, *, awaited=True):
    """A duel that waits for `user` or, if not `awaited`, for `other`."""
    while tables.waiting(game := tables.start([user, other])) != [user if awaited else other]:
        game.delete()
    return game


def lobby_of(host, guest=None):
    game = lobbies.create_table(host, lobbies.Terms(rules="antidote", capacity=3))
    if guest:
        with locked_game(game.pk) as table:
            invitations.invite(table, host, guest)
    return game
