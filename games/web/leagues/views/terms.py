"""The form that changes a season's terms: the one that set it up, with what can still change."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from games.engine.refusals import Refusal
from games.leagues.models import League
from games.leagues.seasons import amendments
from games.rules import registered
from games.web.access import signed_in
from games.web.leagues.access import of_league, organiser_context
from games.web.leagues.forms.terms import TermsForm


@login_required
@of_league
def terms(request: HttpRequest, league: League) -> HttpResponse:
    context, games = organiser_context(request, league.group), registered()
    to_start = league.status == League.Status.SIGN_UP
    rules = games.get(request.GET.get("rules", league.rules) if to_start else league.rules)
    if rules is None:
        raise Http404
    organiser = signed_in(request)
    form = TermsForm(organiser, league, rules, request.POST if request.method == "POST" else None)
    form.keep(request.GET)
    if form.is_valid():
        try:
            _save(league, organiser, form)
            messages.success(request, "The season’s terms are saved.")
            if warning := form.round_warning():
                messages.warning(request, warning)
            return redirect("league_rules", league.pk)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context |= {"league": league, "form": form, "rules": rules, "games": games.values()}
    return render(request, "leagues/terms.html", context)


def _save(league: League, organiser: User, form: TermsForm) -> None:
    given = form.cleaned_data
    if league.status == League.Status.SIGN_UP:
        amendments.before_the_start(
            league.pk,
            organiser,
            form.terms(),
            form.plan(),
            starts_at=form.start(),
            ends_at=form.end(),
        )
    elif league.status == League.Status.RUNNING:
        chosen = form.terms()
        amendments.under_way(
            league.pk,
            organiser,
            name=chosen.name,
            clock=chosen.clock,
            absence=chosen.absence,
            round_length=form.chosen_round_length(),
            renews=given["renews"],
            ends_at=form.end(),
        )
    else:
        amendments.rename(league.pk, organiser, given["name"])
