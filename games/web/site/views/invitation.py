"""The page behind an invitation's link: who asks you to what, and one button that seats you."""

from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.addresses import mark_verified, verified_addresses
from accounts.plain_text import is_address
from games.models import Invitation
from games.play import projection
from games.play.lobby import invitation_links, invitations
from games.play.transaction import locked_game
from games.web.access import visitor
from games.web.flash import flashing
from games.web.site.forms.settings import Introduction
from games.web.site.views.joining import offer_of, tidied


@never_cache
def by_link(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST changes anything, because mail scanners open links."""
    invitation = invitation_links.find(tidied(code))
    if invitation is None:
        raise Http404
    guest, game = invitation.user, invitation.game
    if visitor(request) == guest and game.seats.filter(user=guest).exists():
        return redirect(game)
    introduction = Introduction(guest, request.POST)
    if request.method == "POST" and "decline" in request.POST:
        with flashing(request), locked_game(game.pk) as table:
            invitations.decline(table, guest)
    elif request.method == "POST" and introduction.is_valid():
        with flashing(request):
            _accept(request, invitation, introduction)
    else:
        return _page(request, invitation, introduction)
    return redirect(invitation_links.path_for(game.pk, guest))


def instead_of_the_table(request: HttpRequest, game_id: str) -> HttpResponse:
    """For a private table's address: a guest who can no longer see it is told why."""
    user = visitor(request)
    invitation = invitation_links.received(game_id, user) if user else None
    if invitation is None or invitation.status == Invitation.Status.ACCEPTED:
        raise Http404
    return _page(request, invitation, Introduction(invitation.user, request.POST), status=404)


def _accept(request: HttpRequest, invitation: Invitation, introduction: Introduction) -> None:
    is_guest = visitor(request) == invitation.user
    with transaction.atomic():
        signs_in = not is_guest and invitation_links.signs_in(invitation)
        guest = introduction.save()
        if not is_guest and not verified_addresses(guest):
            mark_verified(guest, guest.email)  # the link went to that mailbox alone
        with locked_game(invitation.game_id) as table:
            invitations.accept(table, guest, luck=request.POST.get("luck", ""))
    if signs_in:
        login(request, guest)
    if signs_in or is_guest:
        messages.success(request, "You have a seat.")


def _page(
    request: HttpRequest, invitation: Invitation, introduction: Introduction, status: int = 200
) -> HttpResponse:
    guest, game = invitation.user, invitation.game
    table = projection.table_facts(game, projection.seats_of(game))
    context = offer_of(table) | {
        "invitation": invitation,
        "here": invitation_links.path_for(game.pk, guest),
        "is_guest": visitor(request) == guest,
        "address": invitation.label if is_address(invitation.label) else "",
    }
    if table.seat_of(guest):
        return render(request, "site/invitation_accepted.html", context, status=status)
    if not invitations.can_be_accepted(invitation):
        return render(request, "site/invitation_closed.html", context, status=status)
    context |= {
        "introduction": introduction,
        "replaces": "" if invitation.seat is None else table.names[invitation.seat],
        "is_full": invitation.seat is None and len(table.seats) >= table.capacity,
        "signs_in": invitation_links.signs_in(invitation),
    }
    return render(request, "site/invitation.html", context, status=status)
