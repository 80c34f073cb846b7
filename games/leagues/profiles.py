"""A player's ratings, record and rivals, from only those games that the reader may see."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from msgspec import Struct

from accounts.models import User
from games.leagues import ratings
from games.leagues.models import Rating
from games.leagues.scoring.results import against
from games.leagues.scoring.skill import Skill
from games.leagues.seasons.record import finishes_of, seat_results
from games.models import Game, Playgroup, Seat
from games.rules import registered

PROVISIONAL_UNTIL = 5  # rated games


class Tally(Struct):
    won: int = 0
    drawn: int = 0
    lost: int = 0

    def add(self, result: int) -> None:
        self.won += result > 0
        self.drawn += result == 0
        self.lost += result < 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


class Rated(Struct, frozen=True):
    user_id: int
    name: str
    skill: Skill
    games: int

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_UNTIL


class Career(Struct, frozen=True):
    """One player at one game."""

    title: str
    rated: Rated | None
    history: list[tuple[datetime, int]]
    record: Tally
    rivals: list[tuple[int, str, Tally]]  # by user id and name, the most often met first


def games_seen_by(reader: User | None) -> QuerySet[Game]:
    if reader is None:
        return Game.objects.filter(is_public=True)
    return Game.objects.filter(
        Q(is_public=True)
        | Q(pk__in=reader.seats.values("game"))
        | Q(group__in=reader.memberships.values("group"))
    )


def groups_seen_by(reader: User | None) -> QuerySet[Playgroup]:
    own = Q(pk__in=reader.memberships.values("group")) if reader else Q(pk=None)
    return Playgroup.objects.filter(Q(is_open=True) | own)


def may_see_profile(player: User, reader: User | None) -> bool:
    """Ids are easy to guess, so a profile is only for those who have come across its player."""
    if reader and (reader == player or reader.is_staff):
        return True
    groups = groups_seen_by(reader)
    return (
        games_seen_by(reader).filter(seats__user=player).exists()
        or groups.filter(memberships__user=player).exists()
        or player.entries.filter(league__group__in=groups).exists()
        or (reader is not None and _invited(reader, by=player))
    )


def _invited(reader: User, by: User) -> bool:
    return (
        reader.invitations.filter(Q(sender=by) | Q(game__seats__user=by)).exists()
        or reader.group_invitations.filter(sender=by).exists()
    )


def _rated(rating: Rating) -> Rated:
    return Rated(rating.user_id, rating.user.name, Skill(rating.mu, rating.sigma), rating.games)


def careers(player: User, reader: User | None) -> list[Career]:
    """The rating is over all games. All else leaves out those that are hidden from the reader."""
    seen = games_seen_by(reader).filter(pk__in=player.seats.values("game"))
    current = {r.rules: r for r in ratings.latest(player.ratings.all()).select_related("user")}
    found = []
    for slug, rules in registered().items():
        games = (seen & ratings.counted_games()).filter(rules=slug)
        record, rivals = _tallies(player, games)
        names = dict(User.objects.filter(pk__in=list(rivals)).values_list("pk", "name"))
        history = player.ratings.filter(game__in=games).order_by("pk")
        if slug in current or record.games:
            found.append(
                Career(
                    rules.title,
                    _rated(current[slug]) if slug in current else None,
                    [(each.at, Skill(each.mu, each.sigma).rating) for each in history],
                    record,
                    sorted(
                        ((user, names[user], tally) for user, tally in rivals.items()),
                        key=lambda rival: (-rival[2].games, rival[1]),
                    ),
                )
            )
    return found


def _tallies(player: User, games: QuerySet[Game]) -> tuple[Tally, dict[int, Tally]]:
    """In the record a win is first alone, and a draw is a shared first place."""
    record, rivals = Tally(), defaultdict[int, Tally](Tally)
    for seats in seat_results(Seat.objects.filter(game__in=games)).values():
        finishes = finishes_of(seats, [seat.user or -1 - seat.number for seat in seats])
        mine = next(finish for finish in finishes if finish.player == player.pk)
        results = {f.player: against(mine, f) for f in finishes if f.side != mine.side}
        record.add(-1 if mine.place > 1 else min(results.values()))
        for rival, result in results.items():
            if rival > 0:
                rivals[rival].add(result)
    return record, rivals


def ladders(members: Iterable[int]) -> list[tuple[str, list[Rated]]]:
    """For each game that any of them has played, its title and their ratings, best first."""
    by_rules = defaultdict(list)
    current = ratings.latest(Rating.objects.filter(user__in=list(members)))
    for rating in current.select_related("user").order_by("-mu"):
        by_rules[rating.rules].append(_rated(rating))
    return [(rules.title, by_rules[slug]) for slug, rules in registered().items() if by_rules[slug]]


def personal_data(user: User) -> dict[str, Any]:
    """What leagues keep about a person, for their export."""
    entries = ("league", "league__name", "division", "deck", "entered_at", "withdrawn_at")
    return {
        "groups": list(user.memberships.values("group", "group__name", "role", "joined_at")),
        "group_invitations": list(
            user.group_invitations.values("group__name", "status", "sent_at")
        ),
        "seasons": list(user.entries.values(*entries)),
        "ratings": list(user.ratings.order_by("pk").values("rules", "game", "at", "mu", "sigma")),
    }
