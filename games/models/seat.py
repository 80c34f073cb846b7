"""A place at a table: who sits there, whether the game waits for them, and their clock."""

from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.codes import secret_code
from games.models.game import Game
from turnpost.prepared import RowsBy

PAUSE_REQUEST_LASTS = timedelta(days=7)


class SeatManager(models.Manager["Seat"]):
    def at(self, game: Game) -> list["Seat"]:
        """In order, with their users."""
        return sorted(_seats_by_game(game.pk), key=lambda seat: seat.number)

    def in_step_with(self, game: Game) -> list["Seat"]:
        """Refreshes `game` if a move landed since it was read, or the two would disagree."""
        while not (seats := _seats_if_unchanged(game.pk, game.stamp, game.move_count)):
            read = game.stamp, game.move_count
            game.refresh_from_db()
            if read == (game.stamp, game.move_count):
                break  # the table is empty
        return sorted(seats, key=lambda seat: seat.number)


class Seat(models.Model):
    class Status(models.TextChoices):
        HUMAN = "human"
        BOT = "bot"
        HELD = "held"  # a bot plays until its player comes back
        RESIGNED = "resigned"
        FORFEITED = "forfeited"

    GONE = (Status.RESIGNED, Status.FORFEITED)

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()  # from 0, as the rules count
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="seats")
    status = models.CharField(max_length=12, choices=Status, default=Status.HUMAN)

    # Secrets of this seat.
    deck = models.TextField(blank=True, editable=False)
    luck = models.CharField(max_length=64, default=secret_code, editable=False)  # part of the seed
    stamp = models.PositiveIntegerField(default=0, editable=False)  # raised by private changes
    acted_at = models.DateTimeField(null=True, blank=True, editable=False)
    # The player's latest move on the web or through the API, unless they have mailed one since.
    moved_online_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Numbers of moves: the one that this seat could ask to take back, and the one whose takeback
    # it has asked for or agreed to.
    open_move = models.PositiveIntegerField(null=True, blank=True, editable=False)
    takeback_vote = models.PositiveIntegerField(null=True, blank=True, editable=False)
    # Pages write these two directly: they are not part of the game.
    notes = models.TextField(max_length=5000, blank=True, editable=False)
    seen_at = models.DateTimeField(null=True, blank=True, editable=False)

    decision = models.CharField(max_length=80, blank=True)  # empty unless the game waits here
    asked_at = models.DateTimeField(null=True, blank=True)
    # Seconds left as of `running_since`, which is empty while the clock stands. Between
    # decisions this is the time bank; during the grace it is negative.
    time_left = models.FloatField(default=0)
    running_since = models.DateTimeField(null=True, blank=True)
    untold = models.BooleanField(default=False)  # the turn notice could not be sent yet
    # The player's zone and sleep hours as this decision began.
    time_zone = models.CharField(max_length=64, default="UTC")
    sleep_from = models.PositiveSmallIntegerField(default=0)
    sleep_until = models.PositiveSmallIntegerField(default=0)
    deadline = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)  # the end of the grace
    remind_at = models.DateTimeField(null=True, blank=True)
    reminded_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)  # when the sweep must next look

    missed_in_a_row = models.PositiveSmallIntegerField(default=0)
    answers = models.PositiveIntegerField(default=0)
    seconds_taken = models.FloatField(default=0)  # over those answers, by the wall clock
    seconds_on_clock = models.FloatField(default=0)  # in all; kept only in a group's games
    pause_asked_at = models.DateTimeField(null=True, blank=True)
    muted_until = models.DateTimeField(null=True, blank=True)  # at this table only

    place = models.PositiveSmallIntegerField(null=True, blank=True)
    score = models.IntegerField(null=True, blank=True)
    team = models.PositiveSmallIntegerField(null=True, blank=True)

    objects: ClassVar[SeatManager] = SeatManager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_seat_each")]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="seat_due"
            )
        ]

    def __str__(self) -> str:
        return f"Seat {self.number + 1} of {self.game_id}"

    @property
    def is_human(self) -> bool:
        """Whether a person, and not a bot, makes this seat's moves now."""
        return self.status == self.Status.HUMAN

    @property
    def asks_takeback(self) -> bool:
        return self.is_human and self.open_move is not None and self.takeback_vote == self.open_move

    @property
    def wants_pause(self) -> bool:
        """A request lapses, so that nobody is held to what they wanted weeks ago."""
        asked = self.pause_asked_at
        return self.is_human and asked is not None and timezone.now() < asked + PAUSE_REQUEST_LASTS


_seats_by_game = RowsBy(Seat, "game_id", related=("user", User))
_seats_if_unchanged = RowsBy(
    Seat,
    "game_id",
    related=("user", User),
    only_if=f"EXISTS (SELECT 1 FROM {Game._meta.db_table} g"
    " WHERE g.id = a.game_id AND g.stamp = %s AND g.move_count = %s)",
)
