"""Finds the reply token of a mail that ignored Reply-To, by the mail of ours that it answers.

Gmail answers to the From address when that is the reader's own, as it is for a host who plays
from the site's mailbox.
"""

import re
from email.message import Message
from email.utils import parseaddr

from django.conf import settings
from django.db.models import Q

from accounts.addresses import find_account, verified_addresses
from games.inbound.reading.message.headers import header_text, sender_of
from games.notices.models import Delivery, ReplyToken

_MESSAGE_ID = re.compile(r"<(([^<>@\s]{1,200})@[^<>\s]{1,200})>")


def token_by_thread(headers: Message) -> ReplyToken | None:
    """Only for a mail to the site, from a verified address of the player whom we wrote to."""
    answered, sender = _MESSAGE_ID.search(header_text(headers, "In-Reply-To")), sender_of(headers)
    user = find_account(sender) if answered and sender and _is_to_the_site(headers) else None
    if not (answered and user and sender in verified_addresses(user)):
        return None
    # Some providers replace our Message-ID with one that holds their own id.
    named = Q(key=answered[2].lower()) | Q(provider_id__in=[answered[0], *answered.groups()])
    sent = Delivery.objects.filter(
        named, notice__user=user, channel=Delivery.Channel.EMAIL, finished_at__isnull=False
    )
    delivery = sent.select_related("notice").first()
    if delivery is None:
        return None
    # A token is made as its first mail is, so a later one stands for a position not yet seen.
    tokens = user.reply_tokens.filter(
        game=None if delivery.in_digest else delivery.notice.game_id,
        created_at__lte=delivery.finished_at,
    )
    return tokens.order_by("-created_at", "pk").first()


def _is_to_the_site(headers: Message) -> bool:
    """A mail that is forwarded to a friend has In-Reply-To too."""
    recipients = re.findall(r"[^\s<>,;\"]+", header_text(headers, "To").lower())
    ours = (settings.DEFAULT_FROM_EMAIL, settings.REPLY_ADDRESS)
    return any(parseaddr(address)[1].lower() in recipients for address in ours)
