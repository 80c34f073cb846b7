"""How django-allauth behaves here: sign-up by invitation, and the limits on sign-in mail."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from email.utils import formataddr, parseaddr
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from anymail.exceptions import AnymailError
from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from accounts import codes
from accounts.addresses import find_account, verified_addresses
from accounts.links import sign_in_url
from accounts.models import User
from accounts.rates import within_rate

logger = logging.getLogger(__name__)

MOST_AN_HOUR, MOST_A_DAY = 10, 30  # mails to one address
MOST_FOR_ONE_ASKER = 20  # a day, by one signed-in player, to addresses that are not yet theirs
MOST_TO_STRANGERS = 200  # an hour, by the whole site

_INVITED = "invited"
_WITH_A_LINK = ("account/email/login_code", "account/email/account_already_exists")
_NO_ACCOUNT = "account/email/unknown_account"
_ONLY_TO_AN_ACCOUNT = ("account/email/login_code", "account/email/password_reset_key")
_HOUR, _DAY = 3600, 86400


def admit(request: HttpRequest) -> None:
    """Lets this visitor sign up, because they hold a live invitation link."""
    request.session[_INVITED] = True


def _connection() -> BaseEmailBackend:
    """A page cannot wait for a silent server as long as the outbox does."""
    connection: BaseEmailBackend = get_connection(timeout=settings.EMAIL_SHORT_TIMEOUT)  # type: ignore[misc]
    return connection


def _within_site_limit(owner: User | None) -> bool:
    if owner and verified_addresses(owner):
        return True
    if not (allowed := within_rate("mail strangers", MOST_TO_STRANGERS, _HOUR)):
        logger.warning("Account mail was dropped: too much has gone to unverified addresses.")
    return allowed


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.OPEN_SIGNUP or request.session.get(_INVITED))

    def get_from_email(self) -> str:
        name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
        return formataddr((name or settings.SITE_NAME, address))

    def render_mail(self, *args: Any, **kwargs: Any) -> EmailMessage:
        message: EmailMessage = super().render_mail(*args, **kwargs)
        automatic = {"Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "All"}
        message.extra_headers |= automatic
        message.connection = _connection()
        return message

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Sent in the request and not through the outbox, as its reader is waiting for it.

        The asker is told only of trouble that any address would meet, or the form would reveal
        who has an account.
        """
        owner = find_account(email)
        if not self._within_limits(email.lower(), owner):
            self._refuse("Too much mail has been asked for lately. Try again later.")
        discreet = template_prefix in _ONLY_TO_AN_ACCOUNT and self.request.user != owner
        if discreet or template_prefix == _NO_ACCOUNT:
            with self._sending(), _connection():
                pass  # connecting shows whether the server is up
        if template_prefix == _NO_ACCOUNT or not _within_site_limit(owner):
            return
        if template_prefix in _WITH_A_LINK and owner and not self.request.user.is_authenticated:
            context = context | {"link": self._link_for(owner, email)}
        with self._sending(quietly=discreet):
            super().send_mail(template_prefix, email, context | {"site_name": settings.SITE_NAME})

    def _link_for(self, owner: User, address: str) -> str:
        lasts = timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT)
        link, onward = sign_in_url(owner, mailed_to=address, lasts=lasts), self._onward()
        codes.remember_link(self.request, link)
        if self.request.POST.get("password1"):
            return ""  # it might open in another browser, and leave the password behind in this one
        return f"{link}?next={onward}" if onward else link

    @contextmanager
    def _sending(self, *, quietly: bool = False) -> Iterator[None]:
        try:
            yield
        except (OSError, AnymailError) as error:
            logger.error("Account mail could not be sent (%s).", type(error).__name__)
            if not quietly:
                self._refuse("We could not send the mail just now. Try again in a few minutes.")

    def _onward(self) -> str:
        """The page that the visitor wanted. Only a plain path, as anyone can ask for this mail."""
        path: str = self.request.POST.get("next") or self.request.GET.get("next", "")
        return path if re.fullmatch(r"(/[\w-]{1,40}){1,5}", path, re.ASCII) else ""

    def _within_limits(self, address: str, owner: User | None) -> bool:
        limits = [(address, MOST_AN_HOUR, _HOUR), (address, MOST_A_DAY, _DAY)]
        asker = self.request.user
        if asker.is_authenticated and asker != owner:
            limits.append((f"by {asker.pk}", MOST_FOR_ONE_ASKER, _DAY))
        return all(within_rate(f"mail {what}", most, span) for what, most, span in limits)

    def _refuse(self, why: str) -> NoReturn:
        messages.error(self.request, why)
        page = reverse("account_email" if self.request.user.is_authenticated else "account_login")
        onward = self._onward()
        raise ImmediateHttpResponse(redirect(f"{page}?next={onward}" if onward else page))
