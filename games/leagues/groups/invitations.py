"""Invitations to a group, sent to a roster all at once and accepted in one step."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Struct

from accounts.addresses import account_for, find_account, mark_verified, verified_addresses
from accounts.mentions import mention
from accounts.models import User
from games.audit.organisers import record_decision
from games.engine.refusals import Refusal, listed
from games.leagues.access import locked_group, require_organiser
from games.leagues.groups import playgroups
from games.leagues.groups.roster import Person
from games.leagues.models import GroupInvitation, League
from games.leagues.seasons import entries
from games.models import Notice, Playgroup
from games.play import outbox
from games.play.pacing import giving_way

MOST_SENT_A_DAY = 250
MOST_UNANSWERED_A_DAY = 5  # to one person, from all groups together
REMIND_AFTER = timedelta(days=7)
LASTS = timedelta(days=60)

Status = GroupInvitation.Status


class Verdict(Struct, frozen=True):
    person: Person
    skipped: str  # why no invitation goes out; empty if one does


def preview(group: Playgroup, people: Sequence[Person]) -> list[Verdict]:
    """What `invite` would do. It never shows whether a stranger has an account."""
    accounts = [find_account(person.address) for person in people]
    reasons, verdicts = _why_not(group, [user for user in accounts if user]), []
    for person, user in zip(people, accounts, strict=True):
        verdicts.append(Verdict(person, reasons.get(user.pk, "") if user else ""))
        if user:
            reasons[user.pk] = "Invited already"
    return verdicts


def _why_not(group: Playgroup, users: Sequence[User]) -> dict[int, str]:
    """By id, for those who are not to be invited. A later reason takes an earlier one's place."""
    now = timezone.now()
    lately = GroupInvitation.objects.filter(user__in=users, sent_at__gt=now - timedelta(days=1))
    unanswered = Counter(lately.exclude(status=Status.ACCEPTED).values_list("user", flat=True))
    pestered = [user for user, count in unanswered.items() if count >= MOST_UNANSWERED_A_DAY]
    reasons = dict.fromkeys(pestered, "Invited too often lately")
    earlier = group.invitations.filter(user__in=users).values_list("user", "status", "sent_at")
    for user, status, sent_at in earlier:
        if status == Status.DECLINED:
            reasons[user] = "Has declined"
        elif status == Status.OPEN and sent_at > now - REMIND_AFTER:
            reasons[user] = "Invited already"
        elif sent_at > now - timedelta(hours=1):
            reasons[user] = "Invited too often lately"
    members = group.memberships.filter(user__in=users).values_list("user", flat=True)
    return reasons | dict.fromkeys(members, "A member already")


def invite(group_id: str, sender: User, people: Sequence[Person]) -> int:
    """Sends every invitation that the preview promised, or none. Returns how many."""
    group = Playgroup.objects.get(pk=group_id)
    wanted = [verdict.person for verdict in preview(group, people) if not verdict.skipped]
    _check_may_send(group, sender, len(wanted))
    # Dormant accounts tell nobody anything, so they are made first, with no lock on the group.
    accounts = {account_for(person.address): person for person in giving_way(wanted)}
    for user, person in giving_way(accounts.items()):
        offer_zone(user, person.zone)
    with locked_group(group_id) as group:
        skipped = _why_not(group, list(accounts))
        guests = {user: person for user, person in accounts.items() if user.pk not in skipped}
        _check_may_send(group, sender, len(guests))
        if guests:
            _send(group, sender, guests)
            record_decision(sender, group, "invite", f"Invitations sent: {len(guests)}.")
        return len(guests)


def _check_may_send(group: Playgroup, sender: User, count: int) -> None:
    require_organiser(group, sender)
    since = timezone.now() - timedelta(days=1)
    sent = GroupInvitation.objects.filter(sender=sender, sent_at__gt=since).count()
    if sent + count > MOST_SENT_A_DAY:
        raise Refusal(
            f"You can send {MOST_SENT_A_DAY} invitations a day, and have"
            f" {max(MOST_SENT_A_DAY - sent, 0)} left. None was sent."
            " Share the group's link instead."
        )


def _send(group: Playgroup, sender: User, guests: dict[User, Person]) -> None:
    blockers = set(User.objects.filter(blocks__blocked=sender))
    invitations = [
        GroupInvitation(
            group=group,
            user=user,
            sender=sender,
            address=guest.address,
            name=guest.name,
            # A block looks like any other refusal, so that it starts no quarrel.
            status=Status.OPEN if user.may_play and user not in blockers else Status.DECLINED,
        )
        for user, guest in guests.items()
    ]
    GroupInvitation.objects.bulk_create(
        invitations,
        update_conflicts=True,
        unique_fields=["group", "user"],
        update_fields=["sender", "address", "name", "code", "status", "sent_at"],
    )
    seasons = listed([f"“{league}”" for league in open_seasons(group)])
    also = f"You are also invited to play in {seasons}. " if seasons else ""
    outbox.post(
        Notice(
            user=invitation.user,
            kind=Notice.Kind.LEAGUE,
            headline=f"{mention(sender)} invites you to the playgroup “{group}”",
            text=f"{also}Open the link to accept or decline. You need no password.",
            path=invitation.get_absolute_url(),
        )
        for invitation in invitations
        if invitation.status == Status.OPEN
    )


def open_seasons(group: Playgroup) -> list[League]:
    live = group.leagues.filter(status__in=League.LIVE).order_by("created_at")
    return [league for league in live if entries.takes_entries(league)]


def waiting() -> QuerySet[GroupInvitation]:
    return GroupInvitation.objects.filter(
        status=Status.OPEN, sent_at__gt=timezone.now() - LASTS, user__is_active=True
    ).select_related("group", "user", "sender")


def is_newcomer(user: User) -> bool:
    return not verified_addresses(user)


def offer_zone(user: User, zone: str) -> None:
    """A roster's zone reaches only an account that nobody has used or set up."""
    if zone and user.time_zone == "UTC" and not user.is_introduced and is_newcomer(user):
        user.time_zone = zone
        user.save(update_fields=["time_zone"])


def accept(invitation: GroupInvitation, seasons: Sequence[str], name: str = "") -> list[str]:
    """Joins the group and enters the chosen seasons. Returns why any of those could not be."""
    user = invitation.user
    with locked_group(invitation.group_id) as group:
        if not waiting().filter(pk=invitation.pk).exists():
            raise Refusal("This invitation is no longer open.")
        playgroups.add_member(group, user)
        if is_newcomer(user):
            # The code went only to their mailbox, so they have shown that it is theirs.
            mark_verified(user, user.email)
            user.name = name or invitation.name or user.name
            user.save(update_fields=["name"])
        return enter_seasons(group, user, seasons)


def enter_seasons(group: Playgroup, user: User, seasons: Sequence[str]) -> list[str]:
    refusals = []
    for league in group.leagues.filter(status__in=League.LIVE).order_by("pk"):
        try:
            if league.pk in seasons:
                entries.enter(league.pk, user)
        except Refusal as refusal:
            refusals.append(f"{league}: {refusal}")
    return refusals


def decline(invitation: GroupInvitation) -> None:
    waiting().filter(pk=invitation.pk).update(status=Status.DECLINED)


def withdraw(group_id: str, organiser: User, invitation_id: int) -> None:
    with locked_group(group_id) as group:
        require_organiser(group, organiser)
        still_open = group.invitations.filter(pk=invitation_id, status=Status.OPEN)
        if not still_open.update(status=Status.WITHDRAWN):
            raise Refusal("That invitation is no longer open.")
