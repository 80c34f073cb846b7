"""The page on which staff start mail again, to one suppressed address or to all."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.moderation import suppressions
from games.web.moderation import access
from games.web.moderation.forms.reports import UnsuppressForm, posted, refusals_on


@login_required
def lift(request: HttpRequest) -> HttpResponse:
    me, back = access.staff(request), reverse("moderation_mail")
    form = UnsuppressForm(posted(request), initial={"address": request.GET.get("address")})
    if form.is_valid():
        address, reason = form.cleaned_data["address"], form.cleaned_data["reason"]
        with refusals_on(form):
            if address == form.ALL:
                messages.success(request, suppressions.lift_all(me, reason))
            else:
                messages.success(request, suppressions.lift(me, address, reason))
            return redirect(back)
    context = {
        "form": form,
        "title": "Start mail again",
        "about": "Each turn and invitation that still waits is mailed afresh.",
        "above": "Mail",
        "back": back,
    }
    return render(request, "moderation/form_page.html", context)
