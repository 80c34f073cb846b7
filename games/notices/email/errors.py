"""Sorts a failure to send mail by whose it is: the address's or our own server's."""

import re
import smtplib
from datetime import timedelta

from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused
from requests import ReadTimeout

from games.notices.bounces.rejections import Cause, cause_of
from games.notices.delivery.outcomes import LONGEST_HOLD, Fault, Setback
from games.notices.email.providers import cause_of_refusal

OUTAGE_PATIENCE = timedelta(days=30)

_LONGEST_PAUSE = timedelta(minutes=2)  # so that mail resumes soon after the trouble ends
_STATUS = re.compile(r"\b[45]\.\d{1,3}\.\d{1,3}\b")
_ABOUT_THE_REQUEST = (400, 413, 422)


class DeadAddress(Exception):
    """The server says that the mailbox does not exist."""


class Outage(Setback):
    """Our own mail server or provider is out of order, so every other mail would fail too."""

    # One attempt speaks for a whole batch, so it is cheap to look often for the server's return.
    growth = 1.2
    longest_pause = _LONGEST_PAUSE

    def __init__(self, why: str) -> None:
        super().__init__(why, OUTAGE_PATIENCE, fault=Fault.SITE)


class Unanswered(Setback):
    """The server may have taken the mail without saying so, and then each try is another copy."""

    growth = 8

    def __init__(self) -> None:
        why = "The mail server did not answer in time."
        super().__init__(why, OUTAGE_PATIENCE, timedelta(minutes=1), fault=Fault.SITE)


def sorted_out(error: OSError | AnymailAPIError | AnymailRecipientsRefused) -> Exception:
    """A `DeadAddress` or a `Setback`. A server's own words are left out: they quote addresses."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
        return _smtp_refusal(code, words, after_data=False)
    if isinstance(error, smtplib.SMTPDataError):
        return _smtp_refusal(error.smtp_code, error.smtp_error, after_data=True)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return Outage("The mail server refused our user name or password.")
    if isinstance(error, smtplib.SMTPResponseException):
        return Outage(f"The mail server answered {error.smtp_code}.")
    if isinstance(error, AnymailRecipientsRefused):
        return _refusal("The mail provider did not take the mail.", cause_of_refusal(error))
    if status := _http_status(error):
        why = f"The mail provider answered {status}."
        return _refusal(why, Cause.OUR_ACCOUNT) if status in _ABOUT_THE_REQUEST else Outage(why)
    return Outage(f"The mail server could not be reached ({type(error).__name__}).")


def timed_out(error: Exception) -> bool:
    """smtplib reports a timeout as a lost connection."""
    return isinstance(error, ReadTimeout) or isinstance(error.__context__, TimeoutError)


def _http_status(error: Exception) -> int | None:
    answer = getattr(error, "response", None)
    if isinstance(answer, dict):  # Amazon SES, through boto3
        return int(answer.get("ResponseMetadata", {}).get("HTTPStatusCode", 0))
    return getattr(error, "status_code", None)


def _smtp_refusal(code: int, words: bytes | str, *, after_data: bool) -> Exception:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    status = _STATUS.search(text)
    why = f"The mail server answered {code}{f' {status[0]}' if status else ''}."
    if code == 421:
        return Outage(why)
    return _refusal(why, cause_of(code, text, after_data=after_data))


def _refusal(why: str, cause: Cause) -> Exception:
    """Never an `Outage`: whoever it seems to be about, the next player's mail gets its own try."""
    match cause:
        case Cause.DEAD:
            return DeadAddress(why)
        case Cause.OUR_ACCOUNT:
            why = f"{why} It refuses this site's account, sender or request."
            setback = Setback(why, OUTAGE_PATIENCE, fault=Fault.SITE)
        case Cause.TEMPORARY:
            setback = Setback(why, LONGEST_HOLD, fault=Fault.DEFERRED)
        case _:
            setback = Setback(why, OUTAGE_PATIENCE, fault=Fault.REFUSED)
    setback.longest_pause = _LONGEST_PAUSE
    return setback
