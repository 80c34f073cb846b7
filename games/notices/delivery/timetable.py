"""When a notice may go: not in the player's sleep, and for some not before their digest."""

from datetime import UTC, datetime, time, timedelta

from accounts.models import User
from games.play.clocks.arithmetic import awake_at

# A digest that comes closer than this to a deadline is too late to be of use.
TIME_TO_ANSWER = timedelta(hours=2)


def once_awake(user: User, moment: datetime) -> datetime:
    return awake_at(user.time_zone, user.sleep_minutes, moment)


def next_digest(user: User, hour: int, after: datetime) -> datetime:
    """The first digest later than `after`. An hour in the player's sleep means on waking."""
    today = after.astimezone(user.zone).date()
    moments = (
        datetime.combine(today + timedelta(days=days), time(hour), user.zone).astimezone(UTC)
        for days in (-1, 0, 1, 2)
    )
    return next(due for moment in moments if (due := once_awake(user, moment)) > after)


def can_wait_for(digest: datetime, deadline: datetime | None) -> bool:
    return deadline is None or digest + TIME_TO_ANSWER <= deadline
