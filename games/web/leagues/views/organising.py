"""What an organiser can do to a season, though it needs none of it."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from accounts.models import User
from games.leagues.groups import namesakes
from games.leagues.models import League
from games.leagues.seasons import entries, lifecycle, overruns, rounds
from games.leagues.seasons.plan import Overrun
from games.leagues.seasons.record import distinct_names
from games.play import overview
from games.play.clocks.durations import DAY
from games.web.access import signed_in
from games.web.flash import flashing
from games.web.leagues import links
from games.web.leagues.access import number_in, of_league, organiser_context
from games.web.leagues.views.seasons import league_context

_RULINGS = {
    Overrun.BOTS.value: "Bots play it out",
    Overrun.SLOWEST.value: "The slowest is last",
    Overrun.DRAW.value: "A draw",
}


@login_required
@of_league
def organise(request: HttpRequest, league: League) -> HttpResponse:
    organiser_context(request, league.group)
    if request.method == "POST":
        with flashing(request, "Done."):
            if onward := _act(request, league):
                return redirect(onward)
        return redirect("organise_league", league.pk)
    current = league.rounds.filter(closed_at=None).first()
    unfinished = overview.listed_tables(overruns.unfinished(current)) if current else ()
    own = links.own_games(current, signed_in(request)) if current else set()
    context = {
        "entrants": _entrants(league, signed_in(request)),
        "barred": _barred(league) if entries.takes_entries(league) else (),
        "unfinished": [(table, table.id in own) for table in unfinished],
        "overran": current and current.closes_at <= timezone.now(),
        "rulings": _RULINGS,
    }
    return render(request, "leagues/organise.html", league_context(request, league) | context)


def _entrants(league: League, organiser: User) -> list[tuple[int, str]]:
    """By the names that the standings give them, with what tells namesakes apart."""
    entered = league.entrants.order_by("pk")
    names = distinct_names(entered.values_list("user", "user__name"))
    notes = namesakes.notes(league.group, organiser)
    playing = entered.filter(withdrawn_at=None).values_list("user", flat=True)
    labels = {pk: f"{names[pk]}: {notes[pk]}" if pk in notes else names[pk] for pk in playing}
    return sorted(labels.items(), key=lambda label: label[1].casefold())


def _barred(league: League) -> list[tuple[User, str]]:
    members = User.objects.filter(pk__in=league.barred, memberships__group=league.group)
    notes = namesakes.notes(league.group, None) if league.barred else {}
    return [(user, notes.get(user.pk, "")) for user in members.order_by("name")]


def _act(request: HttpRequest, league: League) -> League | None:
    """Returns a season to go and look at, if there is one."""
    organiser, posted = signed_in(request), request.POST
    match posted.get("act"):
        case "start":
            rounds.start_now(league.pk, organiser)
            return league
        case "next":
            return lifecycle.next_season(league.pk, organiser)
        case "cancel":
            lifecycle.cancel(league.pk, organiser)
            return league
        case "extend":
            overruns.extend(league.pk, organiser, number_in(request, "days") * DAY)
        case "withdraw":
            entrant = get_object_or_404(league.entrants, user=number_in(request, "player"))
            entries.withdraw(league.pk, entrant.user, by=organiser)
        case "readmit":
            members = User.objects.filter(memberships__group=league.group)
            player = get_object_or_404(members, pk=number_in(request, "player"))
            entries.readmit(league.pk, player, organiser)
        case "decide" if posted.get("ruling") in _RULINGS:
            ruling, reason = Overrun(posted["ruling"]), posted.get("reason", "")
            overruns.decide(league.pk, organiser, posted.get("game", ""), ruling, reason)
        case _:
            raise Http404
    return None
