"""What a browser's session holds between asking for a sign-in code and typing it.

A code and the link beside it are one proof, so using either spends both. A password from the
sign-up form waits here too: anyone can type any address there, and only its owner has the code.
"""

from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from accounts import links
from accounts.addresses import find_account, forget_unproven_password
from accounts.models import SignInLink, User

_LINKS = "sign_in_links"  # their digests, oldest first
_SIGN_UP = "sign_up"
_MOST_LINKS = 10


def remember_link(request: HttpRequest, url: str) -> None:
    digest = links.digest_of(url.rpartition("/")[2])
    request.session[_LINKS] = [*request.session.get(_LINKS, []), digest][-_MOST_LINKS:]
    request.session.pop(_SIGN_UP, None)  # it belonged to the code before this one


def remember_sign_up(request: HttpRequest, address: str, password: str) -> None:
    request.session[_SIGN_UP] = {
        "address": address,
        "password": make_password(password) if password else "",
    }


def spend(request: HttpRequest, user: User) -> bool:
    """For a code that was typed rightly. False if its link has been used."""
    digests = request.session.get(_LINKS)
    if not digests:
        return True  # asked for before the site was upgraded
    if not SignInLink.objects.filter(digest=digests[-1]).delete()[0]:
        return False
    forget_unproven_password(user)
    SignInLink.objects.filter(digest__in=request.session.pop(_LINKS)).delete()
    return True


def save_password(request: HttpRequest, user: User) -> bool:
    """Gives the user the password that they signed up with. False if there was none."""
    sign_up = request.session.pop(_SIGN_UP, None)
    if not (sign_up and sign_up["password"] and find_account(sign_up["address"]) == user):
        return False
    user.password = sign_up["password"]
    user.save(update_fields=["password"])
    return True
