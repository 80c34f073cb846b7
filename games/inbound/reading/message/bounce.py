"""Reads a mail server's notice of failure, whether it is a standard report (RFC 3464) or prose."""

import re
from collections.abc import Iterator
from email.message import Message

from games.inbound.reading.message import mime
from games.inbound.reading.message.html_text import text_of_html
from games.notices.bounces.rejections import LONGEST_REPLY, Cause, cause_of
from games.notices.email.own_text import OPENING

_ONE_REASON = 160  # characters: prose so short gives no advice, and outranks a status
_STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")
_FIELD = re.compile(r"^([a-z-]{1,40}): *(.*(?:\n[ \t]+\S.*)*)", re.I | re.M)
# What we wrote can hold anything that a rival typed, so it must never pass for the server's words.
# Our text begins with a few marked lines, its preview, above the opening line.
_RETURNED_MAIL = re.compile(
    r"^[> \t]{0,9}(?:received|return-path|dkim-signature|mime-version|content-type|reply-to):"
    rf"|(?:^[> \t]{{0,9}}\| .{{0,80}}\n){{0,4}}[> \t]{{0,9}}{re.escape(OPENING)}",
    re.I | re.M,
)
_QUOTED_HEADER = re.compile(r"^(?:subject:.*(?:\n[ \t].*)*|[> \t]{1,9}subject:.*)", re.I | re.M)
_REPLY = re.compile(r"(?<![\w.\[/-])[45][0-7]\d[ :-].*(?:\n.*\S.*)*")
_ONLY_DELAYED = re.compile(
    r"warning (?:message )?only|only a (?:temporary|notification|warning)|(?:been|is) delayed"
    r"|will be retried|not yet been delivered|will (?:keep|continue) (?:trying|to try)",
    re.I,
)
# Which of our commands was refused. A report's own fields never say.
_AT_MAIL_FROM = re.compile(r"(?:after|reply to|>>>) (?:pipelined )?mail from", re.I)
# In a transcript, a 503 shows that DATA was sent early, and that the refusal was of RCPT.
_AFTER_DATA = re.compile(
    r"(?:after|reply to) end of data|smtp command:? data|>>> data(?!.*<<< (?:503|554))", re.I
)


def explanation_in(message: Message) -> str:
    """The server's prose, without the mail that it returns."""
    parts = list(_own_parts(message))
    plain = [mime.body_of(part) for part in parts if _is_plain_text(part)]
    html = (mime.body_of(part) for part in parts if part.get_content_type() == "text/html")
    text = "\n".join(plain).strip() or text_of_html(next(html, ""))
    text = _RETURNED_MAIL.split(text[:LONGEST_REPLY], maxsplit=1)[0]
    return _QUOTED_HEADER.sub("", text)


def statuses_in(message: Message) -> list[dict[str, str]]:
    """The fields about each recipient, by their names in lower case."""
    parts = [part for part in _own_parts(message) if part.get_content_type() in _STATUS_TYPES]
    text = "\n\n".join(map(_fields_of, parts)) or explanation_in(message)
    blocks = (
        {name.lower(): " ".join(value.split()) for name, value in _FIELD.findall(block)}
        for block in text.split("\n\n")
    )
    return [fields for fields in blocks if "action" in fields]


def failure_in(message: Message, address: str) -> Cause | None:
    """Why the mail did not arrive. None if it did, or if the server is still trying."""
    prose, statuses = explanation_in(message), statuses_in(message)
    theirs = [fields for fields in statuses if address in recipients_of(fields)] or statuses
    failed = [fields for fields in theirs if fields["action"].lower().startswith(("fail", "expir"))]
    if not failed and (statuses or _ONLY_DELAYED.search(prose)):
        return None
    one_line = " ".join(prose.split())
    if _AT_MAIL_FROM.search(one_line):
        return Cause.OUR_ACCOUNT
    # The most exact words first: the advice around them lists every possible cause.
    said = [f"{f.get('status', '')} {f.get('diagnostic-code', '')}" for f in failed[:1]]
    said += [*_REPLY.findall(prose)[:1], prose]
    after_data = bool(_AFTER_DATA.search(one_line))
    causes = [cause_of(None, words, after_data=after_data) for words in said]
    if len(one_line) <= _ONE_REASON and causes[-1] in (Cause.TEMPORARY, Cause.BLOCKED):
        return causes[-1]
    return next((cause for cause in causes if cause != Cause.UNKNOWN), Cause.UNKNOWN)


def recipients_of(fields: dict[str, str]) -> set[str]:
    named = (fields.get(name, "") for name in ("original-recipient", "final-recipient"))
    return {value.rpartition(";")[2].strip(" <>").lower() for value in named if value}


def _own_parts(part: Message) -> Iterator[Message]:
    """Never those of the returned mail."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in part.get_payload():
            if isinstance(child, Message):
                yield from _own_parts(child)
    else:
        yield part


def _is_plain_text(part: Message) -> bool:
    """So is a multipart whose boundary never comes."""
    return part.get_content_type() == "text/plain" or part.get_content_maintype() == "multipart"


def _fields_of(part: Message) -> str:
    if not part.is_multipart():
        return mime.body_of(part)
    blocks = [block for block in part.get_payload() if isinstance(block, Message)]
    return "\n\n".join(
        "\n".join(f"{name}: {' '.join(value.split())}" for name, value in block.items())
        for block in blocks
    )
