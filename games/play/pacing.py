"""Lets other writers in during a long run of short transactions."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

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
