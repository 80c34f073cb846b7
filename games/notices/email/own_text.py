"""How our own text can be told from a player's when it comes back in a reply, even unquoted."""

import re
from collections.abc import Iterable
from html import unescape

# Both parts of every mail stand between these lines. They are ASCII, so any charset keeps them.
OPENING = "~ Turnpost mail ~"
CLOSING = "~ End of Turnpost mail ~"
MARK = "|"  # a line that begins with it is ours, and never a command
HTML_CLASS = "turnpost-mail"  # of the element around the HTML part; clients may prefix it

_FRAME = re.compile(r"~(?=\s*(?:end\s+of\s+)?turnpost\s+mail)", re.I)
_LINE_BREAK = re.compile(r"(</?(?:div|p|tr|td|th|h\d|li|br|a)\b[^>]*>)")
_TAG = re.compile(r"<[^>]*>")
_WORD = re.compile(r"[^\W_]+")
_UNSEEN_MARK = f'<span aria-hidden="true" style="font-size:0">{MARK} </span>'
_STEM = 3  # letters: the parser takes prefixes, and guesses at slips


def marked(text: str) -> str:
    """Lines for the text part that could hold a name, chat or a command."""
    return "\n".join(f"{MARK} {line}".rstrip() for line in text.splitlines())


def unframed(text: str) -> str:
    """Spoils any copy of the opening or closing line, which a player could put in the chat."""
    return _FRAME.sub("-", text)


def marked_html(html: str, verbs: Iterable[str]) -> str:
    """Marks, invisibly, each line that could read as a command once it is turned into text."""
    stems = {verb[:_STEM] for verb in (*verbs, "please", "confirm")}

    def mark(part: str) -> str:
        line = unescape(_TAG.sub("", part)).casefold()
        word = _WORD.search(line)
        risky = word and (";" in line or any(stem.startswith(word[0][:_STEM]) for stem in stems))
        return _UNSEEN_MARK + part if risky else part

    return "".join(map(mark, _LINE_BREAK.split(html)))
