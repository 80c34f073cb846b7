"""Keeps each game's ratings in step with results, replaying from any result that changes."""

from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games.leagues.models import Rating, RatingPool
from games.leagues.new_results import BATCH
from games.leagues.scoring.skill import Skill, after_game
from games.leagues.seasons.record import finishes_of, seat_results
from games.models import Game, Move, NewResult, Seat
from games.play.pacing import giving_way

GAMES_AT_ONCE = 40  # in one transaction

_COUNTS = Q(status=Game.Status.OVER, is_practice=False) & ~Q(
    ending__in=[Game.Ending.VOID, Game.Ending.ABANDONED]
)


def counted_games() -> QuerySet[Game]:
    """Those that count in ratings and in a player's record."""
    return Game.objects.filter(_COUNTS)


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
    pools = set(news.values_list("game__rules", flat=True)[:BATCH])
    return sum(sum(giving_way(iter(partial(_rate_stretch, rules), 0))) for rules in pools)


@transaction.atomic
def _rate_stretch(rules: str) -> int:
    """Rates a few games from the earliest that has changed, and marks the next one as changed."""
    RatingPool.objects.select_for_update().get_or_create(rules=rules)
    news = NewResult.objects.filter(job=NewResult.Job.RATINGS, game__rules=rules)
    dropped, _ = news.filter(game__ended_at=None).delete()
    first = news.order_by("game__ended_at", "game").values_list("game__ended_at", "game").first()
    if first is None:
        return dropped
    since, first_id = first
    assert since is not None
    onward = Game.objects.filter(rules=rules, ended_at__gte=since)
    onward = onward.exclude(ended_at=since, pk__lt=first_id).order_by("ended_at", "pk")
    game_ids = list(onward.values_list("pk", flat=True)[: GAMES_AT_ONCE + 1])
    stretch, following = game_ids[:GAMES_AT_ONCE], game_ids[GAMES_AT_ONCE:]
    # Before the results are read, so that word of a later change stays for another turn.
    done, _ = news.filter(game__in=stretch).delete()
    before = Rating.objects.filter(rules=rules, at__lte=since).exclude(at=since, game__gte=first_id)
    _replay(rules, stretch, before)
    if following:
        NewResult.objects.create(game_id=following[0], job=NewResult.Job.RATINGS)
    return dropped + done


def _replay(rules: str, game_ids: list[str], before: QuerySet[Rating]) -> None:
    """For a game that has just ended, that is the one game."""
    Rating.objects.filter(game__in=game_ids).delete()
    # As a column and not a filter, or SQLite would walk the index of all finished games.
    games = Game.objects.filter(pk__in=game_ids).annotate(counts=_COUNTS).order_by("ended_at", "pk")
    found = games.values_list("pk", "ended_at", "former_players", "counts")
    order = [game[:3] for game in found if game[3]]
    results = seat_results(Seat.objects.filter(game__in=[game[0] for game in order]))
    # One step down an index for each player, however long their history.
    last = before.filter(user=OuterRef("pk")).order_by("-at", "-game").values("pk")[:1]
    people = User.objects.filter(pk__in={s.user for table in results.values() for s in table})
    earlier = list(Rating.objects.filter(pk__in=people.values_list(Subquery(last))))
    skill = {rating.user_id: Skill(rating.mu, rating.sigma) for rating in earlier}
    played = {rating.user_id: rating.games for rating in earlier}
    rows = []
    for game_id, ended_at, former_players in order:
        if not (table := results[game_id]) or not table[0].place or ended_at is None:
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
