"""Draws a game's guide to writing cards, which ships with the game as Markdown."""

from functools import lru_cache
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

_SCROLLING = '<div class="table-scroll" tabindex="0" role="group" aria-label="Table"><table>'


@lru_cache(maxsize=8)
def as_html(markdown: str) -> tuple[list[str], SafeString]:
    """Its headings, and its HTML. The page has a title of its own."""
    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens, headings = reader.parse(markdown.partition("\n")[2]), []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            headings.append(following.content)
            token.attrSet("id", slugify(following.content))
    html = reader.renderer.render(tokens, reader.options, {})
    html = html.replace("<table>", _SCROLLING).replace("</table>", "</table></div>")
    return headings, mark_safe(html.replace("<pre>", '<pre tabindex="0">'))
