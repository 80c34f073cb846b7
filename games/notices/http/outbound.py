"""Posts to a URL that a user gave, without letting it reach the site's own network.

The name is resolved once and the connection goes to the very address that was checked, so a
second DNS answer cannot redirect it. No proxy is used, no redirect followed and no body read.

`http.client` speaks the HTTP. The socket is ours because no client does all that is needed:
requests and urllib3 time each read and not the whole exchange, httpx cannot be given a list of
addresses, and aiohttp fails a post that was taken if the answer is sloppy, which would repeat it.
"""

import socket
import ssl
import threading
import time
from collections.abc import Container
from contextlib import closing, suppress
from datetime import timedelta
from functools import cache
from http.client import HTTPConnection, HTTPException
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import quote, urlsplit

from django.conf import settings
from msgspec import Struct

from games.engine.refusals import Refusal
from games.notices.delivery.outcomes import Setback

LONGEST_URL = 2000
TIMEOUT = 5.0  # seconds for the whole exchange
PATIENCE = timedelta(hours=6)

_PORTS = {"http": 80, "https": 443}
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
_PROTOCOL_USE = ip_network("192.0.0.0/24")  # which older Pythons call global
_LEFT_AS_TYPED = "%/?=&:@+,;$!*'()~"


class Gone(Setback):
    """The receiver says that the subscription or webhook no longer exists."""


class Target(Struct, frozen=True):
    scheme: str
    host: str
    port: int
    path: str

    @property
    def origin(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return (
            f"{self.scheme}://{host}{'' if self.port == _PORTS[self.scheme] else f':{self.port}'}"
        )


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not (address.is_multicast or address in _PROTOCOL_USE)
    embedded = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
    if embedded := embedded or address.ipv4_mapped or address.sixtofour:
        return is_public(embedded)
    return address.is_global and address in _GLOBAL_UNICAST


def target_of(url: str) -> Target:
    if len(url) > LONGEST_URL:
        raise Refusal(f"A URL can be at most {LONGEST_URL} characters.")
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        if parts.scheme not in _PORTS or not host or " " in url or not url.isprintable():
            raise ValueError
        port = parts.port or _PORTS[parts.scheme]
    except ValueError:
        raise Refusal("That is not a URL such as https://example.org/hook.") from None
    if parts.username is not None:
        raise Refusal("The URL cannot hold a user name or password.")
    path = f"{parts.path or '/'}{'?' if parts.query else ''}{parts.query}"
    return Target(parts.scheme, host, port, quote(path, safe=_LEFT_AS_TYPED))


def check(url: str) -> None:
    """For a form: refuses a URL that nothing could be posted to."""
    target = target_of(url)
    try:
        _addresses(target)
    except OSError:
        raise Refusal(f"No server is known by the name {target.host[:80]}.") from None


def _addresses(target: Target) -> list[str]:
    found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not (settings.ALLOW_PRIVATE_WEBHOOKS or all(is_public(ip_address(a)) for a in addresses)):
        raise Refusal("That URL leads to a private address, which this site does not allow.")
    return addresses


def post(url: str, body: bytes, headers: dict[str, str], gone: Container[int] = (404, 410)) -> None:
    """Raises a `Setback` unless the receiver takes it."""
    try:
        status, retry_after = _exchange(target_of(url), body, headers)
    except Refusal as refusal:
        raise Setback(str(refusal), timedelta()) from None
    except (OSError, HTTPException) as error:
        raise Setback(f"It could not be reached ({type(error).__name__}).", PATIENCE) from None
    why = f"It answered {status}."
    if status in gone:
        raise Gone(why, timedelta())
    if status in (408, 429) or status >= 500:
        wait = int(retry_after[:6]) if retry_after.isdecimal() else 0
        raise Setback(why, PATIENCE, timedelta(seconds=wait))
    if not 200 <= status < 300:
        raise Setback(f"{why} Redirects are not followed." if status < 400 else why, timedelta())


def _exchange(target: Target, body: bytes, headers: dict[str, str]) -> tuple[int, str]:
    addresses, ends = _addresses(target), time.monotonic() + TIMEOUT
    # A socket's timeout is for each read, so a receiver that drips its answer must be cut off.
    with _connect(addresses, target.port) as plain, plain.dup() as spare:
        cutoff = threading.Timer(ends - time.monotonic(), _hang_up, [spare])
        cutoff.start()
        try:
            with closing(HTTPConnection(target.host, target.port)) as connection:
                secure = target.scheme == "https"
                connection.sock = (
                    _tls().wrap_socket(plain, server_hostname=target.host) if secure else plain
                )
                ours = {"Host": target.origin.partition("//")[2], "User-Agent": "Turnpost"}
                connection.request("POST", target.path, body, headers | ours)
                with connection.getresponse() as response:
                    return response.status, response.getheader("Retry-After", "")
        finally:
            cutoff.cancel()


def _connect(addresses: list[str], port: int) -> socket.socket:
    """Tries one address of each family, as either may have no route from here."""
    *others, last = {":" in address: address for address in reversed(addresses)}.values()
    for address in others:
        with suppress(OSError):
            connected = socket.create_connection((address, port), TIMEOUT / 2)
            connected.settimeout(TIMEOUT)
            return connected
    return socket.create_connection((last, port), TIMEOUT)


def _hang_up(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
