"""Paged lists of games: open tables, those that anyone may watch, and a player's finished ones."""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Game
from games.play import overview
from games.play.lobby import open_tables
from games.web.access import signed_in, visitor

PAGE_SIZE = 20


def _paged(request: HttpRequest, games: QuerySet[Game]) -> dict[str, Any]:
    page = Paginator(games.values_list("pk", flat=True), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return {"page": page, "tables": overview.tables_in_order(list(page))}


@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    groups = dict(open_tables.groups_of(user).values_list("pk", "name")) if user else {}
    context = _paged(request, open_tables.open_to(user))
    context["tables"] = [(table, groups.get(table.group_id)) for table in context["tables"]]
    context["may_list"] = bool(user and (groups or settings.OPEN_SIGNUP))
    return render(request, "site/open_tables.html", context)


@require_safe
def watch(request: HttpRequest, *, over: bool = False) -> HttpResponse:
    games = Game.objects.filter(
        is_public=True, status=Game.Status.OVER if over else Game.Status.PLAYING
    )
    context = _paged(request, games.order_by("-ended_at" if over else "-active_at", "pk"))
    return render(request, "site/watch.html", context | {"over": over})


@require_safe
@login_required
def finished(request: HttpRequest) -> HttpResponse:
    games = Game.objects.filter(seats__user=signed_in(request), status=Game.Status.OVER)
    return render(request, "site/finished.html", _paged(request, games.order_by("-ended_at", "pk")))
