"""Personal API tokens. Only a hash is stored, so a token is shown once, as it is made."""

import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.links import digest_of
from accounts.models import ApiToken, User
from accounts.plain_text import one_line

MOST_TOKENS = 20
_USE_NOTED_EVERY = timedelta(hours=1)  # so that reading the API does not write at each call


def issue(user: User, name: str = "", *, secret: str = "") -> str:
    if user.api_tokens.count() >= MOST_TOKENS:
        raise ValidationError(f"An account can have {MOST_TOKENS} tokens. Revoke one first.")
    token = f"tp_{secret or secrets.token_urlsafe(32)}"
    user.api_tokens.create(name=one_line(name)[:60], digest=digest_of(token))
    return token


def owner_of(token: str) -> User | None:
    found = ApiToken.objects.filter(digest=digest_of(token)).select_related("user").first()
    if found is None or not found.user.is_active:
        return None
    now = timezone.now()
    if found.used_at is None or now - found.used_at > _USE_NOTED_EVERY:
        ApiToken.objects.filter(pk=found.pk).update(used_at=now)
    return found.user
