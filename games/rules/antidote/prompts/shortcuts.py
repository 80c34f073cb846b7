"""When an order would save the table a wait, so that mail and the web table offer it just then."""

from games.engine import Command, command
from games.rules.antidote.judgement import worst_first
from games.rules.antidote.seating import LEFT, RIGHT
from games.rules.antidote.view import View
from games.rules.antidote.worthless import worthless_cards


def routine_answer(view: View) -> Command | None:
    """What `standing worthless` would have answered, for a player who has not given that order."""
    call, me = view.call, view.mine
    if call is None or call.verb == "trade" or me.orders.worthless or me.seat not in view.waiting:
        return None
    cards = worthless_cards(me)
    return command(call.verb, card=cards[0]) if cards else None


def moves_next(view: View) -> bool:
    """Whether this seat's turn follows the call on the table, with no action left for it yet."""
    call, me = view.call, view.mine
    if call is None or me.seat != (view.active + 1) % view.players or me.orders.queued:
        return False
    return call.verb != "discard" or len(me.hand) > 2  # the last discard ends the round


def must_discard_next(view: View) -> bool:
    if view.call is None or view.call.verb == "discard" or view.quiet_limit is None:
        return False
    return view.quiet_turns + 1 >= view.quiet_limit


def next_actions(view: View, answer: Command) -> list[Command]:
    """The usual actions for the next turn, with the card that is best spared after `answer`."""
    cards = worst_first(view.mine)
    if given := answer.maybe("card"):
        cards.remove(next(card for card in cards if card.name == given))
    if len(cards) == 1:  # the other is still to arrive
        return []
    actions = [command("discard", card=cards[0].name)]
    if must_discard_next(view):
        return actions
    actions += [command("pass", direction=way, card=cards[0].name) for way in (LEFT, RIGHT)]
    if len(view.mine.suspects) > 1 and (x := next((c for c in cards[:-1] if c.is_x), None)):
        actions.append(command("trade", card=x.name, wanted="X", promised="X"))
    return actions
