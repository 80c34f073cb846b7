"""A teaching tip for the decision in front of a new player. Each fits two lines of a phone."""

from typing import NamedTuple

from games.engine import Prompt
from games.rules.labmayhem.view import View


class _Tip(NamedTuple):
    typed: str  # for mail
    tapped: str = ""  # for the web table, where it differs


_TIPS = {
    "starter": _Tip(
        "Choose a starter. It begins in play as your familiar, and digs for cards every turn.",
        "Tap a starter. It begins in play as your familiar, and digs for cards every turn.",
    ),
    "first": _Tip(
        "You win by wrecking their lab, then their rooms. Going first costs you one draw."
    ),
    "mulligan": _Tip(
        "Any card can be a room or a reagent, so keep most hands. Swapped cards are gone."
    ),
    "discard": _Tip(
        "Discard a card that recycles: from your scrapheap it will pay you every turn.",
        "Tap a card that recycles: from your scrapheap it will pay you every turn.",
    ),
    "target": _Tip(
        "Choose a target. Aim harm at their side, and help at your own.",
        "Tap a target. Aim harm at their side, and help at your own.",
    ),
    "sacrifice": _Tip(
        "Choose what you will miss least, such as a badly damaged servant.",
        "Tap what you will miss least, such as a badly damaged servant.",
    ),
    "may": _Tip(
        "This part of the card is optional. Send “use” to do it, or “skip”.",
        "This part of the card is optional. Tap to do it, or to skip it.",
    ),
    "order": _Tip(
        "These happen together. Name what should count first: any order is legal.",
        "These happen together. Tap what should count first: any order is legal.",
    ),
    "divide": _Tip(
        "Share the damage out. One scrapped foe is better than two hurt ones.",
        "Tap to share the damage out. One scrapped foe is better than two hurt ones.",
    ),
    "protect": _Tip(
        "Choose the damage that your protector should take instead, with its own armor.",
        "Tap the damage that your protector should take instead, with its own armor.",
    ),
    "cleanup": _Tip(
        "A dispatched servant is safe, but guards nothing. Send “end” when you are ready.",
        "A dispatched servant is safe, but guards nothing. Tap to end when you are ready.",
    ),
}
_ROOMS_WANTED = 4
_LOW_LAB = 10


def tip(view: View, prompt: Prompt, *, tapping: bool = False) -> str:
    found = _tip(view, prompt)
    return found.tapped if tapping and found.tapped else found.typed


def _tip(view: View, prompt: Prompt) -> _Tip:
    verbs = {action.verb for action in prompt.actions}
    if view.asked == "turn":
        return _turn_tip(view, verbs)
    if view.asked != "defence":
        return _TIPS.get(view.asked, _Tip(""))
    if "spring" in verbs:
        return _Tip(
            "You can pay for a trap. Send “spring” and its room, which costs you the room.",
            "You can pay for a trap. Tap its room to spring it, which costs you the room.",
        )
    if "block" in verbs:
        return _Tip(
            "Block with a free servant. If your lab and rooms all fall, you lose.",
            "Tap a free servant to block with it. If your lab and rooms all fall, you lose.",
        )
    return _Tip(
        "No trap to spring, so send “end”. You are asked anyway, to keep them guessing.",
        "No trap to spring, so tap to fight. You are asked anyway, to keep them guessing.",
    )


def _turn_tip(view: View, verbs: set[str]) -> _Tip:
    def dearest(affordable: str) -> str:
        faces = [view.faces[held.card] for held in view.hand if held.affordable == affordable]
        return max(faces, key=lambda face: face.total_cost).name if faces else ""

    if view.stage == "attack":
        return _Tip(
            "Your attack is declared. Send “end” to make it, or “undo” to think again.",
            "Your attack is declared. Tap to send it, or undo to think again.",
        )
    if "room" in verbs and len(view.own.rooms) < _ROOMS_WANTED:
        return _Tip(
            "Lay a card you can spare as a room. More rooms buy bigger cards.",
            "Tap a card you can spare, and lay it as a room. More rooms buy bigger cards.",
        )
    if "reagents" in verbs and (card := dearest("with reagents")):
        return _Tip(
            f"Reagents could pay for {card}. Send “reagents” and the cards to use.",
            f"Reagents could pay for {card}. Tap a glowing card, or tap Reagents.",
        )
    if "keep" in verbs and any(view.faces[room.card].trap for room in view.own.rooms):
        return _Tip(
            "A trap is paid for on their turn. Keep a reagent for it before you buy.",
            "A trap is paid for on their turn. Tap to keep a reagent for it before you buy.",
        )
    if "assemble" in verbs:
        return _Tip(
            f"You can assemble {dearest('now')}. Unspent ingredients do not last.",
            f"Tap to assemble {dearest('now')}. Unspent ingredients do not last.",
        )
    if "expend" in verbs and dearest("now"):
        return _Tip(
            "A reagent of yours has an effect. Send “expend”, and then you can buy.",
            "A reagent of yours has an effect. Tap to expend it, and then you can buy.",
        )
    if "attack" in verbs and view.enemy.entourage:
        goal = "lab" if view.enemy.lab else "rooms"
        return _Tip(
            f"To win, wreck their {goal}. Send an attacker at each guard; the rest get past.",
            f"To win, wreck their {goal}. Tap an attacker onto each guard; the rest get past.",
        )
    if "attack" in verbs and view.enemy.lab:
        return _Tip(
            "Nothing guards their lab. Attack it: empty it, then the rooms, to win.",
            "Nothing guards their lab. Tap to attack it: empty it, then the rooms, to win.",
        )
    if "attack" in verbs:
        return _Tip(
            "Their lab is empty. Send an attacker at each room: when all fall, you win.",
            "Their lab is empty. Tap an attacker onto each room: when all fall, you win.",
        )
    if "dismiss" in verbs and view.own.lab < _LOW_LAB:
        return _Tip(
            "Your lab is running low, and your familiar digs through it. You can dismiss it.",
            "Your lab is running low, and your familiar digs through it. Tap it to dismiss it.",
        )
    return _Tip(
        "Send “end”. From your next turn, new servants can attack their lab to win.",
        "Tap to end your turn. From your next, new servants can attack their lab to win.",
    )
