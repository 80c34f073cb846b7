"""Makes what people type safe to store and to put on one line of a page, mail or header."""

import unicodedata

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

# Controls and surrogates break headers and databases; direction overrides can disguise a name.
_UNSAFE = ("Cc", "Cs")
_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff\u200b")


def one_line(text: str) -> str:
    spaced = (" " if unicodedata.category(c) in _UNSAFE else c for c in text)
    return " ".join("".join(c for c in spaced if c not in _OVERRIDES).split())


def is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True
