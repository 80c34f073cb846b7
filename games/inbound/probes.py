"""Reply tokens for the test mail of `doctor`. They belong to no player, and are not stored."""

import base64
from collections.abc import Iterable

from django.utils.crypto import constant_time_compare, salted_hmac

from games.models.codes import short_id
from games.notices.email.reply_addresses import tokens_in

_SEAL = 16  # characters


def new_probe() -> tuple[str, str]:
    """A name by which to know the reply, and a token with the shape of a player's."""
    name = short_id()
    return name, name + _seal(name)


def find_probe(places: Iterable[str]) -> str:
    """The name of the test mail that these addresses or subjects answer, if any."""
    found = ((token[:-_SEAL], token[-_SEAL:]) for token in tokens_in(places))
    return next((name for name, seal in found if constant_time_compare(seal, _seal(name))), "")


def _seal(name: str) -> str:
    digest = salted_hmac("games.inbound.probes", name, algorithm="sha256").digest()
    return base64.b32encode(digest).decode().lower()[:_SEAL]
