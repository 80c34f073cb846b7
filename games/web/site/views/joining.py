"""A table's join link, which also lets a newcomer sign up."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.adapter import admit
from games.models import Game
from games.play import projection
from games.play.lobby import invitations
from games.play.transaction import locked_game
from games.rules import rules_named
from games.web.access import visitor
from games.web.flash import flashing
from games.web.site.views.lobby import host_of, terms_in_words


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    code = code.rstrip(".").lower()  # a link at the end of a sentence often takes the full stop
    if not code.isalnum():
        raise Http404
    game, user = get_object_or_404(Game.objects.defer("state"), join_code=code), visitor(request)
    table = projection.table_facts(game, projection.seats_of(game))
    if table.seat_of(user):
        return redirect(table.path)
    if table.status != Game.Status.LOBBY or len(table.seats) >= table.capacity:
        return render(request, "site/join_closed.html", {"status": table.status}, status=410)
    here = reverse("join", args=[code])
    if request.method == "POST":
        if user is None:
            admit(request)
            return redirect(reverse("account_signup", query={"next": here}))
        with flashing(request, "You have a seat."), locked_game(game.pk) as locked:
            invitations.join_by_link(locked, user, code, luck=request.POST.get("luck", ""))
        return redirect(here)
    context = {
        "table": table,
        "host": host_of(table),
        "blurb": rules_named(table.rules).blurb,
        "terms": terms_in_words(table),
    }
    return render(request, "site/join.html", context)
