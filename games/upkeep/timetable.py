"""When backups and the weekly mail fall due. Neither does as a site first starts."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.upkeep.models import Schedule

DAY, WEEK = timedelta(days=1), timedelta(days=7)
BACKUP_HOUR, SUMMARY_HOUR = 3, 8  # UTC


def next_night(now: datetime) -> datetime:
    today = now.replace(hour=BACKUP_HOUR, minute=0, second=0, microsecond=0)
    return today if today > now else today + DAY


def next_monday(now: datetime) -> datetime:
    today = now.replace(hour=SUMMARY_HOUR, minute=0, second=0, microsecond=0)
    monday = today - timedelta(days=now.weekday())
    return monday if monday > now else monday + WEEK


def is_due(moment: datetime, period: timedelta) -> bool:
    """A moment further off than its period was set by a clock that has since been corrected."""
    now = timezone.now()
    return not now < moment <= now + period + DAY


def schedule(*, locked: bool = False) -> Schedule:
    now = timezone.now()
    first = {"backup_due_at": next_night(now), "summary_due_at": next_monday(now)}
    rows = Schedule.objects.select_for_update() if locked else Schedule.objects.all()
    return rows.get_or_create(pk=1, defaults=first)[0]
