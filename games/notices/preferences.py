"""Which ways each kind of notice takes to a player."""

from typing import Literal, get_args

import msgspec
from django.conf import settings
from msgspec import Struct
from msgspec.structs import replace

from accounts.models import User
from games.models import Notice
from games.notices.models import Preferences

Kind = Notice.Kind
Mailing = Literal["now", "digest", "off"]  # soonest first


class Ways(Struct, frozen=True):
    """Push and webhooks count only once the player has added one."""

    email: Mailing = "now"
    inbox: bool = True
    push: bool = True
    webhook: bool = True


# The kinds that a player can set, in the order of the settings page.
DEFAULTS: dict[str, Ways] = {
    Kind.TURN: Ways(),
    Kind.REMINDER: Ways(),
    Kind.TIMEOUT: Ways(),
    Kind.INVITATION: Ways(),
    Kind.OVER: Ways(),
    Kind.TABLE: Ways(push=False, webhook=False),
    Kind.CHAT: Ways(email="off", push=False, webhook=False),
    Kind.LEAGUE: Ways(push=False, webhook=False),
    Kind.MODERATION: Ways(webhook=False),
    Kind.ACCOUNT: Ways(push=False, webhook=False),
}
# Muting a game must not cost a player that game, so these still come.
HEARD_WHEN_MUTED = (Kind.REMINDER, Kind.TIMEOUT, Kind.MODERATION, Kind.ACCOUNT, Kind.INVITATION)
NEVER_POSTED = (Kind.CHAT, Kind.ACCOUNT)  # to a webhook
_ONLY_MAIL = Ways(inbox=False, push=False, webhook=False)
_NO_WAY = Ways("off", inbox=False, push=False, webhook=False)


def preferences_of(user: User) -> Preferences:
    try:
        return user.notice_preferences
    except Preferences.DoesNotExist:
        user.notice_preferences = Preferences.objects.get_or_create(user=user)[0]
        return user.notice_preferences


def chosen_ways(preferences: Preferences, kind: str) -> Ways:
    if kind in preferences.ways:
        return msgspec.convert(preferences.ways[kind], Ways)
    # Staff cannot know beforehand which way will still work in an outage.
    return Ways() if kind == Kind.OUTAGE else DEFAULTS.get(kind, _ONLY_MAIL)


def choose_ways(preferences: Preferences, chosen: dict[str, Ways]) -> None:
    preferences.ways = {
        kind: msgspec.to_builtins(ways) for kind, ways in chosen.items() if ways != DEFAULTS[kind]
    }


def ways_for(notice: Notice, user: User) -> Ways:
    """Every way that any part of the notice takes, and by mail the soonest."""
    chosen = [ways_of_part(notice, kind, user) for kind in notice.kinds]
    mailings = {ways.email for ways in chosen}
    if notice.answers_mail and user.may_play and not _is_unwanted_receipt(notice, user):
        mailings.add("now")
    return Ways(
        email=min(mailings, key=get_args(Mailing).index),
        inbox=any(ways.inbox for ways in chosen),
        push=any(ways.push for ways in chosen),
        webhook=any(ways.webhook for ways in chosen),
    )


def ways_of_part(notice: Notice, kind: str, user: User) -> Ways:
    """The ways of one of a notice's `kinds`."""
    ways = ways_of_kind(kind, user)
    if kind == Kind.ANSWER and _is_unwanted_receipt(notice, user):
        return _NO_WAY
    if notice.game_id in preferences_of(user).muted_games and kind not in HEARD_WHEN_MUTED:
        return replace(_NO_WAY, inbox=ways.inbox)
    return ways if _is_for_spectators(notice, kind) else replace(ways, webhook=False)


def _is_unwanted_receipt(notice: Notice, user: User) -> bool:
    return notice.is_receipt and not preferences_of(user).receipts


def _is_for_spectators(notice: Notice, kind: str) -> bool:
    """A webhook's channel is often shared, so it hears of nothing that is the player's alone."""
    if kind == Kind.MODERATION and not notice.game_id:
        return False
    return kind not in (*NEVER_POSTED, *notice.private_kinds)


def ways_of_kind(kind: str, user: User) -> Ways:
    """The player's choice, and what overrules it."""
    if not user.may_play and kind not in (Kind.MODERATION, Kind.ACCOUNT):
        return _NO_WAY
    preferences = preferences_of(user)
    ways = chosen_ways(preferences, kind)
    if preferences.unsubscribed:
        return replace(ways, email="off")
    if kind == Kind.REMINDER and ways.email == "now":
        digested = chosen_ways(preferences, Kind.TURN).email == "digest"
        return replace(ways, email="digest") if digested else ways
    return ways


def is_listed(notice: Notice, user: User) -> bool:
    """In the inbox, unless the player has unticked that for all of its kinds that have a tick."""
    ticks = [chosen_ways(preferences_of(user), k).inbox for k in notice.kinds if k in DEFAULTS]
    return any(ticks) or not ticks


def unsubscribe_url(user: User) -> str:
    # Short, because a long one does not survive the folding of its header.
    return f"{settings.SITE_URL}/u/{preferences_of(user).unsubscribe_code}"
