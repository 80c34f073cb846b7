"""Standings, worked out afresh from results each time. Nothing here is ever stored."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from games.leagues.scoring.bracket import stages
from games.leagues.scoring.points import Credit, credits
from games.leagues.scoring.results import TableResult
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
    players: Sequence[int],
    outcomes: Sequence[TableResult],
    scoring: Scoring,
    withdrawn: Collection[int] = (),
) -> list[Row]:
    """The league table, with those who reached the knockout on top by how far they got.

    Someone who has withdrawn keeps their place, but first place is for the best who stayed.
    """
    reached = {
        player: (stage.round, tie.through in (player, None))
        for stage in stages(outcomes)
        for tie in stage.ties
        for player in tie.result.players
    }

    def order(row: Row) -> tuple[int, bool, int]:
        last_round, still_in = reached.get(row.player, (0, False))
        return -last_round, not still_in, row.position

    rows = sorted(league_table(players, outcomes, scoring), key=order)
    ties = [list(tie) for _, tie in groupby(rows, order)]
    for tie in ties:
        if leaders := [row for row in tie if row.player not in withdrawn]:
            tie[:] = [row for row in tie if row.player in withdrawn]
            return _numbered([leaders, *ties])
    return _numbered(ties)


def _numbered(ties: list[list[Row]]) -> list[Row]:
    rows: list[Row] = []
    for tie in ties:
        for row in tie:
            row.position = len(rows) + 1
        rows += tie
    return rows


def positions_by_round(
    players: Sequence[int],
    outcomes: Sequence[TableResult],
    scoring: Scoring,
    rounds: int,
    withdrew_in: Mapping[int, int] | None = None,
) -> dict[int, list[int]]:
    positions: dict[int, list[int]] = {player: [] for player in players}
    for number in range(1, rounds + 1):
        gone = {player for player, left in (withdrew_in or {}).items() if left <= number}
        for row in standings(players, [o for o in outcomes if o.round <= number], scoring, gone):
            positions[row.player].append(row.position)
    return positions
