"""A player's deadlines as an iCalendar feed. Its URL is the secret, so it holds public facts."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.play import overview

REFRESH = timedelta(hours=1)
LENGTH = timedelta(minutes=15)  # so that a calendar has something to draw
# A calendar must hold at least one component (RFC 5545, 3.6), even with no deadline.
_UTC = """BEGIN:VTIMEZONE
TZID:UTC
BEGIN:STANDARD
DTSTART:19700101T000000
TZOFFSETFROM:+0000
TZOFFSETTO:+0000
END:STANDARD
END:VTIMEZONE"""


def feed_of(user: User) -> bytes:
    from icalendar import Calendar, Component, Event  # slow to import, and seldom needed

    feed, name = Calendar(), f"{settings.SITE_NAME} deadlines"
    feed.add("prodid", "-//Turnpost//Deadlines//EN")
    feed.add("version", "2.0")
    feed.add("name", name)
    feed.add("x-wr-calname", name)
    feed.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    feed.add_component(Component.from_ical(_UTC))
    for table in overview.live_tables(user):
        me = table.seat_of(user)
        if me is None or me.deadline is None:
            continue
        event = Event()
        # One for each game, so that a deadline that moves replaces the old one.
        event.add("uid", f"{table.id}.{me.number}@{urlsplit(settings.SITE_URL).hostname}")
        event.add("dtstamp", timezone.now())
        event.add("last-modified", table.active_at)
        event.add("dtstart", me.deadline)
        event.add("dtend", me.deadline + LENGTH)
        event.add("summary", f"Move due: {table.name}")
        event.add("description", f"Your turn in {table.title}. {table.url}")
        event.add("url", table.url)
        event.add("transp", "TRANSPARENT")
        feed.add_component(event)
    return bytes(feed.to_ical())
