"""A moderator's changes to a game, such as a rewind. The caller decides who may, and says why."""

from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from msgspec import Struct

from games.engine.match import Played
from games.engine.names import who, with_names
from games.engine.refusals import Refusal, listed
from games.engine.rules import Result
from games.models import Event, Game, Move, Notice, Seat
from games.play import endings, faults, matches, moves
from games.play.clocks import timing
from games.play.commands import echoes
from games.play.lobby import latecomers
from games.play.locked import ANNOUNCEMENT, LockedGame

MOST_POINTS = 40  # listed at a time


class Point(Struct, frozen=True):
    """A decision that a game can go back to, in public facts alone."""

    number: int  # counts public moves only, since a gap would give a private one away
    at: datetime
    after: str  # the line of the public log that led to it
    waiting: tuple[str, ...]
    cards_seen_since: bool


class Rewound(Struct, frozen=True):
    to: str
    cards_seen_since: bool


def _public_lines(game: Game) -> QuerySet[Event]:
    return Event.objects.filter(game=game, seat=None).exclude(kind=ANNOUNCEMENT)


def _public_moves(game: Game) -> list[Move]:
    """Rewound moves too, so that a point keeps its number for good."""
    in_the_log = Exists(_public_lines(game).filter(move=OuterRef("number")))
    public = game.moves.filter(in_the_log) | game.moves.filter(kind=Move.Kind.DEAL)
    return list(public.order_by("number").defer("snapshot", "commands"))


def _people_asked(game: Game, seats: list[Seat], move: Move) -> list[int]:
    try:
        waiting = matches.open_match(game, (), after=move).waiting
    except Exception as error:
        # The position that broke a game must not hide the sound ones before it.
        faults.report(f"Opening a position of game {game.pk}", error)
        return []
    return [n for n in waiting if seats[n].user_id and seats[n].status != Seat.Status.RESIGNED]


def _last_line(game: Game, move: Move) -> str:
    lines = _public_lines(game).filter(move=move.number).exclude(kind="heading").order_by("-id")
    return lines.values_list("text", flat=True).first() or "The cards are dealt."


def rewind_points(game: Game, seats: list[Seat], *, before: int | None = None) -> list[Point]:
    """The latest decisions at which the game waited for a person, newest first."""
    names, points, seen = matches.seat_names(seats), list[Point](), False
    for number, move in reversed(list(enumerate(_public_moves(game), 1))):
        if len(points) == MOST_POINTS:
            break
        if move.rewound:
            continue
        if (before is None or number < before) and (asked := _people_asked(game, seats, move)):
            after = with_names(_last_line(game, move), names)
            points.append(Point(number, move.made_at, after, tuple(names[n] for n in asked), seen))
        seen |= move.revealed
    return points


def rewind(table: LockedGame, point: int) -> Rewound:
    """Goes back to one of `rewind_points`. Nothing is deleted, and every old prompt goes stale."""
    game = table.game
    if game.status == Game.Status.OVER:
        raise Refusal(
            "A finished game cannot be reopened: its shuffle is public, so every card is known."
            " Correct its result or void it instead."
        )
    table.require_playing()
    public = _public_moves(game)
    target = public[point - 1] if 1 <= point <= len(public) else None
    if target is None or target.rewound or not _people_asked(game, table.seats, target):
        raise Refusal(f"{point} is not a point that this game can go back to.")
    later = game.moves.filter(number__gt=target.number, rewound=False)
    seen = later.filter(revealed=True).exists()
    timed_out = set(later.filter(kind=Move.Kind.TIMEOUT).values_list("seat", flat=True))
    go_back(table, target)
    for seat in table.seats:
        seat.acted_at = None
        if seat.number in timed_out:
            _undo_timeouts(table, seat)
    return Rewound(_last_line(game, target), seen)


def go_back(table: LockedGame, target: Move, asker: Seat | None = None) -> None:
    """Restores the position after a move. `asker` makes it a player's takeback."""
    game = table.game
    game.moves.filter(number__gt=target.number, rewound=False).update(rewound=True)
    table.match = matches.open_match(game, table.names, after=target)
    table.record(Move.Kind.REPAIR, Played(), asker)
    game.epoch, game.fault = game.epoch + 1, ""
    for seat in table.seats:
        timing.close_decision(table, seat)
    table.changed_in_public()


def _undo_timeouts(table: LockedGame, seat: Seat) -> None:
    seat.missed_in_a_row, seat.time_left = 0, table.clock.limit
    lost = seat.status in (Seat.Status.HELD, Seat.Status.FORFEITED)
    if lost and seat.user and seat.user.may_play:
        seat.status = Seat.Status.HUMAN
        table.announce(f"{who(seat.number)} has their seat back.")


def play_default(table: LockedGame, seat: Seat) -> None:
    """Plays the safe move. Only its seat learns what that was, and it is no missed decision."""
    table.require_playing()
    if not seat.decision:
        raise Refusal(f"The game is not waiting for {table.names[seat.number]}.")
    if table.game.pause:
        raise Refusal("The game is paused, so no move can be played. Resume it first.")
    echo = moves.play_default(table, seat, Move.Kind.REPAIR, None)
    text = f"The safe move was played for you: {echoes.of_move(table, echo)}."
    table.tell(seat.user, Notice.Kind.MODERATION, "A move was played for you", text)
    table.game.fault = ""


def retry(table: LockedGame) -> None:
    """Has the sweep look at a game that was set aside now, and not at its next try."""
    table.require_playing()
    if not table.game.fault:
        raise Refusal("This game has not been set aside.")
    table.game.fault = ""
    for seat in table.seats:
        timing.schedule(table, seat)


def declare_result(table: LockedGame, places: list[int], scores: list[int] | None = None) -> str:
    """Ends a game with these places, by seat, or replaces its result. Returns it in words."""
    seats = table.seats
    if len(places) != len(seats) or not all(1 <= place <= len(seats) for place in places):
        raise Refusal(f"Give each of the {len(seats)} seats a place from 1 to {len(seats)}.")
    if scores is not None and (len(scores) != len(seats) or max(map(abs, scores)) > 999_999):
        raise Refusal(f"Give each of the {len(seats)} seats a score, of at most six digits.")
    scores = scores or [seat.score or 0 for seat in seats]
    sides = [seat.number if seat.team is None else seat.team for seat in seats]
    placed = dict(zip(sides, places, strict=True))
    if [placed[side] for side in sides] != places:
        raise Refusal("Teammates must share a place.")
    # Ties share a place and the next is skipped, however the moderator counted.
    places = [1 + sum(other < place for other in placed.values()) for place in places]
    if [(s.place, s.score) for s in seats] == list(zip(places, scores, strict=True)):
        raise Refusal("That is the result already.")
    ranks = [
        f"{rank}. {listed([who(n) for n, place in enumerate(places) if place == rank])}"
        for rank in sorted(set(places))
    ]
    summary = f"By a moderator's decision: {'; '.join(ranks)}."
    table.game.fault = ""
    endings.end(
        table, Game.Ending.ADJUDICATED, summary, Result(summary, tuple(places), tuple(scores))
    )
    return "; ".join(ranks)


def void(table: LockedGame) -> None:
    """Ends a game with no result, withdraws the one that it had, or calls off a lobby."""
    game = table.game
    if game.ending == Game.Ending.VOID or game.status == Game.Status.CANCELLED:
        raise Refusal("This game is already void." if game.ending else "This table was cancelled.")
    game.fault = ""
    if game.status == Game.Status.LOBBY:
        call_off(table)
    else:
        endings.end(table, Game.Ending.VOID, "It is void, and counts for nobody.")


def call_off(table: LockedGame) -> None:
    """Cancels a lobby. The caller checks who may, and tells the table."""
    table.game.status, table.game.ended_at = Game.Status.CANCELLED, table.now
    latecomers.turn_away(table, "The table was cancelled", "the table has been cancelled")
    table.changed_in_public()
