"""The admin of notices and incoming mail: who, when and how it went, but never what it said."""

from django.db.models import Q

from games.inbound.models import Bookmark, InboundMail, MailOutage, SkippedMessage
from games.inbound.refused import TURNED_AWAY
from games.models import Notice
from games.notices.delivery.health import OPEN_TO_THE_TABLE
from games.notices.models import (
    Delivery,
    MailWarning,
    Preferences,
    PushDevice,
    ReplyToken,
    Suppression,
    Webhook,
)
from games.web.admin.base import not_live, window

Kind = Notice.Kind

# An answer hints at a private move, and a moderator's reply would name a report's sender.
_SHOWN_KINDS = (*OPEN_TO_THE_TABLE, Kind.LEAGUE, Kind.ACCOUNT)

window(
    Notice,
    "created_at user group game kind headline",
    search="user__name =game__id",
    filters="kind",
    rows=Q(kind__in=_SHOWN_KINDS),
)
window(
    Delivery,
    "channel notice address status failures finished_at",
    more="detail in_digest due_at failing_since holds_clock",
    search="address",
    filters="status channel",
    rows=Q(notice__kind__in=_SHOWN_KINDS),
)
# One with no game can date from the answer to a report, and so name its sender.
window(ReplyToken, "created_at user game", search="user__name", rows=not_live() & ~Q(game=None))
window(Preferences, "digest_hour user unsubscribed", more="ways", search="user__name")
window(Suppression, "address user reason at", search="address user__name", filters="reason")
window(MailWarning, "address user reason at", search="address user__name", filters="reason")
window(PushDevice, "label user added_at", search="user__name")
window(Webhook, "style user group trouble added_at", search="user__name group__name")
window(
    InboundMail,
    "received_at way sender user game outcome",
    more="detail answered failures",
    search="sender user__name",
    filters="outcome way",
    rows=not_live() | Q(outcome__in=TURNED_AWAY),
)
window(Bookmark, "last_uid due_at fault")
window(SkippedMessage, "uid reason first_failed_at due_at")
window(MailOutage, "direction began_at staff_told")
