"""The cards that a player's notebook shows to be worthless, which `standing worthless` gives up."""

from games.rules.antidote.judgement import worst_first
from games.rules.antidote.view import Secrets


def worthless_cards(me: Secrets) -> list[str]:
    """Those of ruled-out formulas, the highest first and Xs last, but never the best to end on.

    A card that the player's queued action needs has a use, so it is left out too.
    """
    *rest, _best = worst_first(me)
    needed = me.orders.queued.maybe("card") if me.orders.queued else None
    ruled_out = (card for card in rest if card.formula and card.formula not in me.suspects)
    return [card.name for card in ruled_out if card.name != needed]
