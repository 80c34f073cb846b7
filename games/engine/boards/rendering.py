"""Renders sections of a board as plain text, or as HTML that any mail client can show."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape

from games.engine.boards.document import Block, Cards, Chip, Section, Table, Tap, Taps, Text

Link = Callable[[Tap], str]  # a tap's address. Without one, taps are left out

_GREY = "#8a8f98"
_GREEN = "#3f9474"
_RULE = "border-top:1px solid #8a8f9855"
_LIST = '<ul role="list" style="list-style:none;margin:4px 0;padding:0">'
_GRID = 'width="100%" cellpadding="0" cellspacing="0" style="border-collapse:collapse;margin:4px 0"'
_BUTTON = "display:inline-block;border-radius:6px;color:inherit;text-decoration:none"
_TAPS_BESIDE_A_NAME = 4


def as_text(sections: Sequence[Section], link: Link | None = None) -> str:
    return "\n\n".join(
        "\n".join([f"== {_one_line(section.title)} ==", *_marked(section.blocks, link)])
        for section in sections
    )


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _marked(blocks: Iterable[Block], link: Link | None) -> list[str]:
    # Every line opens with a mark, so that none can pass for a command once it is quoted.
    return [f"| {_one_line(line)}".rstrip() for block in blocks for line in _lines(block, link)]


def _lines(block: Block, link: Link | None) -> list[str]:
    if isinstance(block, Text):
        return block.text.splitlines()
    if isinstance(block, Table):
        rows = [block.header, *block.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ["  ".join(map(str.ljust, row, widths)) for row in rows]
    label = [f"{block.label}: "] if block.label else []
    if isinstance(block, Taps):
        return [*label, *(_tap_line(tap, link) for tap in block.taps)] if link else []
    if any(card.detail or card.stats or (link and card.taps) for card in block.cards):
        return [*label, *(line for c in block.cards for line in _card_lines(c, block, link))]
    return ["".join(label) + (", ".join(card.name for card in block.cards) or block.empty)]


def _card_lines(card: Chip, block: Cards, link: Link | None) -> list[str]:
    stats = ", ".join(map(" ".join, zip(block.columns, card.stats, strict=False)))
    about = ". ".join(filter(None, [stats, card.detail]))
    lines = [f" · {card.name} — {about}" if about else f" · {card.name}"]
    if link and card.taps:
        first, *others = card.taps
        lines.append(f"   {_tap_line(first, link)}")
        if others:  # a link for each would bury the hand
            lines.append(f"   or {', '.join(f'“{tap.text}”' for tap in others)}")
    return lines


def _tap_line(tap: Tap, link: Link) -> str:
    return f"{'Edit and send' if tap.draft else 'Send'} “{tap.text}” <{link(tap)}>"


def as_html(sections: Sequence[Section], link: Link | None = None) -> str:
    """Inline styles only, and no text or background colour, so that dark mode just works."""
    return "".join(
        f'<h2 style="font-size:16px;margin:16px 0 4px">{escape(section.title)}</h2>'
        + '<div style="font-size:14px;line-height:1.35">'
        + "".join(_block_html(block, link) for block in section.blocks)
        + "</div>"
        for section in sections
    )


def _block_html(block: Block, link: Link | None) -> str:
    if isinstance(block, Text):
        return _paragraph("<br>".join(map(escape, block.text.splitlines())))
    if isinstance(block, Table):
        return _table_html(block)
    if isinstance(block, Taps):
        return _taps_html(block, link) if link else ""
    if block.cards and block.columns:
        return _stats_html(block)
    label = f"<b>{escape(block.label)}:</b> " if block.label else ""
    if not block.cards:
        return _paragraph(label + escape(block.empty))
    most_taps = max(len(card.taps) for card in block.cards) if link else 0
    if most_taps > 1 or any(card.detail for card in block.cards):
        rows = "".join(_card_row(card, link) for card in block.cards)
        return f"{label and _paragraph(label)}{_LIST}{rows}</ul>"
    chips = "".join(f'<li style="display:inline">{_chip(c, link)} </li>' for c in block.cards)
    inline = '<ul role="list" style="display:inline;list-style:none;margin:0;padding:0">'
    return _paragraph(f"{label}{inline}{chips}</ul>")


def _paragraph(html: str) -> str:
    return f'<div style="margin:4px 0">{html}</div>'


def _colour(card: Chip) -> str:
    return card.colour if re.fullmatch(r"#[0-9a-fA-F]{6}", card.colour) else _GREY


def _edge(card: Chip) -> str:
    return f"border-left:4px solid {_colour(card)};padding:0 6px"


def _button(tap: Tap, link: Link, label: str, style: str) -> str:
    # "Left" or a card's name says too little in a screen reader's list of links.
    said = f' aria-label="{escape(label)}: {escape(tap.text)}"' if len(tap.lines) == 1 else ""
    return f'<a href="{escape(link(tap))}"{said} style="{_BUTTON};{style}">{escape(label)}</a>'


def _chip(card: Chip, link: Link | None) -> str:
    if link and card.taps:
        box = f"border:1px solid {_colour(card)};border-left-width:6px"
        style = f"{box};margin:3px 2px 3px 0;padding:11px 10px;font-weight:600"
        return _button(card.taps[0], link, card.name, style)
    name = escape(card.name)
    return f'<span style="display:inline-block;margin:1px 5px 1px 0;{_edge(card)}">{name}</span>'


def _card_row(card: Chip, link: Link | None) -> str:
    name, detail = f"<b>{escape(card.name)}</b>", escape(card.detail)
    about = f'{name} <span style="font-size:13px">{detail}</span>' if detail else name
    if not (link and card.taps):
        return f'<li style="{_edge(card)};margin:4px 0">{about}</li>'
    style = f"border:1px solid {_GREEN};margin:1px 0 1px 3px;padding:8px 6px;font-size:13px"
    buttons = "".join(_button(tap, link, tap.label, style) for tap in card.taps)
    if len(card.taps) > _TAPS_BESIDE_A_NAME:
        return f'<li style="{_edge(card)};margin:6px 0">{about}<div>{buttons}</div></li>'
    # Beside a card's text the buttons stand one above another, and leave it the width.
    fit = 'width="76"' if detail else 'style="white-space:nowrap"'
    cells = f'<td>{about}</td><td align="right" {fit}>{buttons}</td>'
    row = f'<table role="presentation" width="100%" cellpadding="0" cellspacing="0"><tr>{cells}'
    return f'<li style="{_edge(card)};margin:3px 0">{row}</tr></table></li>'


def _taps_html(block: Taps, link: Link) -> str:
    html = f"<b>{escape(block.label)}:</b> " if block.label else ""
    for tap in block.taps:
        style = f"border:1px solid {_GREEN};margin:2px 4px 2px 0;padding:8px 10px;font-weight:600"
        if tap.draft and len(tap.lines) > 1:
            steps = "".join(f"<li>{escape(line)}</li>" for line in tap.lines)
            html += f'<ol style="margin:0 0 4px;padding-left:24px">{steps}</ol>'
            style += ";border-width:2px;display:block;text-align:center;margin:0"
        html += _button(tap, link, tap.label, style)
    return _paragraph(html)


def _table_html(block: Table) -> str:
    style = 'scope="col" align="left" style="font-size:12px"'
    head = "".join(f"<th {style}>{escape(name)}</th>" for name in block.header)
    rows = (
        "".join(f'<td style="{_RULE};padding:3px 6px 3px 0">{escape(text)}</td>' for text in row)
        for row in block.rows
    )
    return f"<table {_GRID}>{''.join(f'<tr>{row}</tr>' for row in (head, *rows))}</table>"


def _stats_html(block: Cards) -> str:
    """A card to a row, and its text across the row below."""
    style = 'scope="col" style="font-size:10px;font-weight:400;padding:0 2px"'
    head = "".join(f"<th {style}>{escape(name)}</th>" for name in block.columns)
    label = f'<th scope="col" align="left" width="100%">{escape(block.label)}</th>'
    rows = [f'<tr style="border-bottom:1px solid {_GREY}">{label}{head}</tr>']
    for card in block.cards:
        name = f'<th scope="row" align="left" style="{_edge(card)}">{escape(card.name)}</th>'
        stats = "".join(f"<td>{escape(stat)}</td>" for stat in card.stats)
        rows.append(f'<tr align="center">{name}{stats}</tr>')
        if card.detail:
            across = f'colspan="{len(block.columns) + 1}" style="padding:0 0 4px"'
            rows.append(f"<tr><td {across}>{escape(card.detail)}</td></tr>")
    return f'<div style="font-size:13px"><table {_GRID}>{"".join(rows)}</table></div>'
