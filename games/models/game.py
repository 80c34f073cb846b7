"""A table, from its lobby to its result, and the invitations to it."""

from typing import ClassVar

from django.db import models
from django.utils import timezone

from accounts.mentions import mention
from accounts.models import User
from accounts.plain_text import is_address
from games.models.codes import secret_code, short_id, table_secret
from games.models.decks import PinnedCardSet
from games.models.group import Playgroup
from turnpost.prepared import PreparedManager, RowsBy


class GameManager(PreparedManager["Game"]):
    def find(self, game_id: str, *, lock: str = "") -> "Game | None":
        return next(iter(_games_by_id(game_id, lock=lock)), None) if game_id.isalnum() else None


class Game(models.Model):
    class Status(models.TextChoices):
        LOBBY = "lobby"
        PLAYING = "playing"
        OVER = "over"
        CANCELLED = "cancelled"

    class Ending(models.TextChoices):
        PLAYED = "played"
        CONCEDED = "conceded"  # by resignation or forfeit
        ADJUDICATED = "adjudicated"
        ABANDONED = "abandoned"
        VOID = "void"

    class Absence(models.TextChoices):
        STAND_IN = "standin", "Play a safe move; after three in a row a bot holds the seat"
        FORFEIT = "forfeit", "Forfeit the game"

    class Seating(models.TextChoices):
        JOINED = "joined", "In the order of joining"
        RANDOM = "random", "At random"
        DAYLIGHT = "daylight", "So that the turn follows daylight"

    class Listing(models.TextChoices):
        GROUP = "group"
        SITE = "site"

    class Pause(models.TextChoices):
        AGREED = "agreed"
        MODERATOR = "moderator"
        SUSPENSION = "suspension"  # until one of its people can play again

    id = models.CharField(primary_key=True, max_length=16, default=short_id, editable=False)
    rules = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    host = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="hosted")
    group = models.ForeignKey(
        Playgroup, models.SET_NULL, null=True, blank=True, related_name="games"
    )
    status = models.CharField(max_length=12, choices=Status, default=Status.LOBBY)
    is_public = models.BooleanField(default=False)  # anyone may watch
    # Who may find it and take a seat. Kept apart from `group`, which a deletion empties.
    listing = models.CharField(max_length=12, choices=Listing, blank=True, default="")
    is_practice = models.BooleanField(default=False)
    easy_bots = models.BooleanField(default=False)
    capacity = models.PositiveSmallIntegerField()
    starts_when_full = models.BooleanField(default=False)
    seating = models.CharField(max_length=12, choices=Seating, default=Seating.JOINED)
    options = models.JSONField(default=dict, blank=True)
    clock = models.JSONField(default=dict)  # a `games.play.clocks.arithmetic.Clock`
    absence = models.CharField(max_length=12, choices=Absence, default=Absence.STAND_IN)
    card_set = models.ForeignKey(PinnedCardSet, models.PROTECT, null=True, blank=True)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    # Secrets. They leave only through `games.play.projection`.
    join_code = models.CharField(max_length=26, unique=True, default=secret_code, editable=False)
    secret = models.CharField(max_length=64, default=table_secret, editable=False)
    state = models.BinaryField(default=b"")
    move_count = models.PositiveIntegerField(default=0, editable=False)  # counts private moves too

    # Raised by a rewind, so that no prompt from before it is ever current again.
    epoch = models.PositiveIntegerField(default=0)
    stamp = models.PositiveIntegerField(default=0)  # raised by each change that the public can see
    waits = models.PositiveIntegerField(default=0)
    former_players = models.JSONField(default=list, blank=True)  # ids of users who were replaced
    moderated_by = models.JSONField(default=list, blank=True)  # ids of users who may not sit here
    pause = models.CharField(max_length=12, choices=Pause, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    fault = models.CharField(max_length=200, blank=True)  # why the sweep set it aside
    ending = models.CharField(max_length=12, choices=Ending, blank=True)
    summary = models.TextField(blank=True)  # the result in words, with the marks of `who`

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    active_at = models.DateTimeField(default=timezone.now)  # of the last public change
    ended_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[GameManager] = GameManager()

    class Meta:
        indexes = [
            # With no column that a move changes, PostgreSQL updates a game and none of its indexes.
            models.Index(fields=["status"], name="game_status"),
            models.Index(fields=["fault"], condition=~models.Q(fault=""), name="game_set_aside"),
            models.Index(
                fields=["rules", "ended_at", "id"],
                condition=models.Q(ended_at__isnull=False),
                name="game_by_end",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.path_of(self.pk)

    @staticmethod
    def path_of(game_id: str) -> str:
        return f"/games/{game_id}"


_games_by_id = RowsBy(Game, "id")


class Invitation(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        REMOVED = "removed"  # by the host from an open table, so they cannot just sit down again

    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="invitations_sent")
    # What the sender called them. An address must not be a way to look up a name, or the reverse.
    label = models.CharField(max_length=254)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)  # set for a substitute
    while_absent = models.BooleanField(default=False)  # good only while that seat's player is
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    asked_again = models.BooleanField(default=False)  # after a decline, which may have been a slip
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.label} to {self.game}"

    @property
    def mention(self) -> str:
        """The guest, in a notice to the sender. An address stays one, so it gives no name away."""
        return self.label if is_address(self.label) else mention(self.user)
