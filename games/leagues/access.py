"""Who may see and run a group or a season, and the locks under which they change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games.engine.refusals import Refusal
from games.leagues.models import League
from games.models import Membership, Playgroup


def role_in(group: Playgroup, user: User | None) -> str:
    """Empty for an outsider."""
    if user is None:
        return ""
    return group.memberships.filter(user=user).values_list("role", flat=True).first() or ""


def may_see_group(group: Playgroup, user: User | None) -> bool:
    return group.is_open or bool(role_in(group, user))


def visible_league(league_id: str, user: User | None) -> League | None:
    """To an outsider, a private group's season is like one that does not exist."""
    if not league_id.isalnum():
        return None
    league = League.objects.select_related("group").filter(pk=league_id).first()
    return league if league and may_see_group(league.group, user) else None


def require_good_standing(user: User) -> None:
    if not user.may_play:
        raise Refusal("Your account is suspended, so you cannot do that.")


def require_organiser(group: Playgroup, user: User) -> None:
    require_good_standing(user)
    if role_in(group, user) not in Membership.ORGANISING:
        raise Refusal("Only an organiser of the group can do that.")


def organisers_of(group: Playgroup) -> list[User]:
    organising = group.memberships.filter(role__in=Membership.ORGANISING)
    return [membership.user for membership in organising.select_related("user")]


# The order of locks is user, group, season, game, and by id within each.
# `no_key` lets others still add rows that point here.


@contextmanager
def locked_group(group_id: str) -> Iterator[Playgroup]:
    with transaction.atomic():
        yield Playgroup.objects.select_for_update(no_key=True).get(pk=group_id)


@contextmanager
def locked_league(league_id: str, *, skip_locked: bool = False) -> Iterator[League]:
    """Saves the season as the block ends. With `skip_locked`, a busy one `DoesNotExist`."""
    with transaction.atomic():
        leagues = League.objects.select_for_update(no_key=True, skip_locked=skip_locked)
        league = leagues.get(pk=league_id)
        yield league
        league.save()
