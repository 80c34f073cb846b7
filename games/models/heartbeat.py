"""When the sweep ran and did not, when the mailbox was last read, and when the clock jumped."""

from django.db import models


class Heartbeat(models.Model):
    at = models.DateTimeField()
    outages = models.JSONField(default=list)  # pairs of ISO times
    # Whatever was in the mailbox of IMAP_URL at this moment has been fetched.
    mailbox_read_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Sweep at {self.at:%Y-%m-%d %H:%M:%S}"


class ClockJump(models.Model):
    """The system clock went back, or ahead by more than an outage is likely to last."""

    left_at = models.DateTimeField()
    landed_at = models.DateTimeField()
    # The two ends of the jump ahead that this one corrects, if it does.
    right_until = models.DateTimeField(null=True, blank=True)
    wrong_since = models.DateTimeField(null=True, blank=True)
    is_doubted = models.BooleanField(default=False)
    is_settled = models.BooleanField(default=False)  # stored times are put right, and staff told

    def __str__(self) -> str:
        return f"From {self.left_at:%Y-%m-%d %H:%M} to {self.landed_at:%Y-%m-%d %H:%M}"

    @property
    def is_back(self) -> bool:
        return self.landed_at < self.left_at
