"""The background work of incoming mail."""

from games.duties import duty
from games.inbound import alerts, arrivals, processing, pruning
from games.inbound.transports import imap
from games.play.clocks import deadlines


def _poll() -> int:
    # Timeouts have been waiting for just this.
    return imap.poll() + deadlines.sweep_deadlines()


duty(arrivals.PROCESS, processing.process_due, has_work=processing.any_due)
duty("inbound.poll", _poll, has_work=imap.is_due)
duty("inbound.prune", pruning.prune, has_work=pruning.any_old, every=3600)
duty("inbound.alerts", alerts.alert_staff, has_work=alerts.any_change, every=5)
