"""The audit log, which organisers and moderators both write, and the names that it refers to."""

from django.db import models
from django.utils import timezone

from accounts.mentions import MentionsField
from accounts.models import User
from games.models.game import Game
from games.models.group import Playgroup


class Capacity(models.TextChoices):
    """In what capacity someone acts."""

    OPERATOR = "operator"
    STAFF = "staff", "Moderator"
    ORGANISER = "organiser"
    HOST = "host"
    PLAYER = "player"
    RULE = "rule", "Season's rule"


class AuditEntry(models.Model):
    """Who did what to whom and why. The database refuses to change or delete a row."""

    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    capacity = models.CharField(max_length=12, choices=Capacity)
    action = models.CharField(max_length=40)
    subject = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # An entry outlives its game and its group unchanged.
    game = models.ForeignKey(
        Game, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    group = models.ForeignKey(
        Playgroup, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    deed = MentionsField()
    reason = MentionsField(blank=True)  # as typed, but for a reference in place of an address

    class Meta:
        app_label = "moderation"
        verbose_name_plural = "audit entries"
        permissions = [("reveal_hands", "Can reveal the hands of a live game")]

    def __str__(self) -> str:
        return f"{self.action} at {self.at:%Y-%m-%d %H:%M}"


class KnownName(models.Model):
    """A name or address that someone has gone by, kept so that it can be erased with them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="known_names")
    text = models.CharField(max_length=254)

    class Meta:
        app_label = "moderation"
        constraints = [models.UniqueConstraint(fields=["user", "text"], name="known_once")]

    def __str__(self) -> str:
        return self.text
