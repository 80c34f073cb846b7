"""What tapping a card or a button can do, worked out from the prompt."""

import re

from msgspec import Struct
from msgspec.structs import replace

from games.engine import Action, Choice, Number, Prompt, command, listed, typeable
from games.rules.labmayhem.play.alchemy import STAGES
from games.rules.labmayhem.view import HandCard, PieceView, RoomView, View

_ORDERS = {
    "keep": "Keep reagents back",
    "expend": "Expend only some reagents",
    "priority": "Whom to scrap first",
    "sources": "The order of your damage",
    "protectors": "When protectors step in",
    "consult": "When to ask me again",
    "cleanup": "Cleanup orders",
}
_LAST_STAGE = {"room": "room", "reagents": "reagents", "assemble": "recipes", "activate": "recipes"}
_ENDINGS = {"defence": "Fight", "cleanup": "End turn"}


class Button(Struct, frozen=True):
    """A button. It has a whole `line` to send, or more to choose by tapping, or a `why_not`."""

    label: str
    line: str = ""
    verb: str = ""
    given: dict[str, str] = {}  # the fields that the tapped card fills
    exact: bool = False  # ask for the optional fields too
    why_not: str = ""
    main: bool = False
    first: tuple[str, ...] = ()  # lines to send, after which `card` is assembled
    card: str = ""
    note: str = ""  # what else it does
    doubt: str = ""  # why to ask before sending the line


def offered(prompt: Prompt, verb: str) -> bool:
    return any(action.verb == verb for action in prompt.actions)


def _is_early(prompt: Prompt) -> bool:
    """Whether attacking or ending now would pass up a card that could still be played."""
    return any(offered(prompt, verb) for verb in ("room", "reagents", "assemble"))


def _choices(prompt: Prompt, verb: str, field: str) -> list[tuple[Action, Choice]]:
    return [
        (action, choice)
        for action in prompt.actions
        if action.verb == verb
        for part in action.fields
        if part.name == field and not isinstance(part, Number)
        for choice in part.choices
    ]


def _ways(prompt: Prompt, label: str, verb: str, field: str, value: str) -> list[Button]:
    """The button that names this value, and another where it could be paid for in several ways."""
    found = [pair for pair in _choices(prompt, verb, field) if pair[1].value == value]
    if not found:
        return []
    action, choice = min(found, key=lambda pair: bool(pair[1].barred))
    if choice.barred:
        return [Button(label, why_not=choice.barred)]
    given, others = {field: value}, [part for part in action.fields if part.name != field]
    if any(part.least for part in others):
        way = Button(f"{label}…", verb=verb, given=given, main=True)
    else:
        way = Button(label, typeable(prompt, command(verb, **given)), verb, main=True)
    if any(not part.least and getattr(part, "most", 0) > 1 for part in others):
        return [way, Button("Choose how to pay…", verb=verb, given=given, exact=True)]
    return [way]


def _begin(prompt: Prompt, label: str, verb: str, field: str, value: str) -> list[Button]:
    """A button that starts a choice of several cards with this one."""
    return [
        Button(label, why_not=choice.barred, verb=verb, given={field: value}, main=True)
        for _, choice in _choices(prompt, verb, field)
        if choice.value == value
    ]


def _aside(buttons: list[Button]) -> list[Button]:
    return [replace(button, main=False) for button in buttons]


def _if_offered(prompt: Prompt, label: str, line: str) -> list[Button]:
    return [Button(label, line)] if offered(prompt, line.split()[0]) else []


def _is_past(view: View, stage: str) -> bool:
    return STAGES.index(view.stage) > STAGES.index(stage)


def holds_effect_reagent(view: View) -> bool:
    """Whether buying waits for the player to expend such a reagent, or to keep it."""
    held = [view.faces[room.reagent] for room in view.own.rooms if room.reagent]
    has_effect = any(script.kind == "reagent" for face in held for script in face.scripts)
    return has_effect and view.asked == "turn" and not _is_past(view, "expend")


def _reason(view: View, prompt: Prompt, verb: str, card: str) -> str:
    """Why the verb is not on offer, or this card's own reason where the prompt has one."""
    if verb in _LAST_STAGE and _is_past(view, _LAST_STAGE[verb]):
        return "That step of your turn has passed."
    for choice in prompt.barred.get(verb, ()):
        if card in (choice.value, *choice.aliases):
            return choice.barred
    return prompt.unavailable.get(verb, "")


def for_hand(view: View, prompt: Prompt, held: HandCard) -> list[Button]:
    name = held.card
    if view.asked == "discard" and prompt.actions[0].one_tap:
        return _ways(prompt, "Discard", "discard", "cards", name)
    if view.asked != "turn":
        return []
    ways = {
        ("assemble", "Assemble"): _ways(prompt, "Assemble", "assemble", "card", name),
        ("room", "Lay as a room"): _ways(prompt, "Lay as a room", "room", "card", name),
        ("reagents", "Use as a reagent"): _aside(
            _begin(prompt, "Use as a reagent", "reagents", "hand", name)
        ),
    }
    return [
        button
        for (verb, label), buttons in ways.items()
        for button in buttons or [Button(label, why_not=_reason(view, prompt, verb, name))]
    ]


def for_piece(view: View, prompt: Prompt, piece: PieceView) -> list[Button]:
    handle = piece.handle
    buttons = _begin(prompt, "Attack…", "attack", "servants", handle)
    buttons = _aside(buttons) if _is_early(prompt) else buttons
    buttons += _begin(prompt, "Block…", "block", "servants", handle)
    abilities = dict.fromkeys(
        choice.value
        for _, choice in _choices(prompt, "activate", "ability")
        if re.fullmatch(rf"{handle}[a-z]?", choice.value)
    )
    for number, value in enumerate(abilities, start=1):
        label = f"Use ability {number}" if len(abilities) > 1 else "Use its ability"
        buttons += _ways(prompt, label, "activate", "ability", value)
    has_ability = any(script.kind == "activated" for script in view.faces[piece.card].scripts)
    if has_ability and not abilities and view.asked == "turn" and not handle.startswith("e"):
        buttons.append(
            Button("Use its ability", why_not=_reason(view, prompt, "activate", piece.card))
        )
    if piece == view.own.familiar:
        return buttons + _if_offered(prompt, "Send to your entourage", "dismiss")
    return buttons + _aside(_ways(prompt, "Make it your familiar", "familiar", "servant", handle))


def for_room(view: View, prompt: Prompt, room: RoomView) -> list[Button]:
    if room.handle.startswith("e"):
        return []
    buttons = []
    if view.faces[room.card].trap and view.asked == "defence":
        buttons = _ways(prompt, "Spring the trap", "spring", "room", room.handle)
        buttons = buttons or [
            Button("Spring the trap", why_not=_reason(view, prompt, "spring", room.card))
        ]
    if not room.reagent and offered(prompt, "reagents"):
        buttons.append(Button("Place reagents…", verb="reagents", main=True))
    return buttons + _aside(_begin(prompt, "Keep this reagent…", "keep", "reagents", room.handle))


def for_bar(view: View, prompt: Prompt) -> list[Button]:
    """The buttons under the hand. The last of them finishes what is being asked."""
    buttons = _if_offered(prompt, "Undo", "undo")
    if view.asked == "may":
        return [*buttons, Button("Skip it", "skip"), Button("Do it", "use", main=True)]
    if view.asked == "mulligan":
        return [*buttons, Button("Keep this hand", "keep", main=True)]
    if view.asked == "first":
        return [Button(f"Go {place}", f"start {place}", main=True) for place in ("first", "second")]
    if not offered(prompt, "end"):
        return buttons
    if offered(prompt, "reagents"):
        buttons.append(Button("Reagents", verb="reagents", main=view.stage == "reagents"))
    elif offered(prompt, "expend") and holds_effect_reagent(view):
        buttons.append(Button("Expend all", "expend", main=True))
    for verb in ("attack", "block"):
        if offered(prompt, verb):
            main = not _is_early(prompt) and not view.blocks
            buttons.append(Button(verb.capitalize(), verb=verb, main=main))
    ending = _ENDINGS.get(view.asked, "Send the attack" if view.battle else "End turn")
    idle = not any(button.main for button in buttons) and not _is_early(prompt)
    doubt = _passed_up(view, prompt)
    return [*buttons, Button(ending, "end", main=idle and not doubt, doubt=doubt)]


def _passed_up(view: View, prompt: Prompt) -> str:
    """What could still be done in a turn with nothing bought and no attack."""
    if view.asked != "turn" or view.battle or view.purchases:
        return ""
    cards = list(dict.fromkeys(held.card for held in view.hand if held.affordable))
    ready = [c.value for _, c in _choices(prompt, "attack", "servants") if not c.barred]
    attackers = list(dict.fromkeys(view.pieces()[handle].card for handle in ready))
    ways = [f"assemble {listed(cards[:3], 'or')}"] if cards else []
    ways += [f"attack with {listed(attackers[:3])}"] if attackers else []
    return f"You could still {', or '.join(ways)}." if ways else ""


def for_draw_offer(prompt: Prompt) -> list[Button]:
    answers = [Button("Accept the draw", "accept draw"), Button("Decline", "decline draw")]
    return answers if offered(prompt, "accept") else []


def further_orders(view: View, prompt: Prompt) -> list[Button]:
    """What is seldom needed, and so is kept behind one button."""
    if not offered(prompt, "end"):
        return []
    with_fields = {action.verb for action in prompt.actions if action.fields}
    buttons = [
        Button(f"{label}…", verb=verb, exact=True)
        for verb, label in _ORDERS.items()
        if verb in with_fields
    ]
    if "expend" not in with_fields:
        buttons += _if_offered(prompt, "Produce before changing familiar", "expend")
    buttons += _if_offered(prompt, "Keep every reagent", "keep")
    buttons += _if_offered(prompt, "Take back all that I can", "undo all")
    if view.battle:
        buttons.append(Button("Finish, and settle the battle for me", "end auto"))
    return buttons
