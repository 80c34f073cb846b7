"""The queue of reports and appeals."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.engine.refusals import Refusal
from games.models import ChatMessage
from games.moderation import reports as service
from games.moderation.models import Report
from games.web.flash import flashing
from games.web.moderation import access
from games.web.moderation.forms.reports import OutcomeForm, posted, refusals_on, searched
from games.web.moderation.views.console import paged

AROUND = 3  # messages shown on each side of a reported one


@login_required
@require_safe
def reports(request: HttpRequest) -> HttpResponse:
    user, words = access.moderator(request), searched(request)
    show, about = request.GET.get("show", ""), request.GET.get("about", "")
    states = {
        "open": ("Open", Q(outcome="")),
        "mine": ("Open, and mine", Q(outcome="", assignee=user)),
        "unassigned": ("Open, and nobody's", Q(outcome="", assignee=None)),
        "closed": ("Closed", ~Q(outcome="")),
    }
    found = service.visible_to(user).filter(states[show][1] if show in states else Q())
    found = found.filter(about=about) if about in Report.About.values else found
    for word in words.split():
        named = Q(subject__name__icontains=word) | Q(game__name__icontains=word)
        found = found.filter(named | Q(text__icontains=word) | Q(pk=word))
    found = found.order_by("outcome", "-closed_at", "filed_at")
    context = {
        "page": paged(request, found),
        "q": words,
        "filters": [
            ("show", "State", show, [(key, label) for key, (label, _) in states.items()]),
            ("about", "About", about, Report.About.choices),
        ],
    }
    return render(request, "moderation/reports.html", context)


@login_required
def report(request: HttpRequest, report_id: str) -> HttpResponse:
    user = access.moderator(request)
    found = get_object_or_404(service.visible_to(user), pk=report_id)
    handlers = service.handlers(found)
    if "assignee" in request.POST:
        with flashing(request, "The assignment is saved."):
            service.assign(user, found, _chosen(handlers, request.POST["assignee"]))
        return redirect(found)
    form = OutcomeForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            service.close(user, found, form.cleaned_data["outcome"], form.cleaned_data["reply"])
            messages.success(request, "It is closed, and its sender has been told.")
            return redirect("moderation")
    context = {
        "report": found,
        "conversation": _conversation(found.message) if found.message else [],
        "handlers": handlers,
        "may_decide": user in handlers and not found.outcome,
        "form": form,
    }
    return render(request, "moderation/report.html", context)


def _chosen(handlers: list[User], typed: str) -> User | None:
    chosen = next((user for user in handlers if str(user.pk) == typed), None)
    if typed and chosen is None:
        raise Refusal("That person cannot decide this one.")
    return chosen


def _conversation(message: ChatMessage) -> list[ChatMessage]:
    chat = ChatMessage.objects.filter(game=message.game_id).select_related("author")
    before = list(chat.filter(pk__lt=message.pk).order_by("-id")[:AROUND])
    return [*before[::-1], *chat.filter(pk__gte=message.pk).order_by("id")[: AROUND + 1]]
