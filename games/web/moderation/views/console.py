"""The console: what needs attention, the search for games, the mail, and the audit log."""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from accounts.models import User
from games.audit import audit_log as audit
from games.inbound.health import mail_in_trouble
from games.inbound.refused import RefusedMail, refused_mail
from games.models import AuditEntry, Game, Playgroup, Seat
from games.moderation import attention, powers, reports
from games.notices.delivery import health
from games.notices.delivery.health import BouncingAddress
from games.play.clocks import heartbeat, jumps, mailbox
from games.rules import registered
from games.upkeep import health as upkeep
from games.upkeep.models import Schedule
from games.web.access import signed_in
from games.web.moderation import access
from games.web.moderation.forms.reports import searched

PAGE_SIZE = 30
GLIMPSE = 5  # rows of each kind on the first page
MAIL_ROWS = 100


def paged(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def _bouncing(user: User) -> list[BouncingAddress]:
    """An organiser learns whose mail bounces in the group's live games, but not the address."""
    if powers.is_staff(user):
        return health.bouncing_addresses(most=MAIL_ROWS)
    live = powers.moderated_games(user).filter(status=Game.Status.PLAYING)
    playing = set(Seat.objects.filter(game__in=live).values_list("user", flat=True))
    found = {
        bounce.user_id: replace(bounce, address="")
        for group_id in powers.organised_groups(user)
        for bounce in health.bouncing_addresses(group_id, MAIL_ROWS)
    }
    return [bounce for user_id, bounce in found.items() if user_id in playing]


def _refused(user: User) -> list[RefusedMail]:
    if powers.is_staff(user):
        return refused_mail(most=MAIL_ROWS)
    found = refused_mail(most=10 * MAIL_ROWS)
    named = powers.moderated_games(user).filter(pk__in={mail.game_id for mail in found})
    ours = set(named.values_list("pk", flat=True))
    return [replace(mail, sender="") for mail in found if mail.game_id in ours][:MAIL_ROWS]


def _health(user: User) -> dict[str, object]:
    if not powers.is_staff(user):
        return {}
    return {
        "outbox": health.outbox_health(),
        "mail_in_trouble": mail_in_trouble(),
        "mailbox_read_at": mailbox.last_read() if settings.IMAP_URL else None,
        "last_beat": heartbeat.last_beat(),
        "sweep_is_alive": heartbeat.sweep_is_alive(),
        "clock_trouble": jumps.clock_trouble(),
        "disk_trouble": upkeep.disk_trouble(),
        "backups_are_on": bool(settings.BACKUPS_KEPT),
        "upkeep": Schedule.objects.first(),
    }


@login_required
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    user = access.moderator(request)
    waiting = reports.visible_to(user).filter(outcome="")
    troubles = []
    for name in attention.URGENT:
        found = attention.filtered(powers.moderated_games(user), name).order_by("active_at")
        if count := found.count():
            rows = attention.listed(found[:GLIMPSE])
            troubles.append((name, attention.FILTERS[name].label, count, rows))
    context = {
        "reports": waiting[:GLIMPSE],
        "report_count": waiting.count(),
        "troubles": troubles,
        "bouncing": _bouncing(user)[:GLIMPSE],
        "refused": _refused(user)[:GLIMPSE],
    }
    return render(request, "moderation/overview.html", context | _health(user))


@login_required
@require_safe
def games(request: HttpRequest) -> HttpResponse:
    user, words = access.moderator(request), searched(request)
    show, rules = request.GET.get("show", ""), request.GET.get("rules", "")
    found = attention.matching(powers.moderated_games(user), words, by_address=user.is_staff)
    found = attention.filtered(found, show) if show in attention.FILTERS else found
    found = found.filter(rules=rules) if rules in registered() else found
    found = found.order_by("-active_at", "pk")
    page = paged(request, found)
    start = (page.number - 1) * PAGE_SIZE
    context = {
        "page": page,
        "rows": attention.listed(found[start : start + PAGE_SIZE]),
        "q": words,
        "filters": [
            ("show", "State", show, [(key, f.label) for key, f in attention.FILTERS.items()]),
            ("rules", "Game", rules, [(slug, r.title) for slug, r in registered().items()]),
        ],
    }
    return render(request, "moderation/games.html", context)


@login_required
@require_safe
def mail(request: HttpRequest) -> HttpResponse:
    user = access.moderator(request)
    context = {"bouncing": _bouncing(user), "refused": _refused(user)}
    return render(request, "moderation/mail.html", context | _health(user))


def _audit_context(request: HttpRequest, found: QuerySet[AuditEntry]) -> dict[str, object]:
    words, action = searched(request), request.GET.get("action", "")
    known = list(found.order_by("action").values_list("action", flat=True).distinct())
    found = found.filter(action=action) if action in known else found
    page = paged(request, audit.matching(found, words))
    return {
        "page": page,
        "lines": audit.lines(page),
        "q": words,
        "filters": [("action", "Action", action, [(name, name.capitalize()) for name in known])],
    }


@login_required
@require_safe
def audit_log(request: HttpRequest) -> HttpResponse:
    user, found = access.moderator(request), audit.entries()
    if not powers.is_staff(user):
        found = found.filter(group__in=powers.organised_groups(user))
    return render(request, "moderation/audit.html", _audit_context(request, found))


@login_required
@require_safe
def group_audit(request: HttpRequest, group_id: str) -> HttpResponse:
    user, group = signed_in(request), get_object_or_404(Playgroup, pk=group_id)
    if not (powers.is_staff(user) or group.memberships.filter(user=user).exists()):
        raise Http404
    context = _audit_context(request, audit.entries().filter(group=group))
    return render(request, "moderation/group_audit.html", context | {"group": group})
