"""A group's members: the list, their roles, and leaving."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from games.leagues import access
from games.leagues.groups import consequences, namesakes, playgroups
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


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@of_group
def change(request: HttpRequest, group: Playgroup, user_id: int) -> HttpResponse:
    member = get_object_or_404(User, pk=user_id, memberships__group=group)
    if request.method != "POST":
        return _ask_before_changing(request, group, member)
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


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@of_group
def leave(request: HttpRequest, group: Playgroup) -> HttpResponse:
    if request.method != "POST":
        return _ask_before_leaving(request, group)
    with flashing(request, f"You have left {group}."):
        playgroups.leave(group.pk, signed_in(request))
    stayed = access.role_in(group, signed_in(request))
    return redirect("group_members", group.pk) if stayed else redirect("groups")


def _ask_before_changing(request: HttpRequest, group: Playgroup, member: User) -> HttpResponse:
    me, wanted = signed_in(request), request.GET.get("to", "")
    note = namesakes.notes(group, me).get(member.pk)
    name = f"{member.name} ({note})" if note else member.name
    if wanted == "removed":
        with flashing(request):
            playgroups.check_may_remove(group, me, member)
            lines = consequences.of_removal(group, member)
            return _ask(request, group, f"Remove {name}?", lines, "Remove", wanted)
    elif wanted == Membership.Role.OWNER == access.role_in(group, me) and member != me:
        question = f"Hand the group over to {name}?"
        lines = consequences.of_handing_over(member)
        return _ask(request, group, question, lines, "Hand over the group", wanted)
    return redirect("group_members", group.pk)


def _ask_before_leaving(request: HttpRequest, group: Playgroup) -> HttpResponse:
    if access.role_in(group, me := signed_in(request)):
        with flashing(request):
            playgroups.check_may_leave(group, me)
            lines = consequences.of_leaving(group, me)
            return _ask(request, group, f"Leave {group}?", lines, "Leave the group")
    return redirect("group_members", group.pk)


def _ask(
    request: HttpRequest, group: Playgroup, question: str, lines: list[str], do: str, to: str = ""
) -> HttpResponse:
    context = {"group": group, "question": question, "consequences": lines, "button": do, "to": to}
    return render(request, "leagues/confirm.html", context)
