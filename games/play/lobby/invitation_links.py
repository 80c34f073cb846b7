"""The link in an invitation's mail, which stands for its guest at that one table."""

import re
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.addresses import verified_addresses
from accounts.models import User
from games.models import Invitation

SIGNS_IN_FOR = timedelta(days=14)

_CODE = re.compile(r"([a-z0-9]{1,16})-([0-9]{1,18})-[0-9a-f]{32}")


def code_for(game_id: str, guest: User) -> str:
    """The address is signed too, so that a link dies when its guest moves to another mailbox."""
    signature = salted_hmac("invitation", f"{game_id} {guest.pk} {guest.email}", algorithm="sha256")
    return f"{game_id}-{guest.pk}-{signature.hexdigest()[:32]}"


def path_for(game_id: str, guest: User) -> str:
    return reverse("invitation", args=[code_for(game_id, guest)])


def url_for(game_id: str, reader: User) -> str:
    """Empty unless the reader was invited and is not seated. For mail only: push is public."""
    invitation = received(game_id, reader)
    if invitation is None or invitation.status == Invitation.Status.ACCEPTED:
        return ""
    return settings.SITE_URL + path_for(game_id, reader)


def received(game_id: str, guest: User) -> Invitation | None:
    """One from someone whom the guest blocks never arrived."""
    theirs = guest.invitations.filter(game=game_id).select_related("game", "sender")
    return theirs.exclude(sender__in=guest.blocks.values("blocked")).first()


def find(code: str) -> Invitation | None:
    parts = _CODE.fullmatch(code)
    guest = User.objects.filter(pk=parts[2], is_active=True).first() if parts else None
    if not (parts and guest and constant_time_compare(code, code_for(parts[1], guest))):
        return None
    return received(parts[1], guest)


def signs_in(invitation: Invitation) -> bool:
    """Mail gets forwarded, so a link opens only an account that holds nothing yet."""
    guest = invitation.user
    is_unused = not (verified_addresses(guest) or guest.is_staff or guest.seats.exists())
    return is_unused and timezone.now() < invitation.sent_at + SIGNS_IN_FOR
