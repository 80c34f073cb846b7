"""The mail that did nothing, as a moderator may see it: no subject, no body and no token."""

from datetime import datetime

from django.db.models import Q
from msgspec import Struct

from games.inbound.models import InboundMail, SkippedMessage

Outcome = InboundMail.Outcome

# Not REFUSED: that a player tried an illegal move says something of their hand.
TURNED_AWAY = (
    Outcome.EMPTY,
    Outcome.HELD,
    Outcome.AUTOMATIC,
    Outcome.UNADDRESSED,
    Outcome.REVOKED,
    Outcome.UNREADABLE,
    Outcome.FAILED,
)


class RefusedMail(Struct, frozen=True):
    at: datetime
    sender: str
    user_id: int | None  # whose reply address it used
    game_id: str | None
    reason: str


def refused_mail(*, game_id: str | None = None, most: int = 100) -> list[RefusedMail]:
    """Newest first, with mail that is set aside after a fault."""
    found = InboundMail.objects.filter(
        Q(outcome__in=TURNED_AWAY) | Q(outcome=Outcome.WAITING, failures__gt=0)
    )
    found = found.filter(game=game_id) if game_id else found
    refused = [
        RefusedMail(mail.received_at, mail.sender, mail.user_id, mail.game_id, reason_of(mail))
        for mail in found.defer("raw").order_by("-received_at")[:most]
    ]
    if not game_id:
        unread = SkippedMessage.objects.order_by("-first_failed_at")[:most]
        refused += [RefusedMail(one.first_failed_at, "", None, None, str(one)) for one in unread]
    return sorted(refused, key=lambda mail: mail.at, reverse=True)[:most]


def reason_of(mail: InboundMail) -> str:
    set_aside = mail.outcome == Outcome.WAITING and mail.failures
    reason = "Set aside, to be tried again" if set_aside else mail.get_outcome_display()
    return f"{reason} ({mail.detail.rstrip('.')})" if mail.detail else reason
