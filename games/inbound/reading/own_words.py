"""Separates what the sender of a reply wrote from what they quote, and from their signature."""

import re
from collections.abc import Sequence
from email.message import Message
from urllib.parse import unquote

from games.inbound.reading.introductions import introduces, is_divider
from games.inbound.reading.message import mime
from games.notices.email import own_text

MOST_OWN_LINES = 1000  # any after these are not read

_CLEANED = {ord(c): " " for c in "\0\xa0\u2007\u202f\t"} | dict.fromkeys(
    map(ord, "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff\ufffc")
)
_QUOTED = re.compile(
    rf"[>＞│{re.escape(own_text.MARK)}]"
    r"|[A-Z]{1,3}>(?: |>|$)"  # `AB> `
    r"|»(?!\w[^«»]{0,100}«)"  # but not German's »Moss Bear«
)
_SIGNATURE = re.compile(r"--|—|__+|-+BEGIN PGP SIGNATURE-+")
_PHONE_SIGNATURE = re.compile(
    r"(?:sent (?:from|with|via|using)|get outlook for|gesendet (?:von|mit)|von meinem .* gesendet"
    r"|envoyé (?:de|depuis|à partir)|enviado (?:desde|do|de)|inviato da|verzonden (?:met|vanaf)"
    r"|verstuurd vanaf|sendt fra|skickat från|lähetetty|wysłane z|отправлено (?:с|из))\b",
    re.I,
)
# Left in the text part by clients that make it from their HTML.
_HTML_LEFTOVERS = re.compile(r"&nbsp;|<mailto:[^<>\s]{0,2000}>")
_RUN_ON_SIGNATURE = re.compile(r"(?<=\S)(?=Sent from my )")
_LEADING_SAY = re.compile(r"\W*say\b", re.I)
_LINK_OR_CHAT = re.compile(r"://|[?&]\w+=|^say ", re.I)
_SHORTEST_WRAPPED = 60
_UNMARKED_COPY = ">\0"  # stands for a mail of ours; no cleaned line can equal it


def own_words_of(message: Message) -> list[str]:
    """From the plain part, unless the HTML part says the same: its lines are as they were typed.

    Gmail wraps the lines of the plain part, and Samsung's mail runs them together.
    """
    plain = own_words(mime.text_of(message))
    if not any(part.get_content_subtype() == "alternative" for part in message.walk()):
        return plain
    rich = own_words(mime.text_of(message, plain_first=False))
    said, same = without_spaces(plain), without_spaces(rich)
    if not said or (same and re.fullmatch(r"|Sent(from|via|with).*", said.removeprefix(same))):
        return rich
    return plain


def without_spaces(lines: Sequence[str]) -> str:
    return "".join("".join(lines).split())


def own_words(text: str) -> list[str]:
    """The sender's lines. An empty one stands for a gap, or for whatever was left out."""
    text = _RUN_ON_SIGNATURE.sub("\n", _HTML_LEFTOVERS.sub(" ", text.translate(_CLEANED)))
    lines = _without_our_mail([line.strip() for line in text.splitlines()])
    own: list[str] = []
    written = at = authors = 0
    in_signature = introduced = False
    while at < len(lines) and written < MOST_OWN_LINES:
        line, kept = lines[at], ""
        if not line:
            pass
        elif line == _UNMARKED_COPY and written:
            break  # the sender wrote above it, so what follows is a footer or an older mail
        elif _QUOTED.match(line):
            in_signature, introduced, authors = False, False, 0
        elif not _LEADING_SAY.match(line[:20]) and (length := introduces(lines, at)):
            at += length - 1
            introduced = True
            if (authors := authors + (not is_divider(line))) > 1:
                break  # a quotation within one that has no marks
        elif introduced:
            break  # an original with no quote marks: nothing shows where it ends
        elif _SIGNATURE.fullmatch(line):
            in_signature = True
        elif _PHONE_SIGNATURE.match(line[:100]):
            in_signature |= written > 0  # some people tap below it and type there
        elif not in_signature and not _spilled_from_a_quote(lines, at):
            kept = line
            written += 1
        if kept or (own and own[-1]):
            own += _unescaped(kept)
        at += 1
    return own


def _unescaped(line: str) -> list[str]:
    """Some mail programs leave the body of a `mailto:` link as it was in the link."""
    if "%20" not in line or _LINK_OR_CHAT.search(line):
        return [line]
    return [part.strip() for part in unquote(line).translate(_CLEANED).splitlines()]


def _without_our_mail(lines: list[str]) -> list[str]:
    """Puts one quoted line in the place of each mail of ours, however it was quoted."""
    kept: list[str] = []
    opened_at = None
    for at, line in enumerate(lines):
        if own_text.OPENING in line and opened_at is None:
            opened_at = at
        if opened_at is None:
            kept.append(line)
        elif own_text.CLOSING in line:
            kept.append(">" if _QUOTED.match(lines[opened_at]) else _UNMARKED_COPY)
            opened_at = None
        elif _QUOTED.match(lines[opened_at]):
            # Marks show what is quoted here, and an answer may stand between the lines.
            kept.append(line)
    return kept


def _spilled_from_a_quote(lines: Sequence[str], at: int) -> bool:
    """A client that wraps after it quotes leaves the end of a long line without its mark."""
    above, below = lines[at - 1] if at else "", lines[at + 1] if at + 1 < len(lines) else ""
    broken_off = len(above) >= _SHORTEST_WRAPPED and above[-1] not in ".!?:”)>"
    return broken_off and bool(_QUOTED.match(above) and _QUOTED.match(below))
