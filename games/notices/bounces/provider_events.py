"""What a mail provider's tracking event proves about an address."""

import re
from typing import Any

from anymail.signals import AnymailTrackingEvent

from games.notices.bounces.rejections import Cause, cause_of

_POSTMARK_HARD = ("HardBounce", "BadEmailAddress", "ManuallyDeactivated")
_SPARKPOST_HARD = ("10", "30")  # its classes for an invalid and a missing recipient
_SERVER_REPLY = re.compile(r"\b5\d\d[ :-]+\w")


def is_complaint(event: AnymailTrackingEvent, provider: str) -> bool:
    """A person marked our mail as spam. A filter that did so is a block, and proves nothing."""
    if event.event_type == "complained":
        return _raw(event).get("Type") != "SpamNotification"  # Postmark's name for a block
    earlier_complaint = event.event_type == "rejected" and event.reject_reason == "spam"
    return earlier_complaint and provider != "SparkPost"  # which also says so of a block


def is_dead_address(event: AnymailTrackingEvent, provider: str) -> bool:
    """Providers call any lasting refusal hard, so the server's own words come first."""
    if event.reject_reason in ("spam", "blocked"):
        return False
    reply = _reply_in(event)
    cause = cause_of(None, reply)
    if cause != Cause.UNKNOWN or _SERVER_REPLY.search(reply):
        return cause == Cause.DEAD
    bounced = event.event_type == "bounced" or event.reject_reason in ("bounced", "invalid")
    return bounced and _is_hard(_raw(event), provider)


def _raw(event: AnymailTrackingEvent) -> dict[str, Any]:
    return event.esp_event if isinstance(event.esp_event, dict) else {}


def _reply_in(event: AnymailTrackingEvent) -> str:
    raw = _raw(event)
    # Mailjet and MailerSend keep the words where Anymail does not look for them.
    said = [event.mta_response, raw.get("error"), raw.get("comment")]
    if str(event.mta_response).isdigit():
        said.append(event.description)
    return " ".join(str(words) for words in said if words)


def _is_hard(raw: dict[str, Any], provider: str) -> bool:
    """Anymail calls every bounce `bounced`; only the provider's own event tells them apart."""
    match provider:
        case "Postmark":
            return raw.get("Type", "HardBounce") in _POSTMARK_HARD
        case "Amazon SES":
            return bool(raw.get("bounce", {}).get("bounceType") == "Permanent")
        case "Resend":
            kind = raw.get("data", {}).get("bounce", {}).get("type", "Permanent")
            return bool(kind == "Permanent")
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
