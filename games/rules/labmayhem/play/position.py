"""A game as the rules work on it: the table, its cards, the log, and the handles of things."""

from collections.abc import Iterable
from itertools import count
from math import inf

from games.engine import Log, who
from games.rules.labmayhem.cards.definitions import Card
from games.rules.labmayhem.state import FAMILIAR, Frame, Piece, Question, Ref, Room, State

_OWN = {"servant": "s", "nexus": "n", "transmutation": "t", "room": "r"}
_ENEMY = {"servant": "e", "nexus": "en", "transmutation": "et", "room": "er"}
FIRST_HANDLES = tuple(f"{letters}1" for letters in (*_OWN.values(), *_ENEMY.values()))

# Work is counted and not timed, so that a game replays alike on any machine. A unit is about what
# it takes to pass over one card; the limit is several times the fullest battle of standard cards.
MOST_WORK = 500_000  # for one command
LINE_WORK = 300  # each line of the log is also a row to store


class TooMuchWork(Exception):
    """The game's `most_work` is used up, in the middle of a step."""


class Paused(Exception):
    """A step has put a question, and will be run again from its start with the answer."""


class GameInPlay:
    def __init__(self, state: State, log: Log, actor: int | None = None) -> None:
        self.table, self.cards, self.standing = state.table, state.cards, state.standing
        self.sides = state.table.sides
        self.log, self.actor = log, actor
        self.edition = state.edition
        self.new_cards_seen = False
        self.shown: list[str] = []  # cards that were turned up and left where they were
        self.work, self.most_work, self.line_work = 0, inf, LINE_WORK

    def spend(self, work: int) -> None:
        """Call before doing anything whose cost grows with the table."""
        self.work += work
        if self.work_done > self.most_work:
            raise TooMuchWork

    @property
    def work_done(self) -> int:
        return self.work + self.line_work * len(self.log.events)

    def turn_up(self) -> None:
        """Someone has just seen a card that nobody at their end of the table could know."""
        self.new_cards_seen = True
        self.log.reveal()

    def card(self, piece: Piece) -> Card:
        return self.cards.cards[piece.card]

    def piece(self, id: int) -> Piece | None:
        for piece in self.table.pieces:
            if piece.id == id:
                return piece
        return None

    def pieces(self, ids: Iterable[int]) -> list[Piece]:
        """Those that are still in play."""
        in_play = {piece.id: piece for piece in self.table.pieces}
        return [in_play[id] for id in ids if id in in_play]

    def servants(self, seat: int, zone: str = "") -> list[Piece]:
        return [
            piece
            for piece in self.table.pieces
            if piece.seat == seat and piece.zone and zone in ("", piece.zone)
        ]

    def familiar(self, seat: int) -> Piece | None:
        return next(iter(self.servants(seat, FAMILIAR)), None)

    def nexuses(self, seat: int) -> list[Piece]:
        return [p for p in self.table.pieces if p.seat == seat and p.kind == "nexus"]

    def by_handle(self, viewer: int, typed: str) -> Piece | None:
        return next((p for p in self.table.pieces if handle(p, viewer) == typed), None)

    def ids(self, viewer: int, handles: Iterable[str]) -> list[int]:
        return [piece.id for typed in handles if (piece := self.by_handle(viewer, typed))]

    def room(self, seat: int, typed: str) -> Room:
        """One of the seat's rooms, by either player's handle for it."""
        number = int(typed.lstrip("er"))
        return next(room for room in self.sides[seat].rooms if room.number == number)

    def stamp(self) -> int:
        self.table.stamps += 1
        return self.table.stamps

    def new_number(self, seat: int, kind: str) -> int:
        """The lowest number that has meant nothing else this turn."""
        used = self.sides[seat].handles
        used.append(next_handle(kind, used))
        return int(used[-1].removeprefix(_OWN[kind]))

    def free_numbers(self) -> None:
        everything = (*self.table.pieces, *self.table.hidden)
        for seat, side in enumerate(self.sides):
            side.handles = [handle(piece, seat) for piece in everything if piece.seat == seat]
            side.handles += [room_handle(room) for room in side.rooms]

    def note(self, what: str) -> None:
        if what not in self.table.happened:
            self.table.happened.append(what)

    def push(self, step: str, seat: int | None = None) -> None:
        self.table.stack.append(Frame(step, self.table.active if seat is None else seat))

    def say(self, seat: int, text: str, *, kind: str = "", shows: bool = False) -> None:
        self.log.public(f"{who(seat)} {text}", kind=kind, shows=shows)

    def ask(self, frame: Frame, key: str, question: Question) -> list[str]:
        """The answer, once there is one. A step must ask everything before it changes anything."""
        if key not in frame.answers:
            question.key = key
            self.table.question = question
            raise Paused
        return frame.answers[key]

    def pick(self, frame: Frame, key: str, question: Question) -> str:
        """One of the options, without asking when there is only one."""
        if len(question.options) == 1:
            return next(iter(question.options))
        question.default = question.default or [next(iter(question.options))]
        return self.ask(frame, key, question)[0]


def handle(piece: Piece, viewer: int) -> str:
    return f"{(_OWN if piece.seat == viewer else _ENEMY)[piece.kind]}{piece.number}"


def next_handle(kind: str, used: Iterable[str]) -> str:
    taken = set(used)
    return next(free for n in count(1) if (free := f"{_OWN[kind]}{n}") not in taken)


def room_handle(room: Room, *, own: bool = True) -> str:
    return f"{(_OWN if own else _ENEMY)['room']}{room.number}"


def label(piece: Piece, viewer: int) -> str:
    return f"{piece.card} ({handle(piece, viewer)})"


def options_for(pieces: Iterable[Piece], viewer: int) -> dict[str, str]:
    return {handle(piece, viewer): label(piece, viewer) for piece in pieces}


def title(piece: Piece) -> str:
    """How the log names a card in play, the same for every reader."""
    return f"{who(piece.seat)}'s {piece.card}"


def ref(piece: Piece) -> Ref:
    return Ref(piece.id, piece.card, piece.owner)


def counted(amount: int, thing: str) -> str:
    return f"1 {thing}" if amount == 1 else f"{amount} {thing}s"
