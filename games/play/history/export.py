"""What a finished game reveals: its secret, and the export that `verify` replays."""

from collections import defaultdict
from typing import Any

import msgspec
from msgspec import Struct

from games.engine.dice import commitment, mixed_seed
from games.engine.export.transcript import (
    Entry,
    ExportedResult,
    Player,
    Said,
    Transcript,
    fingerprint,
)
from games.engine.refusals import Refusal
from games.models import Game, Move
from games.play import matches
from games.play.locked import ANNOUNCEMENT
from games.play.projection import Position, seats_of


class Proof(Struct, frozen=True):
    """Until the game is over, it holds only the reader's own value."""

    values: list[tuple[str, str]]  # a name, and that seat's part of the seed
    secret: str = ""
    seed: str = ""


def proof(seen: Position) -> Proof:
    game = Game.objects.defer("state").get(pk=seen.table.id)
    lucks = list(game.seats.values_list("luck", flat=True))
    if game.status != Game.Status.OVER:
        return Proof([(seen.me.name, lucks[seen.me.number])] if seen.me else [])
    values = list(zip(seen.table.names, lucks, strict=True))
    return Proof(values, game.secret, mixed_seed(game.secret, lucks))


def as_json(game_id: str) -> bytes:
    return msgspec.json.format(msgspec.json.encode(transcript(game_id)), indent=1) + b"\n"


def transcript(game_id: str) -> Transcript:
    """It holds every secret of the game, and no chat, notes or addresses."""
    game = Game.objects.get(pk=game_id)
    if game.status != Game.Status.OVER:
        raise Refusal("A game can be exported once it is over.")
    seats, match = seats_of(game), matches.open_match(game, ())
    players = [
        {"name": name, "luck": seat.luck, "status": seat.status, "deck": seat.deck}
        for seat, name in zip(seats, matches.seat_names(seats), strict=True)
    ]
    outcome = {
        "ending": game.ending,
        "summary": game.summary,
        "places": [seat.place for seat in seats],
        "scores": [seat.score for seat in seats],
    }
    return Transcript(
        id=game.pk,
        name=game.name,
        rules=game.rules,
        edition=str(match.rules.edition),
        options=game.options,
        commitment=commitment(game.secret),
        secret=game.secret,
        players=msgspec.convert(players, list[Player]),
        outcome=msgspec.convert(outcome, ExportedResult),
        moves=_entries(game),
        dealt=msgspec.json.decode(_saved(game, game.moves.get(number=1))),
        final=msgspec.json.decode(match.save()),
        card_set=matches.card_set_of(game),
    )


def _saved(game: Game, after: Move) -> bytes:
    """Loaded and saved again, so that it is in this release's schema."""
    return matches.open_match(game, (), after=after).save()


def _entries(game: Game) -> list[Entry]:
    log: dict[int, list[Said]] = defaultdict(list)
    announced: dict[int, list[str]] = defaultdict(list)
    for event in game.events.order_by("id"):
        if event.kind == ANNOUNCEMENT:
            announced[event.move].append(event.text)
        else:
            log[event.move].append(Said(event.text, event.seat))
    entries: list[dict[str, Any]] = []
    for move in game.moves.order_by("number").iterator(chunk_size=200):
        position = fingerprint(_saved(game, move))
        rewinds = move.kind == Move.Kind.REPAIR and not move.commands
        entries.append(
            {
                "kind": move.kind,
                "at": move.made_at.isoformat(timespec="seconds"),
                "position": position,
                "seat": move.seat,
                "commands": move.commands,
                "log": log[move.number],
                "announcements": announced[move.number],
                "back_to": _restored(entries, position) if rewinds else None,
                "rewound": move.rewound,
            }
        )
    return msgspec.convert(entries, list[Entry])


def _restored(earlier: list[dict[str, Any]], position: str) -> int | None:
    """The move that a rewind went back to. Moves that change nothing can share a position."""
    alike = [number for number, entry in enumerate(earlier, 1) if entry["position"] == position]
    kept = [number for number in alike if not earlier[number - 1]["rewound"]]
    return max(kept or alike, default=None)
