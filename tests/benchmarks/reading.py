"""Reading a reply takes time linear in its size: 1 MB against 100 KB, of every hostile shape."""

import time
from contextlib import suppress

from games.engine.refusals import Refusal
from games.inbound.reading.message.automatic import why_automatic
from games.inbound.reading.message.headers import read_headers
from tests.inbound.reading.reader import MOVE, as_mail, read_mail


def repeated(piece, kind="text/plain", start=f"{MOVE}\n\n"):
    return lambda size: as_mail(start + piece * (size // len(piece)), kind)


def html(piece):
    return repeated(piece, "text/html", f"<p>{MOVE}</p>")


SHAPES = {
    "a long quotation": repeated("> Ben discards a card, and everyone else must too.\n"),
    "an HTML quotation": html('<blockquote><div style="margin:0">Ben discards.</div></blockquote>'),
    "flowed text": repeated("and on it goes \n", "text/plain; format=flowed"),
    "lines that start “On ”": repeated("On \n"),
    "lines that look like dates": repeated("> x\nOn 4 Jan 2027 at 12:00 Ben <b@example.org>\n"),
    "lines that look like headers": repeated("> x\nName: value\nName: value\n"),
    "one line of quote marks": repeated(">"),
    "one line of dashes": repeated("- "),
    "one line of commands": repeated("end; ", start=""),
    "near misses": repeated("dsicard rubixmab "),
    "lines of near misses": repeated("dsicard qwerty asdfgh zxcvbn it\n" + "x" * 900 + "\n"),
    "wrapped chat": repeated("word " * 14 + "word\n", start="say "),
    "empty lines": repeated(" \n"),
    "unclosed tags": html("<a "),
    "unclosed comments": html("<!--"),
    "unclosed styles": html("<style>"),
    "nested quotations": html("<blockquote>x"),
    "entities": html("&a"),
    "headers": lambda size: b"To: a@example.org\n" * (size // 18) + as_mail(MOVE),
    "one header": lambda size: as_mail(MOVE, 'text/plain; a="' + ";" * size),
    "groups in From": lambda size: b"From: " + b"a:" * (size // 2) + b"x@y\n\n",
    "lines of talk": repeated("Nichts zu sagen; wirklich. " * 40 + "\n"),
    "nested parts": lambda size: b"Content-Type: message/rfc822\n\n" * (size // 30),
}


def seconds_to_read(raw):
    began = time.process_time()
    why_automatic(read_headers(raw))
    with suppress(Refusal):
        read_mail(raw)
    return time.process_time() - began


def run() -> list[str]:
    lines = []
    for name, make in SHAPES.items():
        small, large = (
            min(seconds_to_read(raw) for _ in range(3)) for raw in map(make, (100_000, 1_000_000))
        )
        times = f"100 KB {small * 1000:.1f} ms, 1 MB {large * 1000:.1f} ms"
        lines.append(f"{name}: {times}, {large / small:.1f} times")
    return lines
