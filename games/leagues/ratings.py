"""Keeps each game's ratings in step with results, replaying from any result that changes."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import Max, Min, QuerySet

from games.leagues.models import Rating, RatingPool
from games.leagues.new_results import BATCH
from games.leagues.scoring.skill import Skill, after_game
from games.leagues.seasons.record import finishes_of, seat_results
from games.models import Game, Move, NewResult, Seat


def counted_games() -> QuerySet[Game]:
    """Those that count in ratings and in a player's record."""
    over = Game.objects.filter(status=Game.Status.OVER, is_practice=False)
    return over.exclude(ending__in=[Game.Ending.VOID, Game.Ending.ABANDONED])


def latest(ratings: QuerySet[Rating]) -> QuerySet[Rating]:
    """Of these, the newest for each player and game's rules."""
    newest = ratings.values("user", "rules").annotate(newest=Max("pk")).values("newest")
    return Rating.objects.filter(pk__in=newest)


def skills(rules: str, users: Collection[int]) -> dict[int, Skill]:
    current = latest(Rating.objects.filter(rules=rules, user__in=users))
    return {rating.user_id: Skill(rating.mu, rating.sigma) for rating in current}


def any_to_rate() -> bool:
    return NewResult.objects.filter(job=NewResult.Job.RATINGS).exists()


def rate_new_results() -> int:
    news = NewResult.objects.filter(job=NewResult.Job.RATINGS)
    return sum(map(_rate_pool, set(news.values_list("game__rules", flat=True)[:BATCH])))


@transaction.atomic
def _rate_pool(rules: str) -> int:
    RatingPool.objects.select_for_update().get_or_create(rules=rules)
    news = NewResult.objects.filter(job=NewResult.Job.RATINGS, game__rules=rules)
    batch = list(news.values_list("pk", flat=True)[:BATCH])
    changed = NewResult.objects.filter(pk__in=batch)
    if since := changed.aggregate(since=Min("game__ended_at"))["since"]:
        _replay(rules, since)
    changed.delete()
    return len(batch)


def _replay(rules: str, since: datetime) -> None:
    """For a game that has just ended, that is the one game."""
    Rating.objects.filter(rules=rules, at__gte=since).delete()
    games = counted_games().filter(rules=rules, ended_at__gte=since)
    order = list(games.order_by("ended_at", "pk").values_list("pk", "ended_at", "former_players"))
    seats = Seat.objects.filter(game__in=games)
    results = seat_results(seats)
    earlier = list(latest(Rating.objects.filter(rules=rules, user__in=seats.values("user"))))
    skill = {rating.user_id: Skill(rating.mu, rating.sigma) for rating in earlier}
    played = {rating.user_id: rating.games for rating in earlier}
    rows = []
    for game_id, ended_at, former_players in order:
        if not (table := results[game_id]) or ended_at is None:
            continue  # voided while this was reading, so another replay follows
        shared = _shared_seats(game_id, former_players)
        players = [s.user if s.user and s.number not in shared else -1 - s.number for s in table]
        rated = [player for player in players if player > 0]
        for user, new in after_game(finishes_of(table, players), skill, rated).items():
            skill[user], played[user] = new, played.get(user, 0) + 1
            rows.append(
                Rating(
                    user_id=user,
                    rules=rules,
                    game_id=game_id,
                    at=ended_at,
                    mu=new.mu,
                    sigma=new.sigma,
                    games=played[user],
                )
            )
    Rating.objects.bulk_create(rows, batch_size=500)


def _shared_seats(game_id: str, former_players: list[int]) -> set[int | None]:
    """A seat that two people played says little about either."""
    if not former_players:
        return set()
    theirs = Move.objects.filter(game=game_id, user__in=former_players)
    return set(theirs.values_list("seat", flat=True))
