"""What each of a moderator's actions does to a table, and how it is put in words."""

from datetime import timedelta

from django.db.models import QuerySet
from msgspec import Struct

from accounts.models import User
from games.engine.document import Section
from games.engine.names import who, with_names
from games.engine.refusals import Refusal, listed
from games.models import Game, Invitation, Notice, Seat
from games.moderation.models import AuditEntry
from games.moderation.powers import Standing
from games.play import absence, allowances, invitations, repairs
from games.play.durations import in_words
from games.play.sitting import call_to_play
from games.play.table import Table

NUDGE_GAP = timedelta(hours=6)  # between one host's nudges at one table


class Order(Struct, frozen=True, kw_only=True):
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


class Deed(Struct, frozen=True):
    words: str  # what follows the moderator's name, with the marks of `who`
    subject: User | None = None
    warning: str = ""
    hands: tuple[Hand, ...] = ()


def _seat(table: Table, order: Order) -> Seat:
    if order.seat is None or not 0 <= order.seat < len(table.seats):
        raise Refusal(f"Choose a player: {listed(table.names, 'or')}.")
    return table.seats[order.seat]


def _waiting(table: Table, order: Order, *, but: User | None = None) -> list[Seat]:
    table.require_playing()
    chosen = table.seats if order.seat is None else [_seat(table, order)]
    seats = [seat for seat in chosen if seat.decision]
    if not seats:
        name = "anyone" if order.seat is None else table.names[order.seat]
        raise Refusal(f"The game is not waiting for {name}.")
    if not (others := [seat for seat in seats if but is None or seat.user != but]):
        raise Refusal("You cannot do that for your own seat.")
    return others


def _to(seats: list[Seat], words: str) -> Deed:
    players = listed([who(seat.number) for seat in seats])
    return Deed(words.replace("PLAYERS", players), seats[0].user if len(seats) == 1 else None)


def _require_unpaused(table: Table) -> None:
    if table.game.pause:
        raise Refusal("The game is paused. Resuming it calls the waiting players again.")


def _require_absent(table: Table, standing: Standing, seat: Seat) -> None:
    """Whoever has a stake in the game may act against a rival only when that rival is missing."""
    if not standing.is_impartial and not invitations.is_absent(table, seat):
        raise Refusal(
            f"{table.names[seat.number]} is not absent, so only a moderator who is not playing"
            " can do that."
        )


def pause(table: Table, standing: Standing, order: Order) -> Deed:
    allowances.pause(table, Game.Pause.MODERATOR)
    return Deed("paused the game")


def resume(table: Table, standing: Standing, order: Order) -> Deed:
    allowances.resume(table)
    return Deed("resumed the game")


def extend(table: Table, standing: Standing, order: Order) -> Deed:
    seats = _waiting(table, order, but=standing.user)
    seconds = order.seconds
    if seconds is None:
        seconds = min(table.clock.limit, allowances.LARGEST_GIFT)
    for seat in seats:
        allowances.extend(table, seat, seconds, standing.mention)
    return _to(seats, f"extended the time of PLAYERS by {in_words(seconds)}")


def nudge(table: Table, standing: Standing, order: Order) -> Deed:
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


def resend(table: Table, standing: Standing, order: Order) -> Deed:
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


def default(table: Table, standing: Standing, order: Order) -> Deed:
    seats = _waiting(table, order, but=standing.user)
    if len(seats) > 1:
        names = listed([table.names[seat.number] for seat in seats], "or")
        raise Refusal(f"The game waits for several players. Choose one: {names}.")
    _require_absent(table, standing, seats[0])
    repairs.play_default(table, seats[0])
    return _to(seats, "played the safe move for PLAYERS")


def replace(table: Table, standing: Standing, order: Order) -> Deed:
    table.require_playing()
    seat = _seat(table, order)
    former, name = seat.user, table.mentions[seat.number]
    if former is None or former != standing.user:
        _require_absent(table, standing, seat)
    if order.substitute is not None:
        invitations.invite_substitute(table, standing.user, seat, order.substitute)
        return Deed(f"invited a substitute for {name}", former)
    if former is None or seat.status in Seat.GONE:
        raise Refusal("A bot already plays that seat. Name a person to take it over.")
    if former == standing.user:
        raise Refusal("To leave your own seat to a bot, resign.")
    absence.hand_over(table, seat, None)
    return Deed(f"replaced {name} with a bot", former)


def withdrawable(table: Table, standing: Standing) -> QuerySet[Invitation]:
    """Open invitations to substitutes. Whoever has a stake in the game reaches only their own."""
    offered = invitations.open_to_substitutes(table.game)
    return offered if standing.is_impartial else offered.filter(sender=standing.user)


def withdraw(table: Table, standing: Standing, order: Order) -> Deed:
    """For a mistyped address, which would hand a stranger the seat and its cards."""
    table.require_playing()
    seat = _seat(table, order)
    offered = withdrawable(table, standing).filter(seat=seat.number)
    if not offered.update(status=Invitation.Status.WITHDRAWN):
        name = table.names[seat.number]
        raise Refusal(f"No invitation that you can withdraw is open for the seat of {name}.")
    return _to([seat], "withdrew the invitation to a substitute for PLAYERS")


def rewind(table: Table, standing: Standing, order: Order) -> Deed:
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
    return Deed(f"rewound the game to just after “{rewound.to.rstrip('.')}”", warning=warning)


def retry(table: Table, standing: Standing, order: Order) -> Deed:
    repairs.retry(table)
    return Deed("put the game back in play after an error")


def adjudicate(table: Table, standing: Standing, order: Order) -> Deed:
    table.require_playing()
    return Deed(
        f"adjudicated the game: {repairs.declare_result(table, order.places, order.scores)}"
    )


def correct(table: Table, standing: Standing, order: Order) -> Deed:
    if table.game.status != Game.Status.OVER:
        raise Refusal("This game has no result to correct. Adjudicate it to give it one.")
    return Deed(
        f"corrected the result: {repairs.declare_result(table, order.places, order.scores)}"
    )


def void(table: Table, standing: Standing, order: Order) -> Deed:
    repairs.void(table)
    return Deed("voided the game" if table.game.ending else "cancelled the table")


def reveal(table: Table, standing: Standing, order: Order) -> Deed:
    table.require_playing()
    seats = table.seats if order.seat is None else [_seat(table, order)]
    hands = tuple(Hand(table.names[s.number], table.match.board(s.number).private) for s in seats)
    if order.seat is None:
        return Deed("looked at every player's hidden cards", hands=hands)
    return Deed(f"looked at the hidden cards of {who(order.seat)}", seats[0].user, hands=hands)
