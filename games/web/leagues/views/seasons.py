"""A season's pages: standings, rounds, crosstable and rules. None queries more for more players."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.engine.refusals import listed
from games.leagues.models import Entrant, League
from games.leagues.seasons import entries, lifecycle, published, timetable, wording
from games.leagues.seasons.outcome import outcome_of
from games.leagues.seasons.record import Record, distinct_names
from games.models import Game, Seat
from games.play.clocks.durations import in_words
from games.rules import rules_named
from games.web.access import visitor
from games.web.leagues import crosstables, display, links
from games.web.leagues.access import group_context, of_league
from games.web.leagues.standings import page_of, sections


def league_context(request: HttpRequest, league: League) -> dict[str, Any]:
    context = group_context(request, league.group)
    return context | {
        "closed_games": links.closed_games(league, visitor(request), context["role"]),
        "league": league,
        "rules": rules_named(league.rules),
        "shape": wording.shape(league),
        "current": league.rounds.order_by("number").last(),
    }


@require_safe
@of_league
def standings(request: HttpRequest, league: League) -> HttpResponse:
    context, user = league_context(request, league), visitor(request)
    me = league.entrants.filter(user=user).defer("deck").first() if user else None
    playing = me is not None and not me.withdrawn_at and league.status in League.LIVE
    takes_entries = entries.takes_entries(league)
    context |= {
        "me": me,
        "playing": playing,
        "takes_entries": takes_entries,
        "sequel": lifecycle.sequel_of(league),
    }
    if user and takes_entries and context["role"] and not playing:
        context["why_not_enter"] = entries.why_not_enter(league, user)
    if not context["current"]:
        return render(request, "leagues/standings.html", context | _entered(league))
    if playing:
        live = Seat.objects.filter(game__fixture__round=context["current"], user=user)
        live = live.filter(game__status=Game.Status.PLAYING)
        context["my_game"] = live.values_list("game", flat=True).first()
    return render(request, "leagues/standings.html", context | _table(request, league, me))


def _entered(league: League) -> dict[str, Any]:
    names = distinct_names(league.entrants.order_by("pk").values_list("user", "user__name"))
    context: dict[str, Any] = {"entrants": sorted(names.items(), key=lambda e: e[1].casefold())}
    if league.status == League.Status.SIGN_UP:
        # Lets an organiser see, before it starts, that an end date leaves rounds too short.
        share = timetable.expected_share(league, len(names))
        context["round_time"] = in_words(share.total_seconds())
    return context


def _table(request: HttpRequest, league: League, me: Entrant | None) -> dict[str, Any]:
    """`?player=` opens that row, and only then is any arithmetic spelt out."""
    record, mine, asked = Record(league), me.pk if me else None, request.GET.get("player")
    outcome = outcome_of(record)
    opened = next((p for p in outcome.placings if str(p.user_id) == asked), None)
    page = page_of(outcome, request.GET.get("page"), opened)
    return {
        "page": page,
        "divisions": sections(record, outcome, page, mine, opened),
        "line": display.line_of(record, opened, mine) if opened else None,
        "champions": listed([placing.name for placing in outcome.champions]),
    }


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
    record, user = Record(league), visitor(request)
    asked = (each for each in record.rounds if str(each.number) == request.GET.get("round"))
    shown = next(asked, record.rounds[-1] if record.rounds else None)
    context = {
        "rounds": record.rounds,
        "shown": shown,
        "tables": display.tables_of(record, shown.number) if shown else (),
        "own_games": links.own_games(shown, user) if shown and user else (),
    }
    return render(request, "leagues/rounds.html", league_context(request, league) | context)


@require_safe
@of_league
def crosstable(request: HttpRequest, league: League) -> HttpResponse:
    record = Record(league)
    outcome = outcome_of(record)
    grids = [crosstables.of(record, n, outcome) for n in record.divisions] if record.rounds else []
    context = league_context(request, league) | {"grids": grids}
    return render(request, "leagues/crosstable.html", context)


@require_safe
@of_league
def rules(request: HttpRequest, league: League) -> HttpResponse:
    context = league_context(request, league) | {"stated": wording.stated_rules(league)}
    return render(request, "leagues/rules.html", context)
