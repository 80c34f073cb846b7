"""How our own text can be told from a player's when it comes back in a reply, even unquoted."""

import re
from html import unescape

# Both parts of every mail stand between these lines. They are ASCII, so any charset keeps them.
OPENING = "~ Turnpost mail ~"
CLOSING = "~ End of Turnpost mail ~"
MARK = "|"  # a line that begins with it is ours, and never a command
HTML_CLASS = "turnpost-mail"  # of the element around the HTML part; clients may prefix it

_FRAME = re.compile(r"~(?=\s*(?:end\s+of\s+)?turnpost\s+mail)", re.I)
_LINE_BREAK = re.compile(r"(</?(?:div|p|tr|td|th|h\d|li|ul|ol|table|br|a)\b[^>]*>)")
_TAG = re.compile(r"<[^>]*>")
_LETTER = re.compile(r"[^\W\d_]")
_UNSEEN_MARK = f'<span aria-hidden="true" style="font-size:0">{MARK} </span>'


def marked(text: str) -> str:
    """Lines for the text part that could hold a name, chat or a command."""
    return "\n".join(f"{MARK} {line}".rstrip() for line in text.splitlines())


def unframed(text: str) -> str:
    """Spoils any copy of the opening or closing line, which a player could put in the chat."""
    return _FRAME.sub("-", text)


def marked_lines(html: str) -> str:
    """Marks each line invisibly: turned into text, even a card's name could read as a move."""
    return "".join(
        _UNSEEN_MARK + part if _LETTER.search(unescape(_TAG.sub("", part))) else part
        for part in _LINE_BREAK.split(html)
    )
