"""Takes a mail apart within fixed limits, and finds the text that its sender saw."""

import re
from email.message import Message
from email.parser import BytesParser
from functools import partial
from itertools import count
from typing import Any

from games.engine.refusals import Refusal
from games.inbound.reading.message import smime
from games.inbound.reading.message.charsets import decoded
from games.inbound.reading.message.headers import VERBATIM
from games.inbound.reading.message.html_text import text_of_html

MEGABYTE = 1024 * 1024
LARGEST_MAIL = 25 * MEGABYTE
MOST_LINES = 600_000  # the largest mail has 350,000 lines of base64
MOST_PARTS = 200
DEEPEST_NESTING = 20
LONGEST_TEXT = 2 * MEGABYTE  # of one part; the rest is not read

_BODIES = ("text/plain", "text/html")
_ENCRYPTED = "The mail is encrypted, and this site has no key to read it with."
_PGP = re.compile(r"\s*-----BEGIN PGP MESSAGE-----")
_FLOWED_LINE = re.compile(r"(>*) ?(.*)", re.S)


class Unreadable(Refusal):
    """A mail that is beyond the limits, broken or encrypted."""

    code = "unreadable"


class _Part(Message):
    """Stops the parser as soon as the mail has too many parts, or parts too deep."""

    def __init__(self, policy: Any = VERBATIM) -> None:
        super().__init__(policy)
        self.depth, self.numbers = 0, count(1)

    def attach(self, payload: Any) -> None:
        payload.depth, payload.numbers = self.depth + 1, self.numbers
        if payload.depth > DEEPEST_NESTING:
            raise Unreadable(f"The mail's parts are nested more than {DEEPEST_NESTING} deep.")
        if next(self.numbers) > MOST_PARTS:
            raise Unreadable(f"The mail has more than {MOST_PARTS} parts.")
        super().attach(payload)


def check_size(size: int) -> None:
    if size > LARGEST_MAIL:
        raise Unreadable(f"The mail is larger than {LARGEST_MAIL // MEGABYTE} MB.")


def parse(raw: bytes) -> Message:
    """With what an opaque signature holds in the place of its wrapper."""
    message = _parsed(raw)
    if smime.is_wrapped(message):
        _unwrap(message)
    armoured = (_is_body(p) and _PGP.match(body_of(p)) for p in message.walk())
    if smime.is_wrapped(message) or any(map(smime.is_encrypted, message.walk())) or any(armoured):
        raise Unreadable(_ENCRYPTED, code="encrypted")
    return message


def _unwrap(message: Message) -> None:
    try:
        content = smime.signed_content(message)
    except (TypeError, ValueError, RecursionError):
        raise Unreadable("The mail's S/MIME signature is damaged.") from None
    if content is not None:
        inner = _parsed(content)
        for name in ("Content-Type", "Content-Transfer-Encoding", "Content-Disposition"):
            del message[name]
            if name in inner:
                message[name] = inner[name]
        message.set_payload(inner._payload)  # type: ignore[attr-defined]  # with its 8-bit bytes


def is_reaction(message: Message) -> bool:
    """An emoji sent by a mail program's button: Gmail's kind, or that of RFC 9078."""
    return any(
        part.get_content_type() == "text/vnd.google.email-reaction+json"
        or part.get_content_disposition() == "reaction"
        for part in message.walk()
    )


def _parsed(raw: bytes) -> Message:
    check_size(len(raw))
    if raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MOST_LINES:
        raise Unreadable(f"The mail has more than {MOST_LINES:,} lines.")
    try:
        return BytesParser(_Part, policy=VERBATIM).parsebytes(raw)
    except (TypeError, ValueError):
        raise Unreadable("The mail's structure is broken.") from None


def drop_attachments(part: Message) -> bool:
    """Empties every part but the text, and says whether there was any."""
    if children := _children(part):
        return sum(map(drop_attachments, children)) > 0
    if _is_body(part):
        return False
    del part["Content-Type"]
    part["Content-Type"] = "application/octet-stream"
    part.set_payload("")
    return True


def text_of(part: Message, *, plain_first: bool = True) -> str:
    """Plain text, with quotations marked by `>`, whether the mail was plain, flowed or HTML."""
    children, read = _children(part), partial(text_of, plain_first=plain_first)
    if part.get_content_subtype() == "alternative":
        children.sort(key=lambda child: (child.get_content_type() == "text/plain") != plain_first)
        return next((text for text in map(read, children) if text.strip()), "")
    if children:
        # Apple Mail cuts the text in two around a photo.
        return "\n".join(filter(None, map(read, children)))
    if not _is_body(part):
        return ""
    text = body_of(part)
    if part.get_content_type() == "text/html":
        return text_of_html(text)
    if _parameter(part, "format") == "flowed":
        return _unflowed(text, drop_space=_parameter(part, "delsp") == "yes")
    return text


def body_of(part: Message) -> str:
    encoding = part.get("Content-Transfer-Encoding", "")
    if encoding != encoding.strip():
        part.replace_header("Content-Transfer-Encoding", encoding.strip())
    data = part.get_payload(decode=True)
    text = decoded(data[:LONGEST_TEXT], _parameter(part, "charset")) if type(data) is bytes else ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _children(part: Message) -> list[Message]:
    """A forwarded mail has parts too, but they are not its sender's words."""
    payload = part.get_payload() if part.is_multipart() else []
    if part.get_content_maintype() != "multipart":
        return []
    return [child for child in payload if isinstance(child, Message)]


def _is_body(part: Message) -> bool:
    return part.get_content_type() in _BODIES and part.get_content_disposition() != "attachment"


def _parameter(part: Message, name: str) -> str:
    try:
        value = part.get_param(name, "")
    except (TypeError, ValueError):
        return ""
    return (value[2] if isinstance(value, tuple) else value).lower()


def _unflowed(text: str, *, drop_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, at the same depth of quoting."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        found = _FLOWED_LINE.match(line)
        assert found
        marks, words = found.groups()
        if marks != open_depth or words in ("", "-- "):
            pieces.append(f"\n{marks} " if marks else "\n")
        flows = words.endswith(" ") and words != "-- "
        pieces.append(words[:-1] if flows and drop_space else words)
        open_depth = marks if flows else None
    return "".join(pieces)[1:]
