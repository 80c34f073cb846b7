"""Reads the small arguments that several commands take."""

import re
from datetime import time

from games.engine.refusals import Refusal
from games.engine.rules import AnyRules
from games.rules import registered

ON, OFF = "on|yes", "off|no|none|never"

_POLITE = r"(?:,? ?\b(?:please|pls|thanks|thank you))?"
_TAKE_BACK = re.compile(r"^(\W{0,9}(?:please )?)take[ -]back\b", re.I)
_TIME = re.compile(r"(\d\d?)(?:[:.h]?([0-5]\d))? ?(?:([ap])\.?m\.?|h|o.clock)?")


def game_pattern(rules: AnyRules) -> str:
    return "|".join(re.escape(name).replace(r"\ ", "[ -]?") for name in (rules.title, rules.slug))


ANY_GAME = "|".join(map(game_pattern, registered().values()))


def fitting(pattern: str) -> re.Pattern[str]:
    """For a command's `takes`."""
    return re.compile(f"(?:{pattern}){_POLITE}", re.I)


def plain(text: str) -> str:
    """In lower case, without the manners and the full stop at its end."""
    return re.sub(rf"{_POLITE}[.!]*$", "", " ".join(text[:200].lower().split()), count=1)


def as_one_word(line: str) -> str:
    """People write the verb `takeback` as two."""
    return _TAKE_BACK.sub(r"\1takeback", line)


def switch(verb: str, text: str) -> bool:
    if not re.fullmatch(f"{ON}|{OFF}", plain(text)):
        raise Refusal(f"Send “{verb} on” or “{verb} off”.")
    return bool(re.fullmatch(ON, plain(text)))


def time_of_day(text: str) -> time | None:
    """`7`, `23:30`, `11 pm` or `midnight`."""
    found = _TIME.fullmatch({"midnight": "0", "noon": "12"}.get(text, text))
    if not found or int(found[1]) > (12 if found[3] else 24):
        return None
    hour = int(found[1]) % 12 + (12 if found[3] == "p" else 0) if found[3] else int(found[1]) % 24
    return time(hour, int(found[2] or 0))
