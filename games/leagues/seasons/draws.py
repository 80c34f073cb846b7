"""Seeds a season and draws its rounds: the pure pairing, applied to a season's record."""

from random import Random
from typing import NamedTuple

from games.leagues import ratings
from games.leagues.models import Entrant, Fixture, League
from games.leagues.pairing import divisions, knockout, round_robin, swiss, tables
from games.leagues.scoring.results import goes_through
from games.leagues.scoring.skill import Skill
from games.leagues.scoring.standings import league_table
from games.leagues.seasons.plan import MOST_IN_A_ROUND_ROBIN, Format, layouts_of
from games.leagues.seasons.record import Record
from games.rules import rules_named


class Drawn(NamedTuple):
    kind: Fixture.Kind
    players: tuple[int, ...]


def seed(league: League, entrants: list[Entrant], last: Record | None = None) -> None:
    """By last season's finish, then rating, then lot. Sets the divisions and the round count."""
    finished: dict[int, int] = {}
    earned: dict[int, int] = {}
    relegated = set()
    if league.previous:
        last = last or Record(league.previous)
        for player, division in last.next_divisions().items():
            user = last.entrants[player].user_id
            finished[user], earned[user] = len(finished), division
            if division > last.entrants[player].division:
                relegated.add(user)
    by_user = {entrant.user_id: entrant for entrant in entrants}
    skills = ratings.skills(league.rules, list(by_user))
    order = Random(league.pk).sample(sorted(by_user), len(by_user))
    order.sort(key=lambda user: (finished.get(user, len(finished)), -skills.get(user, Skill()).mu))
    plan = league.plan
    largest = MOST_IN_A_ROUND_ROBIN if plan.format.legs else None
    split = divisions.split(
        order, earned, plan.divisions, plan.table_size, relegated=relegated, largest=largest
    )
    for number, users in enumerate(split, 1):
        for place, user in enumerate(users):
            by_user[user].division, by_user[user].seed = number, place
    # An upsert, which is several times faster to build than `bulk_update`.
    Entrant.objects.bulk_create(
        entrants, update_conflicts=True, unique_fields=["pk"], update_fields=["division", "seed"]
    )
    league.round_count = max(plan.rounds_for(len(users)) for users in split)


def league_round(record: Record, number: int) -> list[Drawn]:
    draw = _all_play_all if record.plan.format.legs else _round_by_round
    return [drawn for division in record.divisions for drawn in draw(record, division, number)]


def _can_play(entrant: Entrant) -> bool:
    return not entrant.withdrawn_at and entrant.user.may_play


def _as_drawn(table: tuple[int, ...]) -> Drawn:
    return Drawn(Fixture.Kind.GAME if len(table) > 1 else Fixture.Kind.BYE, table)


def schedule_size(entrants: list[Entrant]) -> int:
    return max(entrant.seed for entrant in entrants) + 1


def _all_play_all(record: Record, division: int, number: int) -> list[Drawn]:
    entrants = record.divisions[division]
    size = schedule_size(entrants)
    if number > record.plan.rounds_for(size):
        return []
    at_place = {entrant.seed: entrant.pk for entrant in entrants if _can_play(entrant)}
    draw = []
    for places in round_robin.pairs(size, number - 1):
        present = tuple(at_place[place] for place in places if place in at_place)
        if len(present) == 2:
            draw.append(Drawn(Fixture.Kind.GAME, present))
        elif present:
            kind = Fixture.Kind.REST if size in places else Fixture.Kind.WALKOVER
            draw.append(Drawn(kind, present))
    return draw


def _round_by_round(record: Record, division: int, number: int) -> list[Drawn]:
    league, plan = record.league, record.plan
    rows = [row for row in record.standings[division] if _can_play(record.entrants[row.player])]
    history = [outcome.players for outcome in record.outcomes_in(division)]
    lot = Random(f"{league.pk}:{division}:{number}")
    if len(rows) < 2:
        return []
    if plan.format == Format.SWISS:
        points = {row.player: row.points for row in rows}
        last = min(league.round_count, round_robin.length(len(rows)))
        seated = swiss.pair(points, history, lot, rounds_after=max(last - number, 0))
    else:
        layouts = layouts_of(rules_named(league.rules))
        players = [row.player for row in rows]
        seated = tables.seat_round(players, history, plan.table_size, layouts, lot)
    return list(map(_as_drawn, seated)) if any(len(table) > 1 for table in seated) else []


def knockout_round(record: Record) -> tuple[str, list[Drawn]]:
    """Its title and its draw, which is empty once every division has a winner."""
    draw: list[Drawn] = []
    most = 0
    for division in record.divisions:
        left = still_in_the_knockout(record, division)
        able = [player for player in left if _can_play(record.entrants[player])]
        if len(left) > 1 and able:
            most = max(most, len(able), 2)
            lone = [Drawn(Fixture.Kind.WALKOVER, (able[0],))]
            draw += map(_as_drawn, knockout.pair(able)) if len(able) > 1 else lone
    return knockout.title(most), draw


def still_in_the_knockout(record: Record, division: int) -> list[int]:
    """Best seed first; before the knockout begins, those who qualify."""
    outcomes = record.outcomes_in(division)
    players = [entrant.pk for entrant in record.divisions[division]]
    order = [row.player for row in league_table(players, outcomes, record.scoring)]
    ties = [outcome for outcome in outcomes if outcome.knockout]
    if not ties:
        return [p for p in order if _can_play(record.entrants[p])][: record.plan.knockout]
    through = {goes_through(tie) for tie in ties if tie.round == ties[-1].round}
    return [player for player in order if player in through]
