"""Standings, worked out afresh from results each time. Nothing here is ever stored."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from games.leagues.scoring.points import Credit, credits
from games.leagues.scoring.results import TableResult, goes_through
from games.leagues.scoring.tie_breaks import TieBreak, Working, work_out


class Scoring(Struct, frozen=True):
    scale: tuple[Fraction, ...]
    tie_breaks: tuple[TieBreak, ...] = ()
    bye_wins: bool = True


class Row(Struct):
    player: int
    season: list[Credit]
    points: Fraction
    workings: list[Working] = []
    position: int = 0  # shared by those whom nothing separates

    @property
    def played(self) -> int:
        return sum(credit.played for credit in self.season)

    @property
    def wins(self) -> int:
        return sum(credit.won for credit in self.season)


def league_table(
    players: Sequence[int], outcomes: Sequence[TableResult], scoring: Scoring
) -> list[Row]:
    """By points and then each tie-break in turn. Those still level keep the order of `players`."""
    seasons: dict[int, list[Credit]] = {player: [] for player in players}
    for outcome in outcomes:
        if not outcome.knockout:
            for credit in credits(outcome, scoring.scale, bye_wins=scoring.bye_wins):
                seasons[credit.finish.player].append(credit)
    rows = [Row(p, own, sum((c.points for c in own), Fraction())) for p, own in seasons.items()]
    points = {row.player: row.points for row in rows}
    rows.sort(key=lambda row: -row.points)
    ties = [list(tie) for _, tie in groupby(rows, lambda row: row.points)]
    for tie_break in scoring.tie_breaks:
        for tie in ties:
            level = {row.player for row in tie}
            for row in tie:
                row.workings.append(work_out(tie_break, row.season, points, level))
            tie.sort(key=lambda row: -row.workings[-1].value)
        ties = [
            list(still) for tie in ties for _, still in groupby(tie, lambda r: r.workings[-1].value)
        ]
    return _numbered(ties)


def standings(
    players: Sequence[int], outcomes: Sequence[TableResult], scoring: Scoring
) -> list[Row]:
    """The league table, with those who reached the knockout on top by how far they got."""
    reached: dict[int, tuple[int, bool]] = {}
    for outcome in outcomes:
        for player in outcome.players if outcome.knockout else ():
            reached[player] = outcome.round, goes_through(outcome) in (player, None)

    def order(row: Row) -> tuple[int, bool, int]:
        last_round, still_in = reached.get(row.player, (0, False))
        return -last_round, not still_in, row.position

    rows = sorted(league_table(players, outcomes, scoring), key=order)
    return _numbered([list(tie) for _, tie in groupby(rows, order)])


def _numbered(ties: list[list[Row]]) -> list[Row]:
    rows: list[Row] = []
    for tie in ties:
        for row in tie:
            row.position = len(rows) + 1
        rows += tie
    return rows


def positions_by_round(
    players: Sequence[int], outcomes: Sequence[TableResult], scoring: Scoring, rounds: int
) -> dict[int, list[int]]:
    positions: dict[int, list[int]] = {player: [] for player in players}
    for number in range(1, rounds + 1):
        for row in standings(players, [o for o in outcomes if o.round <= number], scoring):
            positions[row.player].append(row.position)
    return positions
