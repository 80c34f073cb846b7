"""What has happened since a reader last looked, as the rules retell it for a table to play back."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from games.engine.commands import Command
from games.engine.refusals import Refusal
from games.models import Event, Game, Seat
from games.play import matches
from games.play.locked import ANNOUNCEMENT
from games.play.projection import Position, readable_by

MOST_MOVES = 16


def since(seen: Position, moment: datetime) -> list[Any]:
    """The beats of the latest moves after that moment.

    Moves are found by the lines that they told this reader, so no private move counts.
    """
    table = seen.table
    left = seen.me and seen.me.status in Seat.GONE and table.status == Game.Status.PLAYING
    reader = seen.me.number if seen.me and not left else None
    told = Event.objects.filter(readable_by(seen), game=table.id, at__gt=moment)
    latest = told.exclude(kind=ANNOUNCEMENT).order_by("-move").values_list("move", flat=True)
    numbers = sorted(latest.distinct()[:MOST_MOVES])
    game = Game.objects.defer("state").get(pk=table.id)
    wanted = game.moves.filter(number__in=[*numbers, *(number - 1 for number in numbers)])
    moves = {move.number: move for move in wanted}
    beats: list[Any] = []
    for number in numbers:
        move, before = moves.get(number), moves.get(number - 1)
        if not (move and before) or move.seat is None or move.rewound:
            continue
        match = matches.open_match(game, table.names, after=before)
        with suppress(Refusal):  # the rules have been mended since it was played
            for command in (Command(**stored) for stored in move.commands):
                beats += match.rules.recap(match.state, move.seat, command, reader)
                match.play(move.seat, [command])
    return beats
