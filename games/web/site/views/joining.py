"""Taking a seat by a table's join link, or from the list of open tables."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.adapter import admit
from games.models import Game
from games.play import projection
from games.play.lobby import invitations, open_tables
from games.play.projection import TableFacts
from games.play.transaction import locked_game
from games.rules import rules_named
from games.web.access import visitor
from games.web.flash import flashing
from games.web.site.forms.settings import Introduction
from games.web.site.views.lobby import host_of, terms_in_words


def tidied(code: str) -> str:
    return code.rstrip(".").lower()  # a link at the end of a sentence often takes the full stop


def offer_of(table: TableFacts) -> dict[str, Any]:
    return {
        "table": table,
        "host": host_of(table),
        "blurb": rules_named(table.rules).blurb,
        "terms": terms_in_words(table),
    }


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    """The link also lets a newcomer sign up."""
    if not (code := tidied(code)).isalnum():
        raise Http404
    game = get_object_or_404(Game.objects.defer("state"), join_code=code)
    table = projection.table_facts(game, projection.seats_of(game))
    if table.seat_of(visitor(request)):
        return redirect(table.path)
    if table.status != Game.Status.LOBBY or len(table.seats) >= table.capacity:
        return render(request, "site/join_closed.html", {"status": table.status}, status=410)
    take = partial(invitations.join_by_link, code=code)
    return _offer_seat(request, table, reverse("join", args=[code]), take, "site/join.html")


@never_cache
def open_table(request: HttpRequest, game_id: str) -> HttpResponse:
    """A table that is not open to the reader looks the same as one that never was."""
    user = visitor(request)
    if user and user.seats.filter(game=game_id).exists():
        return redirect("game", game_id)
    game = open_tables.open_to(user).defer("state").filter(pk=game_id).first()
    if game is None:
        return render(request, "site/open_table_closed.html", status=404)
    table = projection.table_facts(game, projection.seats_of(game))
    return _offer_seat(request, table, request.path, open_tables.join, "site/open_table.html")


def _offer_seat(
    request: HttpRequest, table: TableFacts, here: str, take: Callable[..., object], template: str
) -> HttpResponse:
    user = visitor(request)
    if request.method == "POST" and user is None:
        admit(request)
        return redirect(reverse("account_signup", query={"next": here}))
    introduction = Introduction(user, request.POST) if user else None
    if request.method == "POST" and introduction and introduction.is_valid():
        with flashing(request, "You have a seat."), transaction.atomic():
            user = introduction.save()
            with locked_game(table.id) as locked:
                take(locked, user, luck=request.POST.get("luck", ""))
        return redirect(here)
    return render(request, template, offer_of(table) | {"introduction": introduction})
