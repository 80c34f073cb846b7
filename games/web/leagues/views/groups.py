"""The list of groups, a group's own page and games, and its settings."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.engine.refusals import Refusal
from games.leagues import profiles
from games.leagues.groups import invitations, playgroups
from games.leagues.models import League
from games.leagues.seasons import wording
from games.models import Game, Playgroup
from games.play import overview
from games.rules import rules_named
from games.web.access import signed_in, visitor
from games.web.flash import flashing
from games.web.leagues.access import group_context, of_group, organiser_context
from games.web.leagues.forms.group import GroupForm

PAGE_SIZE = 20
_LIVE_SHOWN, _RESULTS_SHOWN, _RATINGS_SHOWN = 10, 5, 12


@require_safe
def all_groups(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    counted = Playgroup.objects.annotate(size=Count("memberships"))
    own = list(user.memberships.values_list("group", flat=True)) if user else []
    others = counted.filter(is_open=True).exclude(pk__in=own).order_by("-size", "pk")
    context = {
        "mine": counted.filter(pk__in=own).order_by("name"),
        "invitations": invitations.waiting().filter(user=user) if user else (),
        "page": Paginator(others, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "leagues/groups.html", context)


@login_required
def new_group(request: HttpRequest) -> HttpResponse:
    form = GroupForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(playgroups.found(signed_in(request), **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "leagues/new_group.html", {"form": form})


def _games(request: HttpRequest, group: Playgroup, *, over: bool) -> QuerySet[Game]:
    games = profiles.games_seen_by(visitor(request)).filter(group=group)
    if over:
        return games.filter(status=Game.Status.OVER).order_by("-ended_at", "pk")
    live = games.filter(status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    return live.order_by("-active_at", "pk")


@require_safe
@of_group
def group_page(request: HttpRequest, group: Playgroup) -> HttpResponse:
    members = list(group.memberships.values_list("user", flat=True))
    leagues = list(group.leagues.order_by("-created_at")[:50])
    leagues.sort(key=lambda league: league.status not in League.LIVE)
    context = {
        "size": len(members),
        "invited": invitations.waiting().filter(group=group).count(),
        "leagues": [(each, rules_named(each.rules), wording.shape(each)) for each in leagues],
        "live": overview.listed_tables(_games(request, group, over=False)[:_LIVE_SHOWN]),
        "results": overview.listed_tables(_games(request, group, over=True)[:_RESULTS_SHOWN]),
        "ladders": [(title, top[:_RATINGS_SHOWN]) for title, top in profiles.ladders(members)],
    }
    return render(request, "leagues/group.html", group_context(request, group) | context)


@require_safe
@of_group
def group_games(request: HttpRequest, group: Playgroup) -> HttpResponse:
    over = request.GET.get("show") != "live"
    games = _games(request, group, over=over)
    page = Paginator(games.values_list("pk", flat=True), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    tables = overview.listed_tables(games.filter(pk__in=list(page)))
    context = {"page": page, "tables": tables, "over": over}
    return render(request, "leagues/group_games.html", group_context(request, group) | context)


@login_required
@of_group
def group_settings(request: HttpRequest, group: Playgroup) -> HttpResponse:
    context = organiser_context(request, group)
    initial = {name: getattr(group, name) for name in GroupForm.base_fields}
    form = GroupForm(request.POST if request.method == "POST" else None, initial=initial)
    form.fields["is_open"].disabled = context["role"] != playgroups.Role.OWNER
    if form.is_valid():
        try:
            playgroups.edit(group.pk, signed_in(request), **form.cleaned_data)
            return redirect(group)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "leagues/group_settings.html", context | {"form": form})


@require_POST
@login_required
@of_group
def delete_group(request: HttpRequest, group: Playgroup) -> HttpResponse:
    organiser_context(request, group)
    with flashing(request, f"{group} has been deleted."):
        playgroups.delete(group.pk, signed_in(request), request.POST.get("name", "")[:200])
        return redirect("groups")
    return redirect("group_settings", group.pk)
