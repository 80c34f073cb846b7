"""Retired names of moderation, most from before names were written by reference."""

import re
from collections.abc import Iterable

from django import forms

from accounts.mentions import in_words
from accounts.models import User
from games.audit.known_names import alternatives, with_addresses_mentioned
from games.web.moderation.forms.reports import TableSanctionForm


class SeatSanctionForm(TableSanctionForm):
    """It named the player by seat, so it could not reach one who had been replaced."""

    player = None  # type: ignore[assignment]
    seat = forms.TypedChoiceField(label="Player", coerce=int, widget=forms.RadioSelect)
    field_order = ["seat"]


def any_of(spellings: Iterable[str], *, exact_names: bool = False) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w{{]){alternatives(spellings, exact_names=exact_names)}(?!\w)")


def marked(text: str, people: Iterable[User]) -> str:
    return with_addresses_mentioned(text)


def unmarked(texts: list[str]) -> list[str]:
    return [in_words(text) for text in texts]


def inert(typed: str) -> str:
    return typed.replace("{p", "{\N{WORD JOINER}p")
