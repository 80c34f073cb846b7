"""Standings as plain data, for the API and for CSV. They hold names, and never addresses."""

import csv
import io
from fractions import Fraction

from msgspec import Struct

from accounts.models import User
from games.leagues.access import visible_league
from games.leagues.models import League
from games.leagues.scoring.figures import figure
from games.leagues.scoring.tie_breaks import TieBreak
from games.leagues.seasons.outcome import outcome_of
from games.leagues.seasons.record import Record

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


class PublishedRow(Struct, frozen=True):
    position: int  # within the division
    player: str
    user_id: int
    division: int
    played: int
    wins: int
    points: float
    tie_breaks: dict[str, float]
    withdrawn: bool
    champion: bool = False
    knockout: str = ""  # the last stage reached
    next_division: int | None = None  # once the season has finished


class PublishedStandings(Struct, frozen=True):
    id: str
    name: str
    rules: str
    status: str
    rounds_closed: int
    tie_breaks: tuple[str, ...]  # in the order that they apply
    rows: tuple[PublishedRow, ...]


def standings_for(league_id: str, user: User | None) -> PublishedStandings | None:
    """None if there is no such league, or if this reader may not see it."""
    league = visible_league(league_id, user)
    return standings_of(league) if league else None


def standings_of(league: League) -> PublishedStandings:
    record = Record(league)
    tie_breaks = tuple(each.value for each in league.plan.tie_breaks)
    rows = (
        PublishedRow(
            position=placing.position,
            player=placing.name,
            user_id=placing.user_id,
            division=placing.division,
            played=placing.played,
            wins=placing.wins,
            points=float(placing.points),
            tie_breaks=dict(zip(tie_breaks, map(float, placing.tie_breaks), strict=True)),
            withdrawn=placing.withdrawn,
            champion=placing.champion,
            knockout=placing.stage,
            next_division=placing.next_division if placing.final else None,
        )
        for placing in outcome_of(record).placings
    )
    return PublishedStandings(
        id=league.pk,
        name=str(league),
        rules=league.rules,
        status=league.status,
        rounds_closed=sum(bool(each.closed_at) for each in record.rounds),
        tie_breaks=tie_breaks,
        rows=tuple(rows),
    )


def as_csv(standings: PublishedStandings) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    # Wins have their column whether or not they break ties.
    tie_breaks = [name for name in standings.tie_breaks if name != TieBreak.WINS]
    writer.writerow(
        ["position", "player", "played", "wins", "points", *tie_breaks, "division", "status"]
    )
    for row in standings.rows:
        values = row.points, *(row.tie_breaks[name] for name in tie_breaks)
        numbers = (figure(Fraction(value), 4) for value in values)
        status = "withdrawn" if row.withdrawn else "active"
        name = _as_text(row.player)
        writer.writerow([row.position, name, row.played, row.wins, *numbers, row.division, status])
    return out.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run `=1+1`, even after a semicolon where that is its delimiter."""
    parts = name.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_STARTS) else p for p in parts)
