"""Every row of a season with its arithmetic, which the page now works out for one row at a time."""

from msgspec import Struct

from games.leagues.seasons.outcome import outcome_of
from games.leagues.seasons.record import Record
from games.web.leagues import charts, display, standings


class Division(Struct, frozen=True):
    title: str
    lines: list[display.StandingsLine]
    chart: charts.Chart | None


def divisions(record: Record, me: int | None) -> list[Division]:
    return [
        Division(
            f"Division {number}" if len(record.divisions) > 1 else "",
            [display.line_of(record, placing, me) for placing in placings],
            standings.chart_of(record, placings, me),
        )
        for number, placings in outcome_of(record).divisions.items()
    ]


def champions(record: Record) -> list[str]:
    return [record.names[player] for player in record.champions]
