"""How notices reach people, and how their replies find the way back."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models import Game, Notice, Playgroup
from games.models.codes import secret_code, table_secret


class ReplyToken(models.Model):
    """The part of a reply address that says whose mail it was, for which game and prompt."""

    token = models.CharField(max_length=26, unique=True, default=secret_code, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="reply_tokens")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="reply_tokens")
    # Without a game, the page that the mail was about, such as a season's.
    prompt_id = models.CharField(max_length=120, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "prompt_id"], name="token_per_prompt"),
            models.UniqueConstraint(
                fields=["user", "prompt_id"], condition=models.Q(game=None), name="token_per_topic"
            ),
        ]

    def __str__(self) -> str:
        return f"Reply address of {self.user}"


class Preferences(models.Model):
    user = models.OneToOneField(User, models.CASCADE, related_name="notice_preferences")
    # By kind of notice, only where the player differs from `preferences.DEFAULTS`.
    ways = models.JSONField(default=dict, blank=True)
    digest_hour = models.PositiveSmallIntegerField(default=8)
    unsubscribed = models.BooleanField(default=False)  # from all mail but answers
    receipts = models.BooleanField(default=True)  # a mailed move is confirmed by mail
    brief = models.BooleanField(default=False)  # mail takes its short, plain form
    muted_games = models.JSONField(default=list, blank=True)  # their ids
    unsubscribe_code = models.CharField(
        max_length=26, unique=True, default=secret_code, editable=False
    )
    calendar_code = models.CharField(
        max_length=26, unique=True, default=secret_code, editable=False
    )

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Notice preferences of {self.user}"


class Suppression(models.Model):
    """An address that gets no notices until its owner asks for them again."""

    class Reason(models.TextChoices):
        BOUNCE = "bounce", "Mail to it bounced"
        COMPLAINT = "complaint", "Our mail was marked as spam"

    address = models.EmailField(unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="suppressions")
    reason = models.CharField(max_length=12, choices=Reason)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.address


class MailWarning(models.Model):
    """Mail to an address kept failing. `unreachable.standing_warnings` says if it still does."""

    class Reason(models.TextChoices):
        BOUNCED = "bounced", "Mail to it keeps bouncing"
        REFUSED = "refused", "Mail to it keeps being refused"

    address = models.EmailField(unique=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="mail_warnings")
    reason = models.CharField(max_length=12, choices=Reason)
    at = models.DateTimeField(default=timezone.now)  # of the latest failure

    def __str__(self) -> str:
        return self.address


class PushDevice(models.Model):
    """A browser's Web Push subscription."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_devices")
    label = models.CharField(max_length=60)
    endpoint = models.CharField(max_length=2000, unique=True, editable=False)
    p256dh = models.CharField(max_length=100, editable=False)
    auth = models.CharField(max_length=40, editable=False)
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class Webhook(models.Model):
    """For one player or for a whole group. Its URL is a secret: whoever has it can post there."""

    class Style(models.TextChoices):
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"
        JSON = "json", "Signed JSON"

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="webhooks")
    group = models.ForeignKey(Playgroup, models.CASCADE, null=True, related_name="webhooks")
    style = models.CharField(max_length=12, choices=Style)
    url = models.CharField(max_length=2000, editable=False)
    secret = models.CharField(max_length=64, default=table_secret, editable=False)
    muted_kinds = models.JSONField(default=list, blank=True)  # of a group's webhook
    trouble = models.CharField(max_length=200, blank=True)  # why the latest post failed
    is_gone = models.BooleanField(default=False)  # its receiver said so: it gets no more posts
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.get_style_display()} webhook"


class Delivery(models.Model):
    """One notice on its way by one channel, and afterwards the record of how that went."""

    class Channel(models.TextChoices):
        EMAIL = "email", "Email"
        PUSH = "push", "Push"
        WEBHOOK = "webhook", "Webhook"

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting"
        RETRYING = "retrying", "Being retried"
        SENT = "sent", "Sent"
        DROPPED = "dropped", "Not sent"
        FAILED = "failed", "Failed"
        BOUNCED = "bounced", "Bounced"

    class Fault(models.TextChoices):
        SITE = "site", "Our mail server or our account there"
        DEFERRED = "deferred", "Refused for now"
        REFUSED = "refused", "Refused"

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=12, choices=Channel)
    device = models.ForeignKey(PushDevice, models.SET_NULL, null=True, related_name="deliveries")
    webhook = models.ForeignKey(Webhook, models.SET_NULL, null=True, related_name="deliveries")
    # The same on every attempt: a mail's Message-ID and a webhook's id are made from it.
    key = models.CharField(max_length=26, unique=True, default=secret_code, editable=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    detail = models.CharField(max_length=200, blank=True)  # never content, an address or a URL
    in_digest = models.BooleanField(default=False)
    # When a worker should next take it up; empty once it is over. While `lease` is set, this
    # is when that runs out, so a dead worker's deliveries simply fall due again.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    lease = models.CharField(max_length=26, blank=True, editable=False)
    leased_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Why the server did not take this mail. It stays until it takes one for the same player.
    fault = models.CharField(max_length=12, choices=Fault, blank=True)
    failures = models.PositiveIntegerField(default=0)
    failing_since = models.DateTimeField(null=True, blank=True)
    holds_clock = models.BooleanField(default=False)
    address = models.EmailField(blank=True)
    provider_id = models.CharField(max_length=200, blank=True, editable=False)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(
                fields=["channel", "due_at"],
                condition=models.Q(due_at__isnull=False),
                name="delivery_due",
            ),
            models.Index(fields=["address", "-id"], name="delivery_by_address"),
            models.Index(fields=["finished_at"], name="delivery_finished"),
            models.Index(fields=["fault"], condition=models.Q(fault__gt=""), name="delivery_fault"),
        ]

    def __str__(self) -> str:
        return f"{self.get_channel_display()} of notice {self.notice_id}"
