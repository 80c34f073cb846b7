"""The calendar of a player's deadlines."""

from icalendar import Calendar

from games.notices.deadline_feed import feed_of
from tests.support.tables import players


def test_a_calendar_with_no_deadline_still_has_a_component(db):
    (ada,) = players(1)
    assert [part.name for part in Calendar.from_ical(feed_of(ada)).subcomponents] == ["VTIMEZONE"]
