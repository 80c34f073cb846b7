"""Reads one ability line: a heading that says when, a colon, and clauses that say what."""

import re

from msgspec.structs import replace

from games.rules.labmayhem.cards import phrases
from games.rules.labmayhem.cards.clauses import LASTING, read_effect
from games.rules.labmayhem.cards.definitions import Ability, Cost, Effect, Selector
from games.rules.labmayhem.cards.phrases import UnknownPhrase

MOST_CLAUSES = 6
MOST_TARGETS = 2

FROM_LAB = "is scrapped from your lab"
MEASURED_EVENTS = (
    "deals combat damage",
    "damages a servant",
    "damages a lab",
    "is damaged",
    "is healed",
    "gets a counter",
)
EVENTS = (
    "is assembled",
    "enters play",
    "leaves play",
    "is scrapped",
    FROM_LAB,
    "attacks",
    "blocks",
    "is dispatched",
    "is recalled",
    *MEASURED_EVENTS,
)

_TURN = re.compile(r"at (?:the )?(start|beginning|end) of (your|each|(?:the )?enemy) turn")
_WHOSE = {"your": "friendly", "each": ""}
_TOLLS = ("dispatch", "sacrifice", "discard", "remove")


def read_clauses(text: str) -> tuple[Effect, ...]:
    clauses = [part.strip().removeprefix("then ") for part in re.split(r";|\.(?: |$)", text)]
    clauses = [clause for clause in clauses if clause]
    if not 1 <= len(clauses) <= MOST_CLAUSES:
        raise UnknownPhrase(f"An ability has from 1 to {MOST_CLAUSES} clauses, parted by “;”.")
    return tuple(map(read_effect, clauses))


def read_ability(heading: str, text: str) -> Ability | None:
    """None if the heading is not that of an ability. Both come in lower case."""
    if heading.startswith("familiar"):
        ability = read_ability(heading.removeprefix("familiar").strip(" ,-"), text)
        if ability and (ability.kind == "effect" or any(map(_dispatches, ability.tolls))):
            raise UnknownPhrase("A familiar is not assembled there and cannot pay by dispatching.")
        return ability and replace(ability, familiar=True)
    ability = _read_heading(heading)
    if ability is None:
        return None
    if ability.kind == "resource" and "make " not in text:
        text = f"make {text}"
    ability = replace(ability, effects=read_clauses(text))
    check_ability(ability)
    return ability


def _dispatches(toll: Effect) -> bool:
    return toll.verb == "dispatch"


def _read_heading(heading: str) -> Ability | None:
    if heading in ("effect", "resource", "rummage"):
        return Ability(heading, (), familiar=heading == "rummage")
    if heading == "always":
        return Ability("static", ())
    if found := _TURN.fullmatch(heading):
        event = "turn ends" if found[1] == "end" else "turn starts"
        whose = Selector("lab", side=_WHOSE.get(found[2], "enemy"))
        return Ability("trigger", (), event=event, subject=whose)
    first, _, rest = heading.partition(" ")
    if first in ("when", "whenever"):
        return _read_trigger(rest.removesuffix(" from play"))
    if first == "at":
        raise UnknownPhrase("Write “at the start of your turn”; or with end, each or the enemy.")
    return _read_price(rest) if first == "pay" else None


def _read_trigger(text: str) -> Ability:
    event = next((event for event in EVENTS if text.endswith(f" {event}")), None)
    if event is None:
        raise phrases.unknown(text.partition(" ")[2], "something that can happen", EVENTS)
    subject = phrases.read_selector(text.removesuffix(f" {event}"))
    if subject.mode == "lab" and event == "is damaged":
        return Ability("trigger", (), event=event, subject=subject)
    in_play = subject.place == "play" and subject.noun != "room"
    if subject.mode not in ("this", "host", "a") or not in_play:
        raise UnknownPhrase("A trigger watches this, host, or “a” card such as “another servant”.")
    if event == FROM_LAB and subject.mode != "this":
        raise UnknownPhrase(f"Only “this” can be watched for “{event}”.")
    return Ability("trigger", (), event=event, subject=subject)


def _read_price(text: str) -> Ability:
    cost, tolls = Cost(), list[Effect]()
    for part in filter(None, map(str.strip, text.split(","))):
        if part.partition(" ")[0] not in _TOLLS:
            more = phrases.read_cost(part)
            cost = phrases.read_cost(f"{cost.generic + more.generic}{cost.letters}{more.letters}")
            continue
        toll = read_effect("dispatch this" if part == "dispatch" else part)
        on_itself = toll.verb in ("sacrifice", "discard") or toll.what == Selector("this")
        if not on_itself or toll.per or toll.amount is None:
            raise UnknownPhrase(
                f"As a price, “{toll.verb}” applies to this card, by a fixed amount."
            )
        if any(toll.verb == other.verb for other in tolls):
            raise UnknownPhrase(f"A price can have “{toll.verb}” once.")
        tolls.append(toll)
    if not cost.total and not tolls:
        raise UnknownPhrase("An activated ability needs a price, as in “pay 1C, dispatch”.")
    return Ability("activated", (), cost=cost, tolls=tuple(tolls))


def check_ability(ability: Ability) -> None:
    if len(ability.targets) > MOST_TARGETS:
        raise UnknownPhrase(f"An ability can have at most {MOST_TARGETS} targets.")
    has_that = ability.subject is not None and ability.subject.mode != "lab"
    named = False
    for effect in ability.effects:
        modes = {selector.mode for selector in effect.selectors}
        if "that" in modes and not has_that:
            raise UnknownPhrase(
                "“that” is the card that set off a trigger, and here there is none."
            )
        if "it" in modes and not named:
            raise UnknownPhrase("“it” is what an earlier clause named, and here there is none.")
        if effect.amount is None and ability.event not in MEASURED_EVENTS:
            raise UnknownPhrase("“that much” needs a trigger on damage, healing or counters.")
        if effect.if_so and effect is ability.effects[0]:
            raise UnknownPhrase("“if so” needs a clause before it.")
        named = named or bool(modes - {"lab"}) or effect.verb == "create"
        if ability.kind == "resource" and (effect.verb != "make" or effect.optional):
            raise UnknownPhrase("A resource only makes ingredients, as in “resource: C”.")
        if ability.kind == "static":
            steady = not (effect.until or effect.optional or effect.if_so)
            if effect.verb not in LASTING or modes - {"this", "host", "each"} or not steady:
                raise UnknownPhrase(
                    "After “always”, say what this, host or each of a group gets, becomes or gains."
                )
