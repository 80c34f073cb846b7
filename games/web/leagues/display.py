"""Standings and draws in the words and figures that their pages print."""

from fractions import Fraction

from msgspec import Struct

from games.engine.refusals import listed
from games.leagues.models import League
from games.leagues.scoring.figures import figure, ordinal
from games.leagues.scoring.points import Credit, credits
from games.leagues.scoring.results import Conduct, Kind, TableResult, goes_through
from games.leagues.scoring.standings import Row, positions_by_round
from games.leagues.scoring.tie_breaks import Term, TieBreak, Working
from games.leagues.seasons.record import Record
from games.web.leagues import charts

_LINES_IN_A_CHART = 12


class Step(Struct, frozen=True):
    """One round of a player's season."""

    round: str
    company: str
    why: str
    points: str
    game: str


class Sum(Struct, frozen=True):
    tie_break: TieBreak
    terms: str
    value: str


class StandingsLine(Struct, frozen=True):
    position: str
    name: str
    user_id: int
    mine: bool
    played: int
    wins: int
    points: str
    addition: str
    steps: list[Step]
    sums: list[Sum]
    badges: list[str]


class Division(Struct, frozen=True):
    title: str  # empty if there is only one
    lines: list[StandingsLine]
    chart: charts.Chart | None


def divisions(record: Record, me: int | None) -> list[Division]:
    begun = any(outcome.kind == Kind.PLAYED for outcome in record.outcomes)
    moves = record.next_divisions() if begun else {}
    return [
        Division(
            f"Division {number}" if len(record.divisions) > 1 else "",
            [_line(record, rows, row, me, moves.get(row.player, number) - number) for row in rows],
            _chart(record, number, me),
        )
        for number, rows in record.standings.items()
    ]


def _line(record: Record, rows: list[Row], row: Row, me: int | None, move: int) -> StandingsLine:
    entrant = record.entrants[row.player]
    shared = row.position < len(rows) and rows[row.position].position == row.position
    over = record.league.status == League.Status.FINISHED
    up, down = ("Promoted", "Relegated") if over else ("Going up", "Going down")
    ties = [o for o in record.outcomes if o.knockout and row.player in o.players]
    badges = (
        _reached(record, ties[-1], row.player) if ties else "",
        "Withdrawn" if entrant.withdrawn_at else {-1: up, 0: "", 1: down}[move],
    )
    return StandingsLine(
        position=f"{row.position}=" if shared else str(row.position),
        name=record.names[row.player],
        user_id=entrant.user_id,
        mine=row.player == me,
        played=row.played,
        wins=row.wins,
        points=figure(row.points),
        addition=" + ".join(figure(credit.points) for credit in row.season) or "0",
        steps=[_step(record, credit) for credit in row.season]
        + [_knockout_step(record, tie, row.player) for tie in ties],
        sums=[_sum(record, working) for working in row.workings],
        badges=list(filter(None, badges)),
    )


def _reached(record: Record, last_tie: TableResult, player: int) -> str:
    """Says why this row may stand above one with more points."""
    title = record.rounds[last_tie.round - 1].knockout
    over = record.league.status == League.Status.FINISHED
    return "Won the knockout" if over and goes_through(last_tie) == player else title


def _company(record: Record, outcome: TableResult, player: int) -> str:
    side = next(finish.side for finish in outcome.finishes if finish.player == player)
    others = [finish for finish in outcome.finishes if finish.player != player]
    mates = listed([record.names[f.player] for f in others if f.side == side])
    rivals = listed([record.names[f.player] for f in others if f.side != side])
    return f"{mates and f'with {mates}, '}against {rivals}" if rivals else ""


def _step(record: Record, credit: Credit) -> Step:
    outcome = credit.outcome
    company = _company(record, outcome, credit.finish.player)
    return Step(f"Round {outcome.round}", company, credit.why, figure(credit.points), outcome.game)


def _knockout_step(record: Record, tie: TableResult, player: int) -> Step:
    title = record.rounds[tie.round - 1].knockout
    return Step(title, _company(record, tie, player), _fate(tie, player), "", tie.game)


def _fate(tie: TableResult, player: int) -> str:
    if tie.kind == Kind.PLAYING:
        return "Still playing"
    if not tie.game:
        return tie.kind.capitalize()
    on_seeding = " on seeding" if len({finish.place for finish in tie.finishes}) == 1 else ""
    return ("Won" if goes_through(tie) == player else "Lost") + on_seeding


def _signed(value: Fraction | int) -> str:
    return figure(value).replace("-", "−")


def _sum(record: Record, working: Working) -> Sum:
    def spelt(term: Term) -> str:
        source = f"round {term.round}" if term.opponent is None else record.names[term.opponent]
        sign, size = "−" if term.value < 0 else "+", figure(term.value).lstrip("-")
        return f"{sign} {size} ({'half of ' if term.halved else ''}{source})"

    terms = " ".join(map(spelt, working.terms)).removeprefix("+ ")
    return Sum(working.tie_break, terms, _signed(working.value))


def _chart(record: Record, division: int, me: int | None) -> charts.Chart | None:
    closed = [each for each in record.rounds if each.closed_at]
    if len(closed) < 2:
        return None
    order = [row.player for row in record.standings[division]]
    positions = positions_by_round(order, record.outcomes_in(division), record.scoring, len(closed))
    shown = [p for n, p in enumerate(order) if n < _LINES_IN_A_CHART or p == me]
    shown.sort(key=lambda player: positions[player][-1])
    return charts.positions(
        [(record.names[player], positions[player], player == me) for player in shown],
        [each.knockout[:1] or str(each.number) for each in closed],
    )


class DrawnSeat(Struct, frozen=True):
    name: str
    user_id: int
    team: int | None  # from 1
    result: str
    points: str


class DrawnTable(Struct, frozen=True):
    title: str
    kind: str
    game: str
    chairs: list[DrawnSeat]


def tables_of(record: Record, number: int) -> list[DrawnTable]:
    tables: list[DrawnTable] = []
    games = 0
    for outcome in (each for each in record.outcomes if each.round == number):
        games += bool(outcome.game)
        title = f"Table {games}" if outcome.game else outcome.kind.capitalize()
        if len(record.divisions) > 1:
            title += f", division {record.entrants[outcome.players[0]].division}"
        earned = credits(outcome, record.scoring.scale, bye_wins=record.scoring.bye_wins)
        earned.sort(key=lambda credit: (credit.finish.place, credit.finish.team or 0))
        chairs = [_chair(record, credit) for credit in earned]
        tables.append(DrawnTable(title, outcome.kind, outcome.game, chairs))
    return tables


def _chair(record: Record, credit: Credit) -> DrawnSeat:
    finish, outcome = credit.finish, credit.outcome
    result = ordinal(finish.place) if credit.played else ""
    if finish.conduct != Conduct.STAYED:
        result = finish.conduct.capitalize()
    scored = not outcome.knockout and outcome.kind not in (Kind.PLAYING, Kind.VOID)
    if outcome.knockout and outcome.game and outcome.kind != Kind.PLAYING:
        result = _fate(outcome, finish.player)
    return DrawnSeat(
        record.names[finish.player],
        record.entrants[finish.player].user_id,
        None if finish.team is None else finish.team + 1,
        result,
        f"+{figure(credit.points)}" if scored else "",
    )
