"""Retells moves that stand as a run of positions, for the table to play back."""

import msgspec
from msgspec import Struct

from games.engine import Command, Event, Log
from games.rules.labmayhem.play import draws, machine
from games.rules.labmayhem.play.position import GameInPlay
from games.rules.labmayhem.state import StandingOrders, State, Tableau
from games.rules.labmayhem.view import View, view_for

# One command can reveal the blocks, fight the battle and end the turn. These steps part them.
_BATTLE_BREAKS = ("combat", "offer cleanup")
_NEXT_TURN = "start"


class Beat(Struct, frozen=True):
    """One thing that happened, as one reader may know it."""

    before: View
    after: View
    lines: tuple[Event, ...]
    card: str = ""  # what was assembled


class _WatchedGame(GameInPlay):
    """Plays one command, and notes what the reader sees at each break in it."""

    def __init__(self, state: State, seat: int, reader: int | None) -> None:
        super().__init__(state, Log(), seat)
        self.state, self.reader = state, reader
        self.last, self.told = view_for(state, reader), 0
        self.beats: list[Beat] = []
        self.turn_is_over = False

    def push(self, step: str, seat: int | None = None) -> None:
        if step in _BATTLE_BREAKS or (step == _NEXT_TURN and self.actor != self.reader):
            self.close_beat()
        self.turn_is_over |= step == _NEXT_TURN
        super().push(step, seat)

    def close_beat(self, card: str = "") -> None:
        lines = tuple(line for line in self.log.events[self.told :] if line.reaches(self.reader))
        if lines and not self.turn_is_over:
            now = view_for(self.state, self.reader)
            self.beats.append(Beat(self.last, now, lines, card))
            self.last, self.told = now, len(self.log.events)


def beats_of(state: State, seat: int, command: Command, reader: int | None) -> list[Beat]:
    """What a command shows the reader: itself, and the held moves that it makes final.

    Of the reader's own moves only the battle is retold, as they watched the rest.
    """
    if not state.table.turn or command.verb in ("standing", "undo", *draws.VERBS):
        return []
    if seat == reader and not state.table.battle:
        return []
    if not _makes_final(state, seat, command):
        return []
    state = _copy(state)
    moves: list[tuple[Command, StandingOrders]] = [(command, state.standing[seat])]
    if state.undo and seat != reader:
        state.table = msgspec.json.decode(state.undo.table, type=Tableau)
        moves = state.undo.moves + moves
    state.undo, beats = None, []
    for move, standing in moves:
        state.standing[seat] = standing
        game = _WatchedGame(state, seat, reader)
        machine.apply_within_limit(game, seat, move)
        if seat != reader or state.table.outcome:
            game.close_beat(move.one("card") if move.verb == "assemble" else "")
        beats += game.beats
    return beats


def _makes_final(state: State, seat: int, command: Command) -> bool:
    after = _copy(state)
    machine.play(after, seat, command, Log())
    return after.undo is None


def _copy(state: State) -> State:
    copy = msgspec.json.decode(msgspec.json.encode(state), type=State)
    copy.use(state.cards, state.edition)
    return copy
