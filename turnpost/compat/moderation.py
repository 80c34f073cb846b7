"""Retired names of `games.moderation`, from before names were written by reference."""

import re
from collections.abc import Iterable

from accounts.mentions import in_words
from accounts.models import User
from games.audit.known_names import alternatives, with_addresses_mentioned


def any_of(spellings: Iterable[str], *, exact_names: bool = False) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w{{]){alternatives(spellings, exact_names=exact_names)}(?!\w)")


def marked(text: str, people: Iterable[User]) -> str:
    return with_addresses_mentioned(text)


def unmarked(texts: list[str]) -> list[str]:
    return [in_words(text) for text in texts]


def inert(typed: str) -> str:
    return typed.replace("{p", "{\N{WORD JOINER}p")
