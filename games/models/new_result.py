"""Word of a changed result, for the seasons and ratings that follow it."""

from django.db import models

from games.models.game import Game


class NewResult(models.Model):
    """A game whose result has changed, left here for a duty so that a move takes no other lock."""

    class Job(models.TextChoices):
        SEASON = "season"
        RATINGS = "ratings"

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    job = models.CharField(max_length=12, choices=Job, db_index=True)

    class Meta:
        app_label = "leagues"

    def __str__(self) -> str:
        return f"{self.job} after {self.game_id}"
