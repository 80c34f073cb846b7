"""Reads what follows `new` or `invite`: the game, guests, bots, options and the clock."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from accounts.plain_text import one_line
from games.engine.refusals import Refusal, listed
from games.engine.rules import AnyRules
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import seconds_in
from games.play.commands.arguments import game_pattern
from games.rules import registered

LONGEST_REQUEST = 1000
BEFORE_GAME = "(?:(?:game|table):? (?:of )?)?"

_NUMBERS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    )
}
_COUNT = rf"(\d{{1,3}}|{'|'.join(_NUMBERS)})"
_UNIT = r"(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)"
_LENGTH = rf"((?:\d{{1,7}}(?:\.\d)?[ -]?{_UNIT} ?){{1,3}})"
_FOR_EACH = r" ?(?:(?:per|an?|each) )?(?:turn|move|clock)s?"
_CLOCK = rf"(?:an? )?(?:clock:? (?:of )?)?{_LENGTH}(?:{_FOR_EACH})?"
_ADDRESS = r"[^\s,;<>()]+@[^\s,;<>()]*[^\s,;<>().!?]"
_WORD_OF_A_NAME = r"(?!and\b|with\b)[^\s,;<>@&\"“]+ "
_GUEST = re.compile(
    rf"(?<![^\s,;&])(?:(?:[\"“][^\"”]*[\"”] |(?:{_WORD_OF_A_NAME}){{0,5}})<{_ADDRESS}>|{_ADDRESS})",
    re.I,
)
_CLIENTS_LINK = re.compile(r" ?[<(\[]mailto:[^\s<>()\]]*[>)\]]", re.I)
_TABLE_NAME = re.compile(r"\b(?:called|named) (?:[\"“]([^\"”]*)[\"”]|(.+?)(?=,| with |$))", re.I)
_LISTED_IN = re.compile(r"\bopen in (?:[\"“]([^\"”]*)[\"”]|(.+?)(?=,| with |$))", re.I)
_WHOLE = r"(?<![\w.-])(?:{})(?![\w-])"
_BETWEEN = re.compile(r"[,;&]|(?<!\S)(?:and|with|against|vs\.?|please|thanks|me)(?![^\s,.!])", re.I)


class TableRequest(Struct):
    addresses: list[str] = []  # each perhaps as `Name <address>`
    names: list[str] = []  # all that is nothing else
    bots: int = 0
    seats: int = 0
    title: str = ""
    options: dict[str, str] = {}
    clock: Clock = Clock()
    is_public: bool = False
    is_listed: bool = False
    listed_in: str = ""  # a group's name


def game_and_rest(text: str) -> tuple[AnyRules, str]:
    for rules in registered().values():
        opening = rf"\s*{BEFORE_GAME}(?:{game_pattern(rules)})(?: game| table)?\b:?"
        if found := re.match(opening, text, re.I):
            return rules, text[found.end() :]
    games = listed(list(registered()), "or")
    example = f"new {next(iter(registered()))} with ann@example.org, 2 bots"
    raise Refusal(f"Name the game first, {games}, as in: {example}")


def read_request(rules: AnyRules, text: str) -> TableRequest:
    if len(text) > LONGEST_REQUEST:
        raise Refusal(f"A command can be at most {LONGEST_REQUEST} characters.")
    request = TableRequest()
    text = re.sub(r" ?< ?", " <", _CLIENTS_LINK.sub("", one_line(text)))
    if called := _TABLE_NAME.search(text):
        request.title = called[1] or (called[2] or "").rstrip(".")
        text = text.replace(called[0], ",")
    if where := _LISTED_IN.search(text):
        request.is_listed, request.listed_in = True, where[1] or (where[2] or "").rstrip(".")
        text = text.replace(where[0], ",")
    request.addresses = _GUEST.findall(text)
    text = _GUEST.sub(",", text)

    def take(pattern: str, note: Callable[[re.Match[str]], object]) -> None:
        nonlocal text
        whole = re.compile(_WHOLE.format(pattern), re.I)
        for found in whole.finditer(text):
            note(found)
        text = whole.sub(",", text)

    def set_clock(**changes: object) -> None:
        request.clock = replace(request.clock, **changes)

    take(r"([\w-]+) ?= ?([\w-]+)", lambda found: request.options.update({found[1]: found[2]}))
    for pattern, option in _option_phrases(rules):
        text, times = re.subn(_WHOLE.format(pattern), ",", text, flags=re.I)
        request.options |= option if times else {}
    take(rf"(?:{_COUNT} ?)?bots?", lambda f: setattr(request, "bots", request.bots + _count(f[1])))
    take(rf"(?:for )?{_COUNT} (?:players|seats)", lambda f: setattr(request, "seats", _count(f[1])))
    take(
        rf"bank (?:of )?{_LENGTH} ?(?:\+|plus) ?{_LENGTH}",
        lambda f: set_clock(kind="bank", limit=_seconds(f[1]), increment=_seconds(f[2])),
    )
    take(_CLOCK, lambda found: set_clock(limit=_seconds(found[1])))
    take(r"(?:clock:? )?relaxed(?: clock)?", lambda found: set_clock(kind="relaxed"))
    take("weekends off", lambda found: set_clock(weekends_off=True))
    take("open(?: table)?", lambda found: setattr(request, "is_listed", True))
    take("public", lambda found: setattr(request, "is_public", True))
    request.names = [name for part in _BETWEEN.split(text) if (name := part.strip(" .!:"))]
    return request


def _option_phrases(rules: AnyRules) -> list[tuple[str, dict[str, str]]]:
    """`rounds 1`, `1 round`, or a label that only one choice has, such as `singleton`."""
    labels = [label.lower() for option in rules.options for label in option.choices.values()]
    phrases = []
    for option in rules.options:
        name = option.name.replace("_", "[ _-]")
        for value, label in option.choices.items():
            ways = [rf"{name}:? {re.escape(value)}", rf"{re.escape(value)} {name}?"]
            if labels.count(label.lower()) == 1 and value not in ("on", "off"):
                ways.append(re.escape(label))
            phrases.append(("|".join(ways), {option.name: value}))
    return phrases


def _count(word: str | None) -> int:
    return int(word) if word and word.isdecimal() else _NUMBERS[(word or "one").lower()]


def _seconds(length: str) -> int:
    return seconds_in(length.replace("-", " "))
