"""The sweep that beat runs every second, and the duties of deadlines, vacations and deletions."""

import time

from celery import current_app, shared_task
from django.db import close_old_connections

from games.duties import DUTIES, duty
from games.play import faults
from games.play.clocks import deadlines, heartbeat, vacations
from games.privacy import erasure

duty("games.deadlines", deadlines.sweep_deadlines, has_work=deadlines.any_due)
duty(vacations.CATCH_UP, vacations.catch_up, has_work=vacations.any_pending, every=5)
duty("games.deletions", erasure.finish_cut_short, has_work=erasure.any_cut_short, every=30)


@shared_task(name="sweep")
def sweep() -> None:
    close_old_connections()
    heartbeat.beat()
    now = time.monotonic()
    for each in DUTIES.values():
        if now - each.looked_at < each.every:
            continue
        each.looked_at = now
        try:
            if each.has_work():
                current_app.send_task(each.name, expires=5)
        except Exception as error:
            faults.report(f"Looking for work for {each.name}", error)
