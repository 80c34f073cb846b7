"""A teaching tip for the decision in front of a new player."""

from games.engine import Prompt, listed
from games.rules.labmayhem.view import View

_TIPS = {
    "starter": "Your starter begins in play as your familiar, and lets you rummage every turn.",
    "first": "Going first lets you build first, at the price of one draw.",
    "mulligan": "Any card can be a room or a reagent, so most hands are worth keeping. "
    "Cards that you mulligan are gone for good, and your lab is your life.",
    "discard": "A discard is not wasted: you can use it from the scrapheap as a reagent. "
    "One that recycles will pay you an ingredient every turn.",
    "target": "Your servants are s1, s2 and so on. The enemy's are e1, e2.",
    "sacrifice": "Give up what you will miss least. A badly damaged servant is a good choice.",
    "may": "This part of the card is optional.",
    "order": "These happen together, but you choose which counts first. Any order is legal.",
    "divide": "Damage stays on a servant, but one scrapped foe is better than two hurt ones. "
    "Allow for armor.",
    "protect": "Your protector can take this damage instead, with its own armor. Once a turn.",
    "cleanup": "A dispatched servant cannot be attacked, but it does not guard your lab either.",
}


def tip(view: View, prompt: Prompt) -> str:
    verbs = {action.verb for action in prompt.actions}
    if view.asked == "turn":
        return _turn_tip(view, verbs)
    if view.asked != "defence":
        return _TIPS.get(view.asked, "")
    if "spring" in verbs:
        return "One of your rooms is a trap that you can pay for. Springing it costs you the room."
    if "block" in verbs:
        return (
            "A servant that nobody attacks can block, and so join a fight. Then end your defence."
        )
    return "You are asked whenever a reagent could pay for a trap, so that a pause tells nothing."


def _turn_tip(view: View, verbs: set[str]) -> str:
    def cards(affordable: str) -> str:
        return listed(
            sorted({held.card for held in view.hand if held.affordable == affordable}), "or"
        )

    if view.stage == "attack":
        return "Your attack is declared. End your turn to send it, or undo to think again."
    if "room" in verbs and len(view.own.rooms) < 4:
        return (
            "Lay a card that you can spare face down as a room. Each room holds one reagent a "
            "turn, so more rooms buy bigger cards. A trap makes the best room."
        )
    if "reagents" in verbs and cards("with reagents"):
        return (
            "Put reagents in your rooms to make ingredients, from the scrapheap if you can. "
            f"That could pay for {cards('with reagents')}."
        )
    if "assemble" in verbs:
        return f"You can assemble {cards('now')}. Ingredients left at the end of the turn are lost."
    if "dismiss" in verbs and view.own.lab < 10:
        return "Your lab is running low, and your familiar digs through it. Think of dismissing it."
    if "attack" in verbs and view.enemy.entourage:
        return (
            "To reach the lab, send an attacker at every servant in the enemy entourage. "
            "Attackers stay out until your next turn, so they will not guard you."
        )
    if "attack" in verbs and view.enemy.lab:
        return "Nothing guards the enemy lab. Each point of Vandalism scraps one of its cards."
    if "attack" in verbs:
        return "The enemy lab is empty. Send one attacker at each room: when all are gone, you win."
    return "There is little more to do, so end your turn. New servants can attack on your next."
