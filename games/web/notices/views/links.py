"""Pages that a secret link opens with no sign-in: unsubscribing, and the calendar feed."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from games.notices import choices
from games.notices.deadline_feed import feed_of
from games.notices.models import Preferences


@never_cache
@csrf_exempt  # a mail client posts here with no cookie, as RFC 8058 has it
def unsubscribe(request: HttpRequest, code: str) -> HttpResponse:
    theirs = get_object_or_404(Preferences, unsubscribe_code=code)
    if request.method == "POST":
        choices.set_subscribed(theirs.user, "undo" in request.POST)
        theirs.refresh_from_db()
    context = {"unsubscribed": theirs.unsubscribed, "undone": "undo" in request.POST}
    return render(request, "notices/unsubscribe.html", context)


@require_safe
@never_cache
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    theirs = get_object_or_404(Preferences, calendar_code=code)
    if not theirs.user.may_play:
        raise Http404
    return HttpResponse(feed_of(theirs.user), content_type="text/calendar; charset=utf-8")
