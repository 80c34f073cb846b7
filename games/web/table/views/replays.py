"""Looking back: the replay, the recap, the proof of the deal, and a finished game's export."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from django.utils.http import content_disposition_header

from games.engine.refusals import Refusal
from games.play.history import export, recap, replay
from games.play.projection import Position
from games.web.table import visits
from games.web.table.context import board_context
from games.web.table.views.pages import for_those_who_may_see


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


@for_those_who_may_see
def replay_page(request: HttpRequest, seen: Position) -> HttpResponse:
    if seen.board is None:
        return redirect(seen.table.path)
    chair = _number(request, "seat")
    frame = replay.frame(seen, _number(request, "step") or 1, chair - 1 if chair else None)
    context = board_context(seen.table, frame.view, frame.board) | {"frame": frame}
    return render(request, "table/replay.html", context)


@for_those_who_may_see
def recap_frames(request: HttpRequest, seen: Position) -> HttpResponse:
    """What happened after `?since=`, for a game's own table to play back."""
    try:
        template = get_template(f"{seen.table.rules}/recap.html")
    except TemplateDoesNotExist:
        raise Http404 from None
    moment = visits.from_ticks(request.GET.get("since", ""))
    beats = recap.since(seen, moment) if moment else []
    return HttpResponse(template.render({"table": seen.table, "beats": beats}))


@for_those_who_may_see
def deal_page(request: HttpRequest, seen: Position) -> HttpResponse:
    return render(request, "table/deal.html", {"table": seen.table, "proof": export.proof(seen)})


@for_those_who_may_see
def export_file(request: HttpRequest, seen: Position) -> HttpResponse:
    try:
        text = export.as_json(seen.table.id)
    except Refusal as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=409)
    saved_as = content_disposition_header(True, f"{seen.table.rules}-{seen.table.id}.json")
    return HttpResponse(text, "application/json", headers={"Content-Disposition": saved_as})
