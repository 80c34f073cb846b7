"""The pages of the demo's mailbox, and for changing player. Outside the demo they do not exist."""

import time
from collections.abc import Callable
from functools import wraps
from itertools import islice
from typing import Concatenate
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.plain_text import one_line
from games.inbound.arrivals import Envelope, receive
from games.inbound.demo.mailbox import MailFile, letter_named, letters_to
from games.inbound.models import InboundMail

MOST_LISTED = 12
WAIT_FOR_AN_ANSWER = 4.0  # seconds

# A mail has inline styles, and needs nothing else: no script, no form, nothing fetched.
_MAIL_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'self'; "
    "sandbox allow-same-origin allow-top-navigation-by-user-activation"
)


def _in_the_demo(
    view: Callable[Concatenate[HttpRequest, User, ...], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest, **parts: str) -> HttpResponse:
        if not settings.DEMO:
            raise Http404
        if not isinstance(request.user, User):
            return redirect_to_login(request.path)
        response = view(request, request.user, **parts)
        add_never_cache_headers(response)
        return response

    return checked


def _letter_or_404(name: str, user: User) -> MailFile:
    if letter := letter_named(name, user):
        return letter
    raise Http404


@_in_the_demo
@require_safe
def mailbox(request: HttpRequest, user: User, name: str = "") -> HttpResponse:
    letters = list(islice(letters_to(user), MOST_LISTED))
    context = {
        "letters": letters,
        "letter": _letter_or_404(name, user) if name else next(iter(letters), None),
        "as_text": "text" in request.GET,
        "draft": request.GET.get("write", ""),
    }
    return render(request, "inbound/mailbox.html", context)


@_in_the_demo
@require_safe
@xframe_options_sameorigin
def html_part(request: HttpRequest, user: User, name: str) -> HttpResponse:
    page = reverse("mailbox_letter", args=[name])
    html = _letter_or_404(name, user).html_with_links_to(
        lambda command: f"{page}?{urlencode({'write': command})}#reply"
    )
    html = html.replace("<a ", '<a target="_top" ')
    return HttpResponse(html, headers={"Content-Security-Policy": _MAIL_POLICY})


@_in_the_demo
@require_POST
def reply(request: HttpRequest, user: User, name: str) -> HttpResponse:
    letter, newest = _letter_or_404(name, user), next(letters_to(user))
    envelope = Envelope(InboundMail.Way.DEMO, letter.reader, letter.reply_to)
    receive(letter.reply(request.POST.get("words", "")), envelope)
    give_up_at = time.monotonic() + WAIT_FOR_AN_ANSWER
    while (waiting := next(letters_to(user)) == newest) and time.monotonic() < give_up_at:
        time.sleep(0.05)
    if waiting:
        messages.info(request, "Your reply was sent. Check for mail in a moment.")
    else:
        messages.success(request, "Your reply was sent, and this is the answer.")
    return redirect("mailbox")


@_in_the_demo
def players(request: HttpRequest, user: User) -> HttpResponse:
    """Everyone in the demo is the one person who runs it, so they may be any of them."""
    everyone = User.objects.filter(is_active=True).order_by("pk")
    if request.method != "POST":
        return render(request, "inbound/players.html", {"players": everyone})
    chosen = get_object_or_404(everyone, email=one_line(request.POST.get("address", "")))
    login(request, chosen)
    messages.success(request, f"You are now {chosen.name}.")
    return redirect("home")
