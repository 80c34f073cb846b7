"""Sends a batch of due pushes or webhooks, to all of their receivers at the same time."""

from concurrent.futures import ThreadPoolExecutor, as_completed

from django.utils import timezone

from games.notices import routing
from games.notices.delivery import leases, outcomes, relevance, timetable
from games.notices.delivery.outcomes import Setback, Status
from games.notices.http import push, webhooks
from games.notices.http.bulletins import Bulletin, bulletin_of
from games.notices.http.outbound import Gone
from games.notices.models import Delivery, PushDevice, Webhook

Receiver = PushDevice | Webhook

BATCH = 32
THREADS = 16


def send_due(channel: str) -> int:
    with leases.leased(leases.due(channel), BATCH) as batch:
        queues: dict[Receiver, list[tuple[Delivery, Bulletin]]] = {}
        for delivery in batch:
            with outcomes.attempting(delivery):
                receiver = delivery.device or delivery.webhook
                if receiver is None or receiver.user_id != delivery.notice.user_id:
                    outcomes.finish(delivery, Status.DROPPED, "Its receiver was removed.")
                elif bulletin := _ready_bulletin(delivery, receiver):
                    queues.setdefault(receiver, []).append((delivery, bulletin))
        # The threads only talk to receivers. This one keeps the database to itself.
        with ThreadPoolExecutor(THREADS) as pool:
            sending = {
                pool.submit(_send_in_order, receiver, [bulletin for _, bulletin in queue]): receiver
                for receiver, queue in queues.items()
            }
            for done in as_completed(sending):
                receiver = sending[done]
                _settle(receiver, [delivery for delivery, _ in queues[receiver]], *done.result())
    return len(batch)


def send(receiver: Receiver, bulletin: Bulletin) -> None:
    if isinstance(receiver, Webhook):
        webhooks.send(receiver, bulletin)
    else:
        push.send(receiver, bulletin)


def _ready_bulletin(delivery: Delivery, receiver: Receiver) -> Bulletin | None:
    """Drops or postpones what should not go now."""
    notice, user, now = delivery.notice, delivery.notice.user, timezone.now()
    kinds = routing.kinds_for(notice, receiver)
    outdated = relevance.why_outdated(notice) if user else ""
    if outdated:  # what was merged with it is still news
        kinds = [kind for kind in kinds if kind not in (notice.kind, *relevance.CALLS_TO_PLAY)]
    if not kinds:
        outcomes.finish(delivery, Status.DROPPED, outdated or "It no longer goes that way.")
    elif user and (morning := timetable.once_awake(user, now)) > now:
        outcomes.postpone(delivery, morning, "Kept until the player wakes.")
    else:
        outcomes.release_clock(delivery)
        return bulletin_of(delivery, kinds[0])
    return None


def _send_in_order(receiver: Receiver, bulletins: list[Bulletin]) -> tuple[int, Exception | None]:
    """How many went, and what stopped the rest."""
    for sent, bulletin in enumerate(bulletins):
        try:
            send(receiver, bulletin)
        except Exception as error:
            return sent, error
    return len(bulletins), None


def _settle(receiver: Receiver, queue: list[Delivery], sent: int, error: Exception | None) -> None:
    for delivery in queue[:sent]:
        outcomes.finish(delivery, Status.SENT)
    setback = outcomes.as_setback(queue[sent], error) if error else None
    if setback:
        for delivery in queue[sent:]:
            outcomes.retry(delivery, setback)
    note_outcome(receiver, setback)


def note_outcome(receiver: Receiver, setback: Setback | None) -> None:
    """A webhook shows its trouble to its owner. A browser that has unsubscribed is forgotten."""
    if isinstance(receiver, Webhook):
        webhooks.note_outcome(receiver, setback)
    elif isinstance(setback, Gone):
        PushDevice.objects.filter(pk=receiver.pk).delete()
