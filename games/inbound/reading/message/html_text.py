"""Turns an HTML reply into the plain text that its client would have sent.

Anyone can send us HTML, so this must take linear time and lose no text, which no library does:
`html.parser` is quadratic on unclosed tags in some supported Pythons, selectolax on nested ones,
and inscriptis (libxml2) silently drops everything after a tag nested 256 deep.
"""

import re
from html import unescape

_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(?P<unseen>style|script|title|xml)\b.*?(?:</(?P=unseen)\s*+>|\Z)"
    r"|<[!?][^<>]*+>"
    r"|<(?P<closes>/?)(?P<tag>[a-z][a-z0-9:-]*+)(?P<attributes>(?:[\s/][^<>]*+)?)>",
    re.I | re.S,
)
_BLOCKS = frozenset(
    {"address", "article", "blockquote", "center", "dd", "div", "dt", "footer", "header", "hr"}
    | {"li", "ol", "p", "pre", "section", "table", "tr", "ul", *(f"h{n}" for n in range(1, 7))}
)
# What Yahoo, Outlook, Zoho and others call the start of an original that has no blockquote.
_ORIGINAL = re.compile(
    r"yahoo_quoted|divRplyFwdMsg|OutlookMessageHeader|OLK_SRC_BODY_SECTION|zmail_extra_hr"
    r"|moz-forward-container|\bzwchr\b"
)
_SIGNATURE = re.compile(r"gmail_signature\b|moz-signature")
_HUGE_NUMBER = re.compile(r"&#[xX]?[0-9a-fA-F]{9,}+;?")  # `int` refuses thousands of digits
_SPACES = re.compile(r"[ \t\n\f]+")


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.open = {"blockquote": 0, "pre": 0}

    def write(self, html: str) -> None:
        text = unescape(_HUGE_NUMBER.sub("", html))
        first, *others = text.split("\n") if self.open["pre"] else [_SPACES.sub(" ", text)]
        self.pieces.append(first)
        for line in others:
            self.end_line(even_if_empty=True)
            self.pieces.append(line)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        line, self.pieces = "".join(self.pieces).strip(" "), []
        if line or even_if_empty:
            self.lines.append(f"> {line}" if self.open["blockquote"] else line)

    def tag(self, name: str, attributes: str, closes: bool) -> None:
        if name == "br" or name in _BLOCKS:
            self.end_line(even_if_empty=name == "br")
        elif name in ("td", "th"):
            self.pieces.append(" ")
        if name in self.open:
            self.open[name] = max(self.open[name] + (-1 if closes else 1), 0)
        if name in _BLOCKS and not self.open["blockquote"]:
            if _ORIGINAL.search(attributes):
                self.lines.append("-----Original Message-----")
            elif _SIGNATURE.search(attributes):
                self.lines.append("-- ")


def text_of_html(html: str) -> str:
    page, at = _Page(), 0
    for found in _MARKUP.finditer(html):
        if found.start() > at:
            page.write(html[at : found.start()])
        at = found.end()
        if found["tag"]:
            page.tag(found["tag"].lower(), found["attributes"], bool(found["closes"]))
    page.write(html[at:])
    page.end_line()
    return "\n".join(page.lines)
