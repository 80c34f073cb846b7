"""A player's profile, as much of it as its reader may see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.leagues import profiles
from games.models import Game
from games.play import overview
from games.play.clocks import pace
from games.web.access import visitor
from games.web.leagues import charts
from games.web.leagues.access import not_found

_GAMES_SHOWN = 8


@require_safe
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    reader, player = visitor(request), User.objects.filter(pk=user_id).first()
    if player is None or not profiles.may_see_profile(player, reader):
        return not_found(request)
    if not player.is_active:
        return render(request, "leagues/profile_gone.html", status=410)
    games = profiles.games_seen_by(reader).filter(
        pk__in=player.seats.values("game"), status=Game.Status.OVER, is_practice=False
    )
    groups = profiles.groups_seen_by(reader)
    seasons = player.entries.filter(league__group__in=groups).select_related("league")
    context = {
        "player": {"id": player.pk, "name": player.name, "joined_at": player.joined_at},
        "owner": player,
        "own": reader == player,
        "blocked": reader and reader.blocks.filter(blocked=player).exists(),
        "reliability": pace.reliability(player),
        "careers": [
            (each, charts.rating(each.history)) for each in profiles.careers(player, reader)
        ],
        "tables": overview.listed_tables(games.order_by("-ended_at", "pk")[:_GAMES_SHOWN]),
        "groups": groups.filter(pk__in=player.memberships.values("group")).order_by("name"),
        "leagues": [entrant.league for entrant in seasons.order_by("-entered_at")[:10]],
    }
    return render(request, "leagues/profile.html", context)
