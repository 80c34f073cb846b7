"""Mail that has arrived, how far the polled mailbox has been read, and outages of mail."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models import Game


class InboundMail(models.Model):
    class Way(models.TextChoices):
        WEBHOOK = "webhook"
        IMAP = "imap", "IMAP"
        PIPE = "pipe"
        DEMO = "demo"

    class Outcome(models.TextChoices):
        WAITING = "waiting", "Waiting to be read"
        PLAYED = "played", "Played"
        OBEYED = "obeyed", "Obeyed"  # chat, questions and the like
        REFUSED = "refused", "Refused at the table"
        EMPTY = "empty", "No command in it"
        HELD = "held", "Held: not from a verified address"
        CONFIRMED = "confirmed", "Held, then confirmed"
        AUTOMATIC = "automatic", "Automatic mail"
        UNADDRESSED = "unaddressed", "No known reply address"
        REVOKED = "revoked", "From a replaced, suspended or deleted player"
        UNREADABLE = "unreadable", "Too large, or too deeply nested"
        FAILED = "failed", "Could not be processed"
        TEST = "test", "A reply to the doctor's test mail"
        TEST_COPY = "test-copy", "The doctor's test mail itself"

    # Outlives `raw`, so that a mail plays once however late its copy comes.
    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    way = models.CharField(max_length=8, choices=Way)
    received_at = models.DateTimeField(default=timezone.now)
    sender = models.CharField(max_length=254, blank=True)  # the From address

    # Secrets: a reply token, a move, a quoted hand. Null once pruned.
    raw = models.BinaryField(null=True, editable=False)
    envelope_sender = models.CharField(max_length=254, blank=True, editable=False)
    envelope_recipient = models.CharField(max_length=254, blank=True, editable=False)
    confirmation = models.CharField(max_length=16, blank=True, editable=False)

    # What its reply token stood for.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="inbound_mail")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="inbound_mail")
    prompt_id = models.CharField(max_length=120, blank=True, editable=False)

    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.WAITING)
    detail = models.CharField(max_length=200, blank=True)  # never from the body
    answered = models.BooleanField(default=False)
    # A keyed digest of what it asked for, by which `loops` knows a repeat. Empty for no command.
    gist = models.CharField(max_length=16, blank=True, editable=False)
    due_at = models.DateTimeField(null=True)  # empty once there is nothing more to do
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="inbound_due"
            ),
            models.Index(
                fields=["received_at"], condition=models.Q(raw__isnull=False), name="inbound_whole"
            ),
            models.Index(fields=["user", "received_at"], name="inbound_by_user"),
            models.Index(fields=["outcome", "received_at"], name="inbound_by_outcome"),
        ]

    def __str__(self) -> str:
        return f"Mail {self.pk}: {self.get_outcome_display()}"


class Bookmark(models.Model):
    """The last message seen in an IMAP folder. Nothing is marked in the folder itself."""

    folder = models.CharField(max_length=64, primary_key=True)  # a digest of account and name
    uid_validity = models.BigIntegerField(default=0)
    last_uid = models.BigIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    fault = models.CharField(max_length=200, blank=True)  # of the last poll
    is_behind = models.BooleanField(default=False)  # from a fault until all that waited is read
    fetched_uids = models.JSONField(default=list)  # the last few that the server handed over

    def __str__(self) -> str:
        return f"Read up to message {self.last_uid}"


class SkippedMessage(models.Model):
    """A message that could not be read. It may be the owner's own, so nothing of it is kept."""

    bookmark = models.ForeignKey(Bookmark, models.CASCADE, related_name="skipped")
    uid = models.BigIntegerField()
    reason = models.CharField(max_length=200)
    first_failed_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bookmark", "uid"], name="skipped_once")]

    def __str__(self) -> str:
        return f"Message {self.uid} of the mailbox is set aside ({self.reason})"


class MailOutage(models.Model):
    """Exists while mail is down in one direction, so that staff are told only once."""

    class Direction(models.TextChoices):
        IN = "in", "Mail in"
        OUT = "out", "Mail out"

    direction = models.CharField(max_length=3, choices=Direction, primary_key=True)
    began_at = models.DateTimeField()
    staff_told = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.get_direction_display()} is down"
