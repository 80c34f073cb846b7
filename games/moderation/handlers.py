"""What each of a moderator's actions does to a table, and how it is put in words."""

from datetime import timedelta

from django.db.models import QuerySet
from msgspec import Struct

from accounts.models import User
from games.engine.boards.document import Section
from games.engine.names import who, with_names
from games.engine.refusals import Refusal, listed
from games.models import AuditEntry, Game, Invitation, Notice, Seat
from games.moderation.powers import Authority
from games.play import repairs
from games.play.clocks import absence, allowances
from games.play.clocks.attendance import is_suspended
from games.play.clocks.durations import in_words
from games.play.lobby import invitations
from games.play.locked import LockedGame
from games.play.transaction import call_to_play

NUDGE_GAP = timedelta(hours=6)  # between one host's nudges at one table


class Particulars(Struct, frozen=True, kw_only=True):
    """The particulars of an action. Each action reads only those that it needs."""

    seat: int | None = None  # from 0; None is everyone whom the game waits for
    seconds: int | None = None
    substitute: str | User | None = None  # None is a bot
    point: int | None = None
    places: list[int] = []
    scores: list[int] | None = None
    stamp: int | None = None  # `Game.stamp` as the moderator saw it, if it must not have moved


class Hand(Struct, frozen=True):
    player: str
    sections: tuple[Section, ...]


class ActionTaken(Struct, frozen=True):
    words: str  # what follows the moderator's name, with the marks of `who`
    subject: User | None = None
    warning: str = ""
    hands: tuple[Hand, ...] = ()


def _seat(table: LockedGame, order: Particulars) -> Seat:
    if order.seat is None or not 0 <= order.seat < len(table.seats):
        raise Refusal(f"Choose a player: {listed(table.names, 'or')}.")
    return table.seats[order.seat]


def _waiting(table: LockedGame, order: Particulars, *, but: User | None = None) -> list[Seat]:
    table.require_playing()
    chosen = table.seats if order.seat is None else [_seat(table, order)]
    seats = [seat for seat in chosen if seat.decision]
    if not seats:
        name = "anyone" if order.seat is None else table.names[order.seat]
        raise Refusal(f"The game is not waiting for {name}.")
    if not (others := [seat for seat in seats if but is None or seat.user != but]):
        raise Refusal("You cannot do that for your own seat.")
    return others


def _to(seats: list[Seat], words: str) -> ActionTaken:
    players = listed([who(seat.number) for seat in seats])
    return ActionTaken(
        words.replace("PLAYERS", players), seats[0].user if len(seats) == 1 else None
    )


def _require_unpaused(table: LockedGame) -> None:
    if table.game.pause:
        raise Refusal("The game is paused. Resuming it calls the waiting players again.")


def _require_absent(table: LockedGame, standing: Authority, seat: Seat) -> None:
    """Whoever has a stake in the game may act against a rival only when that rival is missing."""
    if not standing.is_impartial and not invitations.is_absent(table, seat):
        raise Refusal(
            f"{table.names[seat.number]} is not absent, so only a moderator who is not playing"
            " can do that."
        )


def pause(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    allowances.pause(table, Game.Pause.MODERATOR)
    return ActionTaken("paused the game")


def resume(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    allowances.resume(table)
    return ActionTaken("resumed the game")


def extend(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    seats = _waiting(table, order, but=standing.user)
    seconds = order.seconds
    if seconds is None:
        seconds = min(table.clock.limit, allowances.LARGEST_GIFT)
    for seat in seats:
        allowances.extend(table, seat, seconds, standing.mention)
    return _to(seats, f"extended the time of PLAYERS by {in_words(seconds)}")


def nudge(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    seats = _waiting(table, order, but=standing.user)
    _require_unpaused(table)
    lately = AuditEntry.objects.filter(
        game=table.game, action="nudge", at__gt=table.now - NUDGE_GAP
    )
    if not standing.is_impartial and lately.exists():
        raise Refusal(f"A table can be nudged once in {in_words(NUDGE_GAP.total_seconds())}.")
    for seat in seats:
        table.tell(seat.user, Notice.Kind.REMINDER, "Still your turn", decision=seat.decision)
    return _to(seats, "nudged PLAYERS")


def resend(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    if table.game.status == Game.Status.OVER:
        chosen = table.seats if order.seat is None else [_seat(table, order)]
        if not (seats := [seat for seat in chosen if seat.user]):
            raise Refusal("A bot gets no notices.")
        result = f"Game over. {table.game.summary}"
        for seat in seats:
            table.tell(seat.user, Notice.Kind.OVER, result, with_names(result, table.mentions))
        return _to(seats, "sent the result again to PLAYERS")
    seats = _waiting(table, order)
    _require_unpaused(table)
    for seat in seats:
        call_to_play(table, seat)
    return _to(seats, "sent the turn notice again to PLAYERS")


def default(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    seats = _waiting(table, order, but=standing.user)
    if len(seats) > 1:
        names = listed([table.names[seat.number] for seat in seats], "or")
        raise Refusal(f"The game waits for several players. Choose one: {names}.")
    _require_absent(table, standing, seats[0])
    repairs.play_default(table, seats[0])
    return _to(seats, "played the safe move for PLAYERS")


def replace(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    table.require_playing()
    seat = _seat(table, order)
    former, name = seat.user, table.mentions[seat.number]
    if former is None or former != standing.user:
        _require_absent(table, standing, seat)
    if order.substitute is not None:
        invitations.invite_substitute(table, standing.user, seat, order.substitute)
        return ActionTaken(f"invited a substitute for {name}", former)
    if former is None or seat.status in Seat.GONE:
        raise Refusal("A bot already plays that seat. Name a person to take it over.")
    if former == standing.user:
        raise Refusal("To leave your own seat to a bot, resign.")
    absence.hand_over(table, seat, None)
    return ActionTaken(f"replaced {name} with a bot", former)


def last_person(seats: list[Seat]) -> Seat | None:
    """The seat that cannot go to a bot without the game being abandoned."""
    people = [s for s in seats if s.is_human or (s.status == Seat.Status.HELD and is_suspended(s))]
    return people[0] if len(people) == 1 else None


def withdrawable(table: LockedGame, standing: Authority) -> QuerySet[Invitation]:
    """Open invitations to substitutes. Whoever has a stake in the game reaches only their own."""
    offered = invitations.open_to_substitutes(table.game)
    return offered if standing.is_impartial else offered.filter(sender=standing.user)


def withdraw(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    """For a mistyped address, which would hand a stranger the seat and its cards."""
    table.require_playing()
    seat = _seat(table, order)
    offered = withdrawable(table, standing).filter(seat=seat.number)
    if not offered.update(status=Invitation.Status.WITHDRAWN):
        name = table.names[seat.number]
        raise Refusal(f"No invitation that you can withdraw is open for the seat of {name}.")
    return _to([seat], "withdrew the invitation to a substitute for PLAYERS")


def rewind(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    if order.point is None and table.is_playing:
        raise Refusal("Choose the point to go back to.")
    rewound = repairs.rewind(table, order.point or 0)
    warning = (
        "Every move since is undone, and standing orders are as they were then."
        " Any card that was played openly since stays known."
    )
    if rewound.cards_seen_since:
        warning += (
            " Hidden cards were seen after that point, and the shuffle has not changed:"
            " players may know things that they did not know then."
        )
    return ActionTaken(
        f"rewound the game to just after “{rewound.to.rstrip('.')}”", warning=warning
    )


def retry(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    repairs.retry(table)
    return ActionTaken("put the game back in play after an error")


def adjudicate(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    table.require_playing()
    return ActionTaken(
        f"adjudicated the game: {repairs.declare_result(table, order.places, order.scores)}"
    )


def correct(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    if table.game.status != Game.Status.OVER:
        raise Refusal("This game has no result to correct. Adjudicate it to give it one.")
    return ActionTaken(
        f"corrected the result: {repairs.declare_result(table, order.places, order.scores)}"
    )


def void(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    repairs.void(table)
    return ActionTaken("voided the game" if table.game.ending else "cancelled the table")


def reveal(table: LockedGame, standing: Authority, order: Particulars) -> ActionTaken:
    table.require_playing()
    seats = table.seats if order.seat is None else [_seat(table, order)]
    hands = tuple(Hand(table.names[s.number], table.match.board(s.number).private) for s in seats)
    if order.seat is None:
        return ActionTaken("looked at every player's hidden cards", hands=hands)
    return ActionTaken(
        f"looked at the hidden cards of {who(order.seat)}", seats[0].user, hands=hands
    )
