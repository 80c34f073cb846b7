"""A player's own steps in a season: entering, choosing a deck and withdrawing."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.engine.refusals import Refusal
from games.leagues.models import League
from games.leagues.seasons import entries, entry_links, wording
from games.rules import rules_named
from games.web.access import signed_in, visitor
from games.web.flash import flashing
from games.web.leagues.access import of_league
from games.web.leagues.forms.deck import DeckForm
from games.web.leagues.views.joining import dead_link
from games.web.leagues.views.seasons import league_context


@require_POST
@login_required
@of_league
def enter(request: HttpRequest, league: League) -> HttpResponse:
    with flashing(request, "You are in. Your games will come by mail."):
        entries.enter(league.pk, signed_in(request))
    return redirect(league)


@require_POST
@login_required
@of_league
def withdraw(request: HttpRequest, league: League) -> HttpResponse:
    with flashing(request, "You have withdrawn from the season."):
        entries.withdraw(league.pk, signed_in(request))
    return redirect(league)


@never_cache
def by_link(request: HttpRequest, league_id: str, token: str) -> HttpResponse:
    """The link enters its holder once. It cannot undo a withdrawal, and it signs nobody in."""
    holder = entry_links.holder_of(league_id, token.rstrip("."))
    if holder is None:
        return dead_link(request)
    league = League.objects.get(pk=league_id)
    entrant = league.entrants.filter(user=holder).first()
    if why_not := entries.why_not_enter(league, holder):
        context = {"league": league, "why_not": why_not}
        return render(request, "leagues/cannot_enter.html", context, status=410)
    on_offer = entrant is None
    if on_offer and request.method == "POST":
        with flashing(request):
            entries.enter(league.pk, holder)
        return redirect(entry_links.entry_path(league, holder))
    if on_offer:
        offer = {"rules": rules_named(league.rules), "shape": wording.shape(league)}
        return render(request, "leagues/enter.html", offer | {"league": league, "holder": holder})
    if visitor(request) == holder:
        return redirect(league)
    if entrant is None or entrant.withdrawn_at:
        return dead_link(request)
    entered = {"name": str(league), "path": league.get_absolute_url()}
    return render(request, "leagues/answered.html", entered)


@never_cache
@login_required
@of_league
def deck(request: HttpRequest, league: League) -> HttpResponse:
    user = signed_in(request)
    entrant = get_object_or_404(league.entrants, user=user)
    if not (offered := entries.decks_on_offer(league, user)):
        raise Http404
    posted = request.POST if request.method == "POST" else None
    form = DeckForm(posted, initial={"deck": entrant.deck_name or next(iter(offered))})
    form.fields["deck"].choices = [(name, name) for name in offered]  # type: ignore[attr-defined]
    if form.is_valid():
        name, pasted = form.cleaned_data["deck"], form.cleaned_data["text"]
        try:
            chosen = ("Your own list", pasted) if pasted else (name, offered.get(name, ""))
            for warning in entries.choose_deck(league.pk, user, *chosen).warnings:
                messages.warning(request, warning)
            messages.success(request, "You will play this deck from your next game.")
            return redirect(league)
        except Refusal as refusal:
            form.add_error("text" if pasted else "deck", str(refusal))
    fixed = entries.deck_is_locked(league, entrant) or league.status not in League.LIVE
    context = {"form": form, "entrant": entrant, "fixed": fixed}
    return render(request, "leagues/deck.html", league_context(request, league) | context)
