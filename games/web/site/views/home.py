"""The front page: a welcome for visitors, and a player's own games."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh
from msgspec import Struct

from accounts.models import User
from games.models import Game, Invitation, Seat
from games.play import moves, overview
from games.play.lobby.practice import start_practice
from games.play.projection import TableFacts
from games.rules import registered, rules_named
from games.web.access import signed_in, visitor
from games.web.flash import flashing

RECENT_RESULTS = 5


class Offer(Struct, frozen=True):
    """An invitation as its guest sees it."""

    table: TableFacts
    sender: str
    replaces: str  # the player whom a substitute would take over from


@require_safe
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"games": registered().values()}
    if user := visitor(request):
        return render(request, "site/dashboard.html", context | _dashboard(user))
    return render(request, "site/landing.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
def refresh(request: HttpRequest) -> HttpResponse:
    """The dashboard's lists again: an installed app has no reload button."""
    user = visitor(request)
    if user is None:
        return HttpResponseClientRefresh()
    context = {"games": registered().values()} | _dashboard(user)
    return render(request, "site/your_games.html", context)


def _dashboard(user: User) -> dict[str, Any]:
    """Three queries for any number of games."""
    open_to_user = user.invitations.filter(status=Invitation.Status.OPEN).order_by("-sent_at")
    invited = list(open_to_user.values_list("game", "sender__name", "seat"))
    live = user.seats.filter(game__status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    recent = user.seats.filter(game__status=Game.Status.OVER).order_by("-game__ended_at")
    latest = Game.objects.filter(pk__in=recent.values("game")[:RECENT_RESULTS]).values("pk")
    # One union, because PostgreSQL answers an OR of subqueries by reading every game.
    ids = latest.order_by().union(
        *(rows.values("game").order_by() for rows in (live, open_to_user))
    )
    tables = {table.id: table for table in overview.listed_tables(Game.objects.filter(pk__in=ids))}
    mine = [table for table in overview.by_urgency(tables.values(), user) if table.seat_of(user)]
    playing = [table for table in mine if table.status == Game.Status.PLAYING]
    turns = [table for table in playing if overview.awaits(table, user)]
    others = [table for table in playing if not overview.awaits(table, user)]
    over = [table for table in mine if table.status == Game.Status.OVER]
    return {
        "turns": turns,
        "held": [table for table in others if _is_held(table, user)],
        "offers": [
            offer(tables[game], sender, seat)
            for game, sender, seat in invited
            if game in tables and tables[game].status != Game.Status.OVER
        ],
        "waiting": [table for table in others if not _is_held(table, user)],
        "lobbies": [table for table in mine if table.status == Game.Status.LOBBY],
        "results": sorted(over, key=lambda table: table.ended_at or table.active_at, reverse=True),
    }


def _is_held(table: TableFacts, user: User) -> bool:
    seat = table.seat_of(user)
    return seat is not None and seat.status == Seat.Status.HELD


def offer(table: TableFacts, sender: str | None, seat: int | None) -> Offer:
    return Offer(table, sender or "A moderator", "" if seat is None else table.names[seat])


@require_POST
@login_required(redirect_field_name=None)
def practise(request: HttpRequest) -> HttpResponse:
    with flashing(request):
        rules = rules_named(request.POST.get("rules", "")[:80])
        easy = request.POST.get("level") == "easy"
        with transaction.atomic():
            game = start_practice(signed_in(request), rules, easy=easy)
            moves.note_online(game.pk, signed_in(request))
        return redirect(game)
    return redirect("home")
