"""All that pages, mail and the API may know of a game, built field by field for one reader."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec
from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from accounts.mentions import as_stored, read_stored
from accounts.models import User
from games.engine.boards.document import Board, Section
from games.engine.boards.taps import offer_for
from games.engine.dice import commitment
from games.engine.names import named, with_names
from games.engine.prompts import Prompt
from games.models import ChatMessage, Event, Game, Invitation, Membership, Move, Seat
from games.play import matches
from games.play.clocks import pace
from games.play.clocks.arithmetic import Clock
from games.play.locked import ANNOUNCEMENT
from games.rules import rules_named


class SeatFacts(Struct, frozen=True, kw_only=True):
    number: int
    name: str
    user_id: int | None
    status: str
    team: int | None
    waiting: bool
    deadline: datetime | None  # None while waiting means a relaxed or stopped clock
    expires_at: datetime | None
    bank: float | None  # seconds in the time bank, between decisions
    away_until: datetime | None  # on vacation
    wants_pause: bool
    has_deck: bool
    place: int | None
    score: int | None
    asks_takeback: bool = False
    allows_takeback: bool = False  # the one that is asked for now


class TableFacts(Struct, frozen=True, kw_only=True):
    """Public facts, which need no look at the game's state."""

    id: str
    name: str
    path: str
    rules: str
    title: str
    status: str
    ending: str
    summary: str
    pause: str
    is_public: bool
    is_practice: bool
    capacity: int
    options: dict[str, str]
    clock: Clock
    absence: str
    host_id: int | None
    group_id: str | None
    rematch_id: str | None
    commitment: str
    started_at: datetime | None
    active_at: datetime
    ended_at: datetime | None
    seats: tuple[SeatFacts, ...]

    @property
    def url(self) -> str:
        return f"{settings.SITE_URL}{self.path}"

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def waiting(self) -> list[SeatFacts]:
        return [seat for seat in self.seats if seat.waiting]

    @property
    def takeback_asker(self) -> SeatFacts | None:
        in_play = self.status == Game.Status.PLAYING and not self.pause
        return next((seat for seat in self.seats if in_play and seat.asks_takeback), None)

    @property
    def about_to_forfeit(self) -> list[SeatFacts]:
        """The seats that are past their deadline, where the end of the grace forfeits."""
        if self.absence != Game.Absence.FORFEIT:
            return []
        return [seat for seat in self.seats if seat.deadline and seat.deadline <= timezone.now()]

    def seat_of(self, user: User | None) -> SeatFacts | None:
        return next((seat for seat in self.seats if user and seat.user_id == user.pk), None)


class Position(Struct, frozen=True, kw_only=True):
    """A game as one reader sees it now. Before the deal there is no view or board."""

    table: TableFacts
    me: SeatFacts | None  # None for a spectator
    stamp: str  # changes whenever anything here does
    view: Any = None  # the rules' own view, with names filled in
    board: Board | None = None
    prompt: Prompt | None = None  # None unless the reader may move or give standing orders
    prompt_id: str = ""  # what `submit` needs back
    decision: str = ""  # as in `Notice.decision`; empty unless the game waits for the reader
    forecast: datetime | None = None
    acted_at: datetime | None = None
    seen_at: datetime | None = None
    notes: str = ""
    held: tuple[str, ...] = ()  # the reader's lines that are not in the log yet: see `log`
    may_ask_takeback: bool = False

    @property
    def must_answer_takeback(self) -> bool:
        me = self.me
        asked = me and me.status == Seat.Status.HUMAN and not me.allows_takeback
        return bool(asked and self.table.takeback_asker)

    @property
    def late_rivals(self) -> list[SeatFacts]:
        """Those whom the reader could save from a forfeit."""
        if not self.me or self.me.status in Seat.GONE:
            return []
        return [seat for seat in self.table.about_to_forfeit if seat != self.me]


class LogLine(Struct, frozen=True):
    text: str
    kind: str
    at: datetime
    private: bool
    move: int = 0  # the number of the move that it belongs to
    rewound: bool = False  # that move was taken back, by a moderator or by agreement

    @property
    def marked(self) -> str:
        """The line for plain text, where nothing can be struck out."""
        return f"(Taken back) {self.text}" if self.rewound else self.text


class Remark(Struct, frozen=True):
    id: int
    author_id: int | None
    author: str
    text: str  # empty once a moderator has hidden it, or its author has deleted their account
    at: datetime
    is_deleted: bool = False


def seats_of(game: Game) -> list[Seat]:
    return Seat.objects.at(game)


def may_see(game: Game, seats: Sequence[Seat], user: User | None) -> bool:
    """A private table is for its players, its invited guests and its group."""
    if game.is_public or user is None:
        return game.is_public
    return (
        any(seat.user_id == user.pk for seat in seats)
        or game.invitations.filter(user=user, status=Invitation.Status.OPEN).exists()
        or (
            bool(game.group_id)
            and Membership.objects.filter(group=game.group_id, user=user).exists()
        )
    )


def table_facts(game: Game, seats: Sequence[Seat]) -> TableFacts:
    names, clock = matches.seat_names(seats), msgspec.convert(game.clock, Clock)
    banked = clock.kind == "bank" and game.status == Game.Status.PLAYING
    asked = next((seat.open_move for seat in seats if seat.asks_takeback), None)
    return TableFacts(
        id=game.pk,
        name=game.name,
        path=game.get_absolute_url(),
        rules=game.rules,
        title=rules_named(game.rules).title,
        status=game.status,
        ending=game.ending,
        summary=with_names(game.summary, names),
        pause=game.pause,
        is_public=game.is_public,
        is_practice=game.is_practice,
        capacity=game.capacity,
        options=game.options,
        clock=clock,
        absence=game.absence,
        host_id=game.host_id,
        group_id=game.group_id,
        rematch_id=game.rematch_id,
        commitment=commitment(game.secret),
        started_at=game.started_at,
        active_at=game.active_at,
        ended_at=game.ended_at,
        seats=tuple(_seat_facts(seat, names[seat.number], banked, asked) for seat in seats),
    )


def _seat_facts(seat: Seat, name: str, banked: bool, takeback: int | None) -> SeatFacts:
    return SeatFacts(
        number=seat.number,
        name=name,
        user_id=seat.user_id,
        status=seat.status,
        team=seat.team,
        waiting=bool(seat.decision),
        deadline=seat.deadline,
        expires_at=seat.expires_at,
        bank=seat.time_left if banked and seat.is_human and not seat.decision else None,
        away_until=seat.user.away_until if seat.user else None,
        wants_pause=seat.wants_pause,
        has_deck=bool(seat.deck),
        place=seat.place,
        score=seat.score,
        asks_takeback=seat.asks_takeback,
        allows_takeback=takeback is not None and seat.takeback_vote == takeback,
    )


def position(game: Game, user: User | None, seats: Sequence[Seat] | None = None) -> Position:
    """Anyone without a seat gets the public view. Ask `may_see` first."""
    seats = Seat.objects.in_step_with(game) if seats is None else seats
    table = table_facts(game, seats)
    mine = next((s for s in seats if user and s.user_id == user.pk and user.may_play), None)
    me = table.seats[mine.number] if mine else None
    stamp = f"{game.stamp}.{mine.stamp if mine else 0}"
    if not game.state:
        return Position(table=table, me=me, stamp=stamp)
    match = matches.open_match(game, table.names)
    playing = game.status == Game.Status.PLAYING
    # Whoever has left no longer has a hand: the cards are the bot's, and might be told to a friend.
    reader = mine.number if mine and not (playing and mine.status in Seat.GONE) else None
    view = match.view(reader)
    prompt = match.prompt(mine.number) if mine and mine.is_human and playing else None
    progress = match.rules.progress(view if reader is None else match.view(None))
    return Position(
        table=table,
        me=me,
        stamp=stamp,
        view=named(view, table.names),
        board=named(match.rules.board(view), table.names),
        prompt=None if game.pause else prompt,
        prompt_id=matches.in_epoch(game, prompt.id) if prompt else "",
        decision=mine.decision if mine else "",
        forecast=pace.forecast(game, seats, progress) if playing else None,
        acted_at=mine.acted_at if mine else None,
        seen_at=mine.seen_at if mine else None,
        notes=mine.notes if mine else "",
        held=tuple(with_names(line, table.names) for line in match.rules.held_lines(view)),
        may_ask_takeback=bool(
            prompt and mine and mine.open_move and not (game.pause or table.takeback_asker)
        ),
    )


def offer(game: Game, seen: Position) -> tuple[Section, ...]:
    """The moves that a mail offers the reader as buttons."""
    if not (seen.me and seen.prompt):
        return ()
    return offer_for(matches.open_match(game, seen.table.names), seen.me.number)


def last_own_moves(seen: Position) -> set[int]:
    """The numbers of the moves that the reader sent as they last acted, and since."""
    if not (seen.me and seen.acted_at):
        return set()
    own = Move.objects.filter(game=seen.table.id, seat=seen.me.number, kind=Move.Kind.PLAYER)
    return set(own.filter(made_at__gte=seen.acted_at).values_list("number", flat=True))


def visible_position(game_id: str, user: User | None) -> Position | None:
    """None both for a table that does not exist and for one that this user may not see."""
    game = Game.objects.find(game_id)
    if game is None or not may_see(game, seats := Seat.objects.in_step_with(game), user):
        return None
    return position(game, user, seats)


def current_stamp(game_id: str, user: User | None) -> str | None:
    """`Position.stamp` without building the position: one query for a player."""
    seated = Seat.objects.filter(game=game_id, user=user).values_list("game__stamp", "stamp")
    if user and (stamps := seated.first()):
        return f"{stamps[0]}.{stamps[1]}"
    public = Game.objects.filter(pk=game_id).values_list("stamp", flat=True).first()
    return None if public is None else f"{public}.0"


def readable_by(seen: Position) -> Q:
    """The filter for the events that this reader may have."""
    left = seen.me and seen.me.status in Seat.GONE and seen.table.status == Game.Status.PLAYING
    return Q(seat=None) | Q(seat=seen.me.number) if seen.me and not left else Q(seat=None)


def log(seen: Position, *, since: datetime | None = None, most: int = 200) -> list[LogLine]:
    """The latest lines that this reader may have, oldest first. Those they can undo come last."""
    events = Event.objects.filter(readable_by(seen), game=seen.table.id).order_by("-id")
    lines = _lines(seen, (events.filter(at__gte=since) if since else events)[:most])[::-1]
    at = seen.acted_at or seen.table.active_at
    lines += [LogLine(text, "routine", at, True) for text in seen.held]
    return lines[-most:]


def log_from(seen: Position, start: int, most: int) -> list[LogLine]:
    """Counts only this reader's lines, so that a gap can never betray another's."""
    events = Event.objects.filter(readable_by(seen), game=seen.table.id).order_by("id")
    return _lines(seen, events[start : start + most])


def _lines(seen: Position, events: QuerySet[Event]) -> list[LogLine]:
    return [
        LogLine(text, row["kind"], row["at"], row["seat"] is not None, row["move"], row["rewound"])
        for row, text in events_in_words(events, seen.table.names)
    ]


def events_in_words(events: QuerySet[Event], names: Sequence[str]) -> list[tuple[Any, str]]:
    """Each event's columns and its line. The rules name a seat, and the service a person."""
    # An announcement is filed under the latest move, and stays true if that is taken back.
    its_move = Move.objects.filter(game=OuterRef("game"), number=OuterRef("move"), rewound=True)
    rewound = Exists(its_move) & ~Q(kind=ANNOUNCEMENT)
    columns = "move", "seat", "kind", "at"
    found = list(events.values(*columns, stored=as_stored("text"), rewound=rewound))
    return [
        (row, text if row["kind"] == ANNOUNCEMENT else with_names(text, names))
        for row, text in zip(found, read_stored(row["stored"] for row in found), strict=True)
    ]


def chat(seen: Position, *, since: datetime | None = None, most: int = 100) -> list[Remark]:
    messages = ChatMessage.objects.filter(game=seen.table.id).order_by("-id")
    messages = messages.filter(at__gte=since) if since else messages
    said = messages.values_list("id", "author_id", "author__name", "text", "hidden", "at")[:most]
    return [
        Remark(id, author_id, name or "A former player", "" if hidden else text, at, not text)
        for id, author_id, name, text, hidden, at in said
    ][::-1]
