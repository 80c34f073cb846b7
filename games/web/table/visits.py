"""A reader's visit: the token that polls carry, what is new to them, and their next game."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby

from django.db.models import F
from django.utils.crypto import salted_hmac
from msgspec import Struct

from accounts.models import User
from games.models import Game, Seat
from games.play.projection import LogLine, Position

HEADLINES = 3

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


class Moment(Struct, frozen=True):
    """The lines of the log that were written together."""

    at: datetime
    lines: list[LogLine]
    new: bool


def live_token(game_id: str, user: User | None, stamp: str | None) -> str:
    """A bare stamp is easy to guess, and a right guess would tell an outsider of the table."""
    visit = f"{game_id}:{user.pk if user else ''}:{stamp}"
    return salted_hmac("games.web.table.live", visit, algorithm="sha256").hexdigest()[:24]


def as_ticks(moment: datetime | None) -> str:
    return str((moment - _EPOCH) // _TICK) if moment else "0"


def from_ticks(text: str) -> datetime | None:
    return _EPOCH + int(text) * _TICK if text.isdecimal() and len(text) < 18 else None


def read_until(seen: Position, visit_began: datetime | None) -> datetime | None:
    """All after this is news. Moving catches a player up, except on what the move set off."""
    if seen.me is None:
        return None
    acted = seen.acted_at and seen.acted_at - _TICK
    return max(filter(None, (visit_began or seen.seen_at, acted)), default=_EPOCH)


def moments(lines: Sequence[LogLine], read: datetime | None) -> list[Moment]:
    return [
        Moment(at, list(together), read is not None and at > read)
        for at, together in groupby(lines, key=lambda line: line.at)
    ]


def headlines(news: Sequence[LogLine]) -> list[LogLine]:
    """A few lines for the table itself: the newest, ending with the reader's own latest."""
    private = [line for line in news if line.private][-1:]
    public = [line for line in news if not line.private]
    return (public + private)[-HEADLINES:]


def other_games_waiting(user: User, game_id: str) -> list[str]:
    """The ids of the user's other games that wait for them, the most urgent first."""
    seats = Seat.objects.filter(user=user, game__status=Game.Status.PLAYING, game__pause="")
    waiting = seats.exclude(decision="").exclude(game=game_id)
    by_urgency = waiting.order_by(F("deadline").asc(nulls_last=True), "asked_at")
    return list(by_urgency.values_list("game_id", flat=True))
