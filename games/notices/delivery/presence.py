"""Spares a player mail about what they are doing on the web or through the API.

Only moves count. An open tab says nothing of whether anyone is looking at it.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q

from games.models import Notice, Seat
from games.notices.delivery.relevance import CALLS_TO_PLAY, why_outdated

Kind = Notice.Kind

# A missed decision and a result are mailed whatever the player is doing.
_SHOWN_AT_THE_TABLE = {*CALLS_TO_PLAY, Kind.TABLE, Kind.CHAT}


class Presence:
    """Where a notice's reader has been playing. One query."""

    def __init__(self, notice: Notice) -> None:
        self.notice = notice
        self.wait = timedelta(minutes=settings.TURN_MAIL_WAIT_MINUTES)
        self.lately: list[Seat] = []
        if notice.game_id and not notice.answers_mail:
            recent = Q(moved_online_at__gt=notice.created_at - self.wait)
            seats = Seat.objects.filter(recent | Q(game=notice.game_id), user=notice.user_id)
            self.lately = list(seats.select_related("game").defer("game__state"))
        self.seat = next((s for s in self.lately if s.game_id == notice.game_id), None)
        self.shown = _SHOWN_AT_THE_TABLE.issuperset(notice.kinds)

    def why_needless(self) -> str:
        """Empty if the mail is still wanted."""
        notice, seat = self.notice, self.seat
        if not (seat and seat.moved_online_at):
            return ""
        # Any table of one person is practice, but one with deadlines must still call its player.
        is_untimed = seat.game.clock.get("kind") == "relaxed"
        if seat.game.is_practice and is_untimed and Kind.MODERATION not in notice.kinds:
            return "Practice on the web sends no mail."
        still_calls = notice.kind in CALLS_TO_PLAY and not why_outdated(notice)
        if self.shown and not still_calls and seat.moved_online_at >= notice.created_at:
            return "The player had moved on the web since."
        return ""

    def quiet_until(self) -> datetime | None:
        """When the player will have left this alone for long enough, if they were playing."""
        notice, seat = self.notice, self.seat
        moves = [s.moved_online_at for s in self.lately if s.moved_online_at]
        if not (seat and self.shown and moves and max(moves) > notice.created_at - self.wait):
            return None
        # Moves at other tables do not put it off again: this one may have been overlooked.
        since = max(notice.created_at, seat.moved_online_at or notice.created_at)
        if not seat.decision:
            return since + self.wait
        # On a short clock the mail must leave at least half of the time to answer in.
        left = timedelta(seconds=seat.time_left)
        if seat.deadline:
            left = min(left, seat.deadline - since)
        return since + min(self.wait, left / 2)
