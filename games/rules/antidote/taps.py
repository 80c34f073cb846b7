"""The hand as a mail's buttons: each card offers what can be done with it."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.engine import (
    Action,
    Block,
    Cards,
    Chip,
    Command,
    Pick,
    Prompt,
    Section,
    Tap,
    Taps,
    Text,
    command,
    open_choices,
    typeable,
)
from games.rules.antidote.board import HAND, neighbours
from games.rules.antidote.cards import Card
from games.rules.antidote.order_taps import order_taps
from games.rules.antidote.seating import LEFT, RIGHT
from games.rules.antidote.view import Spot, View

MOST_SPOTS = 6  # of the workstations' cards, for a syringe


def taps_of(view: View, prompt: Prompt) -> tuple[Section, ...]:
    return (Section(HAND, tuple(_blocks(view, prompt))),) if prompt.required else ()


def _blocks(view: View, prompt: Prompt) -> Iterator[Block]:
    actions = [action for action in prompt.actions if not action.anytime]
    if view.call is None:
        yield Text(_key(view))
    yield Cards(tuple(_chip(view, prompt, actions, card) for card in view.mine.hand))
    for action in actions:
        if action.verb == "decline":
            yield Taps((_tap(prompt, "Decline", Command("decline")),))
        elif action.verb == "syringe":
            yield _syringe(view, prompt, action)
        elif action.verb == "trade" and (swaps := _x_swaps(view, prompt)):
            yield Taps(swaps, "Trade for another X")
        elif action.verb == "share" and view.call is None:
            card = action.examples[0].one("card")
            ways = (replace(tap, draft=True) for tap in _uses(view, prompt, action, card))
            yield Taps(tuple(ways), f"To a teammate ({card}: edit to change)")
    yield from order_taps(view, prompt)


def _key(view: View) -> str:
    left, right = neighbours(view)
    key = f"Left passes the card to {left}, and Right to {right}."
    if view.cabinet:
        key += f" Cabinet swaps it for {_tempting(view, view.cabinet)[0].called}: edit to change."
    return key


def _tap(prompt: Prompt, label: str, move: Command, *, draft: bool = False) -> Tap:
    return Tap(label, (typeable(prompt, move),), draft)


def _chip(view: View, prompt: Prompt, actions: list[Action], card: Card) -> Chip:
    # On a turn, sharing has a row of its own: two more buttons a card would double the mail.
    beside = [action for action in actions if view.call or action.verb != "share"]
    usable = [action for action in beside if card.name in _choices(action, "card")]
    taps = [tap for action in usable for tap in _uses(view, prompt, action, card.name)]
    return Chip(card.name, card.colour, card.symbol, taps=tuple(taps))


def _choices(action: Action, name: str) -> dict[str, str]:
    picks = [field for field in action.fields if isinstance(field, Pick) and field.name == name]
    return {choice.value: choice.label for pick in picks for choice in open_choices(pick.choices)}


def _uses(view: View, prompt: Prompt, action: Action, card: str) -> Iterator[Tap]:
    verb = action.verb
    if verb == "cabinet":
        take = _tempting(view, view.cabinet)[0].called
        yield _tap(prompt, "Cabinet", command(verb, card=card, take=take), draft=True)
    elif any(field.name == "direction" and field.least for field in action.fields):
        for way in (LEFT, RIGHT):
            label = way.capitalize() if verb == "pass" else f"Share {way}"
            yield _tap(prompt, label, command(verb, direction=way, card=card))
    elif verb != "syringe":  # whose card is one on the table
        yield _tap(prompt, verb.capitalize(), command(verb, card=card))


def _x_swaps(view: View, prompt: Prompt) -> tuple[Tap, ...]:
    xs = [card.name for card in view.mine.hand if card.is_x and len(view.mine.suspects) > 1]
    return tuple(_tap(prompt, x, command("trade", card=x, wanted="X", promised="X")) for x in xs)


def _syringe(view: View, prompt: Prompt, action: Action) -> Taps:
    if players := _choices(action, "player"):
        hands = (_tap(prompt, name, command("syringe", player=p)) for p, name in players.items())
        return Taps(tuple(hands), "Syringe a hand")
    spots = _tempting(view, tuple(spot for seat in view.seats for spot in seat.workstation))
    names = list(dict.fromkeys(spot.called for spot in spots))[:MOST_SPOTS]
    cards = (_tap(prompt, name, command("syringe", card=name)) for name in names)
    return Taps(tuple(cards), "Syringe a discard")


def _tempting(view: View, spots: tuple[Spot, ...]) -> list[Spot]:
    """Unseen cards first, and then the highest that may be the antidote."""

    def worth(spot: Spot) -> tuple[bool, bool, int]:
        if spot.card is None:
            return True, True, 0
        return False, spot.card.formula in view.mine.suspects, spot.card.number

    return sorted(spots, key=worth, reverse=True)
