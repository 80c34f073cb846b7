"""Addresses that bounce or complain: stop writing to them, say so, and start again when mended."""

import re
from datetime import timedelta

from anymail.signals import AnymailTrackingEvent
from django.db import transaction
from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from accounts.addresses import find_account, verified_addresses
from accounts.mentions import mention
from accounts.models import User
from games.models import Game, Notice, Seat
from games.notices import routing
from games.notices.bounces import provider_events, unreachable
from games.notices.delivery import outcomes, relevance
from games.notices.models import Delivery, MailWarning, Preferences, Suppression
from games.play import outbox
from games.play.wakeups import wake

Reason, Status = Suppression.Reason, Delivery.Status

SETTINGS_PATH = "/settings/notices"

_KEY = re.compile(r"([a-z2-7]{26})@")
_ONE_DIGEST = timedelta(minutes=1)
_SENT_TOGETHER = timedelta(minutes=10)


class _SoftBounce(outcomes.Setback):
    """Each try is a whole new mail, so they are few: after 15 minutes, 1, 4, 16, 40, 64 hours."""

    longest_pause = timedelta(days=1)

    def __init__(self, bouncing_for: timedelta) -> None:
        patience = outcomes.LONGEST_HOLD - self.longest_pause
        wait = max(3 * bouncing_for, timedelta(minutes=15))
        super().__init__("The mailbox refused the last copy.", patience, wait)


def reachable_address(user: User) -> str:
    """The primary address or, if that is suppressed, another verified one. Empty for none."""
    dead = set(user.suppressions.values_list("address", flat=True))
    if user.email not in dead:
        return user.email if user.is_active or not user.email.endswith(".invalid") else ""
    return min(verified_addresses(user) - dead, default="")


@transaction.atomic
def suppress(address: str, reason: Suppression.Reason) -> None:
    user = find_account(address)
    if user is None:
        return
    defaults = {"user": user, "reason": reason}
    if not Suppression.objects.get_or_create(address=address.lower(), defaults=defaults)[1]:
        return
    other = reachable_address(user)
    remedy = f"Your notices go to {other} instead." if other else "No notice is mailed to you."
    text = f"We have stopped writing to {address}. {reason.label}. {remedy}"
    headline = "Mail is not reaching you"
    kind = Notice.Kind.ACCOUNT
    outbox.post([Notice(user=user, kind=kind, headline=headline, text=text, path=SETTINGS_PATH)])
    if other:
        resend_open_calls(user)
    else:
        outbox.post(_warnings_to_hosts(user))


@transaction.atomic
def warn_unreachable(
    user: User, address: str, reason: MailWarning.Reason = MailWarning.Reason.REFUSED
) -> None:
    """Tells the player and their hosts, once for each run of failures. Mail goes on."""
    warned = unreachable.standing_warnings().filter(address=address).exists()
    facts = {"user": user, "reason": reason, "at": timezone.now()}
    MailWarning.objects.update_or_create(address=address, defaults=facts)
    if warned:
        return
    text = (
        f"Our mail to {address} keeps failing. See whether the mailbox is full or blocks us,"
        " or make another address your primary one."
    )
    # Routed here, by every way but the one that fails.
    notice = Notice.objects.create(
        user=user,
        kind=Notice.Kind.ACCOUNT,
        headline="Mail is not reaching you",
        text=text,
        path=SETTINGS_PATH,
        routed=True,
    )
    for device in user.push_devices.all():
        notice.deliveries.create(channel=Delivery.Channel.PUSH, device=device)
        wake(routing.DUTY_OF[Delivery.Channel.PUSH])
    outbox.post(_warnings_to_hosts(user))


def warn_inviter(invitation: Notice, guest: User) -> None:
    """The address was suppressed before they were invited, so no bounce will tell the sender."""
    outbox.post(w for w in _warnings_to_hosts(guest) if w.game_id == invitation.game_id)


def _warnings_to_hosts(user: User) -> list[Notice]:
    live = Game.objects.filter(status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    seats = Seat.objects.filter(user=user, game__in=live).exclude(status__in=Seat.GONE)
    told: list[tuple[str, int | None, str]] = [
        (game, host, mention(user)) for game, host in seats.values_list("game", "game__host")
    ]
    # A guest goes by what the sender called them, so that an address gives no name away.
    told += [(i.game_id, i.sender_id, i.mention) for i in user.invitations.filter(status="open")]
    return [
        Notice(
            user_id=host,
            game_id=game,
            kind=Notice.Kind.TABLE,
            headline="Mail is not reaching a player",
            text=f"Our mail is not reaching {name}. If you can, tell them in some other way.",
            path=f"/games/{game}",
        )
        for game, host, name in told
        if host not in (None, user.pk)
    ]


def lift(user: User, address: str) -> None:
    """The player, or staff, say that the address works again."""
    warned = user.mail_warnings.filter(address=address).delete()[0]
    if user.suppressions.filter(address=address).delete()[0] or warned:
        resend_open_calls(user)
        _resend_invitations(user)


def _resend_invitations(user: User) -> None:
    for game in user.invitations.filter(status="open").values_list("game", flat=True):
        invited = user.notices.filter(game=game, kind=Notice.Kind.INVITATION, routed=True)
        if notice := invited.order_by("id").last():
            mails = notice.deliveries.filter(channel=Delivery.Channel.EMAIL)
            if not mails.filter(Q(status=Status.SENT) | Q(due_at__isnull=False)).exists():
                notice.deliveries.create(channel=Delivery.Channel.EMAIL)
                wake(outbox.DELIVER)


def resend_open_calls(user: User) -> None:
    """Mails again each turn that still waits and has not gone to the player's present address."""
    if not (address := reachable_address(user)):
        return
    calls = user.notices.filter(~relevance.PASSED, kind__in=relevance.CALLS_TO_PLAY, routed=True)
    calls = calls.exclude(decision="")
    mails = Delivery.objects.filter(notice__in=calls, channel=Delivery.Channel.EMAIL)
    under_way = mails.filter(Q(due_at__isnull=False) | Q(status=Status.SENT, address=address))
    unsent = calls.exclude(game__in=under_way.values("notice__game"))
    first = unsent.values("game").annotate(first=Min("id")).values_list("first", flat=True)
    if Delivery.objects.bulk_create(
        Delivery(notice_id=call, channel=Delivery.Channel.EMAIL) for call in first
    ):
        wake(outbox.DELIVER)


def report(message_id: str, *, hard: bool) -> None:
    """A mail of ours came back. Only we know its Message-ID, so a report cannot be made up."""
    key = _KEY.search(message_id.lower())
    sent = Delivery.objects.filter(key=key[1] if key else "").exclude(address="")
    # A copy of an old report must not stop an address that has been mended since.
    if delivery := sent.filter(status=Status.SENT).first():
        _bounced(delivery.address, sent | _same_digest(delivery), hard=hard)


def _same_digest(first: Delivery) -> QuerySet[Delivery]:
    if not (first.in_digest and first.finished_at):
        return Delivery.objects.none()
    together = (first.finished_at, first.finished_at + _ONE_DIGEST)
    return Delivery.objects.filter(
        address=first.address, in_digest=True, finished_at__range=together
    )


def hear_from_provider(
    sender: object, event: AnymailTrackingEvent, esp_name: str, **_: object
) -> None:
    """Receives Anymail's `tracking` signal."""
    address = (event.recipient or "").lower()
    provider_id = str(event.message_id or "")[:200]
    if not address or "\0" in address + provider_id:
        return
    mails = _mails_meant(address, provider_id)
    failed = event.event_type in ("bounced", "rejected", "failed", "complained")
    if provider_events.is_complaint(event, esp_name):
        suppress(address, Reason.COMPLAINT)
    elif failed and event.reject_reason != "unsubscribed":
        _bounced(address, mails, hard=provider_events.is_dead_address(event, esp_name))
    elif event.event_type == "unsubscribed" and (user := find_account(address)):
        Preferences.objects.update_or_create(user=user, defaults={"unsubscribed": True})
    elif event.event_type == "delivered":
        mails.filter(status=Status.SENT).update(detail="The player's mail server accepted it.")
        MailWarning.objects.filter(address=address).delete()


def _mails_meant(address: str, provider_id: str) -> QuerySet[Delivery]:
    theirs = Delivery.objects.filter(address=address)
    if provider_id and (named := theirs.filter(provider_id=provider_id)).exists():
        return named
    # A provider's SMTP gives no id back, so it may be any of the latest mails.
    unnamed = theirs.filter(provider_id="")
    latest = unnamed.aggregate(at=Max("finished_at"))["at"]
    return unnamed.filter(finished_at__gte=latest - _SENT_TOGETHER) if latest else theirs.none()


@transaction.atomic
def _bounced(address: str, mails: QuerySet[Delivery], *, hard: bool) -> None:
    detail = "The address does not exist." if hard else "The mailbox refused it, for now."
    # Locked, so that a report which comes twice sends one new copy.
    lost = list(mails.filter(status=Status.SENT).select_for_update().order_by("id"))
    Delivery.objects.filter(pk__in=[mail.pk for mail in lost]).update(
        status=Status.BOUNCED, detail=detail
    )
    if hard:
        suppress(address, Reason.BOUNCE)
        return
    user = lost[0].notice.user if lost else None
    if user and unreachable.bounces_in_a_row(address) >= unreachable.WARN_AFTER_BOUNCES:
        warn_unreachable(user, address, MailWarning.Reason.BOUNCED)
    for mail in lost:
        if not relevance.why_outdated(mail.notice):
            _send_again(mail.notice)


def _send_again(notice: Notice) -> None:
    """As a new delivery: a mailbox may drop a mail whose Message-ID it has seen."""
    bounced = notice.deliveries.filter(status=Status.BOUNCED)
    since = bounced.aggregate(at=Min("finished_at"))["at"]
    again = notice.deliveries.create(channel=Delivery.Channel.EMAIL, failing_since=since)
    outcomes.retry(again, _SoftBounce(timezone.now() - since))
