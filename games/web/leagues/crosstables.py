"""Who did what against whom: all against all or, for a large field, round by round."""

from msgspec import Struct

from games.leagues.scoring.figures import figure
from games.leagues.scoring.points import Credit
from games.leagues.scoring.results import Kind, against
from games.leagues.seasons.record import Record

LARGEST_SQUARE = 24

_LETTERS = {1: "W", 0: "D", -1: "L"}


class Mark(Struct, frozen=True):
    letter: str
    opponent: int  # their row, from 1; 0 for none
    round: int
    game: str


class GridRow(Struct, frozen=True):
    name: str
    user_id: int
    cells: list[list[Mark]]
    points: str


class Grid(Struct, frozen=True):
    division: int
    by_round: bool
    columns: list[tuple[int, str]]  # a number, and what it stands for
    rows: list[GridRow]


def of(record: Record, division: int) -> Grid:
    rows = record.standings[division]
    number = {row.player: n for n, row in enumerate(rows, 1)}
    by_round = len(rows) > LARGEST_SQUARE
    columns = [(n, record.names[player]) for player, n in number.items()]
    if by_round:
        columns = [(each.number, str(each)) for each in record.rounds if not each.knockout]
    grid = []
    for row in rows:
        cells: dict[int, list[Mark]] = {column: [] for column, _ in columns}
        for mark in (mark for credit in row.season for mark in _marks(credit, number)):
            if column := mark.round if by_round else mark.opponent:
                cells[column].append(mark)
        user_id = record.entrants[row.player].user_id
        grid.append(
            GridRow(record.names[row.player], user_id, [*cells.values()], figure(row.points))
        )
    return Grid(division, by_round, columns, grid)


def _marks(credit: Credit, number: dict[int, int]) -> list[Mark]:
    outcome, mine = credit.outcome, credit.finish
    if not outcome.game:
        return [Mark(outcome.kind.value, 0, outcome.round, "")]
    marks = []
    for other in (finish for finish in outcome.finishes if finish.player != mine.player):
        letter = "T" if other.side == mine.side else _LETTERS[against(mine, other)]
        letter = {Kind.PLAYING: "P", Kind.VOID: "V"}.get(outcome.kind, letter)
        marks.append(Mark(letter, number[other.player], outcome.round, outcome.game))
    return marks
