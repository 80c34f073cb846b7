"""The page on which a player chooses how they are told."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.models import Game, Seat
from games.models.codes import secret_code
from games.notices import choices
from games.notices.bounces import suppressions, unreachable
from games.notices.email import send
from games.notices.http import push
from games.notices.preferences import preferences_of
from games.web.access import signed_in
from games.web.flash import flashing
from games.web.notices.forms import PreferencesForm, WebhookForm
from games.web.notices.views.receivers import listed_webhooks


@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    mine = preferences_of(user)
    form = PreferencesForm(mine, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        send.reconsider(user)
        messages.success(request, "Your choices are saved.")
        return redirect("notice_settings")
    live = user.seats.filter(game__status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    games = live.exclude(status__in=Seat.GONE).order_by("id").values_list("game", "game__name")
    context = {
        "games": [{"id": id, "name": name, "muted": id in mine.muted_games} for id, name in games],
        "wait": settings.TURN_MAIL_WAIT_MINUTES,
        "unsubscribe_code": mine.unsubscribe_code,
        "form": form,
        "unsubscribed": mine.unsubscribed,
        "suppressions": user.suppressions.all(),
        "mail_warnings": unreachable.standing_warnings().filter(user=user),
        "address": suppressions.reachable_address(user),
        "devices": user.push_devices.order_by("id").values("id", "label", "added_at"),
        "push_key": push.public_key(),
        "webhooks": listed_webhooks(user),
        "webhook_form": WebhookForm(),
        "calendar_url": settings.SITE_URL + reverse("calendar", args=[mine.calendar_code]),
    }
    return render(request, "notices/settings.html", context)


@require_POST
@login_required
def resume_mail(request: HttpRequest) -> HttpResponse:
    """Undoes the suppression of an address or, with none named, an unsubscribe."""
    user = signed_in(request)
    if address := request.POST.get("address", "").replace("\0", ""):
        suppressions.lift(user, address)
    else:
        choices.set_subscribed(user, True)
    messages.success(request, "Your mail is on again.")
    return redirect("notice_settings")


@require_POST
@login_required
def mute_game(request: HttpRequest) -> HttpResponse:
    on = "unmute" not in request.POST
    game_id = request.POST.get("mute" if on else "unmute", "").replace("\0", "")
    with flashing(request, "That game is muted." if on else "That game is no longer muted."):
        choices.set_muted(signed_in(request), game_id, on)
    return redirect("notice_settings")


@require_POST
@login_required
def reset_calendar(request: HttpRequest) -> HttpResponse:
    mine = preferences_of(signed_in(request))
    mine.calendar_code = secret_code()
    mine.save(update_fields=["calendar_code"])
    messages.success(request, "Your calendar has a new address. The old one no longer works.")
    return redirect("notice_settings")
