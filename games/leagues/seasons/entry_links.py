"""The link in a call for entries, which enters one member in one season without signing in."""

from django.core import signing

from accounts.models import User
from games.leagues.models import League


def _signer(league_id: str) -> signing.Signer:
    return signing.Signer(salt=f"leagues.entry.{league_id}", sep=".")


def entry_path(league: League, user: User) -> str:
    return f"{league.get_absolute_url()}/enter/{_signer(league.pk).sign(str(user.pk))}"


def holder_of(league_id: str, token: str) -> User | None:
    try:
        user_id = _signer(league_id).unsign(token)
    except signing.BadSignature:
        return None
    members = User.objects.filter(is_active=True, memberships__group__leagues=league_id)
    return members.filter(pk=user_id).first()
