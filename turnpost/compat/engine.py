"""Retired names of `games.engine`."""

from games.engine import AnyRules


def edition_of(rules: AnyRules) -> str:
    return str(rules.edition)
