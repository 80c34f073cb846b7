"""Reply addresses: where a mail carries its token, and how a reply's token is found again."""

import re
from collections.abc import Iterable
from email.utils import parseaddr
from urllib.parse import quote

from django.conf import settings
from msgspec import Struct

from accounts.models import User
from games.notices.models import ReplyToken

_TOKEN = re.compile(r"(?:\+|\[ref\s*)([a-z2-7]{26})(?![a-z0-9])", re.I)
_MOST_TOKENS = 20


class ReplyTo(Struct, frozen=True):
    """The address is empty on a site that takes no replies."""

    address: str
    subject: str

    def mailto(self, command: str) -> str:
        subject = quote(f"Re: {self.subject}", safe="")
        address = quote(self.address, safe="@+")
        return f"mailto:{address}?subject={subject}&body={quote(command, safe='')}"


def reply_to(user: User, subject: str, game_id: str | None = None, prompt_id: str = "") -> ReplyTo:
    if not settings.REPLY_ADDRESS:
        return ReplyTo("", subject)
    token = ReplyToken.objects.get_or_create(user=user, game_id=game_id, prompt_id=prompt_id)[0]
    return reply_to_token(token.token, subject)


def reply_to_token(token: str, subject: str) -> ReplyTo:
    mailbox = parseaddr(settings.REPLY_ADDRESS)[1]
    if not mailbox:
        return ReplyTo("", subject)
    if settings.REPLY_TOKEN_IN == "subject":  # type: ignore[misc]
        return ReplyTo(mailbox, f"{subject} [ref {token}]")
    local, _, domain = mailbox.rpartition("@")
    return ReplyTo(f"{local}+{token}@{domain}", subject)


def tokens_in(places: Iterable[str]) -> list[str]:
    """What looks like a token in these addresses and subjects, in lower case."""
    # Last first within a place, as ours follows the table's name in a subject.
    found = [token.lower() for place in places for token in _TOKEN.findall(place)[::-1]]
    return found[:_MOST_TOKENS]


def find_token(places: Iterable[str]) -> ReplyToken | None:
    """The first of them that is known."""
    found = tokens_in(places)
    known = {t.token: t for t in ReplyToken.objects.filter(token__in=found).select_related("user")}
    return next((known[token] for token in found if token in known), None)
