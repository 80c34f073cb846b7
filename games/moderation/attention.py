"""Finds the games that need a moderator, by public facts alone."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from accounts.models import User
from games.models import Game, Seat
from games.play import overview
from games.play.projection import TableFacts

STALLED_AFTER = timedelta(days=7)

_PLAYING = Q(status=Game.Status.PLAYING)


def _has_seat(*conditions: Q, **facts: object) -> Q:
    return Q(Exists(Seat.objects.filter(*conditions, game=OuterRef("pk"), **facts)))


class Filter(Struct, frozen=True):
    label: str
    condition: Callable[[datetime], Q]


FILTERS = {
    "aside": Filter("Set aside after an error", lambda now: _PLAYING & ~Q(fault="")),
    "overdue": Filter("Overdue", lambda now: _PLAYING & _has_seat(deadline__lt=now)),
    "untold": Filter("Turn notice not sent", lambda now: _PLAYING & _has_seat(untold=True)),
    "stalled": Filter(
        f"Stalled for {STALLED_AFTER.days} days",
        lambda now: _PLAYING & Q(active_at__lt=now - STALLED_AFTER, is_practice=False),
    ),
    "stopped": Filter(
        "Paused by a moderator", lambda now: _PLAYING & Q(pause=Game.Pause.MODERATOR)
    ),
    "held": Filter("A bot holds a seat", lambda now: _PLAYING & _has_seat(status=Seat.Status.HELD)),
    "playing": Filter("In play", lambda now: _PLAYING),
    "lobby": Filter("Not started", lambda now: Q(status=Game.Status.LOBBY)),
    "over": Filter("Finished", lambda now: Q(status=Game.Status.OVER)),
    "void": Filter("Void", lambda now: Q(ending=Game.Ending.VOID)),
}
URGENT = ("aside", "overdue", "untold", "stalled", "stopped")


class Listed(Struct, frozen=True):
    table: TableFacts
    fault: str

    @property
    def is_overdue(self) -> bool:
        return any(seat.deadline and seat.deadline < timezone.now() for seat in self.table.seats)


def filtered(games: QuerySet[Game], name: str) -> QuerySet[Game]:
    return games.filter(FILTERS[name].condition(timezone.now()))


def matching(games: QuerySet[Game], words: str, *, by_address: bool) -> QuerySet[Game]:
    """Each word must be a game's id or URL, or part of its name, its group's or a player's."""
    for word in words.split():
        player = Q(user__name__icontains=word) | (
            Q(user__email=word.lower()) if by_address else Q()
        )
        games = games.filter(
            Q(pk=word.rstrip("/").rpartition("/")[2].lower())
            | Q(name__icontains=word)
            | Q(group__name__icontains=word)
            | _has_seat(player)
        )
    return games


def people_matching(people: QuerySet[User], words: str) -> QuerySet[User]:
    """Each word must be part of a name or an address that they have or had."""
    for word in words.split():
        now_called = Q(name__icontains=word) | Q(email__icontains=word)
        people = people.filter(now_called | Q(known_names__text__icontains=word))
    return people.filter(is_active=True).distinct().order_by("name", "pk")


def listed(games: QuerySet[Game]) -> list[Listed]:
    faults = dict(games.values_list("pk", "fault"))
    return [Listed(table, faults.get(table.id, "")) for table in overview.listed_tables(games)]
