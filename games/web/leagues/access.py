"""Finds the group or season that a page is about. A hidden one looks like a missing one."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from games.leagues import access
from games.leagues.models import League
from games.models import Membership, Playgroup
from games.web.access import visitor

Rest = ParamSpec("Rest")
View = Callable[..., HttpResponse]


def not_found(request: HttpRequest) -> HttpResponse:
    """A visitor may only need to sign in, as when they come from a link in their mail."""
    if visitor(request) is None:
        return redirect_to_login(request.get_full_path())
    raise Http404


def of_group(view: Callable[Concatenate[HttpRequest, Playgroup, Rest], HttpResponse]) -> View:
    @wraps(view)
    def find(request: HttpRequest, group_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        group = Playgroup.objects.filter(pk=group_id).first()
        if group is None or not access.may_see_group(group, visitor(request)):
            return not_found(request)
        return view(request, group, *args, **kwargs)

    return find


def of_league(view: Callable[[HttpRequest, League], HttpResponse]) -> View:
    @wraps(view)
    def find(request: HttpRequest, league_id: str) -> HttpResponse:
        league = access.visible_league(league_id, visitor(request))
        return view(request, league) if league else not_found(request)

    return find


def group_context(request: HttpRequest, group: Playgroup) -> dict[str, Any]:
    role = access.role_in(group, visitor(request))
    return {"group": group, "role": role, "organises": role in Membership.ORGANISING}


def organiser_context(request: HttpRequest, group: Playgroup) -> dict[str, Any]:
    context = group_context(request, group)
    if not context["organises"]:
        raise PermissionDenied
    return context


def number_in(request: HttpRequest, name: str) -> int:
    """A whole number that one of our own forms posted."""
    typed = request.POST.get(name, "")
    if not (typed.isascii() and typed.isdigit() and len(typed) < 18):
        raise Http404
    return int(typed)
