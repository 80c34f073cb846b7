"""`/healthz`."""

from games.models import Heartbeat
from games.play.clocks import heartbeat


def test_it_reports_a_sweep_that_has_stopped(client, clock):
    assert client.get("/healthz").status_code == 200
    Heartbeat.objects.update(at=heartbeat.last_beat() - 2 * heartbeat.SILENCE)
    answer = client.get("/healthz")
    well = dict.fromkeys(["database", "clock", "mail_in", "mail_out", "backups"], "ok")
    parts = well | {"sweep": "down"}
    assert (answer.status_code, answer.json()) == (503, parts)
