"""Turns a user's file into text: by its byte order mark, their choice of encoding, or a guess."""

import codecs
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import chardetng_py
import webencodings
from django.core.exceptions import ValidationError

MOST_BYTES = 1024 * 1024
ENCODINGS = {
    "": "Automatic",
    "utf-8": "Unicode (UTF-8)",
    "utf-16le": "Unicode (UTF-16)",
    "utf-16be": "Unicode (UTF-16, big-endian)",
    "windows-1252": "Western (Windows)",
    "macintosh": "Western (Mac)",
    "cp850": "Western (DOS)",
    "windows-1250": "Central European (Windows)",
    "iso-8859-2": "Central European (ISO)",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1255": "Hebrew",
    "shift_jis": "Japanese",
    "euc-kr": "Korean",
    "cp874": "Thai",
    "windows-1254": "Turkish",
    "windows-1258": "Vietnamese",
}

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")

Warn = Callable[[str], object] | None  # told when a code page was guessed


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_upload(
    file: Readable, *, most: int = MOST_BYTES, encoding: str = "", warn: Warn = None
) -> str:
    """Reads no further than the limit. Raises `ValidationError`, as all of this module does."""
    return decoded(file.read(most + 1), most=most, encoding=encoding, warn=warn)


def read_path(
    path: str | Path, *, most: int = MOST_BYTES, encoding: str = "", warn: Warn = None
) -> str:
    return decoded(bytes_at(path, most), most=most, encoding=encoding, warn=warn)


def bytes_at(path: str | Path, most: int) -> bytes:
    """Up to one byte past the limit, which shows that the file is too large."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise ValidationError(f"{path} cannot be read: {error.strerror}.") from None


def decoded(data: bytes, *, most: int = MOST_BYTES, encoding: str = "", warn: Warn = None) -> str:
    """Composed text with `\\n` for every line end, and no byte order mark or NUL."""
    if len(data) > most:
        raise ValidationError(f"The file is too large. The limit is {most // 1024:,} KB.")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise ValidationError(f"That file is {kind}. Save it as CSV or plain text.")
    label = encoding or chardetng_py.detect(data, allow_utf8=True)
    try:
        text, used = webencodings.decode(data, _encoding_named(label), errors="strict")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        name = (encoding or error.encoding).upper()
        raise ValidationError(
            f"Line {line} is not valid {name}. Choose the file’s encoding, or save it as UTF-8."
        ) from None
    text = text.rstrip("\0\x1a")  # padding, and the end mark of DOS
    text = re.sub(r"\r\r\n|\r\n?", "\n", text.replace("\ufeff", ""))
    if control := _CONTROLS.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise ValidationError(
            f"Line {line} holds a control character."
            " Choose the file’s encoding, or save it as plain text in UTF-8."
        )
    if warn and not encoding and not used.name.startswith("utf-"):
        warn(f"The file was read as {used.name}, which is a guess. --encoding names another.")
    return unicodedata.normalize("NFC", text)


def _encoding_named(label: str) -> webencodings.Encoding:
    """By the web's name or by Python's, since the web has none for a DOS code page."""
    try:
        if known := webencodings.lookup(label):
            return known
        "a".encode(label)  # refuses codecs that are not for text, such as zlib
        return webencodings.Encoding(label, codecs.lookup(label))
    except (LookupError, ValueError):
        raise ValidationError(
            f"“{label[:40]}” is not an encoding. Try utf-8, windows-1252 or macintosh."
        ) from None
