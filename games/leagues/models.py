"""Seasons, their draws, group invitations and ratings. Results live in the games themselves."""

from datetime import timedelta
from functools import cached_property

import msgspec
from django.db import models
from django.utils import timezone

from accounts.models import LONGEST_NAME, User
from games.leagues.seasons.plan import Plan
from games.models import Game, PinnedCardSet, Playgroup
from games.models.codes import secret_code, short_id
from games.play.lobby.lobbies import Terms


class GroupInvitation(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    group = models.ForeignKey(Playgroup, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(User, models.CASCADE, related_name="group_invitations")
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # As the sender wrote them. An address must not be a way to look up a name.
    address = models.EmailField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    code = models.CharField(max_length=26, unique=True, default=secret_code, editable=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="group_invited_once")]

    def __str__(self) -> str:
        return f"{self.address} to {self.group}"

    def get_absolute_url(self) -> str:
        return f"/groups/invitations/{self.code}"


class Removal(models.Model):
    """Keeps someone whom an organiser removed from walking back in without an invitation."""

    group = models.ForeignKey(Playgroup, models.CASCADE, related_name="removals")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="removed_once")]

    def __str__(self) -> str:
        return f"{self.user} from {self.group}"


class ToldPlacing(msgspec.Struct, frozen=True, array_like=True):
    """What the last mail of a finished season said of one entrant."""

    player: int
    position: int
    points: str
    champion: bool
    next_division: int


class League(models.Model):
    """One season. Lock it before any of its games, and never while holding one."""

    class Status(models.TextChoices):
        SIGN_UP = "signup", "Taking entries"
        RUNNING = "running", "Under way"
        FINISHED = "finished", "Finished"
        CANCELLED = "cancelled", "Cancelled"

    LIVE = (Status.SIGN_UP, Status.RUNNING)

    id = models.CharField(primary_key=True, max_length=16, default=short_id, editable=False)
    group = models.ForeignKey(Playgroup, models.CASCADE, related_name="leagues")
    organiser = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=50)
    season = models.PositiveSmallIntegerField(default=1)
    previous = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="sequels"
    )
    rules = models.CharField(max_length=40)
    stored_plan = models.JSONField()
    stored_terms = models.JSONField()  # without the card set's text
    card_set = models.ForeignKey(PinnedCardSet, models.PROTECT, null=True, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.SIGN_UP)
    round_count = models.PositiveSmallIntegerField(default=0)  # before any knockout
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(null=True, blank=True)  # at the latest
    finished_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)  # when the sweep must next look
    fault = models.CharField(max_length=200, blank=True)  # why the sweep set it aside
    announced = models.JSONField(default=list, blank=True, editable=False)  # see `last_told`
    # The ids of the users whom an organiser has withdrawn, and has not let back.
    barred = models.JSONField(default=list, blank=True, editable=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="league_due"
            )
        ]

    def __str__(self) -> str:
        return self.name if self.season == 1 else f"{self.name}, season {self.season}"

    def get_absolute_url(self) -> str:
        return f"/leagues/{self.pk}"

    @cached_property
    def plan(self) -> Plan:
        return msgspec.convert(self.stored_plan, Plan)

    @cached_property
    def terms(self) -> Terms:
        return msgspec.convert(self.stored_terms, Terms)

    @property
    def last_told(self) -> list[ToldPlacing]:
        """Empty until the finish, and for a season that 0.1.0 finished."""
        return msgspec.convert(self.announced, list[ToldPlacing])

    @property
    def card_set_text(self) -> str:
        return self.card_set.text if self.card_set else ""

    @property
    def lacks_players(self) -> bool:
        """Its day has come with too few entered, so nothing is due until more do."""
        return self.status == self.Status.SIGN_UP and self.due_at is None

    def put_off_end(self, by: timedelta) -> None:
        """Time that the season could not use is not taken from the rounds to come."""
        if self.ends_at:
            self.ends_at += by


class Entrant(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(User, models.PROTECT, related_name="entries")
    division = models.PositiveSmallIntegerField(default=1)
    # From 0 in each division: the seeding, and the place in a round robin's schedule.
    seed = models.PositiveSmallIntegerField(default=0)
    deck = models.TextField(blank=True, editable=False)  # a secret of this player
    deck_name = models.CharField(max_length=80, blank=True, editable=False)
    entered_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="entered_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"


class Round(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()  # from 1
    knockout = models.CharField(max_length=20, blank=True)  # its title, such as Final
    started_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    outage_seconds = models.FloatField(default=0)  # already added to `closes_at`
    warned = models.BooleanField(default=False)  # players know that the close is near
    referred = models.BooleanField(default=False)  # organisers know of the games that overran
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="round_once")]

    def __str__(self) -> str:
        return self.knockout or f"Round {self.number}"


class Fixture(models.Model):
    """One table of a round's draw, which has a game once it is dealt, or one player with none."""

    class Kind(models.TextChoices):
        GAME = "game"
        BYE = "bye"
        REST = "rest"
        WALKOVER = "walkover"

    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    kind = models.CharField(max_length=12, choices=Kind)
    entrants = models.JSONField()  # ids by seat, which keep the result if a substitute takes over
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="fixture")

    def __str__(self) -> str:
        return f"A {self.kind} in {self.round}"


class RatingPool(models.Model):
    """The row that a worker locks while it rates the players of one game's rules."""

    rules = models.CharField(primary_key=True, max_length=40)

    def __str__(self) -> str:
        return self.rules


class Rating(models.Model):
    """A player's skill after one game. Within a pool, ids rise in the order that games ended."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings")
    rules = models.CharField(max_length=40)
    game = models.ForeignKey(Game, models.CASCADE, related_name="ratings")
    at = models.DateTimeField()
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()  # rated so far

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="rated_once")]
        indexes = [models.Index(fields=["user", "rules", "at", "game"], name="rating_by_player")]

    def __str__(self) -> str:
        return f"{self.user} after {self.game_id}"
