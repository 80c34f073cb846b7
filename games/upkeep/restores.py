"""After a restore, tells each live table what was undone and calls its players again.

`restore` leaves a note in the data folder for a worker, so that the database is exactly the backup.
"""

from datetime import datetime
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import DatabaseError
from django.db.models import Count
from django.utils import timezone

from games.models import Event, Game, Notice
from games.play import faults
from games.play.clocks import timing
from games.play.clocks.arithmetic import local_time
from games.play.locked import ANNOUNCEMENT, LockedGame
from games.play.pacing import giving_way
from games.play.transaction import call_to_play, locked_game

_LIVE = (Game.Status.LOBBY, Game.Status.PLAYING)


class Restore(msgspec.Struct, frozen=True):
    made_at: datetime  # of the backup
    restored_at: datetime
    games: dict[str, int | None]  # each live one's undone lines of play; None if that is not known


def _note() -> Path:
    return Path(settings.DATA_DIR) / "restored.json"


def public_lines() -> dict[str, int]:
    """Public lines of play, by game. A count of moves would give private ones away."""
    lines = Event.objects.filter(seat=None).exclude(kind=ANNOUNCEMENT)
    return dict(lines.order_by().values_list("game").annotate(Count("id")))


def leave_note(made_at: datetime, lines_before: dict[str, int]) -> int:
    """Returns how many tables will be told."""
    lines = public_lines()
    games = {
        game_id: lines_before[game_id] - lines.get(game_id, 0) if game_id in lines_before else None
        for game_id in Game.objects.filter(status__in=_LIVE).values_list("pk", flat=True)
    }
    draft = _note().with_suffix(".draft")
    draft.write_bytes(msgspec.json.encode(Restore(made_at, timezone.now(), games)))
    draft.replace(_note())
    return len(games)


def forget_note() -> None:
    _note().unlink(missing_ok=True)


def any_untold() -> bool:
    return _note().exists()


def tell_tables() -> int:
    """A transaction for each table. One that has been told is passed over, so it can run twice."""
    try:
        restore = msgspec.json.decode(_note().read_bytes(), type=Restore)
    except FileNotFoundError:
        return 0
    for game_id in giving_way(restore.games):
        try:
            with locked_game(game_id) as table:
                _tell(table, restore)
        except Game.DoesNotExist:
            continue
        except DatabaseError:
            raise
        except Exception as error:
            faults.report(f"Telling game {game_id} of the restore", error)
    forget_note()
    return len(restore.games)


def _tell(table: LockedGame, restore: Restore) -> None:
    undone = restore.games[table.game.pk]
    line = _news(restore.made_at, "UTC", undone)
    told = Event.objects.filter(game=table.game, at__gte=restore.restored_at, text=line)
    if table.game.status not in _LIVE or told.exists():
        return
    table.announce(line)
    for seat in table.players:
        assert seat.user is not None
        text = _news(restore.made_at, seat.user.time_zone, undone)
        if settings.IMAP_URL:
            text += " Your replies since then are read again, and played if they still fit."
        text += "\n\nMail that was sent to you since then may no longer work, so reply to this one."
        table.tell(seat.user, Notice.Kind.MODERATION, "The game goes on from a backup", text)
        if seat.decision and not table.game.pause:
            timing.schedule(table, seat)  # so that its deadline allows for the time that was lost
            call_to_play(table, seat)


def _news(made_at: datetime, zone: str, undone: int | None) -> str:
    restored = f"The site was restored from its backup of {local_time(made_at, zone)}."
    if undone is None or undone < 0:
        return f"{restored} Any move, order or message at this table since then is undone."
    if undone == 0:
        return f"{restored} No open move is undone, but any later secret choice or chat is."
    lines = "line" if undone == 1 else f"{undone} lines"
    return (
        f"{restored} Every move, order and message at this table since then is undone, which takes"
        f" the last {lines} of play from its log. The shuffle has not changed, so players may know"
        " cards that they did not know then."
    )
