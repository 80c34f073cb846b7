"""Finding a person, and imposing and lifting sanctions."""

from collections.abc import Callable
from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from games.audit import audit_log
from games.models import ChatMessage, Game
from games.moderation import attention, departures, identities, powers, reports, sanctions
from games.moderation.models import Sanction
from games.web.access import signed_in
from games.web.moderation import access
from games.web.moderation.forms.reports import (
    AddressForm,
    ReasonForm,
    RenameForm,
    SanctionForm,
    TableSanctionForm,
    TrustForm,
    posted,
    refusals_on,
    searched,
)
from games.web.moderation.views.console import paged

LATEST = 10


@login_required
@require_safe
def search(request: HttpRequest) -> HttpResponse:
    access.staff(request)
    words, show, now = searched(request), request.GET.get("show", ""), timezone.now()
    states = {
        "suspended": Q(suspended_until__gt=now),
        "muted": Q(muted_until__gt=now),
        "bouncing": Q(suppressions__isnull=False),
        "staff": Q(is_staff=True),
    }
    found = attention.people_matching(User.objects.filter(states.get(show, Q())), words)
    context = {
        "page": paged(request, found),
        "q": words,
        "filters": [("show", "State", show, [(key, key.capitalize()) for key in states])],
    }
    return render(request, "moderation/people.html", context)


@login_required
def person(request: HttpRequest, user_id: int) -> HttpResponse:
    me, user = access.staff(request), get_object_or_404(User, pk=user_id)
    form = SanctionForm(posted(request))
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            done = sanctions.impose(me, user, given["kind"], given["reason"], given["length"])
            messages.success(request, f"{done}. They have been told why.")
            return redirect("moderation_person", user.pk)
    games = Game.objects.filter(seats__user=user).order_by("-active_at")
    known_as = user.known_names.exclude(text__iexact=user.name).exclude(text__iexact=user.email)
    about_them = reports.visible_to(me).filter(subject=user)
    context = {
        "person": user,
        "form": form,
        "forecast": departures.forecast(user) if user.may_play else [],
        "known_as": known_as,
        "may_reveal": user.has_perm(powers.REVEAL_HANDS),
        "sanctions": user.sanctions.select_related("user", "message"),
        "reports": about_them.order_by("-filed_at")[:LATEST],
        "rows": attention.listed(games[:LATEST]),
        "lines": audit_log.lines(
            audit_log.entries().filter(Q(subject=user) | Q(actor=user))[:LATEST]
        ),
    }
    return render(request, "moderation/person.html", context)


@login_required
def trust(request: HttpRequest, user_id: int) -> HttpResponse:
    if not (me := access.staff(request)).is_superuser:
        raise PermissionDenied
    user = get_object_or_404(User, pk=user_id, is_active=True, is_superuser=False)
    form, back = TrustForm(posted(request)), f"/moderation/people/{user.pk}"
    if form.is_valid():
        with refusals_on(form):
            sanctions.trust_with_hands(me, user, **form.cleaned_data)
            messages.success(request, "The permission is saved.")
            return redirect(back)
    form.initial = {"trusted": user.has_perm(powers.REVEAL_HANDS)}
    title = "Permission to reveal hands"
    return _form_page(request, form, title=title, above=user.name, back=back, button="Save")


@login_required
def rename(request: HttpRequest, user_id: int) -> HttpResponse:
    form = RenameForm(posted(request))
    return _change(request, user_id, form, "name", identities.rename, "Rename")


@login_required
def change_address(request: HttpRequest, user_id: int) -> HttpResponse:
    form = AddressForm(posted(request))
    return _change(request, user_id, form, "address", identities.change_address, "Change address")


def _change(
    request: HttpRequest,
    user_id: int,
    form: forms.Form,
    field: str,
    change: Callable[[User, User, str, str], str],
    title: str,
) -> HttpResponse:
    me, user = access.staff(request), get_object_or_404(User, pk=user_id, is_active=True)
    back = reverse("moderation_person", args=[user.pk])
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            messages.success(request, change(me, user, given[field], given["reason"]))
            return redirect(back)
    return _form_page(request, form, title=title, above=user.name, back=back)


def _form_page(request: HttpRequest, form: forms.Form, **context: object) -> HttpResponse:
    return render(request, "moderation/form_page.html", {"form": form, **context})


@login_required
def at_table(request: HttpRequest, game_id: str) -> HttpResponse:
    game, seats, standing = access.moderated_table(request, game_id)
    seated = {seat.user_id: str(seat.number) for seat in seats if seat.user_id}
    others = {user.pk: user for user in sanctions.people_of(game) if user != standing.user}
    data = request.POST.copy() if request.method == "POST" else None
    if data and "seat" in data:  # as 0.1.0's form named the player
        data["player"] = next((str(pk) for pk, n in seated.items() if n == data["seat"]), "")
    form = TableSanctionForm(data, initial={"player": request.GET.get("player")})
    cast(forms.ChoiceField, form.fields["player"]).choices = [
        (pk, user.name if pk in seated else f"{user.name} (no longer seated)")
        for pk, user in others.items()
    ]
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            done = sanctions.impose_in_game(
                standing.user,
                game.pk,
                others[given["player"]],
                given["kind"],
                given["reason"],
                given["length"],
            )
            messages.success(request, f"{done}. They have been told why.")
            return redirect("moderation_game", game.pk)
    back = f"/moderation/games/{game.pk}"
    return _form_page(request, form, title="Warn or mute", above=game.name, back=back)


@login_required
def hide(request: HttpRequest, message_id: int) -> HttpResponse:
    message = get_object_or_404(ChatMessage, pk=message_id)
    game, _, standing = access.moderated_table(request, message.game_id)
    form, back = ReasonForm(posted(request)), f"/moderation/games/{game.pk}"
    if form.is_valid():
        with refusals_on(form):
            sanctions.hide(standing.user, message, form.cleaned_data["reason"])
            messages.success(request, "The message is hidden, and its author has been told why.")
            return redirect(back)
    title = "Hide the message"
    return _form_page(request, form, title=title, above=game.name, back=back, quoted=message)


@login_required
def lift(request: HttpRequest, sanction_id: str) -> HttpResponse:
    sanction = get_object_or_404(Sanction, pk=sanction_id)
    if sanction.game_id:
        access.moderated_table(request, sanction.game_id)
        back = f"/moderation/games/{sanction.game_id}"
    else:
        access.staff(request)
        back = f"/moderation/people/{sanction.user_id}"
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            sanctions.lift(signed_in(request), sanction, form.cleaned_data["reason"])
            messages.success(request, f"Done. {sanction.user.name} has been told.")
            return redirect(back)
    title = "Restore the message" if sanction.message else f"Lift the {sanction.kind}"
    above = sanction.user.name
    return _form_page(request, form, title=title, above=above, back=back, quoted=sanction.message)
