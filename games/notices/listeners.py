"""What the outbox does when a provider reports, or a player changes their address or hours."""

from collections.abc import Collection

from allauth.account import signals as account
from allauth.account.models import EmailAddress
from anymail.signals import post_send, pre_send, tracking
from django.db.models.signals import post_save

from accounts.models import User
from games.notices.bounces import suppressions
from games.notices.email import providers, send

_HOURS = {"time_zone", "sleep_from", "sleep_until"}


def connect() -> None:
    pre_send.connect(providers.fit_headers)
    post_send.connect(providers.require_acceptance)
    tracking.connect(suppressions.hear_from_provider)
    account.email_confirmed.connect(_address_confirmed)
    account.email_changed.connect(_primary_address_changed)
    account.email_removed.connect(_address_removed)
    post_save.connect(_user_saved, User)


def _address_confirmed(email_address: EmailAddress, **_: object) -> None:
    suppressions.lift(email_address.user, email_address.email)
    suppressions.resend_open_calls(email_address.user)


def _primary_address_changed(user: User, **_: object) -> None:
    user = User.objects.get(pk=user.pk)
    send.reconsider(user)
    suppressions.resend_open_calls(user)


def _address_removed(user: User, email_address: EmailAddress, **_: object) -> None:
    user.suppressions.filter(address=email_address.email).delete()
    user.mail_warnings.filter(address=email_address.email).delete()


def _user_saved(
    instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **_: object
) -> None:
    if not (created or raw) and _HOURS.intersection(update_fields or _HOURS):
        send.reconsider(instance)
