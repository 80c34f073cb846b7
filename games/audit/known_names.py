"""The names and addresses that someone has gone by, and how to find an address in typed text."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from accounts.addresses import find_account
from accounts.mentions import mention
from accounts.models import User
from games.models import KnownName

_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}\b")


def remember_old_name(instance: User, raw: bool, update_fields: Any, **signal: Any) -> None:
    """Moderators see who someone has been, and deleting the account finds its old addresses."""
    if raw or instance.pk is None or (update_fields and not {"name", "email"} & update_fields):
        return
    old = User.objects.filter(pk=instance.pk).values_list("name", "email").first() or ()
    for text in {*old} - {instance.name, instance.email}:
        KnownName.objects.get_or_create(user=instance, text=text)


def alternatives(
    spellings: Iterable[str], *, exact_names: bool, pattern_of: Callable[[str], str] = re.escape
) -> str:
    """A group for any of these, in any case; with `exact_names`, Will does not find “will”."""
    longest_first = sorted(filter(None, spellings), key=len, reverse=True)
    either = "|".join(
        f"(?{'' if exact_names and '@' not in text else 'i'}:{pattern_of(text)})"
        for text in longest_first
    )
    return f"(?:{either or '(?!)'})"


def exact_addresses(addresses: Iterable[str]) -> re.Pattern[str]:
    """Finds these in any case, but not as part of a longer one such as bill.will@example.org.uk."""
    either = alternatives(addresses, exact_names=False)
    return re.compile(rf"(?<!\w)(?<!\w[.+'%-]){either}(?!\w|[.-]\w)")


def with_addresses_mentioned(text: str) -> str:
    """For the audit log, which never changes: an address reads as typed until its account goes."""
    owners = {
        address.lower(): owner
        for address in {found.lstrip(".+'-") for found in _ADDRESS.findall(text)}
        if (owner := find_account(address))
    }

    def mentioned(found: re.Match[str]) -> str:
        if (owner := owners.get(found[0].lower())) is None:
            return found[0]
        return mention(KnownName.objects.get_or_create(user=owner, text=found[0])[0])

    return exact_addresses(owners).sub(mentioned, text)
