"""Turns each new notice into deliveries, one for every way that its reader has chosen."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import prefetch_related_objects
from django.utils import timezone

from games.models import Notice
from games.notices.models import Delivery, PushDevice, Webhook
from games.notices.preferences import is_listed, ways_for, ways_of_part
from games.play.outbox import DELIVER
from games.play.wakeups import wake

Channel = Delivery.Channel

BATCH = 50
# Each channel has a duty of its own, so that a slow server on one holds up no other.
DUTY_OF: dict[str, str] = {
    Channel.EMAIL: DELIVER,
    Channel.PUSH: "notices.push",
    Channel.WEBHOOK: "notices.webhooks",
}


def any_unrouted() -> bool:
    return Notice.objects.filter(routed=False).exists()


def route() -> int:
    if not any_unrouted():  # spares SQLite's write lock
        return 0
    with transaction.atomic():
        unrouted = Notice.objects.filter(routed=False).order_by("id")
        locked = unrouted.select_for_update(skip_locked=True, of=["self"])
        # Their words are not needed here, and cost queries to load.
        readers = locked.select_related("user__notice_preferences").defer("headline", "text")
        notices = list(readers[:BATCH])
        prefetch_related_objects(notices, "user__push_devices", "user__webhooks", "group__webhooks")
        deliveries = Delivery.objects.bulk_create(d for n in notices for d in _deliveries(n))
        Notice.objects.filter(pk__in=[n.pk for n in notices]).update(routed=True)
        if quiet := [n.pk for n in notices if not (n.user and ways_for(n, n.user).inbox)]:
            Notice.objects.filter(pk__in=quiet).update(read_at=timezone.now())
        if unlisted := [n.pk for n in notices if n.user and not is_listed(n, n.user)]:
            Notice.objects.filter(pk__in=unlisted).update(in_inbox=False)
        for channel in {delivery.channel for delivery in deliveries}:
            wake(DUTY_OF[channel])
    return len(notices)


def kinds_for(notice: Notice, receiver: PushDevice | Webhook) -> list[str]:
    """The parts of the notice that this receiver was chosen for, weightiest first."""
    user, kinds = notice.user, notice.kinds
    if isinstance(receiver, PushDevice):
        return [kind for kind in kinds if user and ways_of_part(notice, kind, user).push]
    if receiver.is_gone:
        return []
    if user:
        return [kind for kind in kinds if ways_of_part(notice, kind, user).webhook]
    return [kind for kind in kinds if kind not in receiver.muted_kinds]


def _deliveries(notice: Notice) -> Iterator[Delivery]:
    if user := notice.user:
        if ways_for(notice, user).email != "off":
            yield Delivery(notice=notice, channel=Channel.EMAIL)
        for device in user.push_devices.all():
            if kinds_for(notice, device):
                yield Delivery(notice=notice, channel=Channel.PUSH, device=device)
    if owner := user or notice.group:
        for webhook in owner.webhooks.all():
            if kinds_for(notice, webhook):
                yield Delivery(notice=notice, channel=Channel.WEBHOOK, webhook=webhook)
