"""Reads `IMAP_URL`, and opens the folder that it names without the right to change it."""

import hashlib
import ssl
from dataclasses import dataclass, field
from urllib.parse import parse_qs, unquote, urlsplit

from imap_tools import BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted

from games.engine.refusals import Refusal

USUAL_INTERVAL = 10.0  # seconds

_PATIENCE = 20  # seconds
_THIS_MACHINE = ("127.0.0.1", "::1", "localhost")
_SHAPE = (
    "IMAP_URL must look like imaps://user:password@imap.example.org/INBOX. In the user and "
    "password, write / as %2F, # as %23, ? as %3F and % as %25."
)


@dataclass(frozen=True)
class Account:
    secure_from_the_start: bool
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    folder: str
    interval: float

    @property
    def key(self) -> str:
        return hashlib.sha256(repr((self.host, self.user, self.folder)).encode()).hexdigest()

    def sign_in(self) -> BaseMailBox:
        box: BaseMailBox
        # Without a context of our own, imap-tools accepts any certificate.
        if self.secure_from_the_start:
            box = MailBox(self.host, self.port, _PATIENCE, ssl_context=ssl.create_default_context())
        elif self.host in _THIS_MACHINE:
            box = MailBoxUnencrypted(self.host, self.port, _PATIENCE)
        else:
            box = MailBoxStartTls(self.host, self.port, _PATIENCE, ssl.create_default_context())
        login = box.login if (self.user + self.password).isascii() else box.login_utf8
        try:
            return login(self.user, self.password, initial_folder=None)
        except Exception:
            box.client.shutdown()
            raise

    def open_folder(self, box: BaseMailBox) -> tuple[int, int]:
        """The folder's UIDVALIDITY, and the UID that its next message will get."""
        box.folder.set(self.folder, readonly=True)
        validity, upcoming = (box.client.response(name)[1][-1] for name in _FOLDER_FACTS)
        return int(validity or 0), int(upcoming or 0)


_FOLDER_FACTS = ("UIDVALIDITY", "UIDNEXT")


def account_at(url: str) -> Account:
    try:
        parts = urlsplit(url)
        secure = parts.scheme == "imaps"
        port = parts.port or (993 if secure else 143)
        interval = float(parse_qs(parts.query).get("every", [USUAL_INTERVAL])[0])
    except ValueError:
        raise Refusal(_SHAPE) from None
    known = parts.scheme in ("imap", "imaps") and 0 < interval <= 3600
    if not (known and parts.hostname and parts.username and parts.password):
        raise Refusal(_SHAPE)
    user, password = unquote(parts.username), unquote(parts.password)
    folder = unquote(parts.path.strip("/")) or "INBOX"
    return Account(secure, parts.hostname, port, user, password, folder, interval)
