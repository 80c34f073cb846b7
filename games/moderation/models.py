"""Reports, sanctions and the audit log."""

from datetime import UTC, datetime

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models import ChatMessage, Game, Invitation
from games.models.codes import short_id

FOREVER = datetime(9000, 1, 1, tzinfo=UTC)  # short of the last year, which no zone can overflow


class Sanction(models.Model):
    class Kind(models.TextChoices):
        HIDDEN = "hidden", "Hidden message"
        WARNING = "warning"
        MUTE = "mute"
        SUSPENSION = "suspension"
        BAN = "ban"

    CLOSING = (Kind.SUSPENSION, Kind.BAN)

    id = models.CharField(primary_key=True, max_length=16, default=short_id, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=12, choices=Kind)
    reason = models.TextField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")  # its only reach
    message = models.ForeignKey(ChatMessage, models.CASCADE, null=True, related_name="+")
    imposed_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)  # set for a mute, a suspension or a ban
    lifted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-imposed_at"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} for {self.user}"

    @property
    def stands(self) -> bool:
        return self.lifted_at is None and (self.until is None or self.until > timezone.now())

    @property
    def ends_at(self) -> datetime | None:
        return None if self.until == FOREVER else self.until


class Loss(models.Model):
    """Something that a suspension or a ban took, which an upheld appeal gives back."""

    class What(models.TextChoices):
        SEAT = "seat"  # to a bot, or by forfeit
        LOBBY_SEAT = "lobby seat"
        LOBBY = "lobby"  # cancelled, as nobody else sat there
        HOSTING = "hosting"
        INVITATION = "invitation"

    sanction = models.ForeignKey(Sanction, models.CASCADE, related_name="losses")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    what = models.CharField(max_length=12, choices=What)
    deck = models.TextField(blank=True, editable=False)  # of a lobby seat, and as secret
    invitation = models.ForeignKey(Invitation, models.CASCADE, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "losses"

    def __str__(self) -> str:
        return f"{self.get_what_display()} at {self.game_id}"


class Report(models.Model):
    """A complaint, or an appeal against a sanction. Both wait in one queue."""

    class About(models.TextChoices):
        MESSAGE = "message"
        PLAYER = "player"
        GAME = "game"
        APPEAL = "appeal"

    class Category(models.TextChoices):
        ABUSE = "abuse", "Abuse or harassment"
        CHEATING = "cheating", "Cheating or collusion"
        STALLING = "stalling", "Stalling or absence"
        SPAM = "spam", "Spam"
        FAULT = "fault", "A fault in the game"
        OTHER = "other", "Something else"

    class Outcome(models.TextChoices):
        UPHELD = "upheld", "Upheld"
        DISMISSED = "dismissed", "Not upheld"
        DUPLICATE = "duplicate", "Already dealt with"

    id = models.CharField(primary_key=True, max_length=16, default=short_id, editable=False)
    # Kept only to answer them and to limit floods. No page shows it to anyone else.
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    about = models.CharField(max_length=12, choices=About)
    category = models.CharField(max_length=12, choices=Category, default=Category.OTHER)
    text = models.TextField(blank=True)
    subject = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    message = models.ForeignKey(ChatMessage, models.CASCADE, null=True, related_name="+")
    sanction = models.OneToOneField(Sanction, models.CASCADE, null=True, related_name="appeal")
    staff_only = models.BooleanField(default=False)  # kept from the group's organisers
    filed_at = models.DateTimeField(default=timezone.now)
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)  # empty while open
    reply = models.TextField(blank=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["filed_at"]
        indexes = [
            models.Index(fields=["filed_at"], condition=models.Q(outcome=""), name="report_open")
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/moderation/reports/{self.pk}"


class PendingAddressNews(models.Model):
    """A table that has yet to hear that staff changed the address of one of its players."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # or the operator
    retry_at = models.DateTimeField(null=True)  # set while the game is broken

    def __str__(self) -> str:
        return f"New address of {self.user_id} at {self.game_id}"
