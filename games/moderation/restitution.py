"""Gives back what a suspension or a ban took, once an appeal against it is upheld."""

from contextlib import suppress
from itertools import groupby

from accounts.models import User
from games.engine.names import who
from games.engine.refusals import Refusal
from games.models import Game, Invitation, Notice, Seat
from games.moderation import departures
from games.moderation.models import Loss, Sanction
from games.play import endings
from games.play.clocks import absence, attendance
from games.play.lobby import lobbies
from games.play.locked import LockedGame
from games.play.transaction import locked_game


def give_back(sanction: Sanction) -> None:
    """Call it once the sanction is lifted. If another still stands, the losses become its own."""
    user = sanction.user
    if other := departures.standing_sanction(user):
        sanction.losses.update(sanction=other)
        return
    # At each table in the order in which they were taken: the seat before the role.
    losses = list(sanction.losses.order_by("game_id", "pk"))
    for game_id, at_one_table in groupby(losses, key=lambda loss: loss.game_id):
        with departures.unless_broken(game_id, "Restoring a seat"), locked_game(game_id) as table:
            for loss in at_one_table:
                _RESTORERS[Loss.What(loss.what)](table, user, loss)
    sanction.losses.all().delete()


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
