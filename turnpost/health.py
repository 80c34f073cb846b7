"""`/healthz`: 200 when the database answers and the sweep is alive; with `?all`, the rest."""

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.inbound.health import mail_in_trouble
from games.notices.delivery.health import mail_out_trouble
from games.play.clocks.heartbeat import sweep_is_alive
from games.play.clocks.jumps import clock_trouble
from games.upkeep.health import backup_fault

_PARTS = ("database", "sweep", "clock", "mail_in", "mail_out", "backups")
# Restarting the site mends no clock, mail server or disk, and the pages still work meanwhile.
_VITAL = ("database", "sweep")


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        parts = {
            "database": True,
            "sweep": sweep_is_alive(),
            "clock": not clock_trouble(),
            "mail_in": not mail_in_trouble(),
            "mail_out": not mail_out_trouble(),
            "backups": not backup_fault(),
        }
    except DatabaseError:
        parts = dict.fromkeys(_PARTS, False)
    report = {name: "ok" if alive else "down" for name, alive in parts.items()}
    is_well = all(parts[name] for name in (_PARTS if "all" in request.GET else _VITAL))
    return JsonResponse(report, status=200 if is_well else 503)
