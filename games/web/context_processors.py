"""What every page's template can use."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest

from accounts.adapter import Adapter
from accounts.models import User
from games.models import Membership


def site(request: HttpRequest) -> dict[str, object]:
    @cache
    def moderates() -> bool:
        user = getattr(request, "user", None)
        if not isinstance(user, User):
            return False
        return user.is_staff or user.memberships.filter(role__in=Membership.ORGANISING).exists()

    return {
        "site_name": settings.SITE_NAME,
        "is_demo": settings.DEMO,
        "moderates": moderates,
        "may_sign_up": lambda: Adapter().is_open_for_signup(request),
    }
