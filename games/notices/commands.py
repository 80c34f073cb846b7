"""The commands by which a player chooses what mail they get."""

import re

from accounts.mentions import literal, mention
from accounts.models import User
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal, listed
from games.models import Game
from games.notices import choices
from games.notices.preferences import preferences_of
from games.play.commands import profile
from games.play.commands.arguments import OFF, ON, fitting, plain, switch, time_of_day
from games.play.commands.registry import Sender, anywhere

_SWITCH = fitting(f"{ON}|{OFF}|")
_WHICH_GAME = fitting(r"(?!.*\b(?:me|you|your|him|her|is)\b).{0,80}")
_THIS_GAME = ("", "on", "game", "this", "this game", "this table")
_ALL_MAIL = fitting(r"me|(?:all )?(?:e-?)?mails?|all|")


@anywhere("settings", "See your settings.", aliases=("preferences",), takes=fitting(""))
def _settings(sender: Sender, text: str) -> str:
    user = sender.user
    lines = [
        f"Others see you as {mention(user)}.",
        profile.describe_zone(user),
        profile.describe_sleep(user),
        *(describe(user) for describe in (_receipts_are, _mail_is, _digest_is, _subscription_is)),
    ]
    if muted := [game for game in _live_games(user) if choices.is_muted(user, game.pk)]:
        lines.append(f"You have muted {_titles(muted, 'and')}.")
    changing = "To change them, use name, zone, sleep, receipts, brief, digest, mute or stop."
    return "\n".join(["Your settings:", *(f"· {line}" for line in lines), "", changing])


@anywhere(
    "receipts off",
    "No mail that only confirms a move, until “receipts on”.",
    aliases=("receipt",),
    takes=_SWITCH,
)
def _receipts(sender: Sender, text: str) -> str:
    choices.set_receipts(sender.user, switch("receipts", text))
    return _receipts_are(sender.user)


def _receipts_are(user: User) -> str:
    if preferences_of(user).receipts:
        return "Receipts are on: each move that you mail is confirmed."
    return "Receipts are off. You are still told if a move is refused."


@anywhere("brief on", "Short, plain mail, until “brief off”.", takes=_SWITCH)
def _brief(sender: Sender, text: str) -> str:
    choices.set_brief(sender.user, switch("brief", text))
    return _mail_is(sender.user)


def _mail_is(user: User) -> str:
    return (
        "Your mail is short and plain." if preferences_of(user).brief else "Your mail is in full."
    )


@anywhere(
    "digest 8",
    "One mail a day at that hour, until “digest off”.",
    takes=fitting(rf"{ON}|{OFF}|(?:at )?(?:\d.{{0,10}}|noon|midnight)|"),
)
def _digest(sender: Sender, text: str) -> str:
    user, typed = sender.user, plain(text).removeprefix("at ")
    if re.fullmatch(OFF, typed):
        choices.set_digest(user, None)
    elif re.fullmatch(ON, typed):
        choices.set_digest(user, preferences_of(user).digest_hour)
    elif (at := time_of_day(typed)) and not at.minute:
        choices.set_digest(user, at.hour)
    else:
        raise Refusal("A digest comes at a whole hour, 0 to 23. Send “digest 8” or “digest off”.")
    return _digest_is(user)


def _digest_is(user: User) -> str:
    hour = choices.digest_hour_of(user)
    if hour is None:
        return "You have no digest: mail comes as things happen."
    return f"Your digest comes each day at {hour:02}:00, {user.time_zone}."


@anywhere("mute", "Less mail from this game, until “unmute”.", takes=_WHICH_GAME)
def _mute(sender: Sender, text: str) -> str:
    if re.fullmatch(OFF, plain(text)):
        return _unmute(sender, "")
    game = _game_meant(sender, "mute", text, _live_games(sender.user))
    choices.set_muted(sender.user, game.pk, True)
    return (
        f"You have muted “{literal(game.name)}”. Its clock still runs, and you are reminded before "
        "a deadline. To undo this, send “unmute”."
    )


@anywhere("unmute", "", takes=_WHICH_GAME)
def _unmute(sender: Sender, text: str) -> str:
    user = sender.user
    games = [g for g in _live_games(user) if sender.game_id or choices.is_muted(user, g.pk)]
    game = _game_meant(sender, "unmute", text, games)
    choices.set_muted(user, game.pk, False)
    return f"You get mail from “{literal(game.name)}” again."


def _live_games(user: User) -> list[Game]:
    live = Game.objects.filter(status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    return list(live.filter(seats__user=user).only("name").order_by("-active_at"))


def _game_meant(sender: Sender, verb: str, text: str, games: list[Game]) -> Game:
    if plain(text) not in _THIS_GAME:
        meant = [game for game in games if folded(game.name) == folded(plain(text))]
    else:
        meant = [game for game in games if sender.game_id in ("", game.pk)]
    if len(meant) == 1:
        return meant[0]
    if not games:
        raise Refusal(f"You have no game to {verb}.")
    raise Refusal(
        f"Reply to a mail of the game that you want to {verb}, or name it: "
        f"{_titles(games[:10], 'or')}."
    )


def _titles(games: list[Game], joiner: str) -> str:
    return listed([f"“{literal(game.name)}”" for game in games], joiner)


@anywhere(
    "unsubscribe", "No mail but answers, until “subscribe”.", aliases=("stop",), takes=_ALL_MAIL
)
def _unsubscribe(sender: Sender, text: str) -> str:
    if not _ALL_MAIL.fullmatch(plain(text)):
        raise Refusal("To get no more mail, send “unsubscribe” alone.")
    choices.set_subscribed(sender.user, False)
    clocks = " The clocks of your games still run." if _live_games(sender.user) else ""
    return f"{_subscription_is(sender.user)}{clocks} To undo this, send “subscribe”."


@anywhere("subscribe", "", aliases=("resubscribe", "unstop"), takes=_ALL_MAIL)
def _subscribe(sender: Sender, text: str) -> str:
    choices.set_subscribed(sender.user, True)
    return _subscription_is(sender.user)


def _subscription_is(user: User) -> str:
    if preferences_of(user).unsubscribed:
        return "You are unsubscribed, and get only answers to your own mail."
    return "You are subscribed to our mail."
