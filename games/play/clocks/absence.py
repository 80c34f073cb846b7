"""What happens to a seat whose player is late, leaves, comes back or is replaced."""

from accounts.models import User
from games.engine.match import Played
from games.engine.names import who
from games.engine.refusals import Refusal
from games.engine.rules import Result
from games.models import Game, Move, Notice, Seat
from games.play import endings, moves
from games.play.clocks import timing
from games.play.clocks.arithmetic import local_time
from games.play.commands import echoes
from games.play.locked import LockedGame

MISSES_BEFORE_A_BOT = 3

_HOW_TO_RECLAIM = "To take it back, reply with “reclaim”, or open the game's page."


def time_out(table: LockedGame, seat: Seat) -> None:
    """The grace has run out: applies the table's policy."""
    player = who(seat.number)
    if table.clock.kind == "relaxed":
        hold(table, seat, f"{player} has been away for a long time.")
        return
    table.announce(f"{player} ran out of time.")
    if table.game.absence == Game.Absence.FORFEIT:
        table.record(Move.Kind.TIMEOUT, Played(), seat, seat.user).closes = True
        text = "Your time ran out, and at this table that forfeits the game."
        table.tell(seat.user, Notice.Kind.TIMEOUT, "You ran out of time", text)
        if len(table.seats) == 2 and all(_expired(table, other) for other in table.seats):
            seat.status = Seat.Status.FORFEITED  # so does the other, and nobody is left to win
        else:
            leave(table, seat, Seat.Status.FORFEITED)
        return
    echo = moves.play_default(table, seat, Move.Kind.TIMEOUT, seat.user)
    text = f"Your time ran out, so the safe move was played for you: {echoes.of_move(table, echo)}."
    table.tell(seat.user, Notice.Kind.TIMEOUT, "You ran out of time", text)
    seat.missed_in_a_row += 1
    if seat.missed_in_a_row >= MISSES_BEFORE_A_BOT and not table.match.result:
        hold(table, seat, f"{player} missed {MISSES_BEFORE_A_BOT} decisions in a row.")


def offer_to_play_on(table: LockedGame, late: Seat) -> None:
    """The grace has begun where its end forfeits, and a rival may prefer the game to the win."""
    assert late.expires_at is not None
    table.changed_in_public()
    headline = f"{who(late.number)} is about to forfeit on time"
    for seat in table.seats:
        if seat.is_human and seat.user and seat is not late:
            ends = local_time(late.expires_at, seat.user.time_zone)
            text = (
                f"{table.mentions[late.number]} is late, and forfeits unless they move by {ends}. "
                "If you would rather play on, send “extend” before then to give them more time."
            )
            table.tell(seat.user, Notice.Kind.TABLE, headline, text)


def _expired(table: LockedGame, seat: Seat) -> bool:
    return seat.expires_at is not None and seat.expires_at <= table.now


def hold(table: LockedGame, seat: Seat, why: str) -> None:
    seat.status = Seat.Status.HELD
    table.announce(f"{why} A bot holds the seat until they return.")
    if any(other.is_human for other in table.seats):
        text = f"A bot is now holding your seat. {_HOW_TO_RECLAIM}"
        table.tell(seat.user, Notice.Kind.TIMEOUT, "A bot is holding your seat", text)


def vacate(table: LockedGame, seat: Seat) -> None:
    """Hands a seat to the table's policy at once, as for a suspended or deleted account."""
    if table.is_playing and seat.is_human:
        if table.game.absence == Game.Absence.FORFEIT:
            leave(table, seat, Seat.Status.FORFEITED)
        else:
            hold(table, seat, f"{who(seat.number)} cannot play for now.")


def reclaim(table: LockedGame, seat: Seat) -> None:
    table.require_playing()
    if seat.status != Seat.Status.HELD:
        raise Refusal(
            "You have left this game." if seat.status in Seat.GONE else "The seat is yours."
        )
    seat.status, seat.missed_in_a_row = Seat.Status.HUMAN, 0
    seat.time_left = table.clock.limit
    table.announce(f"{who(seat.number)} is back, and takes over from the bot.")


def resign(table: LockedGame, seat: Seat) -> None:
    table.require_playing()
    if seat.status in Seat.GONE:
        raise Refusal("You have already left this game.")
    leave(table, seat, Seat.Status.RESIGNED)


def leave(table: LockedGame, seat: Seat, how: Seat.Status) -> None:
    """Ends a duel. At a larger table a bot plays the cards, so that the others can go on."""
    seat.status = how
    leaves = f"{who(seat.number)} {'resigns' if how == Seat.Status.RESIGNED else 'forfeits'}"
    if len(table.seats) > 2:
        table.announce(f"{leaves}. A bot plays their cards from here.")
        return
    summary = f"{leaves}, so {who(1 - seat.number)} wins."
    places = (2, 1) if seat.number == 0 else (1, 2)
    endings.end(table, Game.Ending.CONCEDED, summary, Result(summary, places, (0, 0)))


def check_substitute(table: LockedGame, user: User) -> None:
    """Whoever has seen one hand in this game can never be given another."""
    table.require_playing()
    if table.find_seat(user) or user.pk in table.game.former_players:
        raise Refusal("A substitute must be someone who has not sat at this table.")
    if user.pk in table.game.moderated_by:
        raise Refusal("Whoever has moderated a game cannot be a substitute in it.")
    if not user.may_play:
        raise Refusal("That account cannot play.")


def hand_over(table: LockedGame, seat: Seat, user: User | None) -> None:
    """Gives the seat to a substitute, or with None to a bot. The old player's links go dead."""
    table.require_playing()
    if user:
        check_substitute(table, user)
    former, former_name = seat.user, table.mentions[seat.number]
    timing.close_decision(table, seat)
    seat.user, seat.status = user, Seat.Status.HUMAN if user else Seat.Status.BOT
    seat.time_left, seat.missed_in_a_row, seat.pause_asked_at = table.clock.limit, 0, None
    seat.answers, seat.seconds_taken, seat.seconds_on_clock, seat.muted_until = 0, 0, 0, None
    seat.notes, seat.seen_at, seat.acted_at, seat.moved_online_at = "", None, None, None
    seat.open_move = seat.takeback_vote = None
    table.match = table.match.load(
        table.rules, table.match.save(), table.match.card_set, table.names
    )
    table.announce(f"{who(seat.number)} takes over seat {seat.number + 1} from {former_name}.")
    if user:
        table.tell(user, Notice.Kind.TABLE, "You have a seat", f"You take over from {former_name}.")
    if former:
        table.game.former_players = [*table.game.former_players, former.pk]
        text = f"Your seat has gone to {table.mentions[seat.number]}."
        table.tell(former, Notice.Kind.TABLE, "Your seat was handed on", text)
        if table.game.host_id == former.pk:
            table.game.host = user or next((other.user for other in table.players), None)
