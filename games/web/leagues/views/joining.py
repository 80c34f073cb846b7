"""The ways into a group: it is open, you hold its link, or you were invited."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.adapter import admit
from games.engine.refusals import Refusal
from games.leagues import access
from games.leagues.groups import invitations, playgroups
from games.leagues.models import GroupInvitation
from games.leagues.seasons import wording
from games.models import Playgroup
from games.rules import rules_named
from games.web.access import signed_in, visitor
from games.web.flash import flashing
from games.web.leagues.access import of_group


def _tidied(code: str) -> str:
    code = code.rstrip(".").lower()  # a link at the end of a sentence often takes the full stop
    return code if code.isalnum() else ""


def _offer(group: Playgroup) -> dict[str, Any]:
    seasons = invitations.open_seasons(group)
    return {
        "group": group,
        "size": group.memberships.count(),
        "seasons": [(each, rules_named(each.rules), wording.shape(each)) for each in seasons],
    }


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "leagues/dead_link.html", status=410)


@require_POST
@login_required
@of_group
def join_open(request: HttpRequest, group: Playgroup) -> HttpResponse:
    with flashing(request, f"Welcome to {group}."):
        playgroups.join(group.pk, signed_in(request))
    return redirect(group)


@never_cache
def by_link(request: HttpRequest, code: str) -> HttpResponse:
    code, user = _tidied(code), visitor(request)
    group = Playgroup.objects.filter(join_code=code).first()
    if group is None:
        return dead_link(request)
    if access.role_in(group, user):
        return redirect(group)
    if request.method != "POST":
        return render(request, "leagues/join.html", _offer(group))
    here = reverse("group_link", args=[code])
    if user is None:
        admit(request)
        return redirect(reverse("account_signup", query={"next": here}))
    with flashing(request, f"Welcome to {group}."):
        playgroups.join(group.pk, user, code)
        for refusal in invitations.enter_seasons(group, user, request.POST.getlist("season")):
            messages.warning(request, refusal)
    return redirect(group) if access.role_in(group, user) else redirect(here)


@never_cache
def by_invitation(request: HttpRequest, code: str) -> HttpResponse:
    """The link stands for its holder here and nowhere else: it signs nobody in."""
    code = _tidied(code)
    invitation = invitations.waiting().filter(code=code).first()
    if invitation is None:
        return _answered(request, code)
    if request.method != "POST":
        context = {"invitation": invitation, "newcomer": invitations.is_newcomer(invitation.user)}
        return render(request, "leagues/join.html", _offer(invitation.group) | context)
    if "decline" in request.POST:
        invitations.decline(invitation)
    else:
        try:
            chosen, name = request.POST.getlist("season"), request.POST.get("name", "")[:200]
            for refusal in invitations.accept(invitation, chosen, name):
                messages.warning(request, refusal)
        except Refusal as error:
            messages.error(request, str(error))
    return redirect(invitation)


def _answered(request: HttpRequest, code: str) -> HttpResponse:
    invitation = GroupInvitation.objects.filter(code=code).first()
    if invitation and invitation.status == GroupInvitation.Status.DECLINED:
        return render(request, "leagues/answered.html", {"declined": True})
    if invitation is None or not access.role_in(invitation.group, invitation.user):
        return dead_link(request)
    if visitor(request) == invitation.user:
        return redirect(invitation.group)
    context = {"name": invitation.group.name, "path": invitation.group.get_absolute_url()}
    return render(request, "leagues/answered.html", context)
