"""Standings, worked out afresh from results each time. Nothing here is ever stored."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from games.leagues.scoring.bracket import stages
from games.leagues.scoring.figures import total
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
    return _ranked(_seasons(players, outcomes, scoring), scoring)


def _seasons(
    players: Sequence[int], outcomes: Sequence[TableResult], scoring: Scoring
) -> dict[int, list[Credit]]:
    seasons: dict[int, list[Credit]] = {player: [] for player in players}
    alike: dict[object, list[Credit]] = {}  # tables that ended in the same way pay the same
    for outcome in (each for each in outcomes if not each.knockout):
        ending = outcome.kind, *[(f.place, f.team, f.conduct) for f in outcome.finishes]
        if ending not in alike:
            alike[ending] = credits(outcome, scoring.scale, bye_wins=scoring.bye_wins)
        for finish, paid in zip(outcome.finishes, alike[ending], strict=True):
            seasons[finish.player].append(Credit(outcome, finish, paid.points, paid.why))
    return seasons


def _ranked(
    seasons: Mapping[int, list[Credit]], scoring: Scoring, wanted: Collection[int] | None = None
) -> list[Row]:
    """Given `wanted`, a tie with none of those players in it is left unbroken."""
    rows = [Row(p, own, Fraction(total([c.points for c in own]))) for p, own in seasons.items()]
    points = {row.player: row.points for row in rows}

    def broken(tie: list[Row], tie_break: TieBreak) -> list[list[Row]]:
        level = {row.player for row in tie}
        if wanted is not None and level.isdisjoint(wanted):
            return [tie]
        for row in tie:
            row.workings.append(work_out(tie_break, row.season, points, level))
        return _split(tie, [row.workings[-1].value for row in tie])

    ties = _split(rows, list(points.values()))
    for tie_break in scoring.tie_breaks:
        ties = [still for tie in ties for still in broken(tie, tie_break)]
    return _numbered(ties)


def _split(rows: list[Row], values: Sequence[Fraction | int]) -> list[list[Row]]:
    """Into those of equal value, the highest first. Fractions compare slowly, so few are sorted."""
    equal: dict[tuple[int, int], tuple[Fraction | int, list[Row]]] = {}
    for row, value in zip(rows, values, strict=True):
        equal.setdefault(value.as_integer_ratio(), (value, []))[1].append(row)
    return [tie for _, tie in sorted(equal.values(), key=lambda each: each[0], reverse=True)]


def standings(
    players: Sequence[int],
    outcomes: Sequence[TableResult],
    scoring: Scoring,
    withdrawn: Collection[int] = (),
) -> list[Row]:
    """The league table, with those who reached the knockout on top by how far they got.

    Someone who has withdrawn keeps their place, but first place is for the best who stayed.
    """
    return _placed(league_table(players, outcomes, scoring), outcomes, withdrawn)


def _placed(
    table: list[Row], outcomes: Sequence[TableResult], withdrawn: Collection[int]
) -> list[Row]:
    reached = {
        player: (stage.round, tie.through in (player, None))
        for stage in stages(outcomes)
        for tie in stage.ties
        for player in tie.result.players
    }

    def order(row: Row) -> tuple[int, bool, int]:
        last_round, still_in = reached.get(row.player, (0, False))
        return -last_round, not still_in, row.position

    rows = sorted(table, key=order)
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
    *,
    only: Collection[int] | None = None,
) -> dict[int, list[int]]:
    """Everyone's or, for much less work, `only` those of some players."""
    positions: dict[int, list[int]] = {player: [] for player in (players if only is None else only)}
    seasons = _seasons(players, outcomes, scoring)
    for number in range(1, rounds + 1):
        gone = {player for player, left in (withdrew_in or {}).items() if left <= number}
        so_far = {p: [c for c in own if c.outcome.round <= number] for p, own in seasons.items()}
        # Where one who has withdrawn stands can depend on a tie below them.
        table = _ranked(so_far, scoring, positions if gone.isdisjoint(positions) else None)
        for row in _placed(table, [o for o in outcomes if o.round <= number], gone):
            if row.player in positions:
                positions[row.player].append(row.position)
    return positions
