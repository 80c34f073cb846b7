"""Web Push: a player's browsers, and messages that only they can decrypt, signed with VAPID.

The libraries are imported where they are used: they are large, and most processes need neither.
"""

import binascii
import secrets
import time
from email.utils import parseaddr
from typing import Any

import msgspec
from django.conf import settings
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from accounts.plain_text import one_line
from games.engine.refusals import Refusal
from games.notices.http import outbound
from games.notices.http.bulletins import Bulletin
from games.notices.models import PushDevice
from turnpost.environment import kept_secret

MOST_DEVICES = 10
KEPT_FOR = 2 * 24 * 3600  # seconds, by the push service, while a device is off
_RENEWED_EVERY = 12 * 3600
_SIGNED_FOR = 18 * 3600  # a push service allows 24 hours


def public_key() -> str:
    """The `applicationServerKey` that a browser subscribes with."""
    point = _vapid().public_key.public_numbers()
    raw = b"\x04" + point.x.to_bytes(32) + point.y.to_bytes(32)
    return urlsafe_base64_encode(raw)


def _vapid() -> Any:
    from py_vapid import Vapid

    key = kept_secret("vapid-key", lambda: secrets.token_urlsafe(32))
    return Vapid.from_raw(key.encode())


def subscribe(user: User, endpoint: str, p256dh: str, auth: str, label: str) -> PushDevice:
    """A browser belongs to whoever last turned push on in it."""
    outbound.check(endpoint)
    if not (endpoint.startswith("https:") or settings.ALLOW_PRIVATE_WEBHOOKS):
        raise Refusal("A push service must use https.")
    try:
        if len(p256dh) > 100 or not 22 <= len(auth) <= 24 or not (p256dh + auth).isprintable():
            raise ValueError
        _encrypted(PushDevice(endpoint=endpoint, p256dh=p256dh, auth=auth), b"trial")
    except (ValueError, IndexError, binascii.Error):
        raise Refusal("The browser's push keys cannot be read. Try again.") from None
    if user.push_devices.exclude(endpoint=endpoint).count() >= MOST_DEVICES:
        raise Refusal(f"Push can go to {MOST_DEVICES} devices. Remove one first.")
    name = one_line(label)[:60] or "A browser"
    fields = {"user": user, "p256dh": p256dh, "auth": auth, "label": name}
    return PushDevice.objects.update_or_create(endpoint=endpoint, defaults=fields)[0]


def _encrypted(device: PushDevice, payload: bytes) -> bytes:
    from pywebpush import WebPusher, WebPushException

    keys = {"p256dh": device.p256dh, "auth": device.auth}
    try:
        return bytes(WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(payload)["body"])
    except WebPushException as error:
        raise ValueError from error


def send(device: PushDevice, bulletin: Bulletin) -> None:
    token = _token(outbound.target_of(device.endpoint).origin)
    headers = {
        "Authorization": f"vapid t={token},k={public_key()}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_FOR),
    }
    outbound.post(device.endpoint, _encrypted(device, msgspec.json.encode(bulletin)), headers)


def _token(service: str) -> str:
    """The same for half a day, as Apple allows a new one only once an hour.

    py_vapid signs at random. A deterministic signature gives every process the same token, with
    nothing stored.
    """
    from cryptography.hazmat.primitives.asymmetric import ec, utils
    from cryptography.hazmat.primitives.hashes import SHA256

    claims = {
        "aud": service,
        "sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}",
        "exp": int(time.time()) // _RENEWED_EVERY * _RENEWED_EVERY + _SIGNED_FOR,
    }
    parts = ({"typ": "JWT", "alg": "ES256"}, claims)
    signed = ".".join(urlsafe_base64_encode(msgspec.json.encode(part)) for part in parts)
    method = ec.ECDSA(SHA256(), deterministic_signing=True)
    r, s = utils.decode_dss_signature(_vapid().private_key.sign(signed.encode(), method))
    return f"{signed}.{urlsafe_base64_encode(r.to_bytes(32) + s.to_bytes(32))}"
