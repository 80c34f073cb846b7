"""A player's choices about mail, as plain functions for the settings page and mail commands."""

from msgspec.structs import replace

from accounts.models import User
from games.engine.refusals import Refusal
from games.models import Game, Notice
from games.notices.bounces.suppressions import resend_open_calls
from games.notices.email.send import reconsider
from games.notices.preferences import DEFAULTS, choose_ways, chosen_ways, preferences_of

Kind = Notice.Kind

# The rest is rare, and often cannot wait a day.
_DIGESTED = (Kind.TURN, Kind.REMINDER, Kind.TIMEOUT, Kind.OVER, Kind.TABLE, Kind.CHAT, Kind.LEAGUE)


def set_receipts(user: User, on: bool) -> None:
    _save(user, receipts=on)


def set_brief(user: User, on: bool) -> None:
    _save(user, brief=on)


def set_subscribed(user: User, on: bool) -> None:
    _save(user, unsubscribed=not on)
    if on:
        resend_open_calls(user)


def digest_hour_of(user: User) -> int | None:
    """None unless the player's turns are kept for a digest."""
    mine = preferences_of(user)
    return mine.digest_hour if chosen_ways(mine, Kind.TURN).email == "digest" else None


def set_digest(user: User, hour: int | None) -> None:
    """Keeps the mail of games and leagues for that hour, or with None sends it all at once.

    A kind that the player has turned off stays off.
    """
    if hour is not None and not 0 <= hour <= 23:
        raise Refusal("A digest's hour runs from 0 to 23.")
    mine = preferences_of(user)
    ways = {kind: chosen_ways(mine, kind) for kind in DEFAULTS}
    for kind, chosen in ways.items():
        if hour is None and chosen.email == "digest":
            ways[kind] = replace(chosen, email="now")
        elif hour is not None and chosen.email == "now" and kind in _DIGESTED:
            ways[kind] = replace(chosen, email="digest")
    choose_ways(mine, ways)
    _save(user, ways=mine.ways, digest_hour=mine.digest_hour if hour is None else hour)
    reconsider(user)


def is_muted(user: User, game_id: str) -> bool:
    return game_id in preferences_of(user).muted_games


def set_muted(user: User, game_id: str, on: bool) -> None:
    """See `preferences.HEARD_WHEN_MUTED` for what a muted game still sends."""
    if on and not user.seats.filter(game=game_id).exists():
        raise Refusal("You can mute only a game in which you have a seat.")
    was_muted = is_muted(user, game_id)
    # Games that are over fall away, so the list stays short.
    live = user.seats.filter(game__status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    others = live.filter(game__in=preferences_of(user).muted_games).exclude(game=game_id)
    muted = list(others.values_list("game", flat=True))
    _save(user, muted_games=[*muted, game_id] if on else muted)
    if was_muted and not on:
        resend_open_calls(user)


def _save(user: User, **values: object) -> None:
    mine = preferences_of(user)
    for name, value in values.items():
        setattr(mine, name, value)
    mine.save(update_fields=list(values))
