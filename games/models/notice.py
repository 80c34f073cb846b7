"""The outbox: what a player or a group must be told, saved with the change it is about."""

from typing import ClassVar, Self

from django.db import models
from django.utils import timezone

from accounts.mentions import MentionsField, read_stored
from accounts.models import User
from games.models.game import Game
from games.models.group import Playgroup
from turnpost.prepared import PreparedManager

LONGEST_HEADLINE = 200


class Notice(models.Model):
    class Kind(models.TextChoices):
        # Weightiest first: when one event has several things to say, the first kind carries them.
        OVER = "over", "Game over"
        INVITATION = "invitation", "Invitations"
        TURN = "turn", "Your turn"
        TIMEOUT = "timeout", "Missed decisions"
        REMINDER = "reminder", "Reminders"
        MODERATION = "moderation", "Moderation"
        TABLE = "table", "News of a table"
        LEAGUE = "league", "Groups and leagues"
        ACCOUNT = "account", "Your account"
        ANSWER = "answer", "Answers to your mail"
        CHAT = "chat", "Table chat"
        OUTAGE = "outage", "Outages"  # for staff

    # For one user or, with public facts only, for a group's webhooks.
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="notices")
    group = models.ForeignKey(
        Playgroup, models.CASCADE, null=True, blank=True, related_name="notices"
    )
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="notices")
    kind = models.CharField(max_length=12, choices=Kind)
    headline = MentionsField(cut_at=LONGEST_HEADLINE)  # public, so any channel may carry it
    text = MentionsField(blank=True)  # for this user alone; paragraphs apart by blank lines
    # Where several were merged into this one: each lighter kind and its headline, weightiest first.
    parts = models.JSONField(default=list, blank=True, editable=False)
    path = models.CharField(max_length=200, blank=True)  # the page that it is about
    # The `Seat.decision` that it announces. Once that has passed, only `text` is still news.
    decision = models.CharField(max_length=80, blank=True)
    answers_mail = models.BooleanField(default=False)  # so it goes by mail, and at once
    # An answer that only confirms what was played, and leaves nothing for its reader to do.
    is_receipt = models.BooleanField(default=False)
    # Those of its `kinds` that tell of something which a spectator could not see.
    private_kinds = models.JSONField(default=list, blank=True, editable=False)
    in_inbox = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    routed = models.BooleanField(default=False)  # its deliveries have been planned
    read_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(routed=False), name="notice_unrouted"),
            models.Index(fields=["user"], condition=models.Q(read_at=None), name="notice_unread"),
        ]

    def __str__(self) -> str:
        return self.headline

    @property
    def kinds(self) -> list[str]:
        """Its own, and then those of the notices that were merged into it."""
        return [self.kind, *(kind for kind, _ in self.parts)]

    @property
    def headlines(self) -> dict[str, str]:
        """By kind, for this notice and all that were merged into it. The weightiest is first."""
        lighter = {kind: read_stored([line])[0][:LONGEST_HEADLINE] for kind, line in self.parts}
        return {self.kind: self.headline, **lighter}
