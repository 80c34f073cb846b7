"""Who may see and change decks and card sets, and how many of each a player can keep."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.plain_text import one_line
from games.engine.refusals import Refusal
from games.models import CardSet, Deck, Membership, Playgroup

MOST_DECKS = 200
MOST_SETS = 20
LONGEST_NAME = 80


def decks_of(user: User) -> QuerySet[Deck]:
    return user.decks.order_by("name", "saved_at")


def organised_groups(user: User) -> QuerySet[Playgroup]:
    roles = Membership.ORGANISING if user.may_play else ()
    groups = Playgroup.objects.filter(memberships__user=user, memberships__role__in=roles)
    return groups.order_by("name")


def readable_sets(user: User | None) -> QuerySet[CardSet]:
    if user is None:
        return CardSet.objects.none()
    mine = Q(owner=user) | Q(group__in=user.memberships.values("group"))
    return CardSet.objects.filter(mine).order_by("name", "saved_at")


def changeable_sets(user: User) -> QuerySet[CardSet]:
    """A group's set is in its organisers' hands, whoever loaded it."""
    mine = Q(owner=user, group=None) | Q(group__in=organised_groups(user))
    return CardSet.objects.filter(mine)


def _name(typed: str, what: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give the {what} a name of up to {LONGEST_NAME} characters.")
    return name


def save_deck(deck: Deck, name: str) -> None:
    others = decks_of(deck.owner).filter(rules=deck.rules).exclude(pk=deck.pk)
    if others.count() >= MOST_DECKS:
        raise Refusal(f"You can keep {MOST_DECKS} decks. Delete one to make room.")
    name = _name(name, "deck")
    # A deck is chosen by its name in mail, so two must not share one.
    if name.casefold() in map(str.casefold, others.values_list("name", flat=True)):
        raise Refusal(f"You already have a deck called “{name}”. Choose another name.")
    deck.name, deck.saved_at = name, timezone.now()
    deck.save()


def save_set(card_set: CardSet, user: User, name: str) -> None:
    if card_set._state.adding and user.card_sets.count() >= MOST_SETS:
        raise Refusal(f"You can keep {MOST_SETS} card sets. Replace or delete one.")
    card_set.name, card_set.saved_at = _name(name, "set"), timezone.now()
    card_set.save()
