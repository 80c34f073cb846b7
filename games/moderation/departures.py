"""Takes someone who can no longer play away from their tables, so that none waits for them."""

from django.db import DatabaseError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.engine.names import who
from games.models import Game, Invitation, Notice, Seat
from games.play import faults, repairs
from games.play.clocks import absence
from games.play.lobby import lobbies
from games.play.locked import LockedGame
from games.play.transaction import locked_game

BATCH = 50

_LIVE = (Game.Status.LOBBY, Game.Status.PLAYING)


@transaction.atomic
def leave_tables(user: User) -> None:
    live = user.seats.filter(game__status__in=_LIVE).order_by("game_id")
    for game_id in live.values_list("game_id", flat=True):
        _clear(game_id)
    user.invitations.filter(status=Invitation.Status.OPEN).update(
        status=Invitation.Status.WITHDRAWN
    )


def _clear(game_id: str) -> None:
    try:
        with locked_game(game_id) as table:
            for seat in list(table.seats):
                if seat.user and not seat.user.may_play:
                    _leave(table, seat, seat.user)
    except DatabaseError:
        raise
    except Exception as error:
        # One broken game must not hold up a suspension or a deletion.
        fault = faults.report(f"Vacating a seat in game {game_id}", error)
        Game.objects.filter(pk=game_id).update(fault=fault[:200])


def _leave(table: LockedGame, seat: Seat, user: User) -> None:
    hosting = table.game.host_id == user.pk
    if table.game.status != Game.Status.LOBBY:
        absence.vacate(table, seat)
        # Its advice on reclaiming the seat would not work. The sanction's own notice explains.
        table.notices = [
            notice
            for notice in table.notices
            if notice.user != user or notice.kind != Notice.Kind.TIMEOUT
        ]
    heirs = [other.user for other in table.players if other.user and other.user.may_play]
    if hosting and heirs and table.game.status in _LIVE:
        table.game.host = heirs[0]
        table.announce(f"{who(table.seat_of(heirs[0]).number)} is now the host.")
        table.tell(heirs[0], Notice.Kind.TABLE, "You are now the host", "You now host this table.")
    if table.game.status == Game.Status.LOBBY:
        if hosting and not heirs:
            repairs.call_off(table)
        else:
            lobbies.free_seat(table, user, seat.number)


def _stranded() -> QuerySet[Seat]:
    unable = User.objects.filter(Q(is_active=False) | Q(suspended_until__gt=timezone.now()))
    return Seat.objects.filter(
        user__in=unable, status=Seat.Status.HUMAN, game__status=Game.Status.PLAYING, game__fault=""
    )


def any_stranded() -> bool:
    return _stranded().exists()


def clear_stranded() -> int:
    """For a seat dealt after its player left, as in a league's next round, or in a mended game."""
    game_ids = set(_stranded().values_list("game_id", flat=True)[:BATCH])
    for game_id in game_ids:
        _clear(game_id)
    return len(game_ids)
