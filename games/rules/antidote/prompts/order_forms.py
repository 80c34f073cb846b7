"""The commands that give and clear standing orders, and how an order reads back."""

from msgspec.structs import replace

from games.engine import Action, Choice, Command, Pick, chosen_seat, command, keyword, listed, who
from games.rules.antidote.prompts import fields
from games.rules.antidote.view import OrdersView, View

ORDER_VERBS = ("rank", "queue", "standing", "clear")
FROM_THE_LIST = ("discard", "pass", "share")  # queued with no card, these take a ranked one

GIVE_UP_WORTHLESS = command("standing", cards="worthless")
_WORTHLESS = Action(
    "standing",
    "Standing order: in each discard or pass, give up a card that your notebook rules out. "
    "You are asked when you have none.",
    (keyword("cards", "worthless", "worthless cards", "worthless card"),),
    examples=(GIVE_UP_WORTHLESS,),
    anytime=True,
)
_ALL_TRADES = command("decline", offers="all trades")
_DECLINE_ALL = Action(
    "decline",
    "Standing order: turn down every trade that you are offered from now on.",
    (keyword("offers", "all trades", "all", "all offers", "trades"),),
    examples=(_ALL_TRADES,),
    anytime=True,
)
_QUEUEING = {
    verb: replace(
        keyword("action", verb),
        missing="“*” is not an action that you can queue now.",
        offer="Write “queue” and then the action as you would play it.",
    )
    for verb in (*FROM_THE_LIST, "trade", "syringe", "cabinet")
}
_CLEARABLE = Pick(
    name="order",
    label="Which order",
    least=0,
    choices=(
        Choice("all", "all", ("orders", "all orders", "standing orders", "everything")),
        Choice("rank", "rank", ("ranked list", "ranking")),
        Choice("queue", "queue", ("queued action",)),
        Choice("trades", "trades", ("decline", "decline all trades")),
        Choice("worthless", "worthless", ("standing worthless", "worthless cards")),
    ),
)
_CLEAR = Action(
    "clear",
    "Withdraw your standing orders, or one of them.",
    (_CLEARABLE,),
    examples=(Command("clear"),),
    anytime=True,
)


def order_actions(view: View, turn: tuple[Action, ...], spare: list[str]) -> tuple[Action, ...]:
    rank = Action(
        "rank",
        "Standing order: the cards to give up, in this order, when others call a discard or pass.",
        (fields.ranked_cards(view.mine),),
        examples=(command("rank", cards=spare[:-1][:2]),),
        anytime=True,
    )
    return (_WORTHLESS, rank, *map(_queueing, turn), _DECLINE_ALL, _CLEAR)


def _queueing(action: Action) -> Action:
    verb, form = action.verb, action.fields
    summary = "Standing order: do this when your next turn comes."
    if verb in FROM_THE_LIST:
        form = (*form[:-1], replace(form[-1], least=0))
        summary += " With no card, your other orders give one."
    examples = action.examples if verb == "discard" else ()
    return Action(
        "queue",
        summary,
        (_QUEUEING[verb], *form),
        examples=tuple(map(queued, examples)),
        anytime=True,
    )


def queued(action: Command) -> Command:
    """The order that leaves this action for the player's next turn."""
    return Command("queue", {"action": [action.verb]} | action.values)


def queued_in_words(action: Command) -> str:
    """A queued action as it would be typed."""
    leads = {"players": "with ", "wanted": "for ", "take": "for ", "promised": "as "}
    parts = [action.verb]
    for field in ("direction", "card", "player", "players", "take", "wanted", "promised"):
        values = action.many(field)
        if field.startswith("player"):
            values = [who(chosen_seat(v)) if v[1:].isdecimal() else v for v in values]
        if values:
            parts.append(leads.get(field, "") + ", ".join(values))
    return " ".join(parts)


def orders_in_words(orders: OrdersView) -> list[str]:
    lines = []
    if orders.ranked:
        lines.append(f"Cards to give up, in this order: {listed(orders.ranked, 'then')}.")
    if orders.worthless:
        lines.append("You give up worthless cards, and are asked when you have none.")
    if orders.queued:
        lines.append(f"On your next turn: “{queued_in_words(orders.queued)}”.")
    if orders.decline_trades:
        lines.append("You decline all trades.")
    return lines
