"""A seat's standing orders as switches, each saying why it leaves a question to the player."""

from games.engine import Switch, listed
from games.rules.antidote.prompts.order_forms import queued_in_words
from games.rules.antidote.view import View
from games.rules.antidote.worthless import worthless_cards

_FROM_NEXT_TIME = "It starts with the next {}. This one is yours to answer."


def switches_of(view: View) -> list[Switch]:
    me, call = view.mine, view.call
    orders, asked = me.orders, call.verb if call and me.seat in view.waiting else ""
    too_late = _FROM_NEXT_TIME.format("call") if asked not in ("", "trade") else ""
    none_to_spare = too_late and not worthless_cards(me)
    switches = [
        Switch(
            "worthless",
            "Give up worthless cards",
            orders.worthless,
            "clear worthless" if orders.worthless else "standing worthless",
            "When another player calls a discard or a pass, give one that your notebook rules out.",
            "You have none to spare, so you are asked." if none_to_spare else too_late,
        ),
        Switch(
            "trades",
            "Decline every trade",
            orders.decline_trades,
            "clear trades" if orders.decline_trades else "decline all trades",
            "Offers are turned down without asking you.",
            _FROM_NEXT_TIME.format("offer") if asked == "trade" else "",
        ),
    ]
    if orders.ranked:
        cards = f"{listed(orders.ranked, 'then')}."
        switches.append(Switch("rank", "Give up these first", True, "clear rank", cards, too_late))
    if orders.queued:
        action = queued_in_words(orders.queued)
        detail = f"{action[0].upper()}{action[1:]}."
        switches.append(Switch("queue", "Play my next turn for me", True, "clear queue", detail))
    return switches
