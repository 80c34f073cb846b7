"""Players' names stay out of game state: rules write `who(seat)` and readers fill it in.

That lets a substitute take a seat, or an account be deleted, without touching a saved game.
"""

import re
from collections.abc import Sequence
from typing import TypeVar

import msgspec

T = TypeVar("T", bound=msgspec.Struct)

_MARK = re.compile(r"\{p(\d{1,2})\}")


def who(seat: int) -> str:
    """Stands for a seat's player in any text that rules produce. Seats count from 0."""
    return f"{{p{seat}}}"


def with_names(text: str, names: Sequence[str]) -> str:
    def name(mark: re.Match[str]) -> str:
        seat = int(mark[1])
        return names[seat] if seat < len(names) else mark[0]

    return _MARK.sub(name, text)


def named(value: T, names: Sequence[str]) -> T:
    """The same prompt, board or view with names filled in, however deep they sit."""
    encoded = msgspec.json.encode(value).decode()
    if "{p" not in encoded:
        return value
    escaped = [msgspec.json.encode(name).decode()[1:-1] for name in names]
    filled = msgspec.json.decode(with_names(encoded, escaped), type=type(value))
    if hasattr(value, "__dict__"):  # what a struct keeps beside its fields
        vars(filled).update(vars(value))
    return filled
