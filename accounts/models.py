"""Accounts, and what belongs to a person rather than to a game."""

from datetime import datetime, time
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts.plain_text import one_line
from turnpost.prepared import RowsBy

LONGEST_NAME = 40
MOST_SLEEP_HOURS = 10


def validate_time_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValidationError(f"“{name}” is not a time zone such as Europe/Paris.") from None


def minute_of_day(moment: time) -> int:
    return moment.hour * 60 + moment.minute


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").lower())

    def find_active(self, user_id: int) -> "User | None":
        return next((user for user in _users_by_id(user_id) if user.is_active), None)

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email, is_staff=True, is_superuser=True, **fields)
        user.set_password(password)
        user.save()
        user.emailaddress_set.create(email=user.email, primary=True, verified=True)  # type: ignore[attr-defined]
        return user


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(unique=True)  # the primary address; allauth keeps the others
    name = models.CharField("display name", max_length=LONGEST_NAME, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC", validators=[validate_time_zone])
    sleep_from = models.TimeField(null=True, blank=True)
    sleep_until = models.TimeField(null=True, blank=True)
    # Pairs of ISO times. They sit here because every move needs them for every waiting seat.
    vacations = models.JSONField(default=list, blank=True, editable=False)
    muted_until = models.DateTimeField(null=True, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True)
    is_introduced = models.BooleanField(default=False)  # has confirmed their name and time zone
    is_active = models.BooleanField(default=True)  # False once the account is deleted
    is_staff = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[Users] = Users()

    USERNAME_FIELD = "email"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()
        self.name = (one_line(self.name) or one_line(self.email.partition("@")[0]))[:LONGEST_NAME]
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if (self.sleep_from is None) != (self.sleep_until is None):
            raise ValidationError("Give both ends of your sleep hours, or neither.")
        start, end = self.sleep_minutes
        if (end - start) % (24 * 60) > MOST_SLEEP_HOURS * 60:
            raise ValidationError(f"Sleep hours can cover at most {MOST_SLEEP_HOURS} hours a day.")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def sleep_minutes(self) -> tuple[int, int]:
        """Minutes after local midnight at which sleep begins and ends; equal for none."""
        if self.sleep_from is None or self.sleep_until is None:
            return 0, 0
        return minute_of_day(self.sleep_from), minute_of_day(self.sleep_until)

    @property
    def vacation_spans(self) -> list[tuple[datetime, datetime]]:
        return [(datetime.fromisoformat(a), datetime.fromisoformat(b)) for a, b in self.vacations]

    @property
    def away_until(self) -> datetime | None:
        now = timezone.now()
        return next((ends for begins, ends in self.vacation_spans if begins <= now < ends), None)

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def may_play(self) -> bool:
        return self.is_active and not self.is_suspended


class Block(models.Model):
    """`blocked` cannot invite `user`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="block_once")]

    def __str__(self) -> str:
        return f"{self.user} blocks {self.blocked}"


class SignInLink(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")
    digest = models.CharField(max_length=64, unique=True)
    address = models.EmailField(blank=True)  # where it was mailed; empty if it was printed
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name or f"Token of {self.user}"


class Submission(models.Model):
    """A form that was sent lately. Neither column can be read without that very request."""

    digest = models.CharField(primary_key=True, max_length=64)
    answer = models.TextField(blank=True, editable=False)  # sealed; empty while it is worked out
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Submission {self.digest[:8]}"


_users_by_id = RowsBy(User, "id")
