"""Lengths of time as people type and read them."""

import re

from games.engine.refusals import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_PART = re.compile(r"(\d{1,7}(?:\.\d{1,3})?) ?([a-z]+)[ ,]*")


def seconds_in(text: str) -> int:
    """`48h`, `2 days` or `1d12h`."""
    typed = " ".join(text.lower().split()).rstrip(".!")[:60]
    plain = re.sub(r"^(an?|one) ", "1 ", typed).replace(" and ", " ")
    parts = _PART.findall(plain)
    sizes = [_unit(word) for _, word in parts]
    if not parts or _PART.sub("", plain) or not all(sizes):
        raise Refusal(f"“{typed}” is not a length of time. Write it as 90s, 30m, 48h or 3d.")
    return round(sum(float(count) * size for (count, _), size in zip(parts, sizes, strict=True)))


def _unit(word: str) -> int:
    stem = {"hr": "h", "wk": "w"}.get(stem := word.removesuffix("s") or "s", stem)
    return next(
        (size for name, size in _UNITS.items() if name.startswith(stem) and word != "ms"), 0
    )


def in_words(seconds: float) -> str:
    """The two largest units, such as `1 day 12 hours`."""
    parts: list[str] = []
    left = round(seconds)
    for name, size in list(_UNITS.items())[1:]:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(f"{count} {name}{'' if count == 1 else 's'}" if count else "")
    return " ".join(parts[:2]).strip() or "0 seconds"
