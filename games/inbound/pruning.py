"""Forgets the text of old mail. What shows that a mail has been seen is kept."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from accounts.models import User
from games.inbound.models import InboundMail
from games.play.clocks import heartbeat
from games.play.pacing import delete_in_batches, in_batches

KEPT_FOR = timedelta(days=14)

Outcome = InboundMail.Outcome

_BATCH = 500
_NEVER_PLAYED = (
    Outcome.AUTOMATIC,
    Outcome.UNADDRESSED,
    Outcome.UNREADABLE,
    Outcome.TEST,
    Outcome.TEST_COPY,
)


def _old() -> QuerySet[InboundMail]:
    return InboundMail.objects.filter(received_at__lt=heartbeat.uptime_ago(KEPT_FOR), due_at=None)


def _still_whole() -> QuerySet[InboundMail]:
    return _old().filter(raw__isnull=False)


def _junk() -> QuerySet[InboundMail]:
    return _old().filter(outcome__in=_NEVER_PLAYED)


def any_old() -> bool:
    return _still_whole().exists() or _junk().exists()


def prune() -> int:
    whole = InboundMail.objects.filter(pk__in=_still_whole().values("pk")[:_BATCH])
    emptied = whole.update(raw=None, envelope_sender="", envelope_recipient="", confirmation="")
    return emptied + InboundMail.objects.filter(pk__in=_junk().values("pk")[:_BATCH]).delete()[0]


def forget_account(user: User, addresses: set[str], game_ids: set[str], **details: object) -> None:
    """For a deleted account. The others' replies go too, as they quote the player's name."""
    delete_in_batches(InboundMail.objects.filter(Q(user=user) | Q(sender__in=addresses)))
    quoting = InboundMail.objects.filter(game__in=game_ids, due_at=None, raw__isnull=False)
    for batch in in_batches(quoting.exclude(outcome=Outcome.HELD)):
        batch.update(raw=None)
