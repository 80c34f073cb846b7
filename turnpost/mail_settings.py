"""Django's and Anymail's mail settings, from the operator's environment."""

import os
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from turnpost.environment import setting

FILE_BACKEND = "games.notices.email.file_backend.EmailBackend"

# The setting that each provider needs for sending, and for nothing else.
_SENDING_KEYS = {
    "brevo": "API_KEY",
    "mailersend": "API_TOKEN",
    "mailgun": "API_KEY",
    "mailjet": "API_KEY",
    "mailtrap": "API_TOKEN",
    "mandrill": "API_KEY",
    "postal": "API_KEY",
    "postmark": "SERVER_TOKEN",
    "resend": "API_KEY",
    "scaleway": "SECRET_KEY",
    "sendgrid": "API_KEY",
    "sparkpost": "API_KEY",
    "unisender_go": "API_KEY",
}
# RFC 5321 (4.5.3.2) asks a client to wait 10 minutes for the answer to a mail, and less for each
# other step. One that gives up sooner sends copies of a mail that the server has already taken.
_TIMEOUT = 600.0
_TIMEOUT_WHILE_WAITING = 25.0  # for mail that a person at a page or a terminal is waiting for
_PLAIN_PORT, _SSL_PORT, _SUBMISSION_PORT = 25, 465, 587
LONGEST_MAILBOX = 64 - len("+") - 26  # a local part has 64 octets, and the token needs room


def anymail_settings() -> dict[str, Any]:
    prefix = "ANYMAIL_"
    names = [name for name in os.environ if name.startswith(prefix) and setting(name)]
    # A provider that lacks some feature should still carry the mail.
    ours = {"IGNORE_UNSUPPORTED_FEATURES": True, "REQUESTS_TIMEOUT": _provider_timeout()}
    given = {name.removeprefix(prefix): setting(name) for name in names}
    return given | ours


def sending_settings(data_dir: Path) -> dict[str, Any]:
    timeout = _seconds("EMAIL_TIMEOUT", _TIMEOUT)
    return {
        "REPLY_TOKEN_IN": _token_place(),
        "EMAIL_TIMEOUT": timeout,
        "EMAIL_SHORT_TIMEOUT": min(timeout, _provider_timeout(), _TIMEOUT_WHILE_WAITING),
    } | _backend_settings(data_dir)


def _provider_timeout() -> float:
    return _seconds("ANYMAIL_REQUESTS_TIMEOUT", _seconds("EMAIL_TIMEOUT", _TIMEOUT))


def _seconds(name: str, default: float) -> float:
    given = setting(name, str(default))
    with suppress(ValueError):
        if 0 < float(given) <= 3600:
            return float(given)
    raise ImproperlyConfigured(f"{name} must be a number of seconds, up to 3600, not {given}")


def _token_place() -> str:
    place = setting("REPLY_TOKEN_IN", "address").lower()
    if place not in ("address", "subject"):
        raise ImproperlyConfigured(f"REPLY_TOKEN_IN must be address or subject, not {place}")
    if given := setting("REPLY_ADDRESS"):
        mailbox, _, domain = parseaddr(given)[1].rpartition("@")
        if not (mailbox and domain):
            raise ImproperlyConfigured(f"REPLY_ADDRESS must look like play@example.org: {given}")
        if place == "address" and len(mailbox.encode()) > LONGEST_MAILBOX:
            raise ImproperlyConfigured(
                f"REPLY_ADDRESS can have {LONGEST_MAILBOX} characters before the @;"
                " or set REPLY_TOKEN_IN=subject"
            )
    return place


def _backend_settings(data_dir: Path) -> dict[str, Any]:
    chosen = smtp_settings(url) if (url := setting("EMAIL_URL")) else {}
    if backend := setting("EMAIL_BACKEND"):
        return chosen | {"EMAIL_BACKEND": backend}
    if chosen:
        return chosen
    providers = [p for p, key in _SENDING_KEYS.items() if setting(f"ANYMAIL_{p.upper()}_{key}")]
    if len(providers) > 1:
        raise ImproperlyConfigured(
            f"There are keys for {' and '.join(providers)}. Say which sends the mail, as in"
            f" EMAIL_BACKEND=anymail.backends.{providers[0]}.EmailBackend"
        )
    if providers:
        return {"EMAIL_BACKEND": f"anymail.backends.{providers[0]}.EmailBackend"}
    return {"EMAIL_BACKEND": FILE_BACKEND, "EMAIL_FILE_PATH": data_dir / "mail"}


def smtp_settings(url: str) -> dict[str, Any]:
    """The port settles the kind of TLS, whatever the scheme says: people mix the two up."""
    try:
        parts = urlsplit(url)
        port, found = parts.port, dict(Env.email_url_config(url))
        if parts.scheme.startswith("smtp") and not parts.hostname:
            raise ValueError
    except (ValueError, ImproperlyConfigured):
        # The URL itself is not repeated, as it holds a password.
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://user:password@host:587,"
            " with any / ? # or @ in the password written as %2F %3F %23 or %40"
        ) from None
    if not parts.scheme.startswith("smtp"):
        return found
    usual = {"smtp": _PLAIN_PORT, "smtp+tls": _SUBMISSION_PORT}.get(parts.scheme, _SSL_PORT)
    port = port or usual
    ssl = port == _SSL_PORT or (parts.scheme == "smtp+ssl" and port != _SUBMISSION_PORT)
    remote = parts.hostname not in ("localhost", "127.0.0.1", "::1")
    starttls = parts.scheme != "smtp" or (remote and bool(parts.password))
    return found | {"EMAIL_PORT": port, "EMAIL_USE_SSL": ssl, "EMAIL_USE_TLS": starttls and not ssl}
