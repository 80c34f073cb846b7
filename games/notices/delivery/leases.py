"""Shares due deliveries among workers, with no lock held while a server is being talked to.

A worker takes a short lease on a batch and keeps renewing it. If it dies, the lease runs out.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models.codes import secret_code
from games.notices.models import Delivery

LEASE = timedelta(seconds=10)
RENEW_EVERY = 2.5  # seconds


def due(channel: str) -> QuerySet[Delivery]:
    return Delivery.objects.filter(channel=channel, due_at__lte=timezone.now())


@contextmanager
def leased(wanted: QuerySet[Delivery], most: int) -> Iterator[list[Delivery]]:
    """Up to `most` of the wanted deliveries, which no other worker has, oldest first."""
    if not wanted.exists():  # spares SQLite's write lock
        yield []
        return
    lease = secret_code()
    with transaction.atomic():
        free = wanted.select_for_update(skip_locked=True, of=["self"]).order_by("due_at", "id")
        batch = Delivery.objects.filter(pk__in=list(free.values_list("pk", flat=True)[:most]))
        batch.update(lease=lease, leased_at=timezone.now(), due_at=timezone.now() + LEASE)
    mine, done = batch.filter(lease=lease), threading.Event()
    threading.Thread(target=_renew, args=(mine.all(), done), name="lease", daemon=True).start()
    try:
        readers = mine.select_related("notice__user__notice_preferences", "device", "webhook")
        yield list(readers.order_by("id"))
    finally:
        done.set()


def _renew(mine: QuerySet[Delivery], done: threading.Event) -> None:
    while not done.wait(RENEW_EVERY):
        with suppress(DatabaseError):  # the next round may find the database back
            mine.update(due_at=timezone.now() + LEASE)
        connection.close()


def still_mine(delivery: Delivery) -> QuerySet[Delivery]:
    """Empty if this worker stalled for so long that another has taken the delivery over."""
    return Delivery.objects.filter(pk=delivery.pk, lease=delivery.lease)
