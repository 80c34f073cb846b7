"""One page of a season's standings."""

from django.core.paginator import Page, Paginator
from msgspec import Struct

from games.leagues.models import League
from games.leagues.scoring.figures import figure
from games.leagues.scoring.standings import positions_by_round
from games.leagues.seasons.outcome import Placing, SeasonOutcome
from games.leagues.seasons.record import Record
from games.web.leagues import brackets, charts, display

PAGE_SIZE = 25

_LINES_IN_A_CHART = 12


class TableRow(Struct, frozen=True):
    id: str  # the user's
    position: str
    name: str
    badges: list[str]
    played: str
    wins: str
    points: str
    tie_breaks: list[tuple[str, str]]
    mine: bool
    opened: bool


class Section(Struct, frozen=True):
    """The part of one division that is on a page."""

    number: int
    title: str  # empty if there is only one
    rows: list[TableRow]
    bracket: list[brackets.Column]
    chart: charts.Chart | None


def page_of(outcome: SeasonOutcome, number: str | None, opened: Placing | None) -> Page[Placing]:
    placings = outcome.placings
    wanted = placings.index(opened) // PAGE_SIZE + 1 if opened and not number else number
    return Paginator(placings, PAGE_SIZE).get_page(wanted)


def sections(
    record: Record,
    outcome: SeasonOutcome,
    page: Page[Placing],
    me: int | None,
    opened: Placing | None,
) -> list[Section]:
    """The reader's own row is on every page."""
    league, shown = record.league, {me, *(placing.player for placing in page)}
    labels = [each.label for each in league.plan.tie_breaks]

    def row(placing: Placing) -> TableRow:
        # As text, since a template spends longer localising a number than on all the rest.
        return TableRow(
            id=str(placing.user_id),
            position=display.position(placing),
            name=placing.name,
            badges=placing.badges,
            played=str(placing.played),
            wins=str(placing.wins),
            points=figure(placing.points),
            tie_breaks=list(zip(labels, map(display.signed, placing.tie_breaks), strict=True)),
            mine=placing.player == me,
            opened=placing is opened,
        )

    return [
        Section(
            number,
            f"Division {number}" if len(outcome.divisions) > 1 else "",
            on_page,
            brackets.columns(outcome, number, running=league.status == League.Status.RUNNING),
            chart_of(record, placings, me),
        )
        for number, placings in outcome.divisions.items()
        if (on_page := [row(placing) for placing in placings if placing.player in shown])
    ]


def chart_of(record: Record, placings: list[Placing], me: int | None) -> charts.Chart | None:
    """Of one division: where its leaders and the reader stood after each closed round."""
    closed = [each for each in record.rounds if each.closed_at]
    if len(closed) < 2:
        return None
    withdrew_in = {
        pk: sum(each.started_at <= entrant.withdrawn_at for each in record.rounds)
        for pk, entrant in record.entrants.items()
        if entrant.withdrawn_at
    }
    division = placings[0].division
    shown = [p for n, p in enumerate(placings) if n < _LINES_IN_A_CHART or p.player == me]
    positions = positions_by_round(
        [entrant.pk for entrant in record.divisions[division]],
        record.outcomes_in(division),
        record.scoring,
        len(closed),
        withdrew_in,
        only=[placing.player for placing in shown],
    )
    shown.sort(key=lambda placing: positions[placing.player][-1])
    lines = [(p.name, positions[p.player], p.player == me) for p in shown]
    return charts.positions(lines, [each.knockout[:1] or str(each.number) for each in closed])
