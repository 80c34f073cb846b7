"""Turns a mailbox's servers and password into settings, and tries them."""

import smtplib
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import SplitResult, quote, urlsplit

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend

from games.engine.refusals import Refusal
from games.management.checkups import mail
from games.management.checkups.findings import Finding, fine
from turnpost.mail_settings import smtp_settings

_THIS_MACHINE = ("127.0.0.1", "::1", "localhost")


def smtp_server(typed: str) -> SplitResult:
    server = _server(typed, ("smtp", "smtps", "smtp+tls", "smtp+ssl"))
    plain = server.hostname in _THIS_MACHINE
    return server._replace(scheme=server.scheme or ("smtp" if plain else "smtp+tls"))


def imap_server(typed: str) -> SplitResult:
    server = _server(typed, ("imap", "imaps"))
    secure = server.port in (None, 993)
    return server._replace(scheme=server.scheme or ("imaps" if secure else "imap"))


def _server(typed: str, schemes: tuple[str, ...]) -> SplitResult:
    typed = typed.strip()
    with suppress(ValueError):
        server = urlsplit(typed if "://" in typed else f"//{typed}")
        is_bare = "@" not in typed and len(typed.split()) == 1
        if is_bare and server.hostname and server.port != 0 and server.scheme in ("", *schemes):
            return server
    raise Refusal(f"Write the server as HOST or HOST:PORT, such as {schemes[0]}.example.org.")


@dataclass(frozen=True)
class Login:
    user: str
    password: str = field(repr=False)

    def url_at(self, server: SplitResult) -> str:
        """Every odd character is escaped, so that neither a URL nor `.env` can mistake it."""
        secret = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}"
        return server._replace(netloc=f"{secret}@{server.netloc}").geturl()


def try_sending(server: SplitResult, login: Login) -> tuple[str, Finding]:
    """The `EMAIL_URL`, and whether its server lets us in."""
    url = login.url_at(server)
    error = _connection_error(url)
    if isinstance(error, smtplib.SMTPNotSupportedError) and server.hostname in _THIS_MACHINE:
        url = server.geturl()  # a relay on this machine asks for no password
        error = _connection_error(url)
    host, port = server.hostname or "", smtp_settings(url)["EMAIL_PORT"]
    if error:
        return url, mail.cannot_send_through(host, port, login.user, error)
    return url, fine(f"The mail server at {host}:{port} lets us in.")


def _connection_error(url: str) -> Exception | None:
    given = smtp_settings(url)
    backend = EmailBackend(
        host=given["EMAIL_HOST"],
        port=given["EMAIL_PORT"],
        username=given["EMAIL_HOST_USER"] or "",
        password=given["EMAIL_HOST_PASSWORD"] or "",
        use_tls=given["EMAIL_USE_TLS"],
        use_ssl=given["EMAIL_USE_SSL"],
        timeout=settings.EMAIL_SHORT_TIMEOUT,  # type: ignore[misc]
    )
    try:
        with backend:
            return None
    except mail.SENDING_ERRORS as error:
        return error
