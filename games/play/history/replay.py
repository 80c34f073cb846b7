"""A game step by step, as one reader saw it then. Once it is over, every hand is open.

While it is live, a step is only something that the reader saw happen. The steps are numbered
afresh for that reader, so neither they nor their count can betray another seat's private moves.
"""

from bisect import bisect_right
from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db.models import Q
from msgspec import Struct

from games.engine.boards.document import Board, Section
from games.engine.commands import Command
from games.engine.match import AnyMatch
from games.engine.names import named
from games.engine.parsing.fitting import fitting_action
from games.engine.parsing.spelling import spell
from games.engine.refusals import Refusal
from games.models import Event, Game, Move, Seat
from games.play import matches
from games.play.locked import ANNOUNCEMENT
from games.play.projection import Position, events_in_words, readable_by

EARLIER_LINES = 12


class Told(Struct, frozen=True):
    text: str
    kind: str
    reader: str  # the one player who was told; empty for everyone


class OpenHand(Struct, frozen=True):
    seat: int
    name: str
    view: Any
    sections: tuple[Section, ...]


class ReplayStep(Struct, frozen=True, kw_only=True):
    step: int  # from 1
    steps: int
    at: datetime
    rewound: bool  # it was later taken back
    played: str  # the move in words, if the reader may know it
    lines: list[Told]
    earlier: list[Told]  # the lines that led up to them
    seat: int | None  # whose view this is
    view: Any
    board: Board
    is_open: bool
    hands: list[OpenHand]  # every seat's, once the game is over


class _Step(Struct):
    move: int  # secret: it counts private moves too
    seat: int | None
    at: datetime
    rewound: bool
    lines: list[Told]


def frame(seen: Position, step: int, seat: int | None = None) -> ReplayStep:
    """The nearest step that exists. `seat` chooses whose view, and only once the game is over."""
    table, names = seen.table, seen.table.names
    is_open = table.status == Game.Status.OVER
    own = seen.me.number if seen.me and (is_open or seen.me.status not in Seat.GONE) else None
    reader = seat if is_open and seat in range(len(names)) else own
    steps = _steps(seen, own, is_open)
    step = min(max(step, 1), len(steps))
    shown = steps[step - 1]
    game = Game.objects.defer("state").get(pk=table.id)
    *before, move = game.moves.filter(number__in=(shown.move - 1, shown.move)).order_by("number")
    match = matches.open_match(game, names, after=move)
    played = ""
    if before and move.seat is not None and (is_open or move.seat == own):
        words = _in_words(matches.open_match(game, names, after=before[0]), move.seat, move)
        played = words and f"{names[move.seat]}: {words}"
    return ReplayStep(
        step=step,
        steps=len(steps),
        at=shown.at,
        rewound=shown.rewound,
        played=played,
        lines=shown.lines,
        earlier=[line for past in steps[: step - 1] for line in past.lines][-EARLIER_LINES:],
        seat=reader,
        view=named(match.view(reader), names),
        board=match.board(reader),
        is_open=is_open,
        hands=[
            OpenHand(number, name, named(match.view(number), names), match.board(number).private)
            for number, name in enumerate(names if is_open else ())
        ],
    )


def _steps(seen: Position, own: int | None, is_open: bool) -> list[_Step]:
    names = seen.table.names
    events = Event.objects.filter(Q() if is_open else readable_by(seen), game=seen.table.id)
    by_move: dict[int, list[Told]] = defaultdict(list)
    announced: list[tuple[int, Told]] = []
    for row, text in events_in_words(events.order_by("id"), names):
        move, seat, kind = row["move"], row["seat"], row["kind"]
        line = Told(text, kind, "" if seat is None else names[seat])
        # An announcement carries the number of whichever move came last, private or not,
        # so it joins an earlier step and never makes one.
        if kind == ANNOUNCEMENT:
            announced.append((move, line))
        else:
            by_move[move].append(line)
    moves = Move.objects.filter(game=seen.table.id).order_by("number")
    rewinds = set(moves.filter(kind=Move.Kind.REPAIR, commands=[]).values_list("number", flat=True))
    steps = [
        _Step(number, seat, at, rewound, by_move[number])
        for number, seat, at, rewound in moves.values_list("number", "seat", "made_at", "rewound")
        if is_open or number in by_move or number in rewinds or seat in (None, own)
    ]
    for move, line in announced:
        latest = bisect_right(steps, move, key=lambda step: step.move) - 1
        steps[max(latest, 0)].lines.append(line)
    return steps


def _in_words(before: AnyMatch, seat: int, move: Move) -> str:
    words = []
    for command in (Command(**stored) for stored in move.commands):
        try:
            words.append(spell(fitting_action(before.prompt(seat), command), command, labels=True))
            if len(move.commands) > 1:
                before.play(seat, [command])
        except Refusal:  # the rules have been mended since it was played
            return "; ".join(stored["verb"] for stored in move.commands)
    return "; ".join(words)
