"""Filters that draw cards. A face never changes, so each is drawn once."""

import re
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games.rules.labmayhem.cards.definitions import DISCIPLINES
from games.rules.labmayhem.cards.faces import Face
from games.rules.labmayhem.cards.wording import KEYWORD_HELP
from games.rules.labmayhem.deckbuilder import Outline
from games.rules.labmayhem.web import emblems

register = template.Library()

_LONG_TEXT = 95  # characters, past which the type is set smaller


@register.filter
@lru_cache(maxsize=2048)
def card_face(face: Face) -> SafeString:
    context = {
        "face": face,
        "stats": face.stats._asdict() if face.stats else {},
        "is_wordy": sum(map(len, face.text)) > _LONG_TEXT,
    }
    return mark_safe(render_to_string("labmayhem/face.html", context).strip())


@register.filter
@lru_cache(maxsize=2048)
def emblem(face: Face) -> SafeString:
    return mark_safe(emblems.emblem(face))


@register.filter
@lru_cache(maxsize=512)
def pips(cost: str) -> SafeString:
    """A cost such as `2CC`, or some ingredients, as a row of discs."""
    parts = re.findall(r"\d+|[A-Z]", cost)
    discs = format_html_join(
        "", '<i class="pip {}">{}</i>', ((f"is-{p}" if p.isalpha() else "any", p) for p in parts)
    )
    spoken = ", ".join(DISCIPLINES.get(part, part) for part in parts) or "nothing"
    return format_html('<span class="pips" role="img" aria-label="{}">{}</span>', spoken, discs)


@register.filter
def copies_of(outline: Outline, face: Face) -> int:
    return outline.deck.counts.get(face.name, 0)


@register.simple_tag
def all_keywords() -> dict[str, str]:
    return KEYWORD_HELP


@register.filter
def keyword_help(keywords: tuple[str, ...]) -> list[tuple[str, str]]:
    words = dict.fromkeys(keyword.split()[0] for keyword in keywords)
    return [(word, KEYWORD_HELP[word]) for word in words if word in KEYWORD_HELP]
