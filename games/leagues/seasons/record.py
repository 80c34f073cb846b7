"""A season's entrants, rounds and results, read in four queries whatever its size."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.mentions import mention
from games.leagues.models import Entrant, Fixture, League, Round
from games.leagues.pairing import divisions
from games.leagues.scoring.bracket import Stage, stages
from games.leagues.scoring.results import Conduct, Finish, Kind, TableResult, placed
from games.leagues.scoring.standings import Row, Scoring, standings
from games.leagues.seasons.plan import Format
from games.models import Game, Seat

_CONDUCT: dict[str, Conduct] = {
    Seat.Status.HUMAN: Conduct.STAYED,
    Seat.Status.RESIGNED: Conduct.RESIGNED,
}


class SeatResult(NamedTuple):
    game: str
    game_status: str
    ending: str
    number: int
    user: int | None
    status: str
    place: int | None
    score: int | None
    team: int | None


def seat_results(seats: QuerySet[Seat]) -> dict[str, list[SeatResult]]:
    """By game. One query, so that a game and its seats are seen at the same moment."""
    by_game = defaultdict(list)
    rows = seats.order_by("number").values_list(
        "game", "game__status", "game__ending", "number", "user", "status", "place", "score", "team"
    )
    for row in rows:
        by_game[row[0]].append(SeatResult(*row))
    return by_game


def finishes_of(seats: Sequence[SeatResult], players: Iterable[int]) -> tuple[Finish, ...]:
    last = max(seat.place or 0 for seat in seats)

    def conduct(seat: SeatResult) -> Conduct:
        # A ruling or a concession that does not put an absent player last has excused them.
        # In a team that says nothing, since a ruling places teammates together.
        ruled = seat.ending != Game.Ending.PLAYED and seat.team is None
        excused = ruled and 0 < (seat.place or 0) < max(last, 2)
        if excused or seat.ending == Game.Ending.VOID:
            return Conduct.STAYED
        return _CONDUCT.get(seat.status, Conduct.ABSENT)

    finishes = [
        Finish(player, seat.place or 0, seat.score or 0, seat.team, conduct(seat))
        for player, seat in zip(players, seats, strict=True)
    ]
    return placed(finishes) if last else tuple(finishes)


def distinct_names(people: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Later namesakes are numbered, so that a table is never in doubt."""
    names = dict(people)
    typed = {name.casefold() for name in names.values()}
    seen: Counter[str] = Counter()
    for key, name in names.items():
        folded = name.casefold()
        seen[folded] += 1
        if seen[folded] > 1:
            while f"{folded} ({seen[folded]})" in typed:
                seen[folded] += 1
            names[key] = f"{name} ({seen[folded]})"
    return names


class Record:
    """Players here are entrants' ids."""

    def __init__(self, league: League) -> None:
        self.league, self.plan = league, league.plan
        self.scoring = Scoring(
            self.plan.scale, self.plan.tie_breaks, bye_wins=self.plan.format != Format.TABLES
        )
        # Read in this order, whatever a fixture refers to exists, even if a round begins meanwhile.
        drawn = Fixture.objects.filter(round__league=league).order_by("pk")
        fixtures = list(drawn.values_list("round", "kind", "entrants", "game"))
        self.rounds = list(league.rounds.order_by("number"))
        entrants = league.entrants.select_related("user").defer("deck").order_by("seed", "pk")
        self.entrants = {entrant.pk: entrant for entrant in entrants}
        seats = seat_results(Seat.objects.filter(game__fixture__round__league=league))
        rounds = {each.pk: each for each in self.rounds}
        self.outcomes = [
            _outcome(rounds[round_id], kind, players, seats[game_id or ""])
            for round_id, kind, players, game_id in fixtures
        ]

    @cached_property
    def divisions(self) -> dict[int, list[Entrant]]:
        by_division = defaultdict(list)
        for entrant in self.entrants.values():
            by_division[entrant.division].append(entrant)
        return dict(sorted(by_division.items()))

    @cached_property
    def standings(self) -> dict[int, list[Row]]:
        gone = {pk for pk, entrant in self.entrants.items() if entrant.withdrawn_at}
        return {
            number: standings([e.pk for e in members], self.outcomes_in(number), self.scoring, gone)
            for number, members in self.divisions.items()
        }

    @cached_property
    def rows(self) -> dict[int, Row]:
        return {row.player: row for rows in self.standings.values() for row in rows}

    @cached_property
    def latest_draw(self) -> dict[int, TableResult]:
        """By player, for those who are in the latest round."""
        drawn = (outcome for outcome in self.outcomes if outcome.round == self.rounds[-1].number)
        return {player: outcome for outcome in drawn for player in outcome.players}

    @cached_property
    def brackets(self) -> dict[int, list[Stage]]:
        return {number: stages(self.outcomes_in(number)) for number in self.divisions}

    @cached_property
    def names(self) -> dict[int, str]:
        return distinct_names((pk, self.entrants[pk].user.name) for pk in sorted(self.entrants))

    @cached_property
    def mentions(self) -> dict[int, str]:
        """`names` for text that is saved."""
        return {
            pk: mention(entrant.user) + self.names[pk].removeprefix(entrant.user.name)
            for pk, entrant in self.entrants.items()
        }

    @cached_property
    def champions(self) -> list[int]:
        """Those in first place in the top division, if any of its games counted."""
        if not any(outcome.kind == Kind.PLAYED for outcome in self.outcomes_in(1)):
            return []
        return [row.player for row in self.still_in(1) if row.position == 1]

    def outcomes_in(self, division: int) -> list[TableResult]:
        return [
            o for o in self.outcomes if self.entrants[o.finishes[0].player].division == division
        ]

    def still_in(self, division: int) -> list[Row]:
        rows = self.standings[division]
        return [row for row in rows if not self.entrants[row.player].withdrawn_at]

    def next_divisions(self) -> dict[int, int]:
        """Where each player who is still in would play next season, as things stand."""
        orders = [[row.player for row in self.still_in(number)] for number in self.divisions]
        return divisions.moves(orders, self.plan.promoted)


def _outcome(
    played_in: Round, drawn: str, players: list[int], seats: list[SeatResult]
) -> TableResult:
    number, knockout = played_in.number, bool(played_in.knockout)
    if not seats:
        # A table that is about to be dealt counts as one that is being played.
        kind = Kind.PLAYING if drawn == Fixture.Kind.GAME else Kind(drawn)
        return TableResult(number, kind, tuple(map(Finish, players)), "", knockout)
    kind = Kind.PLAYED if seats[0].place else Kind.VOID
    if seats[0].game_status == Game.Status.PLAYING:
        kind = Kind.PLAYING
    return TableResult(number, kind, finishes_of(seats, players), seats[0].game, knockout)
