"""Who may moderate what. Managing a game and seeing its secrets are separate powers."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from msgspec import Struct

from accounts.mentions import in_words, mention
from accounts.models import User
from games.engine.refusals import Refusal
from games.models import Capacity, Game, Membership, Seat

REVEAL_HANDS = "moderation.reveal_hands"


class Forbidden(Refusal):
    """Refused for who is asking, and not for what they asked."""


class Authority(Struct, frozen=True):
    """How one person stands to one game. No user means the operator, at the shell."""

    user: User | None
    capacity: Capacity
    seated: bool = False  # now, or before they were replaced

    @property
    def is_moderator(self) -> bool:
        return self.capacity != Capacity.HOST

    @property
    def is_impartial(self) -> bool:
        return self.is_moderator and not self.seated

    @property
    def may_reveal(self) -> bool:
        return self.is_impartial and (self.user is None or self.user.has_perm(REVEAL_HANDS))

    @property
    def mention(self) -> str:
        if self.user is None:
            return "The operator"
        return f"{mention(self.user)} ({self.capacity.label.lower()})"

    def __str__(self) -> str:
        return in_words(self.mention)


def is_staff(user: User) -> bool:
    return user.is_staff and user.may_play


def organised_groups(user: User) -> QuerySet[Membership, str]:
    roles = Membership.ORGANISING if user.may_play else ()
    return user.memberships.filter(role__in=roles).values_list("group_id", flat=True)


def has_console(user: User) -> bool:
    return is_staff(user) or organised_groups(user).exists()


def moderated_games(user: User) -> QuerySet[Game]:
    return Game.objects.filter(Q() if is_staff(user) else Q(group__in=organised_groups(user)))


def standing_at(game: Game, seats: Sequence[Seat], user: User | None) -> Authority | None:
    """The highest capacity that the user has at this table, if any."""
    if user is None:
        return Authority(None, Capacity.OPERATOR)
    seated = any(seat.user_id == user.pk for seat in seats) or user.pk in game.former_players
    if is_staff(user):
        return Authority(user, Capacity.STAFF, seated)
    if game.group_id and organised_groups(user).filter(group=game.group_id).exists():
        return Authority(user, Capacity.ORGANISER, seated)
    if game.host_id == user.pk and user.may_play:
        return Authority(user, Capacity.HOST, seated)
    return None


def require_staff(user: User | None) -> Authority:
    if user and not is_staff(user):
        raise Forbidden("Only the site's staff can do that.")
    return Authority(user, Capacity.STAFF if user else Capacity.OPERATOR)
