"""Who did what against whom: all against all or, for a large field, round by round."""

from msgspec import Struct

from games.leagues.models import League
from games.leagues.scoring.bracket import Tie, path_of
from games.leagues.scoring.figures import figure
from games.leagues.scoring.points import Credit
from games.leagues.scoring.results import Kind, against
from games.leagues.seasons.outcome import SeasonOutcome, outcome_of
from games.leagues.seasons.record import Record
from games.web.leagues import brackets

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
    from_games: str = ""
    from_byes: str = ""
    knockout: tuple[Mark, ...] = ()


class Grid(Struct, frozen=True):
    division: int
    by_round: bool
    columns: list[tuple[int, str]]  # a number, and what it stands for
    rows: list[GridRow]
    has_byes: bool = False
    bracket: list[brackets.Column] = []


def of(record: Record, division: int, outcome: SeasonOutcome | None = None) -> Grid:
    outcome = outcome or outcome_of(record)
    rows = outcome.divisions[division]
    number = {row.player: n for n, row in enumerate(rows, 1)}
    by_round = len(rows) > LARGEST_SQUARE
    columns = [(n, record.names[player]) for player, n in number.items()]
    if by_round:
        columns = [(each.number, str(each)) for each in record.rounds if not each.knockout]
    grid = []
    for row in rows:
        cells: dict[int, list[Mark]] = {column: [] for column, _ in columns}
        for mark in (
            mark for credit in record.rows[row.player].season for mark in _marks(credit, number)
        ):
            if column := mark.round if by_round else mark.opponent:
                cells[column].append(mark)
        path = path_of(row.player, outcome.brackets[division])
        grid.append(
            GridRow(
                row.name,
                row.user_id,
                [*cells.values()],
                points=figure(row.points),
                from_games=figure(row.points - row.from_byes),
                from_byes=figure(row.from_byes),
                knockout=tuple(_knockout_mark(tie, row.player, number) for _, tie in path),
            )
        )
    running = record.league.status == League.Status.RUNNING
    bracket = brackets.columns(outcome, division, running=running)
    return Grid(division, by_round, columns, grid, any(row.from_byes for row in rows), bracket)


def _knockout_mark(tie: Tie, player: int, number: dict[int, int]) -> Mark:
    result = tie.result
    if not result.game:
        return Mark(result.kind.value, 0, result.round, "")
    opponent = next(other for other in result.players if other != player)
    letter = {None: "P", player: "W", opponent: "L"}[tie.through]
    return Mark(letter, number[opponent], result.round, result.game)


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
