"""Takes someone who can no longer play away from their tables, so that none waits for them.

What a sanction takes in this way is noted, for `restitution` to give back.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Game, Invitation, Notice, Seat
from games.moderation.models import Loss, Sanction
from games.play import faults, projection, repairs
from games.play.clocks import absence, attendance
from games.play.lobby import lobbies
from games.play.locked import LockedGame
from games.play.pacing import giving_way
from games.play.transaction import locked_game
from games.play.wakeups import wake

BATCH = 50
CLEAR = "moderation.departures"  # a duty
GAMES_AT_ONCE = 5  # in play, and as many lobbies

_LIVE = (Game.Status.LOBBY, Game.Status.PLAYING)


def leave_tables(user: User) -> None:
    """Short enough for the caller's transaction: a duty clears the games beyond the first few."""
    games = live_games(user)
    first = [
        pk
        for s in _LIVE
        for pk in games.filter(status=s).values_list("pk", flat=True)[:GAMES_AT_ONCE]
    ]
    _leave(user, games.filter(pk__in=first))
    wake(CLEAR)


def leave_every_table(user: User) -> None:
    """Each in a transaction of its own. It can be run again if it is cut short."""
    _leave(user, live_games(user))


def _leave(user: User, games: QuerySet[Game]) -> None:
    for game_id in giving_way(list(games.values_list("pk", flat=True))):
        _clear(game_id)
    still_open = user.invitations.filter(status=Invitation.Status.OPEN)
    _note(user, [_lost_invitation(invitation) for invitation in still_open])
    still_open.update(status=Invitation.Status.WITHDRAWN)


def forecast(user: User) -> list[str]:
    """What a suspension or a ban would do at each of their tables, the worst first."""
    for_good, for_now = [], []
    for game in live_games(user).defer("state"):
        table = LockedGame(game, projection.seats_of(game))
        seat, name = table.find_seat(user), f"“{game}”"
        if seat is None or not seat.is_human:
            continue
        if game.status == Game.Status.LOBBY and _is_only_host(table, seat):
            for_now.append(f"{name}, which has not started, is cancelled.")
        elif game.status == Game.Status.LOBBY:
            for_now.append(f"They lose their seat at {name}, which has not started.")
        elif _is_last(table, seat):
            for_now.append(f"They are the last person at {name}, so it waits for them.")
        elif game.absence != Game.Absence.FORFEIT:
            for_now.append(f"A bot holds their seat at {name}.")
        elif len(table.seats) == 2:
            for_good.append(f"They forfeit {name}, which ends it. It cannot be reopened.")
        else:
            for_good.append(f"They forfeit {name}, and are placed last.")
    return for_good + for_now


def standing_sanction(user: User) -> Sanction | None:
    """The suspension or ban that keeps them out longest."""
    closing = user.sanctions.filter(kind__in=Sanction.CLOSING, lifted_at=None)
    return closing.filter(until__gt=timezone.now()).order_by("until").last()


@contextmanager
def unless_broken(game_id: str, doing: str) -> Iterator[None]:
    """One broken game must not hold up a suspension, an appeal or a deletion."""
    try:
        yield
    except DatabaseError:
        raise
    except Exception as error:
        fault = faults.report(f"{doing} in game {game_id}", error)
        Game.objects.filter(pk=game_id).update(fault=fault[:200])


def live_games(user: User) -> QuerySet[Game]:
    return Game.objects.filter(seats__user=user, status__in=_LIVE).order_by("pk")


def _others(table: LockedGame, seat: Seat) -> list[Seat]:
    return [other for other in table.seats if other is not seat and attendance.can_play(other)]


def _is_last(table: LockedGame, seat: Seat) -> bool:
    return not _others(table, seat)


def _is_only_host(table: LockedGame, seat: Seat) -> bool:
    return table.game.host_id == seat.user_id and _is_last(table, seat)


def _clear(game_id: str) -> None:
    with unless_broken(game_id, "Vacating a seat"), locked_game(game_id) as table:
        for seat in list(table.seats):
            if seat.user is None or seat.user.may_play or table.game.status not in _LIVE:
                continue
            leave = _leave_game if table.is_playing else _leave_lobby
            hosted = table.game.host_id == seat.user_id
            losses = leave(table, seat, seat.user)
            if hosted:
                losses.append(Loss(game=table.game, what=Loss.What.HOSTING))
            _note(seat.user, losses)


def _leave_game(table: LockedGame, seat: Seat, user: User) -> list[Loss]:
    if not seat.is_human or (attendance.is_suspended(seat) and _is_last(table, seat)):
        return []
    absence.vacate(table, seat)
    # Its advice on reclaiming the seat would not work. The sanction's own notice explains.
    table.notices = [n for n in table.notices if n.user != user or n.kind != Notice.Kind.TIMEOUT]
    return [Loss(game=table.game, what=Loss.What.SEAT)]


def _leave_lobby(table: LockedGame, seat: Seat, user: User) -> list[Loss]:
    if _is_only_host(table, seat):
        guests = list(table.game.invitations.filter(status=Invitation.Status.OPEN))
        repairs.call_off(table)
        return [Loss(game=table.game, what=Loss.What.LOBBY), *map(_lost_invitation, guests)]
    if table.game.host_id == user.pk:
        attendance.make_host(table, _others(table, seat)[0])
    lobbies.free_seat(table, user, seat.number)
    return [Loss(game=table.game, what=Loss.What.LOBBY_SEAT, deck=seat.deck)]


def _lost_invitation(invitation: Invitation) -> Loss:
    return Loss(game_id=invitation.game_id, what=Loss.What.INVITATION, invitation=invitation)


def _note(user: User, losses: list[Loss]) -> None:
    if losses and user.is_active and (sanction := standing_sanction(user)):
        for loss in losses:
            loss.sanction = sanction
        Loss.objects.bulk_create(losses)


def _stranded() -> QuerySet[Seat]:
    """Seats that the game waits at in vain, and seats whose player it need wait for no longer."""
    unable = User.objects.filter(Q(is_active=False) | Q(suspended_until__gt=timezone.now()))
    people = Seat.objects.filter(status=Seat.Status.HUMAN, game__status__in=_LIVE, game__fault="")
    able = Seat.objects.filter(status=Seat.Status.HUMAN).exclude(user__in=unable)
    anyone_able = Exists(able.filter(game=OuterRef("game")))
    gone = Q(user__in=unable) & (Q(game__pause="") | Q(user__is_active=False) | Q(anyone_able))
    back = Q(game__pause=Game.Pause.SUSPENSION) & ~Q(user__in=unable)
    return people.filter(gone | back)


def any_stranded() -> bool:
    return _stranded().exists()


def clear_stranded() -> int:
    """For a seat dealt after its player left, as in a league's next round, or in a mended game.

    Also for a game that waited out a suspension, which taking its lock sets going again.
    """
    game_ids = set(_stranded().values_list("game_id", flat=True)[:BATCH])
    for game_id in giving_way(game_ids):
        _clear(game_id)
    return len(game_ids)
