"""Keeps clocks fair to replies that have been sent but not yet read."""

from datetime import datetime, timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Heartbeat, Seat
from games.play.clocks import arithmetic, timing
from games.play.transaction import locked_game

# A mailbox that nobody mends must not stop a table for good. After this a bot holds the seat.
LONGEST_WAIT = timedelta(days=30)


def last_read() -> datetime | None:
    return Heartbeat.objects.filter(pk=1).values_list("mailbox_read_at", flat=True).first()


def note_read(moment: datetime) -> None:
    """Whatever the mailbox held at this moment has been fetched."""
    behind = Q(mailbox_read_at=None) | Q(mailbox_read_at__lt=moment)
    # A look that began before the clock was set back must not vouch for the time to come.
    Heartbeat.objects.filter(behind, pk=1).update(mailbox_read_at=min(moment, timezone.now()))


def is_unread_since(moment: datetime) -> bool:
    """Never so on a site that polls no mailbox."""
    if not settings.IMAP_URL:
        return False
    read_at = last_read()
    return read_at is None or read_at < moment


def unheard_seats(now: datetime) -> QuerySet[Seat]:
    """Seats whose time has run out, but whose reply may be in the mailbox or in the queue."""
    unheard = Q(Exists(_queued_replies()))
    if settings.IMAP_URL:
        read = Heartbeat.objects.filter(pk=1, mailbox_read_at__gte=OuterRef("expires_at"))
        unheard |= Q(~Exists(read))
    return Seat.objects.filter(unheard, due_at__lte=now, expires_at__lte=now)


def _queued_replies() -> QuerySet[Any]:
    # By name, as incoming mail is a layer above this one.
    stored: QuerySet[Any] = apps.get_model("inbound", "InboundMail").objects.all()
    at_the_table, from_the_player = Q(game=OuterRef("game")), Q(user=OuterRef("user"))
    return stored.filter(
        # Polled mail is stored later than it arrived.
        Q(received_at__lte=OuterRef("expires_at")) | Q(way="imap"),
        # Another's “extend” counts too, and the player's “vacation” in a reply to any mail.
        (at_the_table & from_the_player) | (Q(failures=0) & (at_the_table | from_the_player)),
        due_at__isnull=False,
    )


def refund_delay(game_id: str, user: User, since: datetime | None) -> None:
    """Takes off a player's clock the time for which their reply may have lain unread.

    They may still need it: to finish the turn, or to correct a move that is refused.
    """
    with locked_game(game_id) as table:
        seat = table.find_seat(user)
        if seat is None or seat.running_since is None:
            return
        if since and since > seat.running_since:
            rest = timing.rest_of(table, seat)
            timing.charge(seat, arithmetic.elapsed(rest, seat.running_since, since))
        seat.running_since = table.now
        timing.schedule(table, seat)
        table.changed_in_public()
