"""Addresses that bounce or complain: stop writing to them, say so, and start again when mended."""

import re
from datetime import timedelta
from typing import Any

from anymail.signals import AnymailTrackingEvent
from django.db import transaction
from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from accounts.addresses import find_account, verified_addresses
from accounts.mentions import mention
from accounts.models import User
from games.models import Game, Notice, Seat
from games.notices import outcomes, relevance
from games.notices.models import Delivery, Preferences, Suppression
from games.play import outbox
from games.play.wakeups import wake

Reason, Status = Suppression.Reason, Delivery.Status

SETTINGS_PATH = "/settings/notices"

_KEY = re.compile(r"([a-z2-7]{26})@")
_POSTMARK_HARD = ("HardBounce", "BadEmailAddress", "ManuallyDeactivated")
_SPARKPOST_HARD = ("10", "30")  # its classes for an invalid and a missing recipient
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


def warn_inviter(invitation: Notice, guest: User) -> None:
    """The address was suppressed before they were invited, so no bounce will tell the sender."""
    outbox.post(w for w in _warnings_to_hosts(guest) if w.game_id == invitation.game_id)


def _warnings_to_hosts(user: User) -> list[Notice]:
    live = Game.objects.filter(status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    seats = Seat.objects.filter(user=user, game__in=live).exclude(status__in=Seat.GONE)
    told = [(game, host, mention(user)) for game, host in seats.values_list("game", "game__host")]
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
    """The player says that the address works again."""
    if user.suppressions.filter(address=address).delete()[0]:
        resend_open_calls(user)


def resend_open_calls(user: User) -> None:
    """Mails again each turn that still waits and has not gone to the player's present address."""
    if not (address := reachable_address(user)):
        return
    for game, decision in user.seats.exclude(decision="").values_list("game", "decision"):
        calls = Notice.objects.filter(
            user=user, game=game, decision=decision, kind__in=relevance.CALLS_TO_PLAY, routed=True
        )
        mails = Delivery.objects.filter(notice__in=calls, channel=Delivery.Channel.EMAIL)
        under_way = mails.filter(due_at__isnull=False) | mails.filter(
            status=Status.SENT, address=address
        )
        if (call := calls.order_by("id").first()) and not under_way.exists():
            Delivery.objects.create(notice=call, channel=Delivery.Channel.EMAIL)
            wake(outbox.DELIVER)


def report(message_id: str, *, hard: bool) -> None:
    """A mail of ours came back. Only we know its Message-ID, so a report cannot be made up."""
    key = _KEY.search(message_id.lower())
    sent = Delivery.objects.filter(key=key[1] if key else "").exclude(address="")
    if delivery := sent.first():
        _bounced(delivery.address, sent, hard=hard)


def hear_from_provider(
    sender: object, event: AnymailTrackingEvent, esp_name: str, **_: object
) -> None:
    """Receives Anymail's `tracking` signal."""
    address = (event.recipient or "").lower()
    provider_id = str(event.message_id or "")[:200]
    if not address or "\0" in address + provider_id:
        return
    mails = _mails_meant(address, provider_id)
    refused = event.reject_reason if event.event_type == "rejected" else None
    if event.event_type == "complained" or refused == "spam":
        suppress(address, Reason.COMPLAINT)
    elif event.event_type == "bounced" or refused in ("bounced", "invalid"):
        _bounced(address, mails, hard=_is_hard(event, esp_name))
    elif event.event_type == "unsubscribed" and (user := find_account(address)):
        Preferences.objects.update_or_create(user=user, defaults={"unsubscribed": True})
    elif event.event_type in ("rejected", "failed") and refused != "unsubscribed":
        _bounced(address, mails, hard=False)
    elif event.event_type == "delivered":
        mails.filter(status=Status.SENT).update(detail="The player's mail server accepted it.")


def _mails_meant(address: str, provider_id: str) -> QuerySet[Delivery]:
    theirs = Delivery.objects.filter(address=address)
    if provider_id and (named := theirs.filter(provider_id=provider_id)).exists():
        return named
    # A provider's SMTP gives no id back, so it may be any of the latest mails.
    unnamed = theirs.filter(provider_id="")
    latest = unnamed.aggregate(at=Max("finished_at"))["at"]
    return unnamed.filter(finished_at__gte=latest - _SENT_TOGETHER) if latest else theirs.none()


def _is_hard(event: AnymailTrackingEvent, provider: str) -> bool:
    """Anymail calls every bounce `bounced`; only the provider's own event tells them apart."""
    raw: dict[str, Any] = event.esp_event if isinstance(event.esp_event, dict) else {}
    match provider:
        case "Postmark":
            return raw.get("Type", "HardBounce") in _POSTMARK_HARD
        case "Amazon SES":
            return bool(raw.get("bounce", {}).get("bounceType") == "Permanent")
        case "Resend":
            return bool(raw.get("data", {}).get("bounce", {}).get("type") != "Transient")
        case "Mailgun":
            data = raw.get("event-data", {})
            return bool(data.get("severity") != "temporary" and data.get("reason") != "old")
        case "Mailjet":
            return bool(raw.get("hard_bounce", True))
        case "SparkPost":
            events = raw.get("msys", {}).values()
            return any(str(one.get("bounce_class")) in _SPARKPOST_HARD for one in events)
        case "SendGrid":
            return raw.get("type") != "blocked"
    return "soft" not in f"{raw.get('event')} {raw.get('type')}".lower()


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
    for mail in lost:
        if not relevance.why_outdated(mail.notice):
            _send_again(mail.notice)


def _send_again(notice: Notice) -> None:
    """As a new delivery: a mailbox may drop a mail whose Message-ID it has seen."""
    bounced = notice.deliveries.filter(status=Status.BOUNCED)
    since = bounced.aggregate(at=Min("finished_at"))["at"]
    again = notice.deliveries.create(channel=Delivery.Channel.EMAIL, failing_since=since)
    outcomes.retry(again, _SoftBounce(timezone.now() - since))
