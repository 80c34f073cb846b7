"""The form that sets a season up. Every field has a usual answer."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from games.engine.refusals import Refusal
from games.leagues.models import League
from games.leagues.seasons import entries, lifecycle
from games.models import Playgroup
from games.rules import registered
from games.web.access import signed_in
from games.web.leagues.access import of_group, organiser_context
from games.web.leagues.forms.season import SeasonForm


@login_required
@of_group
def new_season(request: HttpRequest, group: Playgroup) -> HttpResponse:
    context, games = organiser_context(request, group), registered()
    rules = games.get(request.GET.get("rules", next(iter(games))))
    if rules is None:
        raise Http404
    organiser = signed_in(request)
    posted = request.POST if request.method == "POST" else None
    form = SeasonForm(organiser, rules, posted)
    form.keep(request.GET)
    if form.is_valid():
        try:
            league = _open(group, organiser, form)
            messages.success(request, "The season is set up. It will start and run by itself.")
            if warning := form.round_warning():
                messages.warning(request, warning)
            return redirect(league)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context |= {"form": form, "rules": rules, "games": games.values()}
    return render(request, "leagues/new_season.html", context)


@transaction.atomic
def _open(group: Playgroup, organiser: User, form: SeasonForm) -> League:
    league = lifecycle.open_season(
        group.pk, organiser, form.terms(), form.plan(), starts_at=form.start(), ends_at=form.end()
    )
    if form.cleaned_data["playing"]:
        entries.enter(league.pk, organiser)
    return league
