"""Standings and draws in the words and figures that their pages print."""

from fractions import Fraction

from msgspec import Struct

from games.engine.refusals import listed
from games.leagues.scoring.bracket import path_of
from games.leagues.scoring.figures import figure, ordinal
from games.leagues.scoring.points import Credit, credits
from games.leagues.scoring.results import Conduct, Kind, TableResult
from games.leagues.scoring.tie_breaks import Term, TieBreak, Working
from games.leagues.seasons.outcome import Placing
from games.leagues.seasons.record import Record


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


def position(placing: Placing) -> str:
    return f"{placing.position}=" if placing.shared else str(placing.position)


def line_of(record: Record, placing: Placing, me: int | None) -> StandingsLine:
    """One row with its arithmetic."""
    row = record.rows[placing.player]
    ties = [
        Step(
            stage.title,
            _company(record, tie.result, row.player),
            tie.fate(row.player),
            "",
            tie.result.game,
        )
        for stage, tie in path_of(row.player, record.brackets[placing.division])
    ]
    return StandingsLine(
        position=position(placing),
        name=placing.name,
        user_id=placing.user_id,
        mine=placing.player == me,
        played=placing.played,
        wins=placing.wins,
        points=figure(placing.points),
        addition=" + ".join(figure(credit.points) for credit in row.season) or "0",
        steps=[_step(record, credit) for credit in row.season] + ties,
        sums=[_sum(record, working) for working in row.workings],
        badges=placing.badges,
    )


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


def signed(value: Fraction | int) -> str:
    return figure(value).replace("-", "−")


def _sum(record: Record, working: Working) -> Sum:
    def spelt(term: Term) -> str:
        source = f"round {term.round}" if term.opponent is None else record.names[term.opponent]
        sign, size = "−" if term.value < 0 else "+", figure(term.value).lstrip("-")
        return f"{sign} {size} ({'half of ' if term.halved else ''}{source})"

    terms = " ".join(map(spelt, working.terms)).removeprefix("+ ")
    return Sum(working.tie_break, terms, signed(working.value))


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
        games += outcome.is_table
        title = f"Table {games}" if outcome.is_table else outcome.kind.capitalize()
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
        path = path_of(finish.player, record.brackets[record.entrants[finish.player].division])
        result = next(tie.fate(finish.player) for _, tie in path if tie.result is outcome)
    return DrawnSeat(
        record.names[finish.player],
        record.entrants[finish.player].user_id,
        None if finish.team is None else finish.team + 1,
        result,
        f"+{figure(credit.points)}" if scored else "",
    )
