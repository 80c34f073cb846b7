"""Picks mail addresses out of what people paste: a To line, a list, or spreadsheet cells."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from msgspec import Struct

from accounts.addresses import clean_address, name_in
from accounts.plain_text import one_line
from games.engine.refusals import Refusal

LONGEST_PASTE = 10_000
MOST_ADDRESSES = 60

_QUOTED_NAME = re.compile(r"[\"“][^\"“”\n]*[\"”]\s*(?=<)")
_NAMED = re.compile(
    r"(?:^|[,;:>])\s*((?:[\"“][^\"“”\n]*[\"”]\s?|[^,;:<>@\"“\n]{1,80})<([^<>\s]+))(?=>)", re.M
)
_WORD = re.compile(r"[^\s,;:<>()\[\]\"“”«»|、]+")
_LOST_ITS_AT = re.compile(r"[^\W_]\.[a-z]{2,}$")
_HEADINGS = re.compile(r"(?:\W|names?|e-?mails?|address(?:es)?|players?|to|cc)*", re.I)


class Pasted(Struct):
    addresses: list[str] = []
    unread: list[str] = []  # parts that were meant as addresses and are none
    as_given: dict[str, str] = {}  # by address, those that came as `Name <address>`


def read_addresses(text: str) -> Pasted:
    if len(text) > LONGEST_PASTE:
        raise Refusal(f"That is more than {LONGEST_PASTE:,} characters. Paste the addresses alone.")
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("‘", "'")
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    pasted = Pasted()
    for line in _QUOTED_NAME.sub("", text).splitlines():
        if "@" in line:
            for part in re.split(r"[,;]", line):
                _read_part(part, pasted)
        elif not _HEADINGS.fullmatch(line):
            pasted.unread.append(one_line(line))
    if len(pasted.addresses) + len(pasted.unread) > MOST_ADDRESSES:
        raise Refusal(f"Invite at most {MOST_ADDRESSES} people at once, or share the link.")
    for given, address in _NAMED.findall(text):
        if name_in(f"{given}>"):
            pasted.as_given[address.lower()] = f"{given}>"
    return pasted


def _read_part(part: str, pasted: Pasted) -> None:
    """Words beside an address are taken for its owner's name."""
    words = [word.strip("'.!?•*") for word in _WORD.findall(part)]
    meant = [word for word in words if "@" in word]
    for word in meant or filter(_LOST_ITS_AT.search, words):
        try:
            address = clean_address(word)
        except ValidationError:
            pasted.unread.append(one_line(part if len(meant) == 1 else word))
        else:
            if address not in pasted.addresses:
                pasted.addresses.append(address)
