"""Looking at a game: its page, the poll that keeps it live, and its whole log."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.play import projection
from games.play.projection import Position
from games.web.access import position_or_404, visitor
from games.web.site.views.invitation import instead_of_the_table
from games.web.site.views.lobby import lobby_page
from games.web.table import visits
from games.web.table.context import Reply, game_page

MOST_LOG_LINES = 20_000

GameView = Callable[[HttpRequest, str], HttpResponse]


def for_those_who_may_see(
    view: Callable[[HttpRequest, Position], HttpResponse],
) -> GameView:
    """Gives the view the reader's position. Outsiders cannot tell a private table from none."""

    @require_safe
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, game_id: str) -> HttpResponse:
        return view(request, position_or_404(request, game_id))

    return guarded


def page_for(request: HttpRequest, seen: Position, reply: Reply | None = None) -> HttpResponse:
    return lobby_page(request, seen) if seen.board is None else game_page(request, seen, reply)


_table_page = for_those_who_may_see(page_for)


@never_cache
@wraps(_table_page)
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        return _table_page(request, game_id)
    except Http404:
        return instead_of_the_table(request, game_id)


@require_safe
@never_cache
def live(request: HttpRequest, game_id: str) -> HttpResponse:
    """204 while nothing has changed for this reader, and else the page."""
    user = visitor(request)
    stamp = projection.current_stamp(game_id, user)
    if request.GET.get("token") == visits.live_token(game_id, user, stamp):
        return HttpResponse(status=204)
    return _table_page(request, game_id)


@for_those_who_may_see
def log(request: HttpRequest, seen: Position) -> HttpResponse:
    if seen.board is None:
        return redirect(seen.table.path)
    moments = visits.moments(projection.log(seen, most=MOST_LOG_LINES), None)
    return render(request, "table/whole_log.html", {"table": seen.table, "moments": moments})
