"""Addresses that are still written to, although mail to them keeps failing."""

from datetime import timedelta
from itertools import dropwhile, groupby, takewhile

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.notices.models import Delivery, MailWarning, Suppression

Status = Delivery.Status

WARN_AFTER_BOUNCES = 3
TIME_TO_BOUNCE = timedelta(days=1)  # a mail that has not come back by then has probably arrived
LONGEST_WARNING = timedelta(days=30)

_LATEST = 1000  # deliveries; one digest can hold 200


def standing_warnings() -> QuerySet[MailWarning]:
    """A warning ends by itself, once a later mail has got through."""
    now = timezone.now()
    later = Delivery.objects.filter(
        address=OuterRef("address"), status=Status.SENT, finished_at__gte=OuterRef("at")
    )
    # Our server also takes the mail that will bounce, so that alone ends only a run of refusals.
    taken = Q(reason=MailWarning.Reason.REFUSED) & Exists(later)
    arrived = Exists(later.filter(finished_at__lte=now - TIME_TO_BOUNCE))
    suppressed = Exists(Suppression.objects.filter(address=OuterRef("address")))
    recent = MailWarning.objects.filter(at__gt=now - LONGEST_WARNING, user__is_active=True)
    return recent.exclude(taken | arrived | suppressed)


def bounces_in_a_row(address: str) -> int:
    """Up to the latest bounce, as the mails after it may yet come back. A digest is one mail."""
    mails = Delivery.objects.filter(address=address, status__in=[Status.SENT, Status.BOUNCED])
    latest = mails.order_by("-finished_at", "-id")[:_LATEST]
    run = takewhile(_has_bounced, dropwhile(lambda mail: not _has_bounced(mail), latest))
    return sum(1 for _ in groupby(run, _mail_of))


def _has_bounced(delivery: Delivery) -> bool:
    return delivery.status == Status.BOUNCED


def _mail_of(delivery: Delivery) -> object:
    if delivery.in_digest and delivery.finished_at:
        return delivery.finished_at.replace(second=0, microsecond=0)
    return delivery.pk
