"""Reads one clause of an ability, such as `deal 2 to target enemy servant`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from games.rules.labmayhem.cards import phrases
from games.rules.labmayhem.cards.definitions import Effect, Selector
from games.rules.labmayhem.cards.phrases import NUMBER, UnknownPhrase

END_OF_TURN, NEXT_TURN, HOST_LEAVES = "end of turn", "your next turn", "this leaves play"

_N = rf"(?P<amount>{NUMBER}|that much|that many)"
_WHAT, _TO = r"(?P<what>.+?)", r"(?P<to>.+)"
_COUNTERS = rf"{_N} (?P<counter>\S+) counters?"
_ENEMY = r"(?P<enemy>(?:the )?enemy )?"
# Each verb with its pattern, and an example for whoever gets it wrong.
_FORMS = {
    "deal": (rf"deal {_N}(?: damage)? to {_WHAT}", "deal 2 to target servant"),
    "heal": (rf"heal {_N}(?: damage)? (?:from|on) {_WHAT}", "heal 2 from target servant"),
    "fortify": (rf"fortify {_N}", "fortify 2"),
    "scrap": (rf"scrap {_WHAT}", "scrap target nexus"),
    "vaporize": (rf"vaporize {_WHAT}", "vaporize target servant"),
    "sacrifice": (rf"{_ENEMY}sacrifices? {_WHAT}", "sacrifice a servant"),
    "draw": (rf"{_ENEMY}draws? {_N}(?: cards?)?", "draw 1"),
    "discard": (rf"{_ENEMY}discards? {_N}(?: cards?)?", "enemy discards 1"),
    "rummage": ("rummage", "rummage"),
    "reveal": (
        rf"reveal (?:the )?(?:top {_N}(?: cards?)? of )?(?:your |{_ENEMY})(?P<word>hand|rooms|lab)",
        "reveal enemy hand”, “reveal enemy rooms” or “reveal top 2 of your lab",
    ),
    "dispatch": (rf"dispatch {_WHAT}", "dispatch target servant"),
    "recall": (rf"recall {_WHAT}", "recall target servant"),
    "stun": (rf"stun {_WHAT}(?: for (?P<amount>{NUMBER}) recalls?)?", "stun it for 1 recall"),
    "unstun": (rf"unstun {_WHAT}", "unstun target servant"),
    "hide": (rf"hide {_WHAT}", "hide target servant until this leaves play"),
    "release": ("release(?: hidden cards)?", "release hidden cards"),
    "make": (r"make (?P<ingredients>\w+)", "make CC"),
    "return": (
        rf"return {_WHAT} to (?:your |its owner's )?(?P<word>hand|play)",
        "return target servant in your scrapheap to hand",
    ),
    "create": (rf"create {_N} (?P<word>.+?)(?: tokens?)?", "create 2 Sapling"),
    "place": (rf"place {_COUNTERS} on {_WHAT}", "place 1 +1/+1/+0/+1 counter on this"),
    "remove": (rf"remove {_COUNTERS} from {_WHAT}", "remove 1 charge counter from this"),
    "move": (
        rf"move (?:all counters|{_COUNTERS}) from {_WHAT} to {_TO}",
        "move all counters from this to target servant",
    ),
    "attach": (rf"attach {_WHAT} to {_TO}", "attach target transmutation to target servant"),
    "take": (rf"take control of {_WHAT}", "take control of target enemy servant"),
    "gets": (rf"{_WHAT} gets? (?P<adjustment>\S+)", "host gets +1/+1/+0/+0"),
    "becomes": (rf"{_WHAT} becomes? (?P<setting>\S+)", "host becomes 0/1/-/-"),
    "gains": (rf"{_WHAT} (?:gains?|has) (?P<keyword>.+)", "host gains eager"),
}
VERBS = tuple(_FORMS)
LASTING = ("gets", "becomes", "gains")

_SCALING = ("deal", "heal", "fortify", "draw", "discard", "make", "create", "place", "gets")
_ON_SERVANTS = ("dispatch", "recall", "stun", "unstun", "take", *LASTING)
_WORDS: dict[str, Callable[[str], str]] = {
    "counter": phrases.read_counter,
    "ingredients": phrases.read_ingredients,
    "keyword": phrases.read_keyword,
    "word": str,
}
_OPENING = re.compile(
    rf"(?P<if_so>if so,? )?(?:if at least (?P<threshold>{NUMBER}) (?P<condition>[^,]+), )?"
    r"(?P<optional>you may )?(?P<rest>.*)"
)
_UNTIL = re.compile(rf" until (?:the )?({END_OF_TURN}|{NEXT_TURN}|{HOST_LEAVES})")


@lru_cache(maxsize=8192)
def read_effect(source: str) -> Effect:
    """Takes a clause in lower case with single spaces."""
    opening = _OPENING.fullmatch(source)
    assert opening
    text = opening["rest"]
    parts: dict[str, Any] = {"if_so": bool(opening["if_so"]), "optional": bool(opening["optional"])}
    if opening["condition"]:
        parts["threshold"] = phrases.read_number(opening["threshold"])
        parts["condition"] = phrases.read_count(opening["condition"])
    if until := _UNTIL.search(text):
        parts["until"], text = until[1], text[: until.start()] + text[until.end() :]
    text, scales, count = text.partition(" for each ")
    if scales:
        parts["per"] = phrases.read_count(count)
    for verb, (pattern, _) in _FORMS.items():
        if found := re.fullmatch(pattern, text):
            effect = Effect(source, verb, **parts, **_read_parts(verb, found.groupdict()))
            _check(effect)
            return effect
    raise _no_such_form(text)


def _read_parts(verb: str, found: dict[str, str | None]) -> dict[str, Any]:
    # A stun with no end, and a move of all counters, have no amount.
    parts: dict[str, Any] = {"amount": 0} if verb in ("stun", "move") else {}
    for name, text in found.items():
        if text is None:
            continue
        if name in ("what", "to"):
            parts[name] = phrases.read_selector(text)
        elif name == "amount":
            parts[name] = None if text.startswith("that") else phrases.read_number(text)
            if parts[name] == 0:
                raise UnknownPhrase("An amount must be from 1 to 99.")
        elif name == "enemy":
            parts[name] = True
        elif name in _WORDS:
            parts["word"] = _WORDS[name](text)
        else:
            read = phrases.read_adjustment if name == "adjustment" else phrases.read_setting
            parts["stats"] = read(text)
    return parts


def _no_such_form(text: str) -> UnknownPhrase:
    words = text.split() or [""]
    for word in words:
        for verb in (word, word.removesuffix("s"), f"{word}s"):
            if verb in _FORMS:
                return UnknownPhrase(f"“{text[:80]}” is not an effect. Try “{_FORMS[verb][1]}”.")
    return phrases.unknown(words[0], "the verb of an effect", _FORMS)


def _check(effect: Effect) -> None:
    verb = effect.verb
    if effect.per and verb not in _SCALING:
        raise UnknownPhrase(f"“{verb}” has no amount for “for each” to multiply.")
    if effect.until and verb != "hide" and (verb not in LASTING or effect.until == HOST_LEAVES):
        raise UnknownPhrase(f"“{verb}” cannot last until {effect.until}.")
    if verb == "gains" and effect.word == "precursor":
        raise UnknownPhrase("Precursor acts on assembly, so a card in play cannot gain it.")
    for selector in effect.selectors:
        _check_selector(effect, selector)
    what = effect.what
    if verb == "sacrifice" and what and (what.mode not in ("a", "this") or what.side == "enemy"):
        raise UnknownPhrase("Players sacrifice their own cards: “sacrifice this” or “a servant”.")
    if verb == "return" and what and effect.word == "play":
        from_play = what.noun and what.place == "play"
        if from_play or what.noun not in ("", "servant", "nexus"):
            raise UnknownPhrase("Only a servant or a nexus in a scrapheap can return to play.")
    if verb == "attach" and what and what.mode != "this" and what.noun != "transmutation":
        raise UnknownPhrase("Only a transmutation can be attached.")
    if effect.to and effect.to.mode == "each":
        raise UnknownPhrase(f"“{verb}” needs one card to move to, not each.")


def _check_selector(effect: Effect, selector: Selector) -> None:
    verb, noun = effect.verb, selector.noun
    if selector.mode == "lab" and verb != "deal":
        raise UnknownPhrase(f"A lab can be dealt damage, but “{verb}” needs a card.")
    if selector.place == "hand" or noun == "room":
        raise UnknownPhrase("Rooms and cards in a hand can only be counted or revealed.")
    if selector.place == "scrapheap" and verb not in ("return", "vaporize"):
        raise UnknownPhrase(f"A card in a scrapheap can be returned or vaporized, not “{verb}”.")
    if selector.place == "play" and noun == "spellbomb":
        raise UnknownPhrase("A spellbomb is never in play. Add “in your scrapheap”.")
    servants = verb in _ON_SERVANTS or (verb == "attach" and selector is effect.to)
    if servants and noun not in ("", "servant", "familiar"):
        raise UnknownPhrase(f"“{verb}” needs a servant, not a {noun}.")
    if verb in ("deal", "heal", "hide") and noun in ("transmutation", "card"):
        raise UnknownPhrase(f"“{verb}” needs a servant or a nexus, not a {noun}.")
