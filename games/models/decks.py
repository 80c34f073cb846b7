"""Decks and card sets that users keep, and the copies of card sets that games hold on to."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.codes import short_id
from games.models.group import Playgroup


class PinnedCardSet(models.Model):
    """A card set as a table got it. It never changes, and tables with the same set share it."""

    digest = models.CharField(primary_key=True, max_length=64)
    text = models.TextField()

    def __str__(self) -> str:
        return self.digest[:12]


class CardSet(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=short_id, editable=False)
    rules = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    text = models.TextField()
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="card_sets")
    group = models.ForeignKey(
        Playgroup, models.SET_NULL, null=True, blank=True, related_name="card_sets"
    )
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Deck(models.Model):
    """A list that only its owner sees. It may be unfinished; a table checks it on arrival."""

    id = models.CharField(primary_key=True, max_length=16, default=short_id, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="decks")
    rules = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    options = models.JSONField(default=dict, blank=True)  # the table options it is built for
    card_set = models.ForeignKey(CardSet, models.SET_NULL, null=True, blank=True)
    # In its place, the copy of a table's set or of one that has been deleted.
    kept_set = models.ForeignKey(PinnedCardSet, models.PROTECT, null=True, blank=True)
    kept_set_name = models.CharField(max_length=80, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
