"""A season's pages: standings, rounds, crosstable and rules. None queries more for more players."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.engine.refusals import listed
from games.leagues.models import League
from games.leagues.seasons import entries, lifecycle, published, timetable, wording
from games.leagues.seasons.record import Record
from games.play.clocks.durations import in_words
from games.rules import rules_named
from games.web.access import visitor
from games.web.leagues import crosstables, display
from games.web.leagues.access import group_context, of_league


def league_context(request: HttpRequest, league: League) -> dict[str, Any]:
    return group_context(request, league.group) | {
        "league": league,
        "rules": rules_named(league.rules),
        "shape": wording.shape(league),
        "current": league.rounds.order_by("number").last(),
    }


@require_safe
@of_league
def standings(request: HttpRequest, league: League) -> HttpResponse:
    record, user = Record(league), visitor(request)
    me = next((e for e in record.entrants.values() if e.user == user), None)
    playing = me is not None and not me.withdrawn_at and league.status in League.LIVE
    own = (o for o in reversed(record.outcomes) if me and me.pk in o.players)
    finished = league.status == League.Status.FINISHED
    context = {
        "me": me,
        "playing": playing,
        "my_game": next((o.game for o in own if o.kind == "playing"), "") if playing else "",
        "takes_entries": entries.takes_entries(league),
        "entrants": sorted(record.entrants.values(), key=lambda e: e.user.name.casefold()),
        "divisions": display.divisions(record, me.pk if me else None) if record.rounds else (),
        "champions": listed(wording.champions(record)) if finished else "",
        "round_time": _round_time(record),
        "sequel": lifecycle.sequel_of(league),
    }
    return render(request, "leagues/standings.html", league_context(request, league) | context)


def _round_time(record: Record) -> str:
    """Lets an organiser see, before it starts, that an end date leaves rounds too short."""
    if record.league.status != League.Status.SIGN_UP:
        return ""
    return in_words(timetable.expected_share(record.league, len(record.entrants)).total_seconds())


@require_safe
@of_league
def standings_csv(request: HttpRequest, league: League) -> HttpResponse:
    # Without the byte order mark, Excel reads the names in its own code page.
    text = "\ufeff" + published.as_csv(published.standings_of(league))
    name = f"{slugify(str(league)) or 'league'}-standings.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name) or "attachment"}
    return HttpResponse(text, content_type="text/csv; charset=utf-8", headers=headers)


@require_safe
@of_league
def rounds(request: HttpRequest, league: League) -> HttpResponse:
    record = Record(league)
    asked = (each for each in record.rounds if str(each.number) == request.GET.get("round"))
    shown = next(asked, record.rounds[-1] if record.rounds else None)
    context = {
        "rounds": record.rounds,
        "shown": shown,
        "tables": display.tables_of(record, shown.number) if shown else (),
    }
    return render(request, "leagues/rounds.html", league_context(request, league) | context)


@require_safe
@of_league
def crosstable(request: HttpRequest, league: League) -> HttpResponse:
    record = Record(league)
    grids = [crosstables.of(record, n) for n in record.divisions] if record.rounds else []
    context = league_context(request, league) | {"grids": grids}
    return render(request, "leagues/crosstable.html", context)


@require_safe
@of_league
def rules(request: HttpRequest, league: League) -> HttpResponse:
    context = league_context(request, league) | {"stated": wording.stated_rules(league)}
    return render(request, "leagues/rules.html", context)
