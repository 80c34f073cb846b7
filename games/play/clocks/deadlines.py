"""The sweep of due seats: reminders, timeouts and the end of long pauses."""

import random
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine.names import who
from games.models import Game, Notice, Seat
from games.play import faults
from games.play.clocks import absence, allowances, mailbox, timing
from games.play.locked import LockedGame
from games.play.pacing import giving_way
from games.play.transaction import decision_of, locked_game

BATCH = 200
RETRY_SET_ASIDE = timedelta(minutes=15)


def _due(now: datetime) -> QuerySet[Seat]:
    """Without the timeouts of a game that may have a reply still unread."""
    awaited = mailbox.unheard_seats(now).filter(expires_at__gt=now - mailbox.LONGEST_WAIT)
    waiting = Q(expires_at__lte=now, game__in=awaited.values("game"))
    return Seat.objects.filter(due_at__lte=now).exclude(waiting)


def any_due() -> bool:
    now = timezone.now()
    # Asked every second, so the query that is ten times dearer to build comes second.
    return Seat.objects.filter(due_at__lte=now).exists() and _due(now).exists()


def sweep_deadlines() -> int:
    """Visits a batch of due games, and returns how many. Any number of workers may run it."""
    due = _due(timezone.now()).order_by("due_at")
    game_ids = list(set(due.values_list("game_id", flat=True)[:BATCH]))
    # Workers that took the same batch would otherwise walk it in step.
    random.shuffle(game_ids)
    return sum(_visit(game_id) for game_id in giving_way(game_ids))


def _visit(game_id: str) -> bool:
    if not Seat.objects.filter(game=game_id, due_at__lte=timezone.now()).exists():
        return False
    try:
        with locked_game(game_id, skip_locked=True) as table:
            table.game.fault = ""
            # Judged again under the lock: a move may have got here first.
            due = [seat for seat in table.seats if seat.due_at and seat.due_at <= table.now]
            for seat in due:
                timing.reschedule(table, seat, "The service was down; that time is not counted.")
            unheard = _unheard(table, due)
            for seat in due:
                _attend(table, seat, unheard)
    except Game.DoesNotExist:
        return False
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the game
    except Exception as error:
        _set_aside(game_id, faults.report(f"The sweep of game {game_id}", error))
    return True


def _unheard(table: LockedGame, due: list[Seat]) -> bool:
    """Whether a reply that would save a seat from its timeout may still be unread."""
    expiries = [seat.expires_at for seat in due if seat.expires_at and seat.expires_at <= table.now]
    if not expiries:
        return False
    # The rows do not show yet what an outage has just added to the clocks.
    if mailbox.is_unread_since(max(expiries)):
        return True
    return mailbox.unheard_seats(table.now).filter(game=table.game.pk).exists()


def _attend(table: LockedGame, seat: Seat, unheard: bool) -> None:
    if not table.is_playing or decision_of(table, seat) != seat.decision:
        return  # another seat's timeout has just moved the game on
    game = table.game
    if game.pause == Game.Pause.AGREED and game.paused_at:
        if timing.end_of_pause(table, game.paused_at) <= table.now:
            allowances.resume(table)
            table.tell_players(Notice.Kind.TABLE, "The pause has run its course. Play goes on.")
        return
    if seat.expires_at and seat.expires_at <= table.now:
        if not unheard:
            absence.time_out(table, seat)
        elif seat.expires_at <= table.now - mailbox.LONGEST_WAIT:
            absence.hold(table, seat, f"The site has been unable to hear from {who(seat.number)}.")
    elif seat.remind_at and seat.remind_at <= table.now:
        _remind(table, seat)


def _remind(table: LockedGame, seat: Seat) -> None:
    if seat.reminded_at is None or table.clock.kind == "relaxed":
        table.tell(seat.user, Notice.Kind.REMINDER, "Still your turn", decision=seat.decision)
    if table.game.absence == Game.Absence.FORFEIT and seat.deadline and seat.deadline <= table.now:
        absence.offer_to_play_on(table, seat)
    seat.reminded_at = table.now
    timing.schedule(table, seat)


@transaction.atomic
def _set_aside(game_id: str, fault: str) -> None:
    """Shows the game to moderators, and moves it back so that it cannot starve the others."""
    now = timezone.now()
    Game.objects.filter(pk=game_id).update(fault=fault[:200])
    Seat.objects.filter(game=game_id, due_at__lte=now).update(due_at=now + RETRY_SET_ASIDE)
