"""Lets other writers in during a long run of short transactions."""

import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet

T = TypeVar("T")

ROWS_AT_ONCE = 200

_WORK = 0.25  # seconds
_REST = 0.11  # a writer that waits for SQLite tries again at least every 0.1 s


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """SQLite keeps no queue for its lock, so whoever asks again at once would always win it."""
    rested_at = time.monotonic()
    for item in items:
        can_rest = connection.vendor == "sqlite" and not connection.in_atomic_block
        if can_rest and time.monotonic() - rested_at > _WORK:
            time.sleep(_REST)
            rested_at = time.monotonic()
        yield item


def in_batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """These rows, few enough at a time for one transaction to change. Hold no lock."""
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in giving_way(range(0, len(keys), ROWS_AT_ONCE)):
        yield rows.filter(pk__in=keys[start : start + ROWS_AT_ONCE]).order_by("pk")


def delete_in_batches(rows: QuerySet[Any]) -> None:
    for batch in in_batches(rows):
        with transaction.atomic():
            # Locked first, or a worker could give a notice a delivery as it goes.
            list(batch.select_for_update().values_list("pk"))
            batch.only("pk").delete()  # a notice's text costs queries to load
