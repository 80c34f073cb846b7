"""Moderation's background work."""

from games.duties import duty
from games.moderation import departures

duty(departures.CLEAR, departures.clear_stranded, has_work=departures.any_stranded, every=30)
