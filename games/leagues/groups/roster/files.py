"""Turns a roster's file into text that an organiser can mend: a workbook or vCards become CSV."""

import csv
import io
import json
import re
import subprocess
import sys
import unicodedata
import zipfile

from django.core.exceptions import ValidationError
from msgspec import Struct

from accounts.uploads import Warn, decoded
from games.engine.refusals import listed
from games.leagues.groups.roster import converter

MOST_FILE_BYTES = 5 * 1024 * 1024  # a workbook may hold a logo, and vCards hold photographs
MOST_UNPACKED_BYTES = 50 * 1024 * 1024
_MOST_SECONDS = 20
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CARDS = re.compile(r"\s*BEGIN:VCARD", re.I)
_MEDIA = re.compile(r"^(?:PHOTO|LOGO|SOUND|KEY)[;:].*(?:\n[ \t].*)*\n?", re.I | re.M)

_UNREADABLE = {
    "workbook": "That file is not a workbook, is damaged or has a password. Save it as CSV.",
    "cards": "These vCards are damaged or cut short. Export them again.",
}
_TOO_MUCH = {
    "workbook": (
        f"That workbook is too large. The limits are {MOST_UNPACKED_BYTES // 1024**2} MB unpacked"
        f" and {converter.MOST_CELLS:,} cells a sheet. Copy the list into a new one."
    ),
    "cards": "These vCards hold too much to be read. Export only the people to be invited.",
}


class Contents(Struct, frozen=True):
    text: str
    note: str = ""  # on what was left out


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def contents_of(data: bytes, *, encoding: str = "", warn: Warn = None) -> Contents:
    """Goes by what the file holds, whatever its name. Raises `ValidationError`."""
    if len(data) > MOST_FILE_BYTES:
        raise ValidationError(
            f"The file is too large. The limit is {MOST_FILE_BYTES // 1024**2} MB."
        )
    if is_workbook(data):
        return _workbook(data)
    return Contents(as_list(decoded(data, most=MOST_FILE_BYTES, encoding=encoding, warn=warn)))


def as_list(text: str) -> str:
    """vCards become CSV. Any other text is a list already."""
    if not _CARDS.match(text):
        return text
    return _csv(_convert("cards", _MEDIA.sub("", text).strip().encode())[""])


def _workbook(data: bytes) -> Contents:
    if data.startswith(_ZIP) and _unpacked_size(data) > MOST_UNPACKED_BYTES:
        raise ValidationError(_TOO_MUCH["workbook"])
    sheets = _convert("workbook", data)
    if not sheets:
        raise ValidationError("No sheet of that workbook holds an email address.")
    # A cover sheet may hold one address: whom to ask about the list.
    lists = [name for name, rows in sheets.items() if sum("@" in "".join(r) for r in rows) > 1]
    taken = (lists or list(sheets))[0]
    note = ""
    if others := [f"“{name}”" for name in sheets if name != taken]:
        note = f"Only the sheet “{taken}” was read, and not {listed(others, 'or')}."
    return Contents(_csv(sheets[taken]), note)


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise ValidationError(_UNREADABLE["workbook"]) from None


def _convert(kind: str, data: bytes) -> converter.Sheets:
    command = [sys.executable, "-P", converter.__file__, kind]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise ValidationError(_TOO_MUCH[kind]) from None
    if done.returncode:
        reasons = _UNREADABLE if done.returncode == converter.UNREADABLE else _TOO_MUCH
        raise ValidationError(reasons[kind])
    sheets: converter.Sheets = json.loads(done.stdout)
    return sheets


def _csv(rows: list[list[str]]) -> str:
    """One line a row, so that a fault's line is the row's number in the sheet."""
    out = io.StringIO()
    lines = ([" ".join(cell.split()) for cell in row] if any(row) else [] for row in rows)
    csv.writer(out, lineterminator="\n").writerows(lines)
    return unicodedata.normalize("NFC", out.getvalue())
