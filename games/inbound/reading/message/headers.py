"""Reads the headers of a mail, however broken, in time linear in their size."""

import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import Compat32
from email.utils import getaddresses

from accounts.plain_text import one_line
from games.inbound.reading.message.charsets import decoded

LARGEST_HEAD = 256 * 1024
LONGEST_HEADER = 2000  # the standard library is quadratic in the length of some headers

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_QUOTED_NAME = re.compile(r'"(?:[^"\\]|\\.)*+"')
_BRACKETED = re.compile(r"<([^<>\s]*+)>")


class Verbatim(Compat32):
    """Keeps headers as they came. The default policy raises on many that real clients write."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:LONGEST_HEADER]

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value

    def fold_binary(self, name: str, value: str) -> bytes:
        return f"{name}: {' '.join(value.split())}\n".encode(errors="surrogateescape")


VERBATIM = Verbatim()


def head_of(raw: bytes) -> bytes:
    end = _END_OF_HEAD.search(raw, 0, LARGEST_HEAD)
    return raw[: end.end() if end else LARGEST_HEAD]


def read_headers(raw: bytes) -> Message:
    return BytesHeaderParser(policy=VERBATIM).parsebytes(head_of(raw))


def header_text(headers: Message, name: str) -> str:
    """The header as a person would read it, on one line; empty if there is none."""
    value = one_line(decoded(headers.get(name, "").encode(errors="surrogateescape")))
    with suppress(HeaderParseError, ValueError):
        value = "".join(_word_text(word, charset) for word, charset in decode_header(value))
    return one_line(value)


def _word_text(word: str | bytes, charset: str | None) -> str:
    if isinstance(word, str):
        return word
    # Beside an encoded word, `decode_header` gives the plain ones back in this codec.
    return decoded(word, charset) if charset else word.decode("raw-unicode-escape")


def sender_of(headers: Message) -> str:
    """The one address in From, in lower case; empty if there is none or there are several."""
    values = headers.get_all("From", [])
    if len(values) != 1:
        return ""
    # A display name can hold anything, another's address included.
    value = _QUOTED_NAME.sub("", one_line(values[0]))
    found = _BRACKETED.findall(value)
    # The parser recurses for each comment and each group.
    if not found and value.count("(") + value.count(":") < 10:
        found = [address for _, address in getaddresses([value])]
    addresses = {address.lower() for address in found if "@" in address and len(address) <= 254}
    return addresses.pop() if len(addresses) == 1 else ""
