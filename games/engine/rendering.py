"""Renders sections of a board as plain text, or as HTML that any mail client can show."""

import re
from collections.abc import Sequence
from html import escape

from games.engine.document import Block, Cards, Chip, Section, Table, Taps, Text

_GREY = "#8a8f98"


def as_text(sections: Sequence[Section]) -> str:
    return "\n\n".join(
        "\n".join([f"== {_one_line(section.title)} ==", *map(_block_text, section.blocks)])
        for section in sections
    )


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _block_text(block: Block) -> str:
    # Every line opens with a mark, so that none can pass for a command once it is quoted.
    return "\n".join(f"| {_one_line(line)}".rstrip() for line in _lines(block))


def _lines(block: Block) -> list[str]:
    if isinstance(block, Text):
        return block.text.splitlines()
    if isinstance(block, Taps):
        return []
    if isinstance(block, Table):
        rows = [block.header, *block.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ["  ".join(map(str.ljust, row, widths)) for row in rows]
    label = f"{block.label}: " if block.label else ""
    if any(card.detail for card in block.cards):
        lines = [f" · {c.name}{' — ' if c.detail else ''}{c.detail}" for c in block.cards]
        return [label, *lines] if label else lines
    return [label + (", ".join(card.name for card in block.cards) or block.empty)]


def as_html(sections: Sequence[Section]) -> str:
    """Inline styles only, and no text or background colour, so that dark mode just works."""
    return "".join(
        f'<h2 style="font-size:16px;margin:20px 0 6px">{escape(section.title)}</h2>'
        + "".join(map(_block_html, section.blocks))
        for section in sections
    )


def _block_html(block: Block) -> str:
    if isinstance(block, Text):
        return _paragraph("<br>".join(map(escape, block.text.splitlines())))
    if isinstance(block, Taps):
        return ""
    if isinstance(block, Cards):
        label = f"<b>{escape(block.label)}:</b> " if block.label else ""
        listed = any(card.detail for card in block.cards)
        cards = " ".join(_chip_html(card, listed) for card in block.cards)
        return _paragraph(label + (cards or escape(block.empty)))
    cell = f'style="text-align:left;padding:3px 12px 3px 0;border-bottom:1px solid {_GREY}"'
    rows = [
        "<tr>" + "".join(f"<{tag} {cell}>{escape(text)}</{tag}>" for text in row) + "</tr>"
        for tag, row in [("th", block.header), *(("td", row) for row in block.rows)]
    ]
    return f'<table style="border-collapse:collapse;margin:6px 0">{"".join(rows)}</table>'


def _paragraph(html: str) -> str:
    return f'<div style="margin:6px 0">{html}</div>'


def _chip_html(card: Chip, listed: bool) -> str:
    colour = card.colour if re.fullmatch(r"#[0-9a-fA-F]{6}", card.colour) else _GREY
    name = escape(f"{card.symbol} {card.name}".strip())
    edge = f"border-left:5px solid {colour};padding:1px 7px"
    if listed:
        return f'<div style="{edge};margin:5px 0"><b>{name}</b> {escape(card.detail)}</div>'
    box = f"display:inline-block;margin:2px 0;border-radius:4px;border:1px solid {colour}"
    return f'<span style="{box};{edge}">{name}</span>'
