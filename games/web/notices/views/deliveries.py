"""A game's delivery log: was this player told, when and how?"""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.models import Game, Membership
from games.notices.delivery.health import delivery_log
from games.play import projection
from games.web.access import signed_in

MOST_NOTICES = 100


@require_safe
@login_required
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    user, game = signed_in(request), get_object_or_404(Game.objects.defer("state"), pk=game_id)
    seats = projection.seats_of(game)
    table = projection.table_facts(game, seats)
    organises = user.memberships.filter(group=table.group_id, role__in=Membership.ORGANISING)
    if not (table.seat_of(user) or (user.may_play and (user.is_staff or organises.exists()))):
        raise Http404
    people = [seat for seat in table.seats if seat.user_id]
    asked = request.GET.get("player")
    player_id = next((seat.user_id for seat in people if str(seat.user_id) == asked), None)
    context = {
        "table": table,
        "may_watch": projection.may_see(game, seats, user),
        "people": people,
        "player_id": player_id,
        "most": MOST_NOTICES,
        "log": delivery_log(game_id, reader_id=user.pk, player_id=player_id, most=MOST_NOTICES),
    }
    return render(request, "notices/deliveries.html", context)
