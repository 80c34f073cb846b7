"""Playgroups: founding one, joining and leaving it, and its roles."""

from datetime import timedelta
from hmac import compare_digest

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.plain_text import one_line
from games.audit.organisers import record_decision
from games.engine.refusals import Refusal
from games.leagues.access import (
    locked_group,
    locked_league,
    require_good_standing,
    require_organiser,
    role_in,
)
from games.leagues.models import GroupInvitation, League
from games.leagues.seasons import entries
from games.models import Game, Membership, Notice, Playgroup
from games.models.codes import secret_code
from games.play import outbox
from games.play.pacing import delete_in_batches

LONGEST_NAME, LONGEST_DESCRIPTION = 80, 2000
MOST_MEMBERS = 1000
MOST_FOUNDED_A_DAY = 10

Role = Membership.Role


def describe(group: Playgroup, name: str, description: str, is_open: bool) -> Playgroup:
    group.name, group.is_open = one_line(name), is_open
    group.description = "\n".join(map(one_line, description.splitlines())).strip()
    if not 1 <= len(group.name) <= LONGEST_NAME:
        raise Refusal(f"A group needs a name of at most {LONGEST_NAME} characters.")
    if len(group.description) > LONGEST_DESCRIPTION:
        raise Refusal(f"A description can be at most {LONGEST_DESCRIPTION} characters.")
    group.save()
    return group


@transaction.atomic
def found(owner: User, name: str, description: str = "", *, is_open: bool = False) -> Playgroup:
    require_good_standing(owner)
    lately = owner.memberships.filter(group__created_at__gt=timezone.now() - timedelta(days=1))
    if lately.filter(role=Role.OWNER).count() >= MOST_FOUNDED_A_DAY:
        raise Refusal(f"You can found {MOST_FOUNDED_A_DAY} groups a day.")
    group = describe(Playgroup(), name, description, is_open)
    group.memberships.create(user=owner, role=Role.OWNER)
    return group


def edit(group_id: str, organiser: User, name: str, description: str, *, is_open: bool) -> None:
    with locked_group(group_id) as group:
        require_organiser(group, organiser)
        if is_open != group.is_open:
            _require_owner(group, organiser, "open the group or make it private")
            record_decision(
                organiser, group, "privacy", f"Made the group {'open' if is_open else 'private'}."
            )
            if not is_open:
                _lock_seasons_and_games(group)
                group.games.filter(fixture__isnull=False, is_public=True).update(is_public=False)
        describe(group, name, description, is_open)


def _lock_seasons_and_games(group: Playgroup) -> None:
    """Waits for any round that is being drawn, and keeps the next back until the commit."""
    live = group.leagues.filter(status__in=League.LIVE).order_by("pk")
    # An UPDATE would lock the games in any order, and could cross a player's vacation.
    for rows in (live, group.games.order_by("pk")):
        list(rows.select_for_update(no_key=True).values_list("pk"))


def delete(group_id: str, owner: User, typed_name: str) -> None:
    """Its seasons go with it. Its games stay with their players, and so do their ratings."""
    group = Playgroup.objects.get(pk=group_id)
    _check_may_delete(group, owner, typed_name)
    # The bulk of its rows go first, with no lock. Cut short, that loses only old news.
    _delete_news(group)
    with locked_group(group_id) as group:
        _lock_seasons_and_games(group)
        _check_may_delete(group, owner, typed_name)
        members = list(User.objects.filter(memberships__group=group).exclude(pk=owner.pk))
        record_decision(owner, group, "disband", f"Deleted the group “{group}”.")
        _delete_news(group)
        group.games.filter(fixture__isnull=False, is_public=True).update(is_public=False)
        group.games.update(group=None)
        line = f"The group “{group}” has been deleted"
        group.delete()
        text = f"{line} by its owner, with its seasons. Your games and your ratings stay."
        outbox.post(
            Notice(user=user, kind=Notice.Kind.LEAGUE, headline=line, text=text, path="/groups")
            for user in members
        )


def _delete_news(group: Playgroup) -> None:
    """Its links would be dead."""
    links = [group.get_absolute_url(), *(i.get_absolute_url() for i in group.invitations.all())]
    about = Q(path__in=links)
    for league in group.leagues.only("pk"):
        about |= Q(path__startswith=league.get_absolute_url())
    delete_in_batches(Notice.objects.filter(about, kind=Notice.Kind.LEAGUE))
    delete_in_batches(group.notices.all())


def _check_may_delete(group: Playgroup, owner: User, typed_name: str) -> None:
    _require_owner(group, owner, "delete it")
    if one_line(typed_name).casefold() != group.name.casefold():
        raise Refusal(f"Type the group's name, “{group}”, to delete it. Nothing was deleted.")
    if paused := group.games.filter(pause=Game.Pause.MODERATOR).defer("state").first():
        raise Refusal(f"Resume or void “{paused}” first: no organiser would be left to do so.")
    # The limits on invitations count these rows.
    lately = group.invitations.filter(sent_at__gt=timezone.now() - timedelta(days=1))
    if lately.exclude(status=GroupInvitation.Status.ACCEPTED).exists():
        raise Refusal(
            "Invitations went out less than a day ago and were not all accepted. You can delete"
            " the group a day after the last one."
        )


def new_link(group_id: str, organiser: User) -> None:
    with locked_group(group_id) as group:
        require_organiser(group, organiser)
        group.join_code = secret_code()
        group.save(update_fields=["join_code"])
        record_decision(organiser, group, "link", "Replaced the group's link.")


def join(group_id: str, user: User, code: str = "") -> None:
    """An open group needs no code."""
    with locked_group(group_id) as group:
        if not (group.is_open or compare_digest(code.encode(), group.join_code.encode())):
            raise Refusal("That link no longer works. Ask an organiser for the new one.")
        if group.removals.filter(user=user).exists():
            raise Refusal("You were removed from this group, so you need an invitation to return.")
        add_member(group, user)


def add_member(group: Playgroup, user: User) -> None:
    """For someone who has agreed to join. The caller holds the lock."""
    require_good_standing(user)
    if role_in(group, user):
        return
    if group.memberships.count() >= MOST_MEMBERS:
        raise Refusal(f"This group is full, with {MOST_MEMBERS} members.")
    group.memberships.create(user=user)
    group.removals.filter(user=user).delete()
    group.invitations.filter(user=user).update(status=GroupInvitation.Status.ACCEPTED)


def check_may_leave(group: Playgroup, user: User) -> None:
    if role_in(group, user) == Role.OWNER and group.memberships.count() > 1:
        raise Refusal("Make another member the owner before you leave.")


def leave(group_id: str, user: User) -> None:
    with locked_group(group_id) as group:
        check_may_leave(group, user)
        _part(group, user)


def check_may_remove(group: Playgroup, organiser: User, user: User) -> None:
    require_organiser(group, organiser)
    role = _role_of_member(group, user)
    if role == Role.OWNER:
        raise Refusal("The owner cannot be removed.")
    if role == Role.ORGANISER:
        _require_owner(group, organiser, "remove an organiser")


def remove(group_id: str, organiser: User, user: User) -> None:
    with locked_group(group_id) as group:
        check_may_remove(group, organiser, user)
        _part(group, user)
        group.removals.get_or_create(user=user)
        _tell(user, f"You were removed from {group}", "/groups")
        record_decision(organiser, group, "remove", "Removed a member.", subject=user)


def set_role(group_id: str, owner: User, user: User, role: Role) -> None:
    """A group has one owner, who becomes an organiser on naming another."""
    with locked_group(group_id) as group:
        _require_owner(group, owner, "change roles")
        if _role_of_member(group, user) == role:
            return
        if user == owner:
            raise Refusal("Make another member the owner instead.")
        if role == Role.OWNER:
            group.memberships.filter(user=owner).update(role=Role.ORGANISER)
        group.memberships.filter(user=user).update(role=role)
        _tell(user, f"Your role in {group} is now {role}", group.get_absolute_url())
        record_decision(owner, group, "role", f"Changed a member's role to {role}.", subject=user)


def forget(user: User) -> None:
    """For an account that is being deleted. Each group is a transaction, so hold no lock."""
    for group_id in list(user.memberships.order_by("group").values_list("group", flat=True)):
        with locked_group(group_id) as group:
            _part(group, user)
    user.group_invitations.all().delete()
    user.entries.update(deck="", deck_name="")


def _part(group: Playgroup, user: User) -> None:
    playing_in = user.entries.filter(
        league__group=group, league__status__in=League.LIVE, withdrawn_at=None
    )
    leagues = League.objects.filter(pk__in=playing_in.values("league")).order_by("pk")
    league_ids = list(leagues.select_for_update(no_key=True).values_list("pk", flat=True))
    # Season by season, the games would be locked in any order, and could cross a vacation.
    games = entries.live_games(user, league_ids)
    list(games.select_for_update(no_key=True, of=["self"]).values_list("pk"))
    for league_id in league_ids:
        with locked_league(league_id) as league:
            for entrant in playing_in.filter(league=league):
                entries.take_out(league, entrant)
    group.memberships.filter(user=user).delete()
    _withdraw(group.invitations.filter(sender=user))
    members = list(group.memberships.select_related("user").order_by("joined_at", "pk"))
    if not members:
        group.is_open, group.join_code = False, secret_code()
        group.save()
        _withdraw(group.invitations.all())
    elif all(member.role != Role.OWNER for member in members):
        heir = min(members, key=lambda m: (not m.user.may_play, m.role != Role.ORGANISER))
        heir.role = Role.OWNER
        heir.save()
        _tell(heir.user, f"You are now the owner of {group}", group.get_absolute_url())


def _withdraw(invitations: QuerySet[GroupInvitation]) -> None:
    still_open = invitations.filter(status=GroupInvitation.Status.OPEN)
    still_open.update(status=GroupInvitation.Status.WITHDRAWN)


def _require_owner(group: Playgroup, user: User, to_do: str) -> None:
    require_good_standing(user)
    if role_in(group, user) != Role.OWNER:
        raise Refusal(f"Only the group's owner can {to_do}.")


def _role_of_member(group: Playgroup, user: User) -> str:
    if not (role := role_in(group, user)):
        raise Refusal("That person is not a member of this group.")
    return role


def _tell(user: User, line: str, path: str) -> None:
    notice = Notice(user=user, kind=Notice.Kind.LEAGUE, headline=line, text=f"{line}.", path=path)
    outbox.post([notice])
