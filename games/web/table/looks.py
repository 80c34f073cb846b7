"""Finds a game's own table, by its slug. A game that has none gets the plain board."""

from functools import cache

from django.contrib.staticfiles import finders
from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from msgspec import Struct


class Look(Struct, frozen=True):
    template: str
    hands: str  # the template for the open hands of a replay
    question: str  # the template that words what is asked
    stylesheet: str  # static paths, empty where the game has no such file
    script: str
    ending: str = "table/podium.html"  # the template for the body of the result
    tabs: str = ""  # the templates for the game's own tabs and drawers, where it has any
    drawers: str = ""


@cache
def look_of(slug: str) -> Look:
    return Look(
        _template(f"{slug}/table.html", "table/board.html"),
        _template(f"{slug}/hands.html", "table/hands.html"),
        _template(f"{slug}/question.html", "table/question.html"),
        _if_found(f"{slug}/table.css"),
        _if_found(f"{slug}/table.js"),
        _template(f"{slug}/ending.html", "table/podium.html"),
        _template(f"{slug}/tabs.html", ""),
        _template(f"{slug}/drawers.html", ""),
    )


def _template(own: str, plain: str) -> str:
    try:
        get_template(own)
    except TemplateDoesNotExist:
        return plain
    return own


def _if_found(path: str) -> str:
    return path if finders.find(path) else ""
