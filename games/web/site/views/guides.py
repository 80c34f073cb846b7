"""Pages to read: each game's rules, and how to play by email."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.play.commands import registry
from games.play.commands.registry import Scope
from games.rules import registered


@require_safe
def all_rules(request: HttpRequest) -> HttpResponse:
    return render(request, "site/all_rules.html", {"games": registered().values()})


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in registered():
        raise Http404
    game = registered()[slug]
    return render(request, "site/rules.html", {"game": game, "sections": game.rulebook()})


@require_safe
def email(request: HttpRequest) -> HttpResponse:
    context = {
        "commands": registry.commands(Scope.TABLE, Scope.ANYWHERE),
        "takes_replies": bool(settings.REPLY_ADDRESS),
    }
    return render(request, "site/email_guide.html", context)
