"""Tells mail that a machine sent, which is never obeyed or answered."""

import re
from email.message import Message

from games.inbound.reading.message.headers import header_text, sender_of

_TELLTALES = (
    "List-Id",
    "X-Autoreply",
    "X-Autorespond",
    "X-Autoresponder",
    "X-MS-Exchange-Inbox-Rules-Loop",
)
_VALUES = {
    "Precedence": ("bulk", "list", "junk", "auto_reply"),
    "X-Precedence": ("bulk", "list", "junk", "auto_reply"),
    "X-Apple-Action": ("vacation",),
    "Return-Path": ("<>",),
}
_SUBJECT = re.compile(
    r"(auto(matic|mated)?[ -]?(reply|response)|out of (the )?office( auto ?reply)?"
    r"|automatische antwort|abwesenheitsnotiz|réponse automatique|respuesta automática"
    r"|risposta automatica|resposta automática|automatisch antwoord) ?:",
    re.I,
)
_FAILURE_SUBJECT = re.compile(
    r"(undeliver(able|ed)( mail| message)?|returned mail|failure notice|unzustellbar|non remis"
    r"|(mail )?delivery (status notification|notification|failure|failed|has failed)"
    r"|mail system error|message delivery failure|no se puede entregar|non recapitabile"
    r"|メールエラー通知|配信不能)"
    r"( ?[:(-]| returned|$)",
    re.I,
)
_MAIL_SYSTEM = re.compile(r"\bmailer.daemon\b(?=@|>|$)", re.I)


def is_failure_notice(headers: Message) -> bool:
    """A mail server wrote it about another mail. Many do not use `multipart/report`."""
    return bool(
        headers.get_content_type() == "multipart/report"
        or "X-Failed-Recipients" in headers
        or _MAIL_SYSTEM.search(sender_of(headers) or header_text(headers, "From"))
        or _FAILURE_SUBJECT.match(header_text(headers, "Subject"))
    )


def why_automatic(headers: Message, envelope_sender: str | None = None) -> str:
    """What gives the mail away, or nothing. An envelope sender of None is one not known."""
    if _first_word(headers, "Auto-Submitted") not in ("", "no"):
        return "Auto-Submitted"
    if envelope_sender is not None and not envelope_sender.strip("<> "):
        return "An empty return path"
    if headers.get_content_type() == "multipart/report":
        return "A delivery report"
    if is_failure_notice(headers):
        return "A mail server's notice"
    if _SUBJECT.match(header_text(headers, "Subject")):
        return "The subject of an automatic reply"
    named = [name for name in _TELLTALES if name in headers]
    named += [name for name, values in _VALUES.items() if _first_word(headers, name) in values]
    return named[0] if named else ""


def _first_word(headers: Message, name: str) -> str:
    return re.split(r"[\s;(]", header_text(headers, name).lower())[0]
