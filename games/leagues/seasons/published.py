"""Standings as plain data, for the API and for CSV. They hold names, and never addresses."""

import csv
import io
from fractions import Fraction

from msgspec import Struct

from accounts.models import User
from games.leagues.access import visible_league
from games.leagues.models import League
from games.leagues.scoring.figures import figure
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
    rows = (
        PublishedRow(
            position=row.position,
            player=record.names[row.player],
            user_id=record.entrants[row.player].user_id,
            division=division,
            played=row.played,
            wins=row.wins,
            points=float(row.points),
            tie_breaks={each.tie_break.value: float(each.value) for each in row.workings},
            withdrawn=bool(record.entrants[row.player].withdrawn_at),
        )
        for division, table in record.standings.items()
        for row in table
    )
    return PublishedStandings(
        id=league.pk,
        name=str(league),
        rules=league.rules,
        status=league.status,
        rounds_closed=sum(bool(each.closed_at) for each in record.rounds),
        tie_breaks=tuple(each.value for each in league.plan.tie_breaks),
        rows=tuple(rows),
    )


def as_csv(standings: PublishedStandings) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(
        [
            "position",
            "player",
            "played",
            "wins",
            "points",
            *standings.tie_breaks,
            "division",
            "status",
        ]
    )
    for row in standings.rows:
        numbers = (figure(Fraction(n), 4) for n in (row.points, *row.tie_breaks.values()))
        status = "withdrawn" if row.withdrawn else "active"
        name = _as_text(row.player)
        writer.writerow([row.position, name, row.played, row.wins, *numbers, row.division, status])
    return out.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run `=1+1`, even after a semicolon where that is its delimiter."""
    parts = name.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_STARTS) else p for p in parts)
