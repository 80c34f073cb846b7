"""The buttons under a hand on the web table: what the prompt lets a tapped card do."""

from collections.abc import Iterator

from msgspec import Struct

from games.engine import Action, Choice, Order, Pick, Prompt, open_choices
from games.rules.antidote.cards import kind_in_words
from games.rules.antidote.prompts.shortcuts import moves_next, must_discard_next, routine_answer
from games.rules.antidote.seating import LEFT, RIGHT, receiver, teammates
from games.rules.antidote.view import View


class Button(Struct, frozen=True):
    verb: str
    label: str
    detail: str = ""
    direction: str = ""
    opens: bool = False  # it asks for more before anything is played


class Dock(Struct, frozen=True):
    buttons: list[Button]
    partners: list[Choice]  # for a new offer
    terms: list[tuple[str, str]]  # each kind that an offer can name, and its words
    ahead: list[Button] = []  # the actions that whoever moves next can leave now
    routine: bool = False  # whether `standing worthless` would have spared them this question


def dock_of(view: View, prompt: Prompt) -> Dock:
    moves = {action.verb: action for action in prompt.actions if not action.anytime}
    buttons = [button for verb in moves for button in _buttons(view, verb)]
    if not moves:
        buttons = [Button("rank", "Give it up when asked", "a standing order")]
    offer = moves.get("trade") if view.call is None else None
    return Dock(
        buttons,
        [choice for choice in _choices(offer, "players") if choice.value != "everyone"],
        [(choice.value, kind_in_words(choice.value)) for choice in _choices(offer, "wanted")],
        _next_turn(view) if moves_next(view) else [],
        routine_answer(view) is not None,
    )


def _next_turn(view: View) -> list[Button]:
    ways = () if must_discard_next(view) else (LEFT, RIGHT)
    passes = [Button("pass", f"Pass {way}", direction=way) for way in ways]
    return [Button("discard", "Discard"), *passes]


def _choices(action: Action | None, name: str) -> list[Choice]:
    fields = (f for f in (action.fields if action else ()) if isinstance(f, Pick | Order))
    return next((open_choices(field.choices) for field in fields if field.name == name), [])


def _buttons(view: View, verb: str) -> Iterator[Button]:
    me, call = view.mine, view.call
    again = " instead" if me.sealed else ""
    if verb in ("pass", "share"):
        one_way = verb == "share" and len(teammates(view.players, me.seat)) == 1
        for way in [call.direction] if call else [""] if one_way else [LEFT, RIGHT]:
            to = view.seats[receiver(view.players, me.seat, verb, way)].name
            label = f"Pass{again}" if call else f"{verb.capitalize()} {way}".strip()
            yield Button(verb, label, f"to {to}", "" if call else way)
    elif verb == "discard":
        last = "and drink the other" if len(me.hand) == 2 else ""
        yield Button(verb, f"Discard{again}", last or ("" if call else "everyone does"))
    elif verb == "trade":
        yield Button(verb, "Offer instead") if call else Button(verb, "Trade…", opens=True)
    elif verb == "accept":
        yield Button(verb, "Give instead" if me.sealed else "Accept", "with this card")
    elif verb == "decline":
        yield Button(verb, "Decline")
    else:
        yield Button(verb, f"{verb.capitalize()}…", opens=True)
