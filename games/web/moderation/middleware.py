"""Closes the web to a suspended user, who can still read why, appeal, export, delete and leave."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import User
from games.moderation.sanctions import STANDING_PATH

Handler = Callable[[HttpRequest], HttpResponse]

STILL_OPEN = frozenset(
    {
        "standing",
        "appeal",
        "privacy",
        "privacy_export",
        "privacy_delete",
        "account_logout",
        "sign_in_link",
        "unsubscribe",
        "healthz",
        "manifest",
        "service_worker",
        "offline",
    }
)


def closed_to_the_suspended(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        suspended = isinstance(request.user, User) and request.user.is_suspended
        if not suspended or _route_name(request) in STILL_OPEN:
            return get_response(request)
        if request.headers.get("HX-Request"):
            return HttpResponseClientRedirect(STANDING_PATH)
        return HttpResponseRedirect(STANDING_PATH)

    return respond


def _route_name(request: HttpRequest) -> str:
    try:
        return resolve(request.path_info).view_name
    except Resolver404:
        return ""
