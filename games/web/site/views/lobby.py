"""The page of a table that has not started, and its live refresh."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect
from msgspec import Struct

from accounts.models import User
from games.models import Game, Invitation, Seat
from games.play import chat, projection
from games.play.lobby import deck_choice, open_tables
from games.play.projection import Position, SeatFacts, TableFacts
from games.rules import rules_named
from games.web.access import position_or_404, visitor


class Guest(Struct, frozen=True):
    """An invitation as its host sees it."""

    id: int
    label: str
    declined: bool
    asked_again: bool = False


def lobby_page(request: HttpRequest, position: Position, *, typed: str = "") -> HttpResponse:
    """`typed` refills the box whose text was refused."""
    context = _lobby(position, visitor(request))
    context["typed"] = {request.POST.get("do", ""): typed}
    response = render(request, "site/lobby.html", context)
    response["Cache-Control"] = "private, no-cache"
    return response


@require_safe
def refresh(request: HttpRequest, game_id: str) -> HttpResponse:
    """Nothing if the lobby is as the reader has it; else the parts that hold no typing."""
    path = f"/games/{game_id}"
    if not request.headers.get("HX-Request"):
        return redirect(path)
    try:
        position = position_or_404(request, game_id)
    except Http404:
        return HttpResponseClientRedirect("/")
    if position.stamp == request.GET.get("stamp"):
        return HttpResponse(status=204)
    was_seated = request.GET.get("seated") == "1"
    if position.table.status != Game.Status.LOBBY or was_seated != bool(position.me):
        return HttpResponseClientRedirect(path)
    context = _lobby(position, visitor(request)) | {"refreshing": True}
    return render(request, "site/lobby/refresh.html", context)


def host_of(table: TableFacts) -> SeatFacts | None:
    people = (seat for seat in table.seats if seat.user_id)
    return next((seat for seat in people if seat.user_id == table.host_id), None)


def terms_in_words(table: TableFacts) -> list[tuple[str, str]]:
    clock = str(table.clock)
    options = [
        (option.label, option.choices.get(table.options.get(option.name, option.default), ""))
        for option in rules_named(table.rules).options
    ]
    return [
        ("Clock", clock[0].upper() + clock[1:]),
        *options,
        *_card_set(table),
        ("If time runs out", Game.Absence(table.absence).label),
        ("Who can watch", _audience(table)),
    ]


def _card_set(table: TableFacts) -> list[tuple[str, str]]:
    if rules_named(table.rules).decks is None:
        return []
    name = deck_choice.custom_set_name(Game.objects.defer("state").get(pk=table.id))
    return [("Card set", name)] if name else []


def _audience(table: TableFacts) -> str:
    if table.is_public:
        return "Anyone"
    return "Its players and its group" if table.group_id else "Only its players"


def _lobby(position: Position, user: User | None) -> dict[str, Any]:
    table, rules = position.table, rules_named(position.table.rules)
    game = Game.objects.select_related("group").defer("state").get(pk=table.id)
    is_open = table.status == Game.Status.LOBBY
    context: dict[str, Any] = {
        "position": position,
        "table": table,
        "me": position.me,
        "is_open": is_open,
        "host": host_of(table),
        "free_seats": range(table.capacity - len(table.seats)),
        "missing": max(rules.player_counts[0] - len(table.seats), 0),
        "has_decks": rules.decks is not None,
        "starts_when_full": game.starts_when_full,
        "terms": [*terms_in_words(table), ("Seating", game.get_seating_display())],
        "remarks": projection.chat(position),
        "longest_message": chat.LONGEST_MESSAGE,
    }
    if game.listing and position.me is None:
        context["may_sit"] = open_tables.open_to(user).filter(pk=game.pk).exists()
    if user is None:
        return context
    if game.group and user.memberships.filter(group=game.group).exists():
        context["group"] = {"name": game.group.name, "path": game.group.get_absolute_url()}
    if position.me is None:
        context["invited"] = game.invitations.filter(
            user=user, status=Invitation.Status.OPEN
        ).exists()
    else:
        context["luck"] = Seat.objects.values_list("luck", flat=True).get(game=game, user=user)
    if is_open and position.me and table.host_id == user.pk:
        context |= _for_the_host(game, with_group="group" in context) | _listing(game, user)
    return context


def _for_the_host(game: Game, *, with_group: bool) -> dict[str, Any]:
    asked = game.invitations.filter(status__in=[Invitation.Status.OPEN, Invitation.Status.DECLINED])
    members = (
        User.objects.filter(memberships__group=game.group_id, is_active=True)
        .exclude(seats__game=game)
        .exclude(pk__in=asked.values("user"))
    )
    return {
        "hosting": True,
        "join_url": settings.SITE_URL + reverse("join", args=[game.join_code]),
        "guests": [
            Guest(
                guest.pk, guest.label, guest.status == Invitation.Status.DECLINED, guest.asked_again
            )
            for guest in asked.order_by("pk")
        ],
        "members": list(members.order_by("name").values("id", "name")) if with_group else [],
    }


def _listing(game: Game, host: User) -> dict[str, Any]:
    groups = open_tables.groups_of(host)
    return {
        # A table whose group has gone is listed to nobody.
        "listing": game.listing if game.group_id or game.listing == Game.Listing.SITE else "",
        "listing_groups": groups.filter(pk=game.group_id) if game.group_id else groups,
        "may_list_on_site": settings.OPEN_SIGNUP and not game.group_id,
    }
