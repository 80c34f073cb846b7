"""Blocks: a blocked player's invitations never arrive, and they are not told."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from games.engine.refusals import Refusal
from games.leagues.models import GroupInvitation
from games.models import Invitation


@transaction.atomic
def block(user: User, other: User) -> None:
    if user == other:
        raise Refusal("You cannot block yourself.")
    user.blocks.get_or_create(blocked=other)
    pending = user.invitations.filter(sender=other, status=Invitation.Status.OPEN)
    pending.update(status=Invitation.Status.DECLINED)
    to_groups = user.group_invitations.filter(sender=other, status=GroupInvitation.Status.OPEN)
    to_groups.update(status=GroupInvitation.Status.DECLINED)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()


def inviters(user: User) -> QuerySet[User]:
    """Those who have invited the user and are not blocked. A stranger is found in no other way."""
    to_tables = Q(pk__in=user.invitations.values("sender"))
    to_groups = Q(pk__in=user.group_invitations.values("sender"))
    found = User.objects.filter(to_tables | to_groups, is_active=True)
    return found.exclude(pk__in=user.blocks.values("blocked")).order_by("name")
