"""Tags for the game page, and for a game's own table."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import msgspec
from django import template

from games.engine import names
from games.play.clocks import durations
from games.rules import rules_named

register = template.Library()


@register.simple_tag(takes_context=True)
def from_rules(context: template.Context, path: str, *arguments: Any) -> Any:
    """Calls `module.function` of the package that holds the rules of this page's game."""
    package = import_module(type(rules_named(context["table"].rules)).__module__).__package__
    module, _, function = path.rpartition(".")
    return getattr(import_module(f"{package}.{module}"), function)(*arguments)


@register.filter
def with_names(text: str, seat_names: Sequence[str]) -> str:
    return names.with_names(text, seat_names)


@register.filter
def as_json(value: Any) -> str:
    """For a `data-` attribute, where the template escapes it."""
    return msgspec.json.encode(value).decode()


@register.filter
def block_kind(block: object) -> str:
    return type(block).__name__.lower()


@register.filter
def time_in_words(seconds: float) -> str:
    return durations.in_words(seconds)
