"""When the site next looks after itself, and what staff have been told."""

from django.db import models


class Schedule(models.Model):
    """One row."""

    backup_due_at = models.DateTimeField()
    backed_up_at = models.DateTimeField(null=True, blank=True)
    backup_fault = models.CharField(max_length=200, blank=True)  # why the latest one failed
    summary_due_at = models.DateTimeField()
    set_aside = models.JSONField(default=list, blank=True)  # the pages that staff were sent to

    def __str__(self) -> str:
        return "Schedule of upkeep"
