"""The one row that says when the sweep ran and did not, and when the mailbox was last read."""

from django.db import models


class Heartbeat(models.Model):
    at = models.DateTimeField()
    outages = models.JSONField(default=list)  # pairs of ISO times
    # Whatever was in the mailbox of IMAP_URL at this moment has been fetched.
    mailbox_read_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Sweep at {self.at:%Y-%m-%d %H:%M:%S}"
