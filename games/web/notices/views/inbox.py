"""The web inbox."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Notice
from games.notices import inbox
from games.notices.delivery.relevance import beyond_headline
from games.web.access import signed_in, visitor

Kind = Notice.Kind

PAGE = 30
_ICONS: dict[object, str] = {
    Kind.OVER: "trophy",
    Kind.INVITATION: "mail",
    Kind.TURN: "play",
    Kind.TIMEOUT: "hourglass",
    Kind.REMINDER: "clock",
    Kind.MODERATION: "shield",
    Kind.LEAGUE: "users",
    Kind.ACCOUNT: "user",
    Kind.OUTAGE: "alert",
    Kind.ANSWER: "send",
    Kind.CHAT: "chat",
}


def _as_shown(row: dict[str, Any]) -> dict[str, Any]:
    """A merged notice can repeat its headline in any paragraph."""
    # A result can be too long for a headline, and the text has it whole.
    headline = "Game over" if row["kind"] == Kind.OVER else row["headline"]
    paragraphs = (beyond_headline(headline, part) for part in row["text"].split("\n\n"))
    return row | {
        "headline": headline,
        "text": "\n\n".join(filter(None, paragraphs)),
        "icon": "cards" if row["has_passed"] else _ICONS.get(row["kind"], "cards"),
    }


@require_safe
@never_cache  # it echoes private moves, which Back must not show after signing out
@login_required
def page(request: HttpRequest) -> HttpResponse:
    shown = Paginator(inbox.listing(signed_in(request)), PAGE).get_page(request.GET.get("page"))
    notices = [_as_shown(row) for row in shown]
    return render(request, "notices/inbox.html", {"page": shown, "notices": notices})


@require_safe
@never_cache
def count(request: HttpRequest) -> HttpResponse:
    if user := visitor(request):
        return JsonResponse({"unread": inbox.glance(user).unread})
    return JsonResponse({"error": "Sign in."}, status=401)


@require_POST
@login_required
def read_all(request: HttpRequest) -> HttpResponse:
    """Only up to the newest that the page showed, so that none is read unseen."""
    newest = request.POST.get("newest", "")[:18]
    notices = signed_in(request).notices.all()
    inbox.mark_read(notices.filter(pk__lte=int(newest)) if newest.isdecimal() else notices)
    return redirect("inbox")


@require_POST
@login_required
def open_notice(request: HttpRequest, notice_id: int) -> HttpResponse:
    mine = signed_in(request).notices.filter(pk=notice_id)
    path = get_object_or_404(mine).path
    inbox.mark_read(mine)
    return redirect(path or "inbox")
