"""Work on one player's many tables that has been begun, kept as rows until it is finished."""

from django.db import models

from accounts.models import User
from games.models.game import Game


class PendingVacation(models.Model):
    """A vacation that was taken, ended or cancelled, of which one table has yet to hear."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    begins = models.DateTimeField()
    ends = models.DateTimeField()

    def __str__(self) -> str:
        return f"Vacation of {self.user_id} at {self.game_id}"


class PendingDeletion(models.Model):
    """An account that is closed and nameless, with what is needed to erase its traces."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    spellings = models.JSONField(default=list)  # its names and addresses
    game_ids = models.JSONField(default=list)
    group_ids = models.JSONField(default=list)
    due_at = models.DateTimeField()  # when a duty takes over from whoever began it

    def __str__(self) -> str:
        return f"Deletion of {self.user_id}"
