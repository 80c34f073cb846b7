"""Nudges a worker once a transaction commits. A lost nudge only costs a wait for the sweep."""

import logging
import os
import threading
import time
from collections import Counter

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

# Seconds between nudges, so that a burst of moves shares one: the more shared it, the longer.
_GAP, _LONGEST_GAP = 0.05, 0.25


class _Sender:
    """Publishes from its own thread, so that a slow or dead broker never holds up a move."""

    def __init__(self) -> None:
        self.wanted: Counter[str] = Counter()
        self.changed = threading.Condition()
        threading.Thread(target=self._run, name="wakeups", daemon=True).start()

    def want(self, duty: str) -> None:
        with self.changed:
            self.wanted[duty] += 1
            self.changed.notify()

    def _run(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.wanted)
                duties, self.wanted = self.wanted, Counter()
            try:
                for duty in duties:
                    current_app.send_task(duty, expires=10, retry=False, ignore_result=True)
            except Exception as error:
                logger.warning("The broker is out of reach (%s).", type(error).__name__)
                time.sleep(1)
            time.sleep(min(_GAP * max(duties.values()), _LONGEST_GAP))


_senders: dict[int, _Sender] = {}  # by process, as a thread does not survive a fork
_starting = threading.Lock()


def wake(duty: str) -> None:
    """Asks for the duty of this name to run soon."""
    transaction.on_commit(lambda: _sender().want(duty), robust=True)


def _sender() -> _Sender:
    with _starting:
        if os.getpid() not in _senders:
            _senders[os.getpid()] = _Sender()
        return _senders[os.getpid()]
