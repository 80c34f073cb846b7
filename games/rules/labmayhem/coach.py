"""A teaching tip for the decision in front of a new player. Each fits two lines of a phone."""

from games.engine import Prompt
from games.rules.labmayhem.view import View

_TIPS = {
    "starter": "Tap a starter. It begins in play as your familiar, and digs for cards every turn.",
    "first": "You win by wrecking their lab, then their rooms. Going first costs you one draw.",
    "mulligan": "Any card can be a room or a reagent, so keep most hands. Swapped cards are gone.",
    "discard": "Tap a card that recycles: from your scrapheap it will pay you every turn.",
    "target": "Tap a target. Aim harm at their side, and help at your own.",
    "sacrifice": "Tap what you will miss least, such as a badly damaged servant.",
    "may": "This part of the card is optional. Tap to do it, or to skip it.",
    "order": "These happen together. Tap what should count first: any order is legal.",
    "divide": "Tap to share the damage out. One scrapped foe is better than two hurt ones.",
    "protect": "Tap the damage that your protector should take instead, with its own armor.",
    "cleanup": "A dispatched servant is safe, but guards nothing. Tap to end when you are ready.",
}
_ROOMS_WANTED = 4
_LOW_LAB = 10


def tip(view: View, prompt: Prompt) -> str:
    verbs = {action.verb for action in prompt.actions}
    if view.asked == "turn":
        return _turn_tip(view, verbs)
    if view.asked != "defence":
        return _TIPS.get(view.asked, "")
    if "spring" in verbs:
        return "You can pay for a trap. Tap its room to spring it, which costs you the room."
    if "block" in verbs:
        return "Tap a free servant to block with it. If your lab and rooms all fall, you lose."
    return "No trap to spring, so tap to fight. You are asked anyway, to keep them guessing."


def _turn_tip(view: View, verbs: set[str]) -> str:
    def dearest(affordable: str) -> str:
        faces = [view.faces[held.card] for held in view.hand if held.affordable == affordable]
        return max(faces, key=lambda face: face.total_cost).name if faces else ""

    if view.stage == "attack":
        return "Your attack is declared. Tap to send it, or undo to think again."
    if "room" in verbs and len(view.own.rooms) < _ROOMS_WANTED:
        return "Tap a card you can spare, and lay it as a room. More rooms buy bigger cards."
    if "reagents" in verbs and (card := dearest("with reagents")):
        return f"Reagents could pay for {card}. Tap a glowing card, or tap Reagents."
    if "keep" in verbs and any(view.faces[room.card].trap for room in view.own.rooms):
        return "A trap is paid for on their turn. Tap to keep a reagent for it before you buy."
    if "assemble" in verbs:
        return f"Tap to assemble {dearest('now')}. Unspent ingredients do not last."
    if "expend" in verbs and dearest("now"):
        return "A reagent of yours has an effect. Tap to expend it, and then you can buy."
    if "attack" in verbs and view.enemy.entourage:
        goal = "lab" if view.enemy.lab else "rooms"
        return f"To win, wreck their {goal}. Tap an attacker onto each guard; the rest get past."
    if "attack" in verbs and view.enemy.lab:
        return "Nothing guards their lab. Tap to attack it: empty it, then the rooms, to win."
    if "attack" in verbs:
        return "Their lab is empty. Tap an attacker onto each room: when all fall, you win."
    if "dismiss" in verbs and view.own.lab < _LOW_LAB:
        return "Your lab is running low, and your familiar digs through it. Tap it to dismiss it."
    return "Tap to end your turn. From your next, new servants can attack their lab to win."
