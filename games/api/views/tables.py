"""Your games, your view and prompt, moves and events."""

from typing import Annotated, Any

import msgspec
from django.db import transaction
from django.http import Http404, HttpRequest
from ninja import Path, Query, Router

from accounts.mentions import in_words
from accounts.models import User
from games.api import schemas
from games.api.access import caller
from games.api.problems import PROBLEMS
from games.engine.boards.rendering import as_text
from games.engine.commands import Command
from games.engine.parsing.hints import one_taps, typeable
from games.engine.refusals import Refusal
from games.models import Game
from games.play import moves, overview, projection, repeats
from games.play.commands import messages, registry
from games.play.projection import Position, TableFacts
from games.rules import rules_named

router = Router(tags=["games"])

Id = Annotated[str, Path(pattern=r"^[a-z0-9]{1,16}$")]


@router.get("/me", response={200: schemas.Me, PROBLEMS: schemas.Problem})
def me(request: HttpRequest) -> User:
    return caller(request)


@router.get("/games", response={200: schemas.GamePage, PROBLEMS: schemas.Problem})
def your_games(request: HttpRequest, wanted: Query[schemas.GameFilter]) -> dict[str, Any]:
    """The games in which you have a seat, newest first."""
    user = caller(request)
    seats = user.seats.all()
    if wanted.your_turn:
        seats = seats.exclude(decision="").filter(game__pause="")
    games = Game.objects.filter(pk__in=seats.values("game")).order_by("-created_at", "pk")
    if wanted.status != "any":
        games = games.filter(status=wanted.status)
    page = overview.listed_tables(games[wanted.offset : wanted.offset + wanted.limit])
    return {"items": [_game(table, user) for table in page], "count": games.count()}


@router.get("/games/{game_id}", response={200: schemas.Position, PROBLEMS: schemas.Problem})
def position(request: HttpRequest, game_id: Id) -> dict[str, Any]:
    """Your view and prompt. Without a seat you get the public view."""
    seen = _seen(request, game_id)
    return _game(seen.table, caller(request)) | {
        "view": msgspec.to_builtins(seen.view),
        "board": as_text(seen.board.private + seen.board.public) if seen.board else "",
        "prompt": _prompt(seen),
        "may_ask_takeback": seen.may_ask_takeback,
    }


@router.post(
    "/games/{game_id}/moves",
    response={200: schemas.Receipt, PROBLEMS | {409}: schemas.Problem},
)
def submit(request: HttpRequest, game_id: Id, move: schemas.Move) -> dict[str, Any]:
    """Plays a move, or a command such as `say hello` or `resign confirm`.

    An old `prompt_id` or a repeated move gets 409 and an illegal one 422, and nothing changes.
    """
    try:
        if _has_service_commands(request, game_id, lines := list(map(_typed, move.commands))):
            if any(not isinstance(c, str) and not registry.find(c.verb) for c in move.commands):
                raise Refusal("Beside a command of the table, send moves as typed text.")
            return _obey(request, game_id, lines, move.prompt_id)
        orders = [c if isinstance(c, str) else Command(c.verb, c.values) for c in move.commands]
        receipt = repeats.submit_once(game_id, caller(request), orders, move.prompt_id)
    except (Refusal, Game.DoesNotExist):
        _seen(request, game_id)  # an outsider learns nothing of a private table
        raise
    return {"played": receipt.echo, "unplayed": receipt.unplayed}


def _typed(command: str | schemas.Command) -> str:
    if isinstance(command, str):
        return command
    words = (word for value in command.values.values() if isinstance(value, list) for word in value)
    return " ".join([command.verb, *words])


def _has_service_commands(request: HttpRequest, game_id: str, lines: list[str]) -> bool:
    if not (verbs := messages.service_verbs_in(lines)):
        return False
    seen = _seen(request, game_id)
    in_play = seen.me and seen.table.status != Game.Status.LOBBY
    return not (in_play and verbs <= rules_named(seen.table.rules).verbs)


@transaction.atomic
def _obey(request: HttpRequest, game_id: str, lines: list[str], prompt_id: str) -> dict[str, Any]:
    answer = messages.obey(game_id, caller(request), lines, prompt_id)
    if answer.refusal:
        raise answer.refusal
    moves.note_online(game_id, caller(request))
    receipt = answer.receipt or moves.Receipt(())
    said = [in_words(paragraph) for paragraph in answer.paragraphs if paragraph != str(receipt)]
    return {"played": receipt.echo, "unplayed": receipt.unplayed, "answers": said}


@router.get("/games/{game_id}/events", response={200: schemas.EventPage, PROBLEMS: schemas.Problem})
def events(request: HttpRequest, game_id: Id, wanted: Query[schemas.EventFilter]) -> dict[str, Any]:
    """The log as you may read it, oldest first."""
    lines = projection.log_from(_seen(request, game_id), wanted.since, wanted.limit + 1)
    page = lines[: wanted.limit]
    return {"items": page, "next": wanted.since + len(page), "more": len(lines) > len(page)}


def _seen(request: HttpRequest, game_id: str) -> Position:
    seen = projection.visible_position(game_id, caller(request))
    if seen is None:
        raise Http404
    return seen


def _game(table: TableFacts, user: User) -> dict[str, Any]:
    seat = table.seat_of(user)
    return msgspec.structs.asdict(table) | {
        "url": table.url,
        "paused": bool(table.pause),
        "your_seat": seat.number if seat else None,
        "your_turn": overview.awaits(table, user),
    }


def _prompt(seen: Position) -> dict[str, Any] | None:
    if (prompt := seen.prompt) is None:
        return None
    return {
        "id": seen.prompt_id,
        "question": prompt.question,
        "required": prompt.required,
        "batch": prompt.batch,
        "default": typeable(prompt, prompt.default) if prompt.default else None,
        "ready_moves": one_taps(prompt),
        "actions": msgspec.to_builtins(prompt.actions),
    }
