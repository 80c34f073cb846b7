"""Builds the game page from one reader's position."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone

from accounts.models import User
from games.engine.names import with_names
from games.engine.parsing.hints import hints
from games.models import Game, Seat
from games.moderation import powers
from games.play import chat, projection
from games.play.projection import Position, SeatFacts, TableFacts
from games.rules import rules_named
from games.web.access import visitor
from games.web.table import visits
from games.web.table.controls import verbs_of
from games.web.table.looks import look_of

LOG_LINES = 120
LONGEST_NOTES = 5000


@dataclass(frozen=True)
class Reply:
    """What the page says to a form, beside that form."""

    form: str = ""  # move, command, chat, notes or table
    text: str = ""
    refused: bool = False
    sent: QueryDict = field(default_factory=QueryDict)  # kept, so that a refusal loses nothing


def game_page(request: HttpRequest, seen: Position, reply: Reply | None = None) -> HttpResponse:
    table, user = seen.table, visitor(request)
    rules = rules_named(table.rules)
    reply = reply or _flashed(request)
    read = visits.read_until(seen, visits.from_ticks(request.GET.get("since", "")))
    lines = projection.log(seen, most=LOG_LINES)
    moments, remarks = visits.moments(lines, read), projection.chat(seen)
    refused_move = reply.sent if reply.form == "move" else QueryDict()
    tip = rules.table_coach(seen.view, seen.prompt) if table.is_practice and seen.prompt else ""
    switches = rules.switches(seen.view, seen.prompt) if seen.prompt else ()
    news = [line for moment in moments if moment.new for line in moment.lines]
    written = [moment.at for moment in moments] + [remark.at for remark in remarks]
    others = [remark for remark in remarks if not (user and remark.author_id == user.pk)]
    context = board_context(table, seen.view, seen.board) | {
        "me": seen.me,
        "prompt": seen.prompt,
        "prompt_id": seen.prompt_id,
        "my_turn": bool(seen.prompt and seen.prompt.required),
        "moves": verbs_of(seen.prompt, refused_move, anytime=False),
        "orders": verbs_of(seen.prompt, refused_move, anytime=True),
        "switches": switches,
        "orders_on": sum(switch.on for switch in switches),
        "deadline": _deadline(seen),
        "introduction": rules.introduction,
        "blurb": rules.blurb,
        "sides": _sides(table),
        "drawn": all(seat.place == 1 for seat in table.seats),
        "example": _example(seen),
        "tip": with_names(tip, table.names),
        "welcome": rules.blurb if tip and seen.acted_at is None else "",
        "reply": reply,
        "messages": (),  # this page shows them itself, beside the form that they answer
        "moments": moments,
        "log_is_cut": len(lines) == LOG_LINES,
        "news": news,
        "new_heading": any(line.kind == "heading" for line in news),
        "latest_lines": visits.headlines(news),
        "remarks": remarks,
        "new_remarks": [remark.id for remark in others if read and remark.at > read],
        "longest_remark": chat.LONGEST_MESSAGE,
        "since": visits.as_ticks(read),
        "latest": visits.as_ticks(max(written, default=None)),
        "live_token": visits.live_token(table.id, user, seen.stamp),
        "now": timezone.now(),
        "may_get_time": [seat for seat in table.waiting if seat.deadline and seat != seen.me],
        "absence": Game.Absence(table.absence).label,
        "forecast": seen.forecast,
        "notes": reply.sent.get("notes", seen.notes),
        "longest_notes": LONGEST_NOTES,
        "standings": sorted(table.seats, key=lambda seat: seat.place or 0),
        "options": [(o.label, o.choices.get(table.options.get(o.name, ""))) for o in rules.options],
    }
    return render(request, "table/game.html", context | _standing(seen, user))


def board_context(table: TableFacts, view: Any, board: Any) -> dict[str, Any]:
    """What a game's own table is given on any page, the replay included."""
    return {"table": table, "view": view, "board": board, "look": look_of(table.rules)}


def _flashed(request: HttpRequest) -> Reply:
    # A poll must not use up a message that is meant for the page in another tab.
    flashed = [] if "token" in request.GET else list(messages.get_messages(request))
    if not flashed:
        return Reply()
    return Reply(
        form=flashed[-1].extra_tags or "table",
        text="\n".join(map(str, flashed)),
        refused=any(message.level >= messages.ERROR for message in flashed),
    )


def _deadline(seen: Position) -> datetime | None:
    seats = [seen.me] if seen.me and seen.me.waiting else seen.table.waiting
    return min((seat.deadline for seat in seats if seat.deadline), default=None)


def _sides(table: TableFacts) -> list[list[SeatFacts]]:
    """Each team or lone player, best first. Whoever left a team has a place of their own."""
    sides: dict[tuple[int, int | None], list[SeatFacts]] = {}
    for seat in sorted(table.seats, key=lambda seat: seat.place or 0):
        side = seat.number if seat.team is None else seat.team
        sides.setdefault((side, seat.place), []).append(seat)
    return list(sides.values())


def _example(seen: Position) -> str:
    ready = (hint.examples for hint in hints(seen.prompt)) if seen.prompt else ()
    return next((examples[0] for examples in ready if examples), "help")


def _standing(seen: Position, user: User | None) -> dict[str, Any]:
    """What this reader may do at the table, besides moving."""
    table, me = seen.table, seen.me
    if user is None:
        return {}
    playing = table.status == Game.Status.PLAYING
    organised = powers.organised_groups(user)
    return {
        "in_play": playing and me is not None and me.status not in Seat.GONE,
        "pause_asked_by": [seat.name for seat in table.seats if seat.wants_pause],
        "may_ask_takeback": seen.may_ask_takeback,
        "must_answer_takeback": seen.must_answer_takeback,
        "late_rivals": seen.late_rivals,
        "waiting_games": visits.other_games_waiting(user, table.id) if me else [],
        "may_moderate": powers.is_staff(user)
        or user.pk == table.host_id
        or (table.group_id is not None and organised.filter(group=table.group_id).exists()),
    }
