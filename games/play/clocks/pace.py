"""How fast a table plays: seating by daylight, its expected length and finish, and reliability."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from math import comb

from django.db.models import Count, Q
from msgspec import Struct

from accounts.models import User
from games.engine.options import settled
from games.engine.rules import AnyRules
from games.models import Game, Move, Seat
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import DAY, HOUR, in_words

_USUAL_WAKING = 7 * 60  # minutes after midnight
_FEWEST_WAITS = 4  # before which a forecast would be a guess
_FURTHEST = timedelta(days=3650)
_BETWEEN_LOOKS = 12 * HOUR  # of the players that `Rules.expected_days` is measured with


def by_daylight(seats: Sequence[Seat], now: datetime) -> list[Seat]:
    """In the order in which players wake, so that the turn travels west with the morning."""

    def wakes(seat: Seat) -> float:
        if seat.user is None:
            return 24 * 60
        start, end = seat.user.sleep_minutes
        offset = now.astimezone(seat.user.zone).utcoffset() or timedelta()
        return ((end if start != end else _USUAL_WAKING) - offset.total_seconds() / 60) % (24 * 60)

    return sorted(seats, key=wakes)


def expected_length(
    rules: AnyRules, players: int, options: Mapping[str, str], clock: Clock
) -> float | None:
    """In seconds, for people who answer twice a day, or as often as a faster clock demands."""
    days = rules.expected_days(players, settled(rules.options, options))
    if days is None:
        return None
    allowed = {"fixed": clock.limit, "bank": clock.increment}.get(clock.kind, _BETWEEN_LOOKS)
    return days * DAY * min(allowed / _BETWEEN_LOOKS, 1)


def about(seconds: float) -> str:
    unit = DAY if seconds >= 2 * DAY else HOUR
    return f"about {in_words(max(round(seconds / unit), 1) * unit)}"


def forecast(game: Game, seats: Sequence[Seat], progress: float | None) -> datetime | None:
    """The waits still to come, each as long as the slowest of the players that it asks."""
    people = [seat for seat in seats if seat.is_human and seat.answers]
    if not (progress and people) or game.waits < _FEWEST_WAITS or game.pause:
        return None
    means = sorted(seat.seconds_taken / seat.answers for seat in people)
    asked = min(max(round(sum(seat.answers for seat in people) / game.waits), 1), len(means))
    slowest = sum(mean * comb(rank, asked - 1) for rank, mean in enumerate(means))
    waits_left = game.waits * (1 - progress) / progress
    seconds = waits_left * slowest / comb(len(means), asked)
    return game.active_at + timedelta(seconds=min(seconds, _FURTHEST.total_seconds()))


class Reliability(Struct, frozen=True):
    decisions: int
    missed: int

    @property
    def percent(self) -> int | None:
        """Rounded down, so that 100 means never late."""
        return (self.decisions - self.missed) * 100 // self.decisions if self.decisions else None


def reliability(user: User) -> Reliability:
    """Over timed decisions in real games: not practice, void games, bots or standing orders."""
    real = user.moves.filter(closes=True, rewound=False, game__is_practice=False)
    counts = real.exclude(game__ending=Game.Ending.VOID).aggregate(
        decisions=Count("pk"), missed=Count("pk", filter=Q(kind=Move.Kind.TIMEOUT))
    )
    return Reliability(**counts)
