"""Clock arithmetic, pure: how time passes for a player who sleeps, rests and goes on vacation."""

import heapq
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec import Struct

from games.engine.refusals import Refusal
from games.play.clocks.durations import DAY, HOUR, in_words

Span = tuple[datetime, datetime]

LONGEST_LIMIT = 60 * DAY
# Even a relaxed table must not wait for ever. After this a bot holds the seat, with no penalty.
RELAXED_PATIENCE = 30 * DAY
_NIGHT = (22 * 60, 8 * 60)  # for the reminders of players who set no sleep hours
_SATURDAY = 5


class Clock(Struct, frozen=True):
    kind: Literal["fixed", "bank", "relaxed"] = "fixed"
    # Fixed: the time for each decision. Bank: its start and its cap. Relaxed: between reminders.
    limit: int = 48 * HOUR
    increment: int = 0  # added to the bank after each decision
    weekends_off: bool = False
    vacation_days: int | None = None  # the most that stop a player's clock in this game

    def check(self) -> None:
        if not 1 <= self.limit <= LONGEST_LIMIT:
            raise Refusal(f"A turn limit runs from 1 second to {in_words(LONGEST_LIMIT)}.")
        if self.kind == "bank" and not 1 <= self.increment <= self.limit:
            raise Refusal("A time bank needs an increment, no larger than the bank itself.")
        if self.vacation_days is not None and not 0 <= self.vacation_days <= 366:
            raise Refusal("A table can allow from 0 to 366 days of vacation.")

    def banked(self, left: float) -> float:
        """The time for a player's next decision, given what was left of this one."""
        if self.kind != "bank":
            return self.limit
        return min(max(left, 0) + self.increment, self.limit)

    def __str__(self) -> str:
        limit = in_words(self.limit)
        words = {
            "fixed": f"{limit} for each decision",
            "bank": f"a bank of {limit}, plus {in_words(self.increment)} for each decision",
            "relaxed": f"relaxed, with a reminder every {limit}",
        }[self.kind]
        words += ", weekends off" if self.weekends_off else ""
        if self.vacation_days is not None:
            days = self.vacation_days
            words += f", up to {in_words(days * DAY)} of vacation" if days else ", no vacation"
        return words


class Rest(Struct, frozen=True):
    """All the times at which one player's clock stands still."""

    zone: str = "UTC"
    sleep: tuple[int, int] = (0, 0)  # minutes after local midnight; equal for none
    weekends: bool = False
    spans: tuple[Span, ...] = ()  # vacations and outages


def _local(day: date, minutes: int, zone: ZoneInfo) -> datetime:
    # In UTC, because Python does arithmetic within one zone by the wall clock.
    return (datetime.combine(day, time(), zone) + timedelta(minutes=minutes)).astimezone(UTC)


def _daily_stops(rest: Rest, start: datetime) -> Iterator[Span]:
    if rest.sleep[0] == rest.sleep[1] and not rest.weekends:
        return
    zone = ZoneInfo(rest.zone)
    bedtime, length = rest.sleep[0], (rest.sleep[1] - rest.sleep[0]) % (24 * 60)
    for offset in count(-2):
        day = start.astimezone(zone).date() + timedelta(days=offset)
        if rest.weekends and day.weekday() == _SATURDAY:
            yield _local(day, 0, zone), _local(day, 48 * 60, zone)
        if length:
            yield _local(day, bedtime, zone), _local(day, bedtime + length, zone)


def _running(rest: Rest, start: datetime) -> Iterator[Span]:
    """The stretches from `start` on in which the clock runs. The last has no practical end."""
    at = start.astimezone(UTC)
    for begins, ends in heapq.merge(_daily_stops(rest, start), sorted(rest.spans)):
        if begins > at:
            yield at, begins.astimezone(UTC)
        at = max(at, ends.astimezone(UTC))
    yield at, datetime.max.replace(tzinfo=UTC)


def after(rest: Rest, start: datetime, seconds: float) -> datetime:
    """The waking moment at which the clock has run this long: never the instant of bedtime."""
    left = timedelta(seconds=max(seconds, 0))
    for begins, ends in _running(rest, start):
        if ends - begins > left:
            return begins + left
        left -= ends - begins
    raise OverflowError(seconds)


def elapsed(rest: Rest, start: datetime, end: datetime) -> float:
    """How many seconds the clock runs between two moments."""
    total = timedelta()
    for begins, ends in _running(rest, start):
        if begins >= end:
            break
        total += min(ends, end.astimezone(UTC)) - begins
    return total.total_seconds()


def awake_at(zone: str, sleep: tuple[int, int], moment: datetime) -> datetime:
    """This moment, or the end of the sleep hours that it falls in."""
    return after(Rest(zone, sleep), moment, 0)


def by_day(rest: Rest, moment: datetime) -> datetime:
    """This moment or the next morning, by the player's sleep hours or else by common ones."""
    return awake_at(rest.zone, rest.sleep if rest.sleep[0] != rest.sleep[1] else _NIGHT, moment)


def reminder_time(rest: Rest, start: datetime, seconds: float) -> datetime:
    """When a quarter of the time is left, but by day, and early enough to be of use."""
    moment, deadline = after(rest, start, seconds * 0.75), after(rest, start, seconds)
    morning = by_day(rest, moment)
    if morning == moment or deadline - morning >= timedelta(hours=2):
        return morning
    evening = morning - timedelta(minutes=(_NIGHT[1] - _NIGHT[0]) % (24 * 60) + 60)
    # A decision that began that evening belongs to a table playing through the night.
    return evening if evening - start >= timedelta(hours=1) else moment


def allowed_vacation(spans: Iterable[Span], since: datetime, days: int | None) -> list[Span]:
    """The part of a player's vacations that a table honours: its first `days`, from `since` on."""
    left = timedelta.max if days is None else timedelta(days=days)
    allowed = []
    for begins, ends in sorted(spans):
        begins = max(begins, since)
        if (length := min(ends - begins, left)) > timedelta():
            allowed.append((begins, begins + length))
            left -= length
    return allowed


def local_time(moment: datetime, zone: str) -> str:
    """An absolute time as mail and notices print it: `Tue 5 Jan, 18:30 CET`."""
    there = moment.astimezone(ZoneInfo(zone))
    label = there.tzname() or ""
    return f"{there:%a} {there.day} {there:%b, %H:%M} {label if label.isalpha() else 'UTC' + label}"
