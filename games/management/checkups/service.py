"""Checks the database, the broker, the sweep, the clock and the site's address."""

import os
import stat
from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from redis import Redis, RedisError

from games.management.checkups.findings import Finding, fine, problem, warning
from games.management.operator import pending_migrations
from games.models import Game
from games.play.clocks import heartbeat, jumps


def database() -> Iterator[Finding]:
    on_sqlite = connection.vendor == "sqlite"
    name = connection.settings_dict["NAME"]
    try:
        behind = pending_migrations()
    except DatabaseError as error:
        remedy = (
            f"Let this user write to {name} and its folder, or set TURNPOST_DATA_DIR."
            if on_sqlite
            else "Start PostgreSQL, and check the host, user, password and name in DATABASE_URL."
        )
        reason = str(error).strip().partition("\n")[0]
        yield problem(f"The database cannot be used: {reason}", remedy)
        return
    yield fine(f"{connection.display_name} answers ({name}).")
    if behind:
        yield problem("Some migrations have not been applied.", "Run: turnpost migrate")
    else:
        yield fine("Every migration is applied.")


def data_folder() -> Iterator[Finding]:
    folder = settings.DATA_DIR
    if os.name == "posix" and folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        yield problem(
            f"Other users of this machine can open {folder}, which holds the site's secrets.",
            f"Run: chmod 700 {folder}. Under systemd, set StateDirectoryMode=0700 too.",
        )
    else:
        yield fine(f"The data folder is private ({folder}).")


def broker() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield fine("REDIS_URL is not set, so `turnpost serve` is its own broker.")
        return
    try:
        with Redis.from_url(
            settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2
        ) as redis:
            redis.ping()
    except (RedisError, ValueError) as error:
        yield problem(
            f"Redis does not answer ({type(error).__name__}). Mail and deadlines wait for it.",
            "Start Redis, and check that REDIS_URL looks like redis://:password@host:6379/0",
        )
    else:
        yield fine("Redis answers.")


def sweep() -> Iterator[Finding]:
    start = "Start `turnpost serve`"
    if settings.REDIS_URL:
        start += ", or both `celery -A turnpost worker` and `celery -A turnpost beat`"
    if heartbeat.sweep_is_alive():
        yield fine("The sweep has run in the last minute.")
    else:
        last = heartbeat.last_beat()
        when = f"last ran at {last:%Y-%m-%d %H:%M} UTC" if last else "has never run"
        text = f"The sweep {when}, so no mail is sent and no deadline is kept."
        yield problem(text, f"{start}, with the same settings as this command.")
    if set_aside := Game.objects.exclude(fault="").count():
        remedy = f"See the log, and {settings.SITE_URL}/moderation"
        yield problem(f"Games set aside after a fault: {set_aside}.", remedy)


def clock() -> Iterator[Finding]:
    now, last = timezone.now(), heartbeat.last_beat()
    reading = f"It now reads {now:%Y-%m-%d %H:%M} UTC."
    remedy = "If that is wrong, set it, as with `timedatectl set-ntp true`; deadlines will follow."
    if last and last - now > heartbeat.SILENCE:
        yield problem(f"The system clock is behind the site's last sweep. {reading}", remedy)
    elif trouble := jumps.clock_trouble():
        remedy += " If it is right, run: turnpost doctor --clock-is-right"
        yield problem(f"{trouble} {reading}", remedy)
    else:
        yield fine(f"The system clock reads {now:%Y-%m-%d %H:%M} UTC.")


def address() -> Iterator[Finding]:
    site = urlsplit(settings.SITE_URL)
    if site.hostname in ("127.0.0.1", "localhost", "::1"):
        yield warning(
            f"Links in mail lead to {settings.SITE_URL}, which only this machine can open.",
            "Set SITE_URL to the address that players use.",
        )
    elif site.scheme != "https":
        yield warning(
            f"{settings.SITE_URL} is not https, so sign-ins and hands travel unencrypted.",
            "Put the site behind a proxy with a certificate, and set SITE_URL to match.",
        )
    else:
        yield fine(f"Links lead to {settings.SITE_URL}")
