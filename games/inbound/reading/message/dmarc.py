"""Reads the DMARC verdict that our own receiving server put in `Authentication-Results`.

A server writes its headers above all that the sender wrote, so the first verdict is its own. A
pass earns a mail nothing, so forging one gains nothing. The authres package is not used: it
refuses the headers of Microsoft's servers, which name no server.
"""

import re
from collections.abc import Sequence
from email.message import Message

from games.inbound.reading.message.headers import LONGEST_HEADER

# A server repeats the sender's own text inside these.
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|\((?:[^()\\]|\\.)*+\)', re.S)
_VERDICT = re.compile(r"(?:^|;)\s*dmarc\s*(?:/\s*\d+\s*)?=\s*(\w+)")
_SERVER = re.compile(r'\s*(?:\([^()]*\)\s*)*"?([\w.-]++)(?!\s*=)')
_MAY_BE_CUT = LONGEST_HEADER * 3 // 4  # a stored mail's headers have lost their folding too


def failed_dmarc(headers: Message, our_servers: Sequence[str] = ()) -> bool:
    """With no servers named, ours is the one that wrote the topmost header."""
    results = [value.lower() for value in headers.get_all("Authentication-Results", [])]
    ours = [name.lower() for name in our_servers] or [_domain(_server(r)) for r in results[:1]]
    for result in results:
        server = _server(result)
        if any(server == name or server.endswith(f".{name}") for name in ours):
            if verdicts := _VERDICT.findall(_QUOTED_OR_COMMENT.sub(" ", result)):
                return "fail" in verdicts
            if len(result) > _MAY_BE_CUT:
                return True  # a sender can push the verdict off the end with many signatures
    return False


def _server(result: str) -> str:
    named = _SERVER.match(result)
    return named[1] if named else ""


def _domain(server: str) -> str:
    """Some providers sign each check with another host name."""
    return server.partition(".")[2] if server.count(".") > 1 else server
