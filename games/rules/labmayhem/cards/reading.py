"""Reads a card set from its text, reporting every fault with its card and line."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib.resources import files
from typing import Any

from games.engine import Fault, Faults, folded
from games.rules.labmayhem.cards import phrases
from games.rules.labmayhem.cards.abilities import check_ability, read_ability, read_clauses
from games.rules.labmayhem.cards.definitions import (
    KINDS,
    Ability,
    Card,
    CardSet,
    Cost,
    Reagent,
    Selector,
    in_order,
)
from games.rules.labmayhem.cards.phrases import UnknownPhrase
from games.rules.labmayhem.cards.soundness import Draft, faults_of, name_fault

LONGEST_SET = 400_000  # characters
LONGEST_LINE = 500
MOST_CARDS = 1000
FEWEST_CARDS = 11  # four copies of each make a deck
MOST_FAULTS = 200

_PLAIN = str.maketrans("’‘−–—", "''---")
_SYNONYMS = {"flavour": "flavor", "disciplines": "discipline", "keyword": "keywords"}
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


@lru_cache(maxsize=1)
def standard_text() -> str:
    return files(__package__).joinpath("standard.txt").read_text(encoding="utf-8")


@lru_cache(maxsize=32)
def read_set(text: str) -> CardSet:
    """Raises `Faults` unless the whole set is sound."""
    if len(text) > LONGEST_SET:
        raise Faults([Fault(0, f"A card set can be at most {LONGEST_SET:,} characters.")])
    faults: list[Fault] = []
    title, drafts = _read_drafts(text, faults)
    tokens = {folded(draft.name) for draft in drafts if draft.facts.get("token")}
    seen: dict[str, Draft] = {}
    for draft in drafts:
        found = list(faults_of(draft, tokens))
        if (first := seen.setdefault(folded(draft.name), draft)) is not draft:
            found.append((draft.line, f"The set has this name already, on line {first.line}."))
        faults += [Fault(line, f"{draft.name}: {message}") for line, message in found]
    if len(drafts) - len(tokens) < FEWEST_CARDS and len(faults) < MOST_FAULTS:
        counted = f"This one has {len(drafts) - len(tokens)}."
        faults.append(Fault(0, f"A set needs {FEWEST_CARDS} cards to make a deck. {counted}"))
    if faults:
        faults.sort(key=lambda fault: (not fault.line, fault.line))
        if len(faults) > MOST_FAULTS:
            faults[MOST_FAULTS:] = [Fault(0, f"Those are the first {MOST_FAULTS} faults.")]
        raise Faults(faults)
    return CardSet(title, [_finished(draft) for draft in drafts])


def tidy_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines with plain spaces and dashes, and without invisible marks."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        if not line.isascii():
            line = unicodedata.normalize("NFKC", line).translate(_PLAIN)
        if not line.isprintable():
            line = "".join(c for c in line if c.isprintable() or c.isspace())
        if line.strip():
            yield number, line


def _read_drafts(text: str, faults: list[Fault]) -> tuple[str, list[Draft]]:
    title = "Custom set"
    drafts: list[Draft] = []
    for number, line in tidy_lines(text):
        line = " ".join(line.split())
        if line.startswith("#"):
            continue
        if len(faults) > MOST_FAULTS:
            break
        heading, colon, value = (part.strip() for part in line.partition(":"))
        try:
            if len(line) > LONGEST_LINE:
                raise UnknownPhrase(f"A line can be at most {LONGEST_LINE} characters.")
            if line.startswith("["):
                if len(drafts) == MOST_CARDS:
                    raise Faults([Fault(number, f"A set can have at most {MOST_CARDS} cards.")])
                name = line.strip("[] ")
                drafts.append(Draft(name[:60], number))
                if problem := name_fault(name):
                    raise UnknownPhrase(problem)
            elif not colon:
                raise UnknownPhrase(
                    "Write “[Name]” to begin a card, or “heading: text” within one."
                )
            elif heading.lower() == "set" and not drafts:
                title = _read_prose(value)[:80] or title
            elif not drafts:
                raise UnknownPhrase("This comes before the first card. Begin one with “[Name]”.")
            else:
                _read_line(drafts[-1], number, heading.lower(), value)
        except UnknownPhrase as problem:
            faults.append(
                Fault(number, f"{drafts[-1].name}: {problem}" if drafts else str(problem))
            )
    return title, drafts


def _read_line(draft: Draft, number: int, heading: str, value: str) -> None:
    heading = _SYNONYMS.get(heading, heading)
    if heading in _FACTS:
        if heading in draft.lines:
            raise UnknownPhrase(f"It has “{heading}” already, on line {draft.lines[heading]}.")
        draft.lines[heading] = number
        draft.facts[heading] = _FACTS[heading](value if heading == "flavor" else value.lower())
        return
    draft.lines.setdefault(heading, number)
    ability = read_ability(heading, value.lower())
    if ability is None:
        headings = (*_FACTS, "effect", "always", "resource", "rummage", "when", "at", "pay")
        raise phrases.unknown(heading, "a heading", headings)
    draft.abilities.append((number, ability))


def _read_kind(text: str) -> str:
    if text not in KINDS:
        raise phrases.unknown(text, "a type of card", KINDS)
    return text


def _read_answer(text: str) -> bool:
    if text not in _ANSWERS:
        raise UnknownPhrase(f"Write yes or no, not “{text[:60]}”.")
    return _ANSWERS[text]


def _read_prose(text: str) -> str:
    if "{" in text:
        raise UnknownPhrase("Text cannot hold curly brackets.")
    return text


def _read_keywords(text: str) -> tuple[str, ...]:
    words = filter(None, map(str.strip, re.split("[,;.]", text)))
    return tuple(dict.fromkeys(map(phrases.read_keyword, words)))


def _read_reagent(text: str) -> Reagent:
    body = re.sub(r"[,; ]*\brecycles?\.?$", "", text)
    if re.fullmatch(r"[0-9cmrant ]*|\w{1,3}", body):
        return Reagent(phrases.read_ingredients(body), recycles=body != text)
    effects = read_clauses(body)
    check_ability(Ability("effect", effects))
    return Reagent(effects=effects, recycles=body != text)


def _read_attach(text: str) -> Selector:
    selector = phrases.read_selector(text if text.startswith("target ") else f"target {text}")
    if (selector.noun, selector.place) != ("servant", "play"):
        raise UnknownPhrase("A transmutation attaches to a servant, as in “target enemy servant”.")
    return selector


_FACTS: dict[str, Callable[[str], Any]] = {
    "type": _read_kind,
    "discipline": phrases.read_disciplines,
    "cost": phrases.read_cost,
    "stats": phrases.read_stats,
    "reagent": _read_reagent,
    "keywords": _read_keywords,
    "trap": phrases.read_cost,
    "starter": _read_answer,
    "token": _read_answer,
    "attach": _read_attach,
    "flavor": _read_prose,
}


def _finished(draft: Draft) -> Card:
    facts, kind = draft.facts, draft.facts["type"]
    cost = facts.get("cost", Cost())

    def having(kind: str) -> tuple[Ability, ...]:
        return tuple(ability for _, ability in draft.abilities if ability.kind == kind)

    anywhere = Selector("target", "servant") if kind == "transmutation" else None
    return Card(
        name=draft.name,
        kind=kind,
        disciplines=facts.get("discipline") or in_order("".join(set(cost.letters))),
        cost=cost,
        reagent=facts.get("reagent", Reagent()),
        stats=facts.get("stats"),
        keywords=facts.get("keywords", ()),
        trap=facts.get("trap"),
        starter=facts.get("starter", False),
        token=facts.get("token", False),
        attach=facts.get("attach", anywhere),
        flavor=facts.get("flavor", ""),
        effect=next(iter(having("effect")), None),
        statics=having("static"),
        triggers=having("trigger"),
        activated=having("activated"),
        resources=having("resource"),
        rummage=next(iter(having("rummage")), None),
    )
