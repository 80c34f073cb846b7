"""An open IMAP folder, which tells a message that cannot be fetched from a server that is down."""

import imaplib
import re
from contextlib import suppress
from datetime import date

from imap_tools import AND, BaseMailBox
from imap_tools.errors import ImapToolsError

from games.inbound.transports.imap_account import Account

MAILBOX_ERRORS = (OSError, imaplib.IMAP4.error, ImapToolsError, UnicodeError)

_SIZE = re.compile(rb"RFC822\.SIZE (\d+)")


class FetchFailed(imaplib.IMAP4.error):
    """The server is there, but did not hand this message over."""


class ConnectionLost(imaplib.IMAP4.error):
    """The server broke off, and does not let us in again."""


class Folder:
    """Signs in as it is made. It can be kept between polls, with `refresh` before each."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self._connect()

    def _connect(self) -> None:
        self._box: BaseMailBox = self.account.sign_in()
        try:
            self.uid_validity, self.next_uid = self.account.open_folder(self._box)
        except Exception:
            self.close()
            raise

    def refresh(self) -> None:
        try:
            self.uid_validity, self.next_uid = self.account.open_folder(self._box)
        except MAILBOX_ERRORS:  # servers drop idle connections
            self._reconnect()

    def _reconnect(self) -> None:
        self.close()
        try:
            self._connect()
        except MAILBOX_ERRORS as error:
            raise ConnectionLost from error

    def close(self) -> None:
        with suppress(*MAILBOX_ERRORS):
            self._box.client.shutdown()

    def first_uid_since(self, day: date) -> int:
        return min(map(int, self._box.uids(AND(date_gte=day), charset=None)), default=self.next_uid)

    def uids_after(self, last: int) -> list[int]:
        # `n:*` always finds the last message, even one that is older than n.
        found = map(int, self._box.uids(f"UID {last + 1}:*", charset=None))
        return sorted(uid for uid in found if uid > last)

    def fetch(self, uid: int, section: str = "") -> tuple[bytes, int]:
        """The bytes, which imap-tools would parse without limits, and the whole mail's size.

        There are no bytes if the mail is gone.
        """
        wanted = f"(RFC822.SIZE BODY.PEEK[{section}])"
        try:
            status, pieces = self._box.client.uid("FETCH", str(uid), wanted)
        except MAILBOX_ERRORS as error:
            # Dovecot hangs up over a damaged message. A server that is down fails here instead.
            self._reconnect()
            raise FetchFailed from error
        labels = b" ".join(p[0] if isinstance(p, tuple) else p or b"" for p in pieces)
        size = int(found[1]) if (found := _SIZE.search(labels)) else 0
        data = next((p[1] for p in pieces if isinstance(p, tuple)), b"")
        if status != "OK" or (size and not data):
            raise FetchFailed
        return data, size
