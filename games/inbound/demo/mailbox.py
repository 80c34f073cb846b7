"""Reads one user's mail from the data folder, and writes replies as a mail client would."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr, parsedate_to_datetime
from functools import lru_cache
from html import escape, unescape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from django.conf import settings

from accounts.models import User
from games.notices.email import own_text

_MAILTO = re.compile(r'href="(mailto:[^"]*)"')


@dataclass(frozen=True)
class MailFile:
    name: str  # of its file, which sorts by time
    sender: str
    reader: str
    reply_to: str
    subject: str
    message_id: str
    at: datetime
    text: str
    html: str

    @property
    def headline(self) -> str:
        """The preview that stands above our opening line, or else the first line."""
        preview, opening, _ = self.text.partition(own_text.OPENING)
        lines = [line.strip(f"{own_text.MARK} ") for line in preview.strip().splitlines()]
        return " ".join(lines if opening else lines[:1])

    @property
    def taps(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(_command_in, _MAILTO.findall(self.html)))))

    def html_with_links_to(self, url_for: Callable[[str], str]) -> str:
        """The mail, with each one-tap link leading to a page rather than to a mail program."""
        return _MAILTO.sub(
            lambda link: f'href="{escape(url_for(_command_in(link[1])))}"', self.html
        )

    def reply(self, words: str) -> bytes:
        message = EmailMessage()
        message["From"], message["To"] = self.reader, self.reply_to
        message["Subject"], message["In-Reply-To"] = f"Re: {self.subject}", self.message_id
        message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="demo.invalid")
        quoted = "".join(f"> {line}\n" for line in self.text.splitlines())
        message.set_content(f"{words}\n\n{quoted}")
        return message.as_bytes()


def _command_in(link: str) -> str:
    return parse_qs(urlsplit(unescape(link)).query).get("body", [""])[0]


def letters_to(user: User) -> Iterator[MailFile]:
    """Newest first."""
    files = sorted(_folder().glob("*.eml"), reverse=True)
    return (letter for letter in map(_read, files) if letter.reader == user.email)


def letter_named(name: str, user: User) -> MailFile | None:
    file = _folder() / f"{name}.eml"
    return letter if file.is_file() and (letter := _read(file)).reader == user.email else None


def _folder() -> Path:
    return Path(getattr(settings, "EMAIL_FILE_PATH", settings.DATA_DIR / "mail"))


@lru_cache(maxsize=256)
def _read(file: Path) -> MailFile:
    message = message_from_bytes(file.read_bytes(), policy=policy.default)
    text, html = (message.get_body([kind]) for kind in ("plain", "html"))
    return MailFile(
        name=file.stem,
        sender=str(message["From"]),
        reader=parseaddr(message["To"])[1].lower(),
        reply_to=parseaddr(message.get("Reply-To", ""))[1],
        subject=str(message["Subject"]),
        message_id=str(message["Message-ID"]).strip(),
        at=parsedate_to_datetime(str(message["Date"]).replace("-0000", "+0000")),
        text=text.get_content() if text else "",
        html=html.get_content() if html else "",
    )
