"""Invitations to a group, sent to a roster all at once and accepted in one step."""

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
from games.leagues.access import locked_group, require_organiser, role_in
from games.leagues.groups import playgroups
from games.leagues.groups.roster import Person
from games.leagues.models import GroupInvitation, League
from games.leagues.seasons import entries
from games.models import Notice, Playgroup
from games.models.codes import secret_code
from games.play import outbox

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
    verdicts, seen = [], set()
    for person in people:
        user = find_account(person.address)
        skipped = "" if user is None else _why_not(group, user)
        if user in seen:
            skipped = "Invited already"
        if user:
            seen.add(user)
        verdicts.append(Verdict(person, skipped))
    return verdicts


def _why_not(group: Playgroup, user: User) -> str:
    if role_in(group, user):
        return "A member already"
    now, earlier = timezone.now(), group.invitations.filter(user=user).first()
    if earlier and earlier.status == Status.DECLINED:
        return "Has declined"
    if earlier and earlier.status == Status.OPEN and earlier.sent_at > now - REMIND_AFTER:
        return "Invited already"
    lately = user.group_invitations.filter(sent_at__gt=now - timedelta(days=1))
    pestered = lately.exclude(status=Status.ACCEPTED).count() >= MOST_UNANSWERED_A_DAY
    if pestered or (earlier and earlier.sent_at > now - timedelta(hours=1)):
        return "Invited too often lately"
    return ""


def invite(group_id: str, sender: User, people: Sequence[Person]) -> int:
    """Sends every invitation that the preview promised, or none. Returns how many."""
    with locked_group(group_id) as group:
        require_organiser(group, sender)
        guests = [verdict.person for verdict in preview(group, people) if not verdict.skipped]
        since = timezone.now() - timedelta(days=1)
        sent = GroupInvitation.objects.filter(sender=sender, sent_at__gt=since).count()
        if sent + len(guests) > MOST_SENT_A_DAY:
            raise Refusal(
                f"You can send {MOST_SENT_A_DAY} invitations a day, and have"
                f" {max(MOST_SENT_A_DAY - sent, 0)} left. None was sent."
                " Share the group's link instead."
            )
        seasons = listed([f"“{league}”" for league in open_seasons(group)])
        notices = [_send(group, sender, guest, seasons) for guest in guests]
        outbox.post(notice for notice in notices if notice)
        if guests:
            record_decision(sender, group, "invite", f"Invitations sent: {len(guests)}.")
        return len(guests)


def _send(group: Playgroup, sender: User, guest: Person, seasons: str) -> Notice | None:
    user = account_for(guest.address)
    offer_zone(user, guest.zone)
    blocked = user.blocks.filter(blocked=sender).exists() or not user.may_play
    invitation = group.invitations.update_or_create(
        user=user,
        defaults={
            "sender": sender,
            "address": guest.address,
            "name": guest.name,
            "code": secret_code(),
            # A block looks like any other refusal, so that it starts no quarrel.
            "status": Status.DECLINED if blocked else Status.OPEN,
            "sent_at": timezone.now(),
        },
    )[0]
    if blocked:
        return None
    also = f"You are also invited to play in {seasons}. " if seasons else ""
    return Notice(
        user=user,
        kind=Notice.Kind.LEAGUE,
        headline=f"{mention(sender)} invites you to the playgroup “{group}”",
        text=f"{also}Open the link to accept or decline. You need no password.",
        path=invitation.get_absolute_url(),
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
