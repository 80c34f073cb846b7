"""Vacation: time that stops a player's clocks at every table, drawn from a yearly allowance."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine.names import who
from games.engine.refusals import Refusal
from games.models import Game
from games.play.clocks import timing
from games.play.clocks.arithmetic import Span, local_time
from games.play.clocks.durations import in_words
from games.play.transaction import locked_game

FURTHEST_AHEAD = timedelta(days=366)
SHORTEST = timedelta(hours=1)


def allowance_left(user: User, year: int) -> timedelta:
    """What the user has not yet taken or booked of one calendar year, counted in UTC."""
    return timedelta(days=settings.VACATION_DAYS_A_YEAR) - _within(user.vacation_spans, year)


def _within(spans: list[Span], year: int) -> timedelta:
    first, last = datetime(year, 1, 1, tzinfo=UTC), datetime(year + 1, 1, 1, tzinfo=UTC)
    overlaps = (min(ends, last) - max(begins, first) for begins, ends in spans)
    return sum((max(overlap, timedelta()) for overlap in overlaps), timedelta())


def upcoming(user: User) -> list[Span]:
    """The vacation that the user is on, and those that they have booked."""
    return [span for span in user.vacation_spans if span[1] > timezone.now()]


@transaction.atomic
def take(user: User, length: timedelta, begins: datetime | None = None) -> Span:
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    now = timezone.now()
    begins = (begins or now).astimezone(UTC)
    # Time that has already passed cannot be taken, or it would refill running clocks.
    span = (max(begins, now), begins + min(length, FURTHEST_AHEAD))
    if span[1] - span[0] < SHORTEST or begins > now + FURTHEST_AHEAD:
        raise Refusal("A vacation lasts at least an hour, and begins within a year.")
    for other in user.vacation_spans:
        if other[0] < span[1] and span[0] < other[1]:
            until = local_time(other[1], user.time_zone)
            raise Refusal(f"That overlaps your vacation until {until}. End that one first.")
    for year in range(span[0].year, span[1].year + 1):
        if _within([span], year) > (left := max(allowance_left(user, year), timedelta())):
            raise Refusal(f"You have {in_words(left.total_seconds())} of vacation left in {year}.")
    _save(user, [*user.vacation_spans, span])
    return span


@transaction.atomic
def end(user: User) -> None:
    """Ends the present vacation, or else cancels the next. Unused time goes back."""
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    if not (ahead := upcoming(user)):
        raise Refusal("You are not on vacation and have none booked.")
    now, spans = timezone.now(), [span for span in user.vacation_spans if span != ahead[0]]
    _save(user, spans + ([(ahead[0][0], now)] if ahead[0][0] < now else []))


def _save(user: User, spans: list[Span]) -> None:
    user.vacations = [[begins.isoformat(), ends.isoformat()] for begins, ends in sorted(spans)]
    user.save(update_fields=["vacations"])
    live = user.seats.filter(game__status=Game.Status.PLAYING).order_by("game_id")
    for game_id in live.values_list("game_id", flat=True):
        with locked_game(game_id) as table:
            seat = table.find_seat(user)
            if seat and seat.deadline:
                before = seat.deadline
                timing.reschedule(table, seat, "Your vacation has changed.")
                if seat.deadline != before:
                    table.announce(f"The deadline of {who(seat.number)} moves with their vacation.")
            elif seat:
                timing.schedule(table, seat)
