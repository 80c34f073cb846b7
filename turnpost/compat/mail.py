"""Retired names of `games.notices`."""

from collections.abc import Iterable

from games.notices.email.own_text import marked_lines


def marked_html(html: str, verbs: Iterable[str]) -> str:
    return marked_lines(html)
