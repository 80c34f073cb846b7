"""Finds the account behind a mail address, and creates one for an address that is new."""

import re
from email.utils import parseaddr

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from accounts.models import User
from accounts.plain_text import one_line

_NAMED = re.compile(r"([^<>@]*)<([^<>]*)>")


def clean_address(typed: str) -> str:
    """`Name <Address>` or a bare address, in lower case. Raises `ValidationError`."""
    typed = one_line(typed)
    address = _name_and_address(typed)[1].removeprefix("mailto:").lower()
    try:
        validate_email(address if len(address) <= 254 and '"' not in address else "")
    except ValidationError:
        raise ValidationError(f"“{typed[:80]}” is not an email address.") from None
    return address


def _name_and_address(typed: str) -> tuple[str, str]:
    """People do not quote a name with a comma in it, as a mail header must."""
    if named := _NAMED.fullmatch(typed):
        return named[1].strip(" \"“”'"), named[2].strip()
    return parseaddr(typed) if "<" in typed else ("", typed)


def name_in(typed: str) -> str:
    """Of `Name <address>`. An address is no name: other players would see it."""
    name = _name_and_address(one_line(typed))[0]
    return "" if "@" in name else name


def find_account(address: str) -> User | None:
    """An unverified second address names nobody: anyone can add any address to their account."""
    known = EmailAddress.objects.filter(email=address.lower(), verified=True).select_related("user")
    owner: User | None = known[0].user if known else None
    return owner or User.objects.filter(email=address.lower()).first()


@transaction.atomic
def account_for(typed: str, *, name: str = "", vouched: bool = False) -> User:
    """The account for an address, created if need be, with no password and no sleep hours.

    An address that the operator `vouched` for counts as verified. Any other stays dormant
    until its owner answers a mail or signs in. Only a new account takes the name given.
    """
    address, name = clean_address(typed), name or name_in(typed)
    user = find_account(address)
    if user is None:
        defaults = {"name": name, "password": make_password(None)}
        user = User.objects.get_or_create(email=address, defaults=defaults)[0]
        EmailAddress.objects.get_or_create(user=user, email=address, defaults={"primary": True})
    else:
        forget_unproven_password(user)
    if vouched:
        mark_verified(user, address)
    return user


def forget_unproven_password(user: User) -> None:
    """One that was stored before any address was verified may be a stranger's."""
    if user.has_usable_password() and not verified_addresses(user):
        user.set_unusable_password()
        user.save(update_fields=["password"])


def verified_addresses(user: User) -> set[str]:
    found = EmailAddress.objects.filter(user=user, verified=True)
    return set(found.values_list("email", flat=True))


def mark_verified(user: User, address: str) -> None:
    """Call it once the user has shown that they read mail sent to this address."""
    forget_unproven_password(user)
    EmailAddress.objects.update_or_create(
        user=user, email=address, defaults={"verified": True, "primary": address == user.email}
    )
