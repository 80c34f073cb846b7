"""The record of a game: moves, the events that they caused, and table talk."""

from django.db import models
from django.utils import timezone

from accounts.mentions import MentionsField
from accounts.models import User
from games.models.game import Game


class Move(models.Model):
    class Kind(models.TextChoices):
        DEAL = "deal"
        PLAYER = "player"
        BOT = "bot"
        TIMEOUT = "timeout"
        REPAIR = "repair"

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()  # the deal is 1
    kind = models.CharField(max_length=12, choices=Kind)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="moves")
    # Secrets: what was played, and the compressed state that it left, for replay and rewind.
    commands = models.JSONField(default=list, editable=False)
    snapshot = models.BinaryField()
    revealed = models.BooleanField(default=False)  # someone saw a hidden thing
    closes = models.BooleanField(default=False)  # it ended a decision that a clock was timing
    rewound = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="move_once")]

    def __str__(self) -> str:
        return f"Move of {self.game_id}"


class Event(models.Model):
    """One line of the log. Its id and move number hint at private moves, so show neither."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    move = models.PositiveIntegerField()  # the latest move when it happened
    seat = models.PositiveSmallIntegerField(null=True, blank=True)  # its reader; empty is everyone
    kind = models.CharField(max_length=16, blank=True)
    text = MentionsField()  # a line by the rules has the marks of `who` for names
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["game", "id"], name="event_by_game")]

    def __str__(self) -> str:
        return f"Event of {self.game_id}"


class ChatMessage(models.Model):
    """Everyone who can see the table can read it: there is no private channel."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chat")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="chat")
    text = models.TextField()
    hidden = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Message in {self.game_id}"
