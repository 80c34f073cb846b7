"""A group's members: the list, their roles, and leaving."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from games.leagues import access
from games.leagues.groups import namesakes, playgroups
from games.models import Membership, Playgroup
from games.web.access import signed_in, visitor
from games.web.flash import flashing
from games.web.leagues.access import group_context, of_group


@require_safe
@of_group
def members(request: HttpRequest, group: Playgroup) -> HttpResponse:
    listed = sorted(
        group.memberships.select_related("user"),
        key=lambda member: (Membership.Role.values.index(member.role), member.user.name.casefold()),
    )
    context = group_context(request, group)
    notes = namesakes.notes(group, visitor(request)) if context["role"] else {}
    context |= {"members": [(member, notes.get(member.user_id)) for member in listed]}
    return render(request, "leagues/members.html", context)


@require_POST
@login_required
@of_group
def change(request: HttpRequest, group: Playgroup, user_id: int) -> HttpResponse:
    member = get_object_or_404(User, pk=user_id, memberships__group=group)
    wanted = request.POST.get("to", "")
    if wanted == "removed":
        with flashing(request, f"{member.name} is no longer in the group."):
            playgroups.remove(group.pk, signed_in(request), member)
    elif wanted in Membership.Role.values:
        with flashing(request, f"{member.name}’s role is now {wanted}."):
            playgroups.set_role(group.pk, signed_in(request), member, Membership.Role(wanted))
    else:
        raise Http404
    return redirect("group_members", group.pk)


@require_POST
@login_required
@of_group
def leave(request: HttpRequest, group: Playgroup) -> HttpResponse:
    with flashing(request, f"You have left {group}."):
        playgroups.leave(group.pk, signed_in(request))
    stayed = access.role_in(group, signed_in(request))
    return redirect("group_members", group.pk) if stayed else redirect("groups")
