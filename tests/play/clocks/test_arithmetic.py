"""Clock arithmetic across time zones and daylight-saving changes."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.refusals import Refusal
from games.play.clocks.arithmetic import (
    Clock,
    Rest,
    after,
    allowed_vacation,
    elapsed,
    local_time,
    reminder_time,
)
from games.play.clocks.durations import DAY, HOUR, in_words, seconds_in

NIGHT = (23 * 60, 7 * 60)
ZONES = ["UTC", "Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu"]
ZONES += ["America/Santiago", "Pacific/Kiritimati"]
# A few days before clocks change somewhere in those zones.
EVES = [(3, 11), (3, 25), (4, 1), (9, 2), (9, 30), (10, 28), (11, 4)]

quick = settings(max_examples=150, derandomize=True, deadline=None)
moments = st.builds(
    lambda eve, minutes: datetime(2027, *eve, tzinfo=UTC) + timedelta(minutes=minutes),
    st.sampled_from(EVES),
    st.integers(0, 4 * 24 * 60),
)
spans = st.builds(lambda at, hours: (at, at + timedelta(hours=hours)), moments, st.integers(1, 90))
sleeps = st.builds(
    lambda at, length: (at, (at + length) % 1440), st.integers(0, 1439), st.integers(0, 600)
)
rests = st.builds(
    Rest, st.sampled_from(ZONES), sleeps, st.booleans(), st.lists(spans, max_size=3).map(tuple)
)
lengths = st.integers(0, 5 * 24 * 60).map(lambda minutes: minutes * 60)


def at(zone, *when):
    return datetime(2027, *when, tzinfo=ZoneInfo(zone)).astimezone(UTC)


@quick
@given(rests, moments, lengths)
def test_a_deadline_is_exactly_the_time_allowed_away(rest, start, seconds):
    assert elapsed(rest, start, after(rest, start, seconds)) == seconds


@quick
@given(rests, moments, lengths, lengths)
def test_stopping_and_restarting_neither_refills_nor_drains(rest, start, seconds, wall):
    pause = start + timedelta(seconds=wall)
    used = elapsed(rest, start, pause)
    if used <= seconds:
        assert after(rest, pause, seconds - used) == after(rest, start, seconds)


@quick
@given(st.sampled_from(ZONES), st.booleans(), moments, st.integers(0, 48))
def test_elapsed_time_agrees_with_counting_quarter_hours(zone, weekends, start, hours):
    start = start.replace(minute=0)
    ticks = [
        (start + timedelta(minutes=15 * n)).astimezone(ZoneInfo(zone)) for n in range(hours * 4)
    ]
    awake = [t for t in ticks if 7 <= t.hour < 22 and not (weekends and t.weekday() >= 5)]
    rest = Rest(zone, (22 * 60, 7 * 60), weekends)
    assert elapsed(rest, start, start + timedelta(hours=hours)) == len(awake) * 900


@quick
@given(st.sampled_from(ZONES), moments, lengths)
def test_no_deadline_or_reminder_falls_in_sleep_hours(zone, start, seconds):
    rest = Rest(zone, NIGHT)
    deadline, reminder = after(rest, start, seconds), reminder_time(rest, start, seconds)
    assert start <= reminder <= deadline
    assert all(7 <= moment.astimezone(ZoneInfo(zone)).hour < 23 for moment in (deadline, reminder))


@quick
@given(st.sampled_from(ZONES), moments, st.integers(24, 120))
def test_without_sleep_hours_a_reminder_still_comes_by_day_and_in_time(zone, start, hours):
    reminder = reminder_time(Rest(zone), start, hours * HOUR)
    assert 8 <= reminder.astimezone(ZoneInfo(zone)).hour < 22
    assert start < reminder <= start + timedelta(hours=hours - 2)


def test_the_night_that_clocks_go_forward_is_still_slept_through():
    rest = Rest("Europe/Berlin", NIGHT)
    assert after(rest, at(rest.zone, 3, 27, 22), 2 * HOUR) == at(rest.zone, 3, 28, 8)


def test_a_weekend_is_the_players_own():
    rest = Rest("Asia/Tokyo", weekends=True)
    assert after(rest, at(rest.zone, 1, 8, 18), 12 * HOUR) == at(rest.zone, 1, 11, 6)


def test_a_bank_gains_its_increment_up_to_the_cap():
    bank = Clock("bank", limit=3 * DAY, increment=DAY)
    assert [bank.banked(left) for left in (-500, HOUR, 2.5 * DAY)] == [DAY, DAY + HOUR, 3 * DAY]


def test_a_table_honours_only_its_first_days_of_vacation():
    trips = [(at("UTC", 1, 1), at("UTC", 1, 5)), (at("UTC", 2, 1), at("UTC", 2, 9))]
    assert allowed_vacation(trips, at("UTC", 1, 3), 5) == [
        (at("UTC", 1, 3), at("UTC", 1, 5)),
        (at("UTC", 2, 1), at("UTC", 2, 4)),
    ]


def test_a_deadline_is_printed_in_the_readers_zone():
    assert local_time(at("UTC", 1, 5, 17, 30), "Europe/Berlin") == "Tue 5 Jan, 18:30 CET"
    assert local_time(at("UTC", 1, 5, 17, 30), "Asia/Dubai") == "Tue 5 Jan, 21:30 UTC+04"


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("90s", 90), ("30m", 1800), ("48H", 172800), ("1d12h", 129600), ("2 days.", 172800),
     ("1.5 hrs", 5400), ("a week", 604800), ("10 mins", 600), ("1 day and 2 hours", 93600)],
)  # fmt: skip
def test_a_length_of_time_is_read_as_typed(typed, seconds):
    assert seconds_in(typed) == seconds


@pytest.mark.parametrize("typed", ["", "48", "-1h", "soon", "2 months", "5ms", "1e9d", "1,5h"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="not a length of time"):
        seconds_in(typed)


def test_a_length_is_written_in_its_two_largest_units():
    assert [in_words(s) for s in (0, 61, 2 * DAY + 5, 36 * HOUR)] == [
        "0 seconds", "1 minute 1 second", "2 days", "1 day 12 hours",
    ]  # fmt: skip
