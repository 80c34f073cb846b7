"""The front page: a welcome for visitors, and a player's own games."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh
from msgspec import Struct

from accounts.models import User
from games.models import Game, Invitation
from games.play import moves, overview
from games.play.lobby.practice import start_practice
from games.play.overview import Section
from games.play.projection import TableFacts
from games.rules import registered, rules_named
from games.web.access import signed_in, visitor
from games.web.flash import flashing
from games.web.site.views.listings import PAGE_SIZE

RECENT_RESULTS = 5
LIVE_ROWS = 10  # of all the other sections together
FEWEST_ROWS = 2  # of any one of them, so that all five fit


class Offer(Struct, frozen=True):
    """An invitation as its guest sees it."""

    table: TableFacts
    sender: str
    replaces: str  # the player whom a substitute would take over from


class Part(Struct, frozen=True):
    """As much of a section as a page shows."""

    section: Section
    rows: list[TableFacts | Offer]
    total: int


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


@require_safe
@login_required
@cache_control(private=True, no_cache=True)
def whole_section(request: HttpRequest, name: str) -> HttpResponse:
    """One section of the dashboard in full."""
    if name == Section.RESULTS:
        return redirect("finished")
    if name not in Section.values:
        raise Http404
    games, chosen = _Games(signed_in(request)), Section(name)
    page = Paginator(games.ids[chosen], PAGE_SIZE).get_page(request.GET.get("page"))
    part = games.parts({chosen: list(page)})[chosen]
    return render(request, "site/section.html", {"page": page, "part": part})


class _Games:
    """Four queries for any number of games, and only those that are shown are loaded."""

    def __init__(self, user: User) -> None:
        invited = user.invitations.filter(status=Invitation.Status.OPEN)
        invited = invited.exclude(game__status=Game.Status.OVER).order_by("-sent_at", "pk")
        rows = invited.values_list("game", "sender__name", "seat")
        self.invitations = {game_id: (sender, seat) for game_id, sender, seat in rows}
        self.ids = overview.seated_games(user, results=RECENT_RESULTS)
        self.ids[Section.OFFERS] = list(self.invitations)

    def parts(self, shown: dict[Section, list[str]]) -> dict[Section, Part]:
        wanted = [game_id for ids in shown.values() for game_id in ids]
        tables = {table.id: table for table in overview.tables_in_order(wanted)}

        def row(section: Section, game_id: str) -> TableFacts | Offer:
            table = tables[game_id]
            return offer(table, *self.invitations[game_id]) if section == Section.OFFERS else table

        return {
            section: Part(section, [row(section, each) for each in ids], len(self.ids[section]))
            for section, ids in shown.items()
        }


def _dashboard(user: User) -> dict[str, Any]:
    """Each section gets its first rows, and the room that is left goes to the most pressing."""
    games = _Games(user)
    live = {section: ids for section, ids in games.ids.items() if section != Section.RESULTS}
    room = LIVE_ROWS - sum(len(ids[:FEWEST_ROWS]) for ids in live.values())
    shown = dict(games.ids)
    for section, ids in live.items():
        shown[section] = ids[: FEWEST_ROWS + room]
        room -= len(shown[section][FEWEST_ROWS:])
    return {"parts": games.parts(shown), "has_games": any(shown.values())}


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
