"""Where everyone stands in a season and what that earns them.

It is worked out here alone. Pages, badges, CSV, the API and mail only print it.
"""

from fractions import Fraction

from msgspec import Struct

from games.leagues.models import League
from games.leagues.scoring.bracket import Stage, path_of
from games.leagues.scoring.figures import total
from games.leagues.scoring.results import Kind
from games.leagues.scoring.standings import Row
from games.leagues.seasons.record import Record


class Placing(Struct, frozen=True, kw_only=True):
    player: int  # an entrant's id
    user_id: int
    name: str
    division: int
    position: int
    shared: bool
    played: int
    wins: int
    points: Fraction
    from_byes: Fraction  # the part of the points that byes and walkovers gave
    tie_breaks: tuple[Fraction | int, ...]
    withdrawn: bool
    champion: bool
    stage: str  # the last that they reached in the knockout
    won_knockout: bool
    next_division: int
    final: bool  # the season has finished

    @property
    def badges(self) -> list[str]:
        """They say why a row may stand above one with more points, and what its place earns."""
        badges = []
        if self.won_knockout:
            badges.append("Won the knockout")
        elif self.champion:
            badges.append("Joint champion" if self.shared else "Champion")
        elif self.stage:
            badges.append(self.stage)
        if self.withdrawn:
            badges.append("Withdrawn")
        elif self.next_division < self.division:
            badges.append("Promoted" if self.final else "Going up")
        elif self.next_division > self.division:
            badges.append("Relegated" if self.final else "Going down")
        return badges


class SeasonOutcome(Struct, frozen=True):
    divisions: dict[int, list[Placing]]  # each best first
    brackets: dict[int, list[Stage]]

    @property
    def placings(self) -> list[Placing]:
        return [placing for placings in self.divisions.values() for placing in placings]

    @property
    def champions(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.champion]


def outcome_of(record: Record) -> SeasonOutcome:
    moves = _moves(record)
    divisions = {
        division: [_placing(record, rows, row, moves.get(row.player, division)) for row in rows]
        for division, rows in record.standings.items()
    }
    return SeasonOutcome(divisions, record.brackets)


def _moves(record: Record) -> dict[int, int]:
    league = record.league
    if league.status == League.Status.RUNNING:
        played = {row.player for rows in record.standings.values() for row in rows if row.played}
        return {p: division for p, division in record.next_divisions().items() if p in played}
    if league.status != League.Status.FINISHED:
        return {}
    if league.announced and next_has_begun(league):
        return {told.player: told.next_division for told in league.last_told}
    return record.next_divisions()


def next_has_begun(league: League) -> bool:
    """Its divisions are drawn, and no correction to this season can move anyone."""
    begun = (League.Status.RUNNING, League.Status.FINISHED)
    return league.sequels.filter(status__in=begun).exists()


def _placing(record: Record, rows: list[Row], row: Row, next_division: int) -> Placing:
    entrant = record.entrants[row.player]
    final = record.league.status == League.Status.FINISHED
    bracket = record.brackets[entrant.division]
    path = path_of(row.player, bracket)
    stage, tie = path[-1] if path else (None, None)
    won_final = tie is not None and bracket[-1].ties == (tie,) and tie.through == row.player
    byes = (c.points for c in row.season if c.outcome.kind in (Kind.BYE, Kind.WALKOVER))
    return Placing(
        player=row.player,
        user_id=entrant.user_id,
        name=record.names[row.player],
        division=entrant.division,
        position=row.position,
        shared=row.position < len(rows) and rows[row.position].position == row.position,
        played=row.played,
        wins=row.wins,
        points=row.points,
        from_byes=Fraction(total(byes)),
        tie_breaks=tuple(working.value for working in row.workings),
        withdrawn=bool(entrant.withdrawn_at),
        champion=final and row.player in record.champions,
        stage=stage.title if stage else "",
        won_knockout=final and won_final and not entrant.withdrawn_at,
        next_division=next_division,
        final=final,
    )
