"""Staff hear how the site is once a week, and at once when a game or a season is set aside."""

from collections.abc import Iterator

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.inbound.alerts import tell_staff
from games.inbound.health import mail_in_trouble
from games.leagues.models import League
from games.models import Game
from games.moderation import attention, powers, reports, sanctions
from games.notices.delivery.health import mail_out_trouble
from games.notices.models import Suppression
from games.play.clocks.arithmetic import local_time
from games.play.clocks.jumps import clock_trouble
from games.upkeep import backups, health, timetable
from games.upkeep.models import Schedule

MOST_LINKS = 10


def _set_aside() -> list[str]:
    """The page of each."""
    games = attention.filtered(Game.objects.all(), "aside").values_list("pk", flat=True)
    pages = [reverse("moderation_game", args=[game_id]) for game_id in games]
    return sorted(
        pages + [season.get_absolute_url() for season in League.objects.exclude(fault="")]
    )


def any_newly_set_aside() -> bool:
    return bool(settings.HEALTH_MAIL) and _set_aside() != timetable.schedule().set_aside


@transaction.atomic
def tell_of_set_aside() -> int:
    schedule, pages = timetable.schedule(locked=True), _set_aside()
    if new := [page for page in pages if page not in schedule.set_aside]:
        opening = (
            f"Games or seasons newly set aside after an error: {len(new)}. Each is tried again by"
            " itself, but its players wait until that works or a moderator steps in."
        )
        links = [settings.SITE_URL + page for page in new[:MOST_LINKS]]
        tell_staff("Play has stopped after an error", "\n\n".join([opening, *links]))
    schedule.set_aside = pages
    schedule.save()
    return len(new)


def is_summary_due() -> bool:
    return bool(settings.HEALTH_MAIL) and timetable.is_due(
        timetable.schedule().summary_due_at, timetable.WEEK
    )


@transaction.atomic
def send_summary() -> int:
    schedule = timetable.schedule(locked=True)
    if not timetable.is_due(schedule.summary_due_at, timetable.WEEK):
        return 0
    schedule.summary_due_at = timetable.next_monday(timezone.now())
    schedule.save()
    of_the_site, activity = list(_troubles()), _activity()
    for user in filter(powers.is_staff, User.objects.filter(is_staff=True)):
        troubles = list(of_the_site)
        if waiting := reports.visible_to(user).filter(outcome="").count():
            troubles.append(f"Reports and appeals that wait for an answer: {waiting}.")
        verdict = "something needs you" if troubles else "all is well"
        storage = f"{_last_backup(schedule, user)} {health.room()}"
        text = "\n\n".join([*troubles, activity, storage])
        sanctions.tell(user, f"The site this week: {verdict}", text, reverse("moderation"))
    return 1


def _troubles() -> Iterator[str]:
    if fault := health.backup_fault():
        yield f"Backups are failing: {fault}"
    looks = (health.disk_trouble, clock_trouble, mail_in_trouble, mail_out_trouble)
    yield from filter(None, (look() for look in looks))
    for name in ("aside", "untold", "stalled", "stopped"):
        if count := attention.filtered(Game.objects.all(), name).count():
            yield f"{attention.FILTERS[name].label}: {count} of the games."
    if count := League.objects.exclude(fault="").count():
        yield f"Set aside after an error: {count} of the seasons."
    if count := Suppression.objects.filter(at__gt=timezone.now() - timetable.WEEK).count():
        yield f"Addresses to which mail was stopped this week: {count}."


def _activity() -> str:
    since, people = timezone.now() - timetable.WEEK, User.objects.filter(is_active=True)
    playing = Game.objects.filter(status=Game.Status.PLAYING).count()
    finished = Game.objects.filter(status=Game.Status.OVER, ended_at__gt=since).count()
    return (
        f"Games: {playing} in play, {finished} finished this week."
        f" People: {people.count()}, with {people.filter(joined_at__gt=since).count()} new."
    )


def _last_backup(schedule: Schedule, reader: User) -> str:
    if not settings.BACKUPS_KEPT:
        return "Nightly backups are turned off."
    if schedule.backed_up_at is None:
        return "No nightly backup has been made yet."
    made = local_time(schedule.backed_up_at, reader.time_zone)
    return f"The last backup was made and read back on {made}. Backups kept: {len(backups.kept())}."
