"""Gives back what a suspension or a ban took, once an appeal against it is upheld."""

from contextlib import suppress

from django.db.models import QuerySet

from accounts.models import User
from games.engine.names import who
from games.engine.refusals import Refusal
from games.models import Game, Invitation, Notice, Seat
from games.moderation import departures
from games.moderation.models import Loss, Report, Sanction
from games.play import endings
from games.play.clocks import absence, attendance
from games.play.lobby import lobbies
from games.play.locked import LockedGame
from games.play.pacing import giving_way
from games.play.transaction import locked_game
from games.play.wakeups import wake

GIVE_BACK = "moderation.restitution"  # a duty


def give_back(sanction: Sanction) -> None:
    """Call it once its appeal is upheld. A duty visits the tables beyond the first few."""
    _give_back(sanction, departures.GAMES_AT_ONCE)
    wake(GIVE_BACK)


def _owed() -> QuerySet[Loss]:
    return Loss.objects.filter(sanction__appeal__outcome=Report.Outcome.UPHELD)


def any_owed() -> bool:
    return _owed().exists()


def give_back_the_rest() -> int:
    loss = _owed().first()
    if loss:
        _give_back(loss.sanction, departures.BATCH)
    return 1 if loss else 0


def _give_back(sanction: Sanction, most_games: int) -> None:
    """If another sanction still stands, the losses become its own."""
    user = sanction.user
    if other := departures.standing_sanction(user):
        sanction.losses.update(sanction=other)
        return
    if not user.is_active:
        sanction.losses.all().delete()
    game_ids = sanction.losses.order_by("game_id").values_list("game", flat=True).distinct()
    for game_id in giving_way(list(game_ids[:most_games])):
        # In the order in which they were taken: the seat before the role.
        losses = sanction.losses.filter(game=game_id).order_by("pk")
        with departures.unless_broken(game_id, "Restoring a seat"), locked_game(game_id) as table:
            for loss in losses.all():
                _RESTORERS[Loss.What(loss.what)](table, user, loss)
            losses.delete()
        losses.delete()  # those of a broken game


def _seat(table: LockedGame, user: User, loss: Loss) -> None:
    """A substitute keeps the seat, having seen its cards. A moderator's result stands."""
    seat = table.find_seat(user)
    if seat is None or seat.status not in (Seat.Status.HELD, Seat.Status.FORFEITED):
        return
    if table.is_playing:
        seat.status = Seat.Status.HELD
        absence.reclaim(table, seat)
        table.withdraw_invitations(seat=seat.number)
        table.tell(user, Notice.Kind.TABLE, "You have your seat back", "The seat is yours again.")
    elif seat.status == Seat.Status.FORFEITED:
        _strike_forfeit(table, seat)


def _strike_forfeit(table: LockedGame, seat: Seat) -> None:
    """A finished game cannot be reopened, as its shuffle is public."""
    struck = f"The forfeit of {who(seat.number)} is withdrawn"
    if table.game.ending == Game.Ending.CONCEDED:
        seat.status = Seat.Status.HELD
        endings.end(table, Game.Ending.VOID, f"{struck}, so it is void, and counts for nobody.")
    elif table.game.ending == Game.Ending.PLAYED and (result := table.match.result):
        seat.status = Seat.Status.HELD
        table.announce(f"{struck}, so they are placed by their cards.")
        endings.end_as_played(table, result)


def _lobby_seat(table: LockedGame, user: User, loss: Loss) -> None:
    with suppress(Refusal):  # the table has filled, started or been cancelled since
        lobbies.take_seat(table, user).deck = loss.deck
        table.game.invitations.filter(user=user).update(status=Invitation.Status.ACCEPTED)
        table.tell(user, Notice.Kind.TABLE, "You have your seat back", "The seat is yours again.")
        lobbies.start_if_ready(table)


def _lobby(table: LockedGame, user: User, loss: Loss) -> None:
    table.game.status, table.game.ended_at = Game.Status.LOBBY, None
    table.changed_in_public()
    table.tell(user, Notice.Kind.TABLE, "Your table is open again", "Your table is open again.")


def _hosting(table: LockedGame, user: User, loss: Loss) -> None:
    seat = table.find_seat(user)
    is_live = table.game.status in (Game.Status.LOBBY, Game.Status.PLAYING)
    if is_live and seat and seat.is_human and table.game.host_id != user.pk:
        attendance.make_host(table, seat)


def _invitation(table: LockedGame, user: User, loss: Loss) -> None:
    withdrawn = table.game.invitations.filter(
        pk=loss.invitation_id or 0, status=Invitation.Status.WITHDRAWN
    )
    if (invitation := withdrawn.first()) is None:
        return
    if invitation.seat is None:
        still_wanted = table.game.status == Game.Status.LOBBY
    else:
        still_wanted = table.is_playing and not table.seats[invitation.seat].is_human
    if still_wanted:
        withdrawn.update(status=Invitation.Status.OPEN)
        table.changed_in_public()
        line = f"Your invitation to play {table.rules.title} is open again"
        table.tell(invitation.user, Notice.Kind.INVITATION, line, f"{line}.")


_RESTORERS = {
    Loss.What.SEAT: _seat,
    Loss.What.LOBBY_SEAT: _lobby_seat,
    Loss.What.LOBBY: _lobby,
    Loss.What.HOSTING: _hosting,
    Loss.What.INVITATION: _invitation,
}
