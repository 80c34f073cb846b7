"""A player's side of moderation: sending a report, reading a sanction and appealing against it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import ChatMessage, Game
from games.moderation import reports
from games.moderation.models import FOREVER, Report
from games.play import projection
from games.web.access import signed_in
from games.web.moderation import access
from games.web.moderation.forms.reports import AppealForm, ReportForm, posted, refusals_on

LATEST = 50


def _number(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 19):
        raise Http404
    return int(typed)


def _visible_game(request: HttpRequest, game_id: str) -> Game:
    """It never opens the game's state, so that a broken game can be reported."""
    game = get_object_or_404(Game.objects.defer("state"), pk=game_id if game_id.isalnum() else "")
    if not projection.may_see(game, projection.seats_of(game), signed_in(request)):
        raise Http404
    return game


def _target(request: HttpRequest) -> tuple[ChatMessage | Game | User, Game | None]:
    if "message" in request.GET:
        message = get_object_or_404(ChatMessage, pk=_number(request.GET["message"]))
        return message, _visible_game(request, message.game_id)
    if "player" in request.GET:
        return access.acquaintance(request, _number(request.GET["player"])), None
    game = _visible_game(request, request.GET.get("game", ""))
    return game, game


@login_required
def report(request: HttpRequest) -> HttpResponse:
    if not request.GET.keys() & {"game", "message", "player"}:
        return redirect("standing")
    target, game = _target(request)
    if game and isinstance(target, ChatMessage) and target.hidden:
        messages.info(request, "A moderator has already hidden that message.")
        return redirect(game)
    form = ReportForm(posted(request))
    if not (game and game.group_id):
        del form.fields["staff_only"]
    if form.is_valid():
        with refusals_on(form):
            filed = reports.file(signed_in(request), target, **form.cleaned_data)
            messages.success(request, "Thank you. You will be told what comes of your report.")
            if not reports.handlers(filed):
                text = "This site has no moderator who can take it yet. Tell whoever runs the site."
                messages.warning(request, text)
            return redirect("standing")
    message = target if isinstance(target, ChatMessage) else None
    context = {
        "form": form,
        "title": "Report a message" if message else f"Report {'a game' if game else target}",
        "above": game.name if game else "",
        "about": "Neither the players nor the moderators are shown who sent a report.",
        "quoted": message,
        "button": "Send the report",
        "back": game.get_absolute_url() if game else f"/players/{target.pk}",
    }
    return render(request, "moderation/form_page.html", context)


@login_required
@require_safe
def standing(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    sent = reports.listing().filter(reporter=user).exclude(about=Report.About.APPEAL)
    context = {
        "banned": user.suspended_until == FOREVER,
        "sanctions": user.sanctions.select_related("message", "appeal")[:LATEST],
        "reports": sent.order_by("-filed_at")[:LATEST],
    }
    return render(request, "moderation/standing.html", context)


@login_required
def appeal(request: HttpRequest, sanction_id: str) -> HttpResponse:
    user = signed_in(request)
    sanction, form = get_object_or_404(user.sanctions, pk=sanction_id), AppealForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            reports.appeal(user, sanction, form.cleaned_data["text"])
            messages.success(request, "Your appeal is with the site's staff. You will hear back.")
            return redirect("standing")
    context = {
        "form": form,
        "title": "Appeal",
        "above": sanction.get_kind_display(),
        "about": f"The reason given: {sanction.reason}",
        "quoted": sanction.message,
        "button": "Send the appeal",
        "back": "/standing",
    }
    return render(request, "moderation/form_page.html", context)
