"""Checks that the lines of a card, each readable alone, make sense together."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct

from games.engine import folded
from games.rules.labmayhem.cards.abilities import FROM_LAB, MOST_TARGETS
from games.rules.labmayhem.cards.clauses import END_OF_TURN, NEXT_TURN
from games.rules.labmayhem.cards.definitions import Ability, Effect

MOST_ABILITIES = 8
MOST_STATICS = 4  # each is worked out for every servant after every effect
LONGEST_NAME = 40
MOST_NAME_WORDS = 8

_Found = Iterator[tuple[int, str]]
_HANDLE = re.compile(r"(s|e|e?[nrt])\d+[a-z]?|lab|none|all|hand")


class Draft(Struct):
    """A card as far as it could be read. `lines` also holds the headings that could not."""

    name: str
    line: int
    facts: dict[str, Any] = {}
    lines: dict[str, int] = {}
    abilities: list[tuple[int, Ability]] = []


def name_fault(name: str) -> str:
    if len(name) > LONGEST_NAME or len(re.split("[ -]+", name)) > MOST_NAME_WORDS:
        return f"A name can be at most {LONGEST_NAME} characters and {MOST_NAME_WORDS} words."
    if not re.fullmatch(r"[^\W\d_](?:[^\W_]|[ ',.!?-])*", name):
        return "A name begins with a letter, and holds only letters, digits, spaces and ' , . ! ? -"
    if _HANDLE.fullmatch(folded(name)):
        return "That name would be mistaken for a word that commands use."
    return ""


def faults_of(draft: Draft, tokens: Collection[str]) -> _Found:
    yield from _missing(draft)
    if "type" not in draft.facts:
        return
    yield from _misplaced(draft)
    if len(draft.abilities) > MOST_ABILITIES:
        yield draft.line, f"A card can have at most {MOST_ABILITIES} abilities."
    if sum(len(a.effects) for _, a in draft.abilities if a.kind == "static") > MOST_STATICS:
        yield draft.line, f"A card can have at most {MOST_STATICS} effects under “always”."
    for kind in ("effect", "rummage"):
        for line in [line for line, ability in draft.abilities if ability.kind == kind][1:]:
            yield line, f"A card has one “{kind}”. Join its clauses with “;”."
    for line, ability in draft.abilities:
        for message in _ability_faults(draft.facts["type"], ability, tokens):
            yield line, message
    if reagent := draft.facts.get("reagent"):
        for effect in reagent.effects:
            for message in _effect_faults("reagent", effect, tokens):
                yield draft.lines["reagent"], message


def _missing(draft: Draft) -> _Found:
    facts = draft.facts
    needed = ["type"] if facts.get("token") else ["type", "cost", "reagent"]
    needed += {"servant": ["stats"], "spellbomb": ["effect"]}.get(facts.get("type", ""), [])
    if facts.get("token") or ("cost" in facts and not facts["cost"].letters):
        needed.append("discipline")
    for heading in needed:
        if heading not in draft.lines or facts.get(heading) == "":
            yield draft.line, f"It needs a line for “{heading}”."


def _misplaced(draft: Draft) -> _Found:
    facts, lines, kind = draft.facts, draft.lines, draft.facts["type"]
    owners = {"stats": "servant", "starter": "servant", "token": "servant"}
    for heading, owner in (owners | {"attach": "transmutation"}).items():
        if facts.get(heading) and kind != owner:
            yield lines[heading], f"Only a {owner} can have “{heading}”."
    if "stats" in facts and not facts["stats"].life:
        yield lines["stats"], "A servant needs at least 1 Life."
    if "trap" in facts and not facts["trap"].total:
        yield lines["trap"], "A trap cannot be free: pausing for it would give it away."
    if facts.get("token") and (facts.get("starter") or "trap" in facts):
        yield lines["token"], "A token is in no deck, so it cannot be a starter or a trap."
    for keyword in facts.get("keywords", ()):
        if kind != "servant" and keyword not in ("desecrator", "precursor"):
            yield lines["keywords"], f"Only a servant can be {keyword}. Try “host gains {keyword}”."


def _ability_faults(kind: str, ability: Ability, tokens: Collection[str]) -> Iterator[str]:
    if kind == "spellbomb" and ability.kind != "effect" and ability.event != FROM_LAB:
        yield "A spellbomb does not stay in play, so this would never work. Use “effect”."
    if ability.familiar and kind != "servant":
        yield "Only a servant can be a familiar."
    if ability.kind == "activated" and kind == "transmutation":
        yield "Only servants and nexuses have activated abilities."
    if kind == "nexus" and any(toll.verb == "dispatch" for toll in ability.tolls):
        yield "A nexus cannot be dispatched."
    if (kind, ability.kind) == ("transmutation", "effect") and len(ability.targets) >= MOST_TARGETS:
        yield f"With its host, a transmutation can have at most {MOST_TARGETS} targets."
    if ability.subject and ability.subject.mode == "host" and kind != "transmutation":
        yield "Only a transmutation has a host."
    for effect in ability.effects:
        yield from _effect_faults(kind, effect, tokens, ability.event)


def _effect_faults(
    kind: str, effect: Effect, tokens: Collection[str], event: str = ""
) -> Iterator[str]:
    counted = [count.of for count in (effect.per, effect.condition) if count and count.of]
    modes = {selector.mode for selector in (*effect.selectors, *counted)}
    if "host" in modes and kind != "transmutation":
        yield "Only a transmutation in play has a host."
    if effect.verb == "create" and folded(effect.word) not in tokens:
        yield f"The set has no token “{effect.word[:60]}”. Add it as a servant with “token: yes”."
    if (
        (effect.verb, effect.word) == ("return", "play")
        and "this" in modes
        and kind not in ("servant", "nexus")
    ):
        yield "Only a servant or a nexus can return to play."
    if kind in ("spellbomb", "reagent"):
        if "this" in modes and (effect.verb, event) != ("return", FROM_LAB):
            yield f"A {kind} is not in play, so “this” names nothing."
        if effect.verb == "hide" and effect.until not in (END_OF_TURN, NEXT_TURN):
            yield f"Nothing can lie beneath a {kind}. Hide it until {END_OF_TURN} or {NEXT_TURN}."
