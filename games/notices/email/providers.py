"""Where Anymail's providers differ: the headers that each takes, and how each says no.

The two receivers see every mail, sign-in codes and the doctor's test mail included.
"""

from typing import Any

from anymail.exceptions import AnymailRecipientsRefused
from anymail.message import AnymailStatus
from django.core.mail import EmailMessage

from games.notices.bounces.rejections import Cause

# The rest make their own, which their reports name. Mailjet refuses a mail that brings one.
_TAKE_A_MESSAGE_ID = ("Amazon SES", "Mailgun", "Mandrill", "Postal", "Postmark", "SendGrid")
_TAKE_NO_HEADERS = ("MailerSend",)  # on its ordinary plans

_REASONS = {
    # Mandrill
    "hard-bounce": Cause.DEAD,
    "soft-bounce": Cause.TEMPORARY,
    "unsigned": Cause.OUR_ACCOUNT,
    "invalid-sender": Cause.OUR_ACCOUNT,
    "test-mode-limit": Cause.OUR_ACCOUNT,
    "recipient-domain-mismatch": Cause.OUR_ACCOUNT,
    # MailerSend
    "hard_bounced": Cause.DEAD,
    "on_hold": Cause.TEMPORARY,
    # Unisender Go
    "permanent_unavailable": Cause.DEAD,
    "temporary_unavailable": Cause.TEMPORARY,
}


def fit_headers(message: EmailMessage, esp_name: str, **_: object) -> None:
    """Receives Anymail's `pre_send` signal."""
    if esp_name in _TAKE_NO_HEADERS:
        message.extra_headers = {}
    elif esp_name not in _TAKE_A_MESSAGE_ID:
        message.extra_headers.pop("Message-ID", None)


def require_acceptance(
    message: EmailMessage, status: AnymailStatus, esp_name: str, **_: object
) -> None:
    """Receives `post_send`. Anymail itself raises nothing for `failed` or `unknown`."""
    taken = any(
        one.status in ("sent", "queued") or (one.status == "unknown" and one.message_id)
        for one in status.recipients.values()
    )
    if not taken:
        raise AnymailRecipientsRefused(
            f"{esp_name} did not take the mail.",
            email_message=message,
            esp_name=esp_name,
            response=status.esp_response,
            status_code=getattr(status.esp_response, "status_code", None),
        )


def cause_of_refusal(refusal: AnymailRecipientsRefused) -> Cause:
    """Anymail says `rejected` alike of a dead address and of a sender that is not verified."""
    receipt = getattr(refusal.email_message, "anymail_status", None)
    statuses = (receipt.status if receipt else None) or set()
    if "invalid" in statuses:
        return Cause.DEAD
    try:
        return _cause_given(refusal.esp_name, refusal.response.json(), "rejected" in statuses)
    except (AttributeError, LookupError, TypeError, ValueError):
        return Cause.UNKNOWN if "rejected" in statuses else Cause.OUR_ACCOUNT


def _cause_given(provider: str, answer: Any, rejected: bool) -> Cause:
    match provider:
        case "Mandrill":
            reason = answer[0]["reject_reason"]
        case "MailerSend":
            reason = answer["warnings"][0]["recipients"][0]["reasons"][0]
        case "Unisender Go":
            [reason] = answer["failed_emails"].values()
        case "Postmark" if rejected:  # its list of addresses that have bounced or complained
            return Cause.DEAD
        case "Mailjet":
            fields = answer["Messages"][0]["Errors"][0]["ErrorRelatedTo"]
            return Cause.UNKNOWN if fields[0].startswith("To") else Cause.OUR_ACCOUNT
        case _:
            return Cause.UNKNOWN if rejected else Cause.OUR_ACCOUNT
    return _REASONS.get(reason, Cause.BLOCKED)
