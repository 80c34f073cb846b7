"""A game as its moderators see it, which is as the public does, and the pages of its actions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.audit import audit_log
from games.models import Game, Seat
from games.moderation import actions, handlers, reports
from games.moderation.actions import ACTIONS
from games.moderation.models import Sanction
from games.play import faults, projection, repairs
from games.play.lobby import invitations
from games.play.projection import Position
from games.web.access import signed_in
from games.web.moderation import access
from games.web.moderation.forms.actions import ABOUT, ActionForm, fitting
from games.web.moderation.forms.reports import posted, refusals_on

LOG_LINES = 25


def _public_position(game: Game, seats: list[Seat]) -> Position:
    try:
        return projection.position(game, None, seats)
    except Exception as error:
        # A game whose state is broken is the one that most needs this page.
        faults.report(f"Showing game {game.pk} to a moderator", error)
        return Position(table=projection.table_facts(game, seats), me=None, stamp="")


@login_required
@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    row, seats, standing = access.managed_table(request, game_id)
    seen = _public_position(row, seats)
    open_to_them = [
        name
        for name in fitting(seen.table, set_aside=bool(row.fault))
        if not actions.refusal_for(standing, name)
        and (
            "seat" not in ACTIONS[name].reads or actions.seats_on_offer(row, seats, standing, name)
        )
    ]
    offered = invitations.open_to_substitutes(row)
    context = {
        "table": seen.table,
        "board": seen.board.public if seen.board else (),
        "standing": standing,
        "may_watch": projection.may_see(row, seats, standing.user),
        "has_seat": seen.table.seat_of(signed_in(request)) is not None,
        "fault": row.fault if row.status == Game.Status.PLAYING else "",
        "actions": [(n, ACTIONS[n].title, *ABOUT[n]) for n in open_to_them],
        "offered_seats": set(offered.values_list("seat", flat=True)),
        "untold_seats": {seat.number for seat in seats if seat.untold},
        "log": projection.log(seen, most=LOG_LINES)[::-1],
    }
    if standing.is_moderator:
        context |= {
            "chat": projection.chat(seen, most=LOG_LINES)[::-1],
            "reports": reports.visible_to(signed_in(request)).filter(game=row, outcome=""),
            "sanctions": Sanction.objects.filter(game=row).select_related("user", "message"),
            "lines": audit_log.lines(audit_log.entries().filter(game=row)[:LOG_LINES]),
        }
    return render(request, "moderation/game.html", context)


@login_required
@never_cache
def act(request: HttpRequest, game_id: str, action: str) -> HttpResponse:
    row, seats, standing = access.managed_table(request, game_id)
    if action not in ACTIONS:
        raise Http404
    if why_not := actions.refusal_for(standing, action):
        raise PermissionDenied(why_not)
    table = projection.table_facts(row, seats)
    on_offer = actions.seats_on_offer(row, seats, standing, action)
    form = ActionForm(posted(request), action, table, on_offer)
    if form.is_valid():
        with refusals_on(form):
            done = actions.act(
                row.pk, standing.user, action, form.cleaned_data["reason"], form.order()
            )
            if done.hands:
                # Shown in this answer alone: another look needs another reason.
                return render(request, "moderation/hands.html", {"table": table, "done": done})
            messages.success(request, f"{done.line} {done.warning}".strip())
            return redirect("moderation_game", row.pk)
    context = {
        "table": table,
        "form": form,
        "action": action,
        "stamp": row.stamp,
        "title": ACTIONS[action].title,
        "about": ABOUT[action][1],
        "only_the_absent": action == "replace" and not standing.is_impartial,
        "bars_from_seat": not standing.seated and row.status == Game.Status.PLAYING,
    }
    if action == "replace" and (last := handlers.last_person(seats)) and last in on_offer:
        context["last_person"] = table.names[last.number]
    if action == "rewind" and row.status == Game.Status.PLAYING:
        before = request.GET.get("before", "")
        start = int(before) if before.isdecimal() and len(before) < 9 else None
        points = repairs.rewind_points(row, seats, before=start)
        older = points[-1].number if len(points) == repairs.MOST_POINTS else 0
        return render(request, "moderation/act.html", context | {"points": points, "older": older})
    return render(request, "moderation/act.html", context)
