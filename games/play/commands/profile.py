"""The commands for a player's name, time zone and sleep hours."""

import re
from copy import copy
from datetime import time

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.mentions import mention
from accounts.models import LONGEST_NAME, User
from accounts.plain_text import one_line
from accounts.zones import zones_like, zones_meant
from games.engine.refusals import Refusal, listed
from games.play.commands.arguments import OFF, fitting, plain, time_of_day
from games.play.commands.registry import Sender, anywhere

MOST_ZONES_OFFERED = 6

_PLACEHOLDER = "your name"  # in the tap that a first mail offers for editing
_SENTENCE = r"(?!.*\b(?:your?|it|that|this|of|out|are|was|and|for)\b)(?!(?:a|the) )"
_PLACE = rf"{_SENTENCE}\S*(?: \S+){{0,4}}"
_UNTIL = re.compile(r" ?(?:[-–—]|\bto\b|\buntil\b|\btill\b) ?")


@anywhere("name NAME", "Set the name that others see.", takes=fitting(f"{_PLACEHOLDER}|{_PLACE}"))
def _name(sender: Sender, text: str) -> str:
    name = one_line(re.sub(r"(?i)^(?:is|to) ", "", text[:200])).strip("\"“”' ")
    name = re.sub(r"(?<=\w{3})[.!]$", "", name)  # a phone's, and not that of an initial
    if not name or name.casefold() == _PLACEHOLDER:
        raise Refusal("Put your own name after the word, as in: name Ada")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can be at most {LONGEST_NAME} characters.")
    _change(sender.user, name=name)
    return f"Others now see you as {mention(sender.user)}."


@anywhere("zone CITY", "Set your time zone.", aliases=("timezone", "tz"), takes=fitting(_PLACE))
def _zone(sender: Sender, text: str) -> str:
    meant = zones_meant(text)
    if len(meant) == 1:
        is_first = not sender.user.is_introduced and sender.user.sleep_from is None
        _change(sender.user, time_zone=meant[0], is_introduced=True)
        advice = " To stop your clocks at night, send “sleep 23-7”." if is_first else ""
        return describe_zone(sender.user) + advice
    typed = one_line(text[:80])
    if not typed:
        raise Refusal("Put a large city near you after the word, as in: zone Berlin")
    offered = meant or zones_like(text)
    why = f"“{typed}” could be several time zones" if meant else f"“{typed}” is no zone that I know"
    if not 0 < len(offered) <= MOST_ZONES_OFFERED:
        raise Refusal(f"{why}. Name a large city near you, or an offset such as UTC+2.")
    raise Refusal(f"{why}. Send {listed([f'“zone {zone}”' for zone in offered], 'or')}.")


@anywhere("time zone CITY", "", takes=fitting(rf"zone\b:? ?{_PLACE}"))
def _time_zone(sender: Sender, text: str) -> str:
    return _zone(sender, re.sub(r"(?i)^zone\b:?", "", text))


@anywhere(
    "sleep 23-7",
    "Stop your clocks each night, until “sleep off”.",
    takes=fitting(rf"{OFF}|(?:hours:? )?(?:from )?(?:\d|midnight).{{0,30}}|"),
)
def _sleep(sender: Sender, text: str) -> str:
    typed = re.sub(r"^(?:hours:? )?(?:from )?", "", plain(text))
    if re.fullmatch(OFF, typed):
        _change(sender.user, sleep_from=None, sleep_until=None)
    elif typed:
        ends: list[time | None] = [time_of_day(end) for end in _UNTIL.split(typed)]
        if len(ends) != 2 or None in ends or ends[0] == ends[1]:
            raise Refusal("Write the hours as 23-7, or as 10:30pm to 6am.")
        _change(sender.user, sleep_from=ends[0], sleep_until=ends[1])
    return describe_sleep(sender.user)


def introduction_wanted(user: User) -> str:
    """A paragraph to end the answer that seats a newcomer."""
    if user.is_introduced:
        return ""
    return (
        f"\n\nOthers see you as {mention(user)}, and your clock runs on {user.time_zone} time. "
        "So that it stops for your night, reply with your own name, city and hours, as in: "
        "name Ada; zone Berlin; sleep 23-7"
    )


def describe_zone(user: User) -> str:
    now = timezone.localtime(timezone=user.zone)
    if user.time_zone.startswith("Etc/"):
        return (
            f"Your time zone is UTC{now:%z}, where it is now {now:%H:%M}. It has no summer time: "
            "for that, name a city."
        )
    return f"Your time zone is {user.time_zone}, where it is now {now:%H:%M}."


def describe_sleep(user: User) -> str:
    if user.sleep_from is None or user.sleep_until is None:
        return "You have no sleep hours."
    return f"You sleep from {user.sleep_from:%H:%M} to {user.sleep_until:%H:%M}, {user.time_zone}."


def _change(user: User, **values: object) -> None:
    changed = copy(user)
    vars(changed).update(values)
    try:
        changed.clean()
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    vars(user).update(values)
    user.save(update_fields=list(values))
