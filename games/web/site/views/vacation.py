"""The page on which a player books and ends vacations."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.engine.refusals import Refusal
from games.play.clocks import vacations
from games.web.access import signed_in
from games.web.flash import flashing
from games.web.site.forms.settings import VacationForm


@login_required
def vacation(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = VacationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            form.book(user)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Your vacation is booked.")
            return redirect("vacation")
    context = {
        "form": form,
        "allowance": settings.VACATION_DAYS_A_YEAR,
        "left": vacations.allowances_left(user),
        "booked": [
            {
                "begins": begins,
                "ends": ends,
                "key": begins.isoformat(),
                "has_begun": begins <= timezone.now(),
                "unstopped": vacations.unstopped_clocks(user, (begins, ends)),
            }
            for begins, ends in vacations.upcoming(user)
        ],
    }
    return render(request, "site/vacation.html", context)


@require_POST
@login_required(redirect_field_name=None)
def end_vacation(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    with flashing(request, "The unused time is back in your allowance."):
        # A second tap on the button must not also cancel the vacation after this one.
        ahead = {begins.isoformat(): begins for begins, _ in vacations.upcoming(user)}
        if (begins := ahead.get(request.POST.get("begins", ""))) is None:
            raise Refusal("That vacation is already over.")
        vacations.end(user, begins)
    return redirect("vacation")
