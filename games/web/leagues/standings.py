"""One page of a season's standings. The whole table is worked out once for each change to it."""

from django.core.cache import cache
from django.core.paginator import Page, Paginator
from msgspec import Struct

from games.leagues.models import League
from games.leagues.scoring.figures import figure
from games.leagues.scoring.standings import positions_by_round
from games.leagues.seasons.outcome import Placing, SeasonOutcome, outcome_of
from games.leagues.seasons.record import Record, fingerprint
from games.web.leagues import brackets, charts, display

PAGE_SIZE = 25

_LINES_IN_A_CHART = 12
_KEPT_FOR = 3600  # seconds
_CACHE_VERSION = 1  # raise it when a struct that is cached changes its fields


class Summary(Struct, frozen=True):
    outcome: SeasonOutcome
    positions: dict[int, list[int]]  # each player's, after each closed round
    rounds: list[str]  # the chart's labels for those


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


def summary_of(record: Record) -> Summary:
    closed = [each for each in record.rounds if each.closed_at]
    withdrew_in = {
        pk: sum(each.started_at <= entrant.withdrawn_at for each in record.rounds)
        for pk, entrant in record.entrants.items()
        if entrant.withdrawn_at
    }
    positions: dict[int, list[int]] = {}
    for division, entrants in record.divisions.items() if len(closed) > 1 else ():
        players, results = [entrant.pk for entrant in entrants], record.outcomes_in(division)
        positions |= positions_by_round(players, results, record.scoring, len(closed), withdrew_in)
    labels = [each.knockout[:1] or str(each.number) for each in closed]
    return Summary(outcome_of(record), positions, labels)


def cached_summary(league: League) -> Summary:
    """Never stale: the fingerprint is read afresh, so nothing has to clear the cache."""
    key, present = f"standings:{league.pk}", fingerprint(league)
    summary: Summary
    made_from, summary = cache.get(key, ("", None), version=_CACHE_VERSION)
    if made_from != present:
        summary = summary_of(Record(league))
        cache.set(key, (present, summary), _KEPT_FOR, version=_CACHE_VERSION)
    return summary


def page_of(summary: Summary, number: str | None, opened: Placing | None) -> Page[Placing]:
    placings = summary.outcome.placings
    wanted = placings.index(opened) // PAGE_SIZE + 1 if opened and not number else number
    return Paginator(placings, PAGE_SIZE).get_page(wanted)


def sections(
    league: League, summary: Summary, page: Page[Placing], me: int | None, opened: Placing | None
) -> list[Section]:
    """The reader's own row is on every page."""
    outcome, shown = summary.outcome, {me, *(placing.player for placing in page)}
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
            chart_of(summary, number, me),
        )
        for number, placings in outcome.divisions.items()
        if (on_page := [row(placing) for placing in placings if placing.player in shown])
    ]


def chart_of(summary: Summary, division: int, me: int | None) -> charts.Chart | None:
    if not (positions := summary.positions):
        return None
    placings = summary.outcome.divisions[division]
    shown = [p for n, p in enumerate(placings) if n < _LINES_IN_A_CHART or p.player == me]
    shown.sort(key=lambda placing: positions[placing.player][-1])
    lines = [(p.name, positions[p.player], p.player == me) for p in shown]
    return charts.positions(lines, summary.rounds)
