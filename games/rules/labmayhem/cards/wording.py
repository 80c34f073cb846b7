"""Writes a card's rules text from its definition, so that the two cannot differ."""

from games.rules.labmayhem.cards.clauses import END_OF_TURN, NEXT_TURN
from games.rules.labmayhem.cards.definitions import (
    DISCIPLINES,
    IMMUNE,
    KINDS,
    Ability,
    Card,
    CardSet,
    Count,
    Effect,
    Selector,
)
from games.rules.labmayhem.cards.phrases import signed

KEYWORD_HELP = {
    "desecrator": "What it would scrap is vaporized instead.",
    "eager": "It can attack and activate on the turn it arrives or stops being a familiar.",
    "immune": "It takes no damage from such cards. They can still target it.",
    "mobile": "After attacking, it is recalled when the battle ends.",
    "precursor": "When assembled, reveal your top card, and draw it if they share a discipline.",
    "protector": "Once a turn it may take one source's damage for another servant in its zone.",
    "targetable": "It can be targeted even while it is a familiar.",
}

_PRONOUNS = {"this": "this", "host": "the host", "that": "that card", "it": "it"}
_EVENTS = {
    "is scrapped": "is scrapped from play",
    "blocks": "blocks a servant",
    "deals combat damage": "deals combat damage to a servant",
}
_THE_OTHER = {
    "blocks": "the attacker",
    "deals combat damage": "the damaged servant",
    "damages a servant": "the damaged servant",
}
_SENTENCES = {
    "deal": "deal {amount} damage to {what}",
    "heal": "heal {amount} damage from {what}",
    "fortify": "fortify {amount}",
    "draw": "draw{s} {cards}",
    "discard": "discard{s} {cards}",
    "sacrifice": "sacrifice{s} {what}",
    "rummage": "rummage",
    "release": "release the cards hidden beneath this",
    "make": "make {word}",
    "create": "create {tokens}",
    "place": "place {counters} on {what}",
    "remove": "remove {counters} from {what}",
    "move": "move {counters} from {what} to {to}",
    "attach": "attach {what} to {to}",
    "take": "take control of {what}",
    "gets": "{what} gets {changes}",
    "becomes": "{what} becomes {settings}",
    "gains": "{what} gains {keyword}",
}


def rules_text(card: Card, cards: CardSet) -> tuple[str, ...]:
    """One line for each ability. The reagent bar is apart: see `reagent_text`."""
    marks = ["starter familiar"] if card.starter else []
    if card.token:
        marks.append("token")
    marks += [keyword_text(keyword) for keyword in card.keywords]
    if card.trap:
        marks.append(f"trap {card.trap}")
    lines = [" ".join(f"{_capital(mark)}." for mark in marks)] if marks else []
    if card.attach and card.attach != Selector("target", "servant"):
        lines.append(f"Attach to {selector_text(card.attach)}.")
    return (*lines, *(ability_text(ability, card, cards) for ability in card.abilities))


def reagent_text(card: Card, cards: CardSet) -> str:
    if card.token:
        return ""
    gives = card.reagent.ingredients or effects_text(card.reagent.effects, cards).rstrip(".")
    return f"{gives}, recycles" if card.reagent.recycles else f"{gives}, once"


def ability_text(ability: Ability, card: Card, cards: CardSet) -> str:
    body = effects_text(ability.effects, cards)
    if other := _THE_OTHER.get(ability.event):
        body = body.replace("that card", other).replace("That card", _capital(other))
    if ability.kind == "activated":
        tolls = [
            "dispatch" if toll.verb == "dispatch" else effect_text(toll, cards)
            for toll in ability.tolls
        ]
        price = ", ".join([str(ability.cost), *tolls] if ability.cost.total else tolls)
        body = f"{_capital(price)}: {body}"
    elif opening := _opening(ability, card):
        body = f"{opening}, {body[0].lower()}{body[1:]}"
    return f"Familiar — {body}" if ability.familiar else body


def _opening(ability: Ability, card: Card) -> str:
    if ability.subject is None:
        return {
            "effect": "" if card.kind == "spellbomb" else "When you assemble this",
            "resource": "In your Alchemy step",
            "rummage": "Instead of rummaging",
        }.get(ability.kind, "")
    if ability.event.startswith("turn"):
        whose = {"friendly": "your", "enemy": "the enemy's", "": "each"}[ability.subject.side]
        return f"At the {'end' if ability.event == 'turn ends' else 'start'} of {whose} turn"
    return f"When {selector_text(ability.subject)} {_EVENTS.get(ability.event, ability.event)}"


def effects_text(effects: tuple[Effect, ...], cards: CardSet) -> str:
    return " ".join(f"{_capital(effect_text(effect, cards))}." for effect in effects)


def effect_text(effect: Effect, cards: CardSet) -> str:
    text = _bare_text(effect, cards)
    enemy_acts = effect.enemy and effect.verb != "reveal"
    if enemy_acts:
        text = f"the enemy {text}"
    if effect.per:
        text += f" for each {_count_text(effect.per, many=False)}"
    if effect.until:
        text += f" until {effect.until}"
    if effect.optional:
        imperative = not enemy_acts and effect.verb not in ("gets", "becomes", "gains")
        text = f"you may {text}" if imperative else f"if you wish, {text}"
    if effect.condition:
        are = effect.threshold != 1 and effect.condition.of is not None
        counted = _count_text(effect.condition, many=effect.threshold != 1)
        text = f"if there {'are' if are else 'is'} at least {effect.threshold} {counted}, {text}"
    return f"if so, {text}" if effect.if_so else text


def _bare_text(effect: Effect, cards: CardSet) -> str:
    verb, word = effect.verb, effect.word
    what = selector_text(effect.what) if effect.what else ""
    if verb == "reveal":
        whose = "the enemy" if effect.enemy else "your"
        if word != "lab":
            return f"reveal {whose} {word}"
        return f"reveal the top {_some(effect.amount, 'card').removeprefix('a ')} of {whose} lab"
    if verb == "stun" and effect.amount:
        steps = "step" if effect.amount == 1 else "steps"
        return f"stun {what} for {effect.amount} Recall {steps}"
    if verb == "hide" and effect.until not in (END_OF_TURN, NEXT_TURN):
        return f"hide {what} beneath this"
    if verb == "return":
        yours = effect.what and (effect.what.place, effect.what.side) == ("scrapheap", "friendly")
        hand = "your hand" if yours else "its owner's hand"
        play = "play" if yours or what == "this" else "play under your control"
        return f"return {what} to {play if word == 'play' else hand}"
    token = cards.find(word) if verb == "create" else None
    return _SENTENCES.get(verb, f"{verb} {{what}}").format(
        what=what,
        to=selector_text(effect.to) if effect.to else "",
        amount=effect.amount or "that much",
        s="s" if effect.enemy else "",
        word=word,
        cards=_some(effect.amount, "card"),
        counters="all counters" if effect.amount == 0 else _some(effect.amount, f"{word} counter"),
        tokens=_some(effect.amount, f"{token.stats} {token.name} token") if token else "",
        changes=signed(effect.stats),
        settings="/".join("-" if stat is None else str(stat) for stat in effect.stats),
        keyword=keyword_text(word).replace(IMMUNE, "immunity to "),
    )


def keyword_text(keyword: str) -> str:
    trait = keyword.removeprefix(IMMUNE)
    return IMMUNE + plural(trait) if trait in KINDS else keyword


def selector_text(selector: Selector) -> str:
    if selector.mode in _PRONOUNS:
        return _PRONOUNS[selector.mode]
    lone = selector == Selector("each", "familiar", selector.side) and selector.side
    if selector.mode == "lab" or lone:
        return f"{'your' if selector.side == 'friendly' else 'the enemy'} {selector.noun or 'lab'}"
    group = _group_text(selector, many=False)
    if selector.mode != "a":
        return f"{selector.mode} {group}"
    return f"an{group}" if selector.other else _some(1, group)


def _group_text(selector: Selector, *, many: bool) -> str:
    in_play = selector.place == "play"
    words = ["other"] if selector.other else []
    words += [t for t in selector.traits if t.endswith(("ed", "ing"))]
    if selector.side and in_play:
        words.append(selector.side)
    words += [DISCIPLINES.get(t, t) for t in selector.traits if t not in words]
    words.append(plural(selector.noun) if many else selector.noun)
    if in_play and selector.noun == "card":
        words.append("in play")
    if selector.most_cost is not None:
        words.append(f"costing {selector.most_cost} or less")
    if not in_play:
        words.append(
            f"in {'your' if selector.side == 'friendly' else 'the enemy'} {selector.place}"
        )
    return " ".join(words)


def _count_text(count: Count, *, many: bool) -> str:
    if count.of is None:
        return "fortification on your lab"
    if count.counter:
        return f"{count.counter} counter{'s' if many else ''} on {selector_text(count.of)}"
    return _group_text(count.of, many=many)


def _some(amount: int | None, thing: str) -> str:
    if amount == 1:
        return f"{'an' if thing[0].lower() in 'aeiou' else 'a'} {thing}"
    return f"{amount or 'that many'} {thing}s"


def plural(noun: str) -> str:
    return f"{noun}es" if noun.endswith("s") else f"{noun}s"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
