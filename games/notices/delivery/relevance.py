"""Whether a notice is still worth sending when its moment comes."""

import re
from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from games.models import Game, Invitation, Notice, Seat

CALLS_TO_PLAY = (Notice.Kind.TURN, Notice.Kind.REMINDER)
# Notices that tell how a game goes, so that a later one can overtake them.
GAME_NEWS = (
    *CALLS_TO_PLAY,
    Notice.Kind.TIMEOUT,
    Notice.Kind.TABLE,
    Notice.Kind.ANSWER,
    Notice.Kind.CHAT,
    Notice.Kind.OVER,
)

# As a filter on notices: it calls its reader to a decision that the game no longer waits for.
PASSED = (
    Q(kind__in=CALLS_TO_PLAY)
    & ~Q(decision="")
    & ~Exists(
        Seat.objects.filter(
            game=OuterRef("game"), user=OuterRef("user"), decision=OuterRef("decision")
        )
    )
)


def why_outdated(notice: Notice) -> str:
    """Empty while the headline holds. The notice's `text` may be news even when it does not."""
    if notice.kind in CALLS_TO_PLAY and notice.decision:
        seat = Seat.objects.filter(game=notice.game_id, user=notice.user_id, game__pause="")
        if not seat.filter(decision=notice.decision).exists():
            return "The decision had already passed."
    if notice.kind == Notice.Kind.INVITATION and notice.game_id and not is_invited(notice):
        return "The invitation was no longer open."
    return ""


def overtaken_by_the_end(notice: Notice) -> bool:
    """Its game has ended since, and its reader has a later notice that says so."""
    if not notice.game_id or notice.kind not in GAME_NEWS:
        return False
    later = Notice.objects.filter(game=notice.game_id, user=notice.user_id, id__gt=notice.pk)
    over = Q(game__status=Game.Status.OVER, kind=Notice.Kind.OVER)
    cancelled = Q(game__status=Game.Status.CANCELLED, kind=Notice.Kind.TABLE)
    return later.filter(over | cancelled).exists()


def weightiest(notices: list[Notice]) -> Notice:
    """Of several that go in one mail, the one that gives it its headline."""
    standing = [notice for notice in notices if not why_outdated(notice)] or notices
    return min(standing, key=lambda notice: (Notice.Kind.values.index(notice.kind), -notice.pk))


def beyond_headline(headline: str, text: str) -> str:
    """A notice's text without an opening sentence that only repeats its headline."""
    return re.sub(rf"\A{re.escape(headline.rstrip('.'))}(?:[.:]\s+|\.?\Z)", "", text)


def is_invited(notice: Notice) -> bool:
    invitations = Invitation.objects.filter(game=notice.game_id, user=notice.user_id)
    return invitations.filter(status=Invitation.Status.OPEN).exists()


def deadline_of(notice: Notice) -> datetime | None:
    """When the reader's present decision in the notice's game is due."""
    seat = Seat.objects.filter(game=notice.game_id, user=notice.user_id)
    return seat.values_list("deadline", flat=True).first() if notice.decision else None
