"""The cards that a player's notebook shows to be worthless, which `standing worthless` gives up."""

from games.rules.antidote.judgement import worst_first
from games.rules.antidote.view import Secrets


def worthless_cards(me: Secrets) -> list[str]:
    """Those of ruled-out formulas, the highest first and Xs last, but never the best to end on."""
    *rest, _best = worst_first(me)
    return [card.name for card in rest if card.formula and card.formula not in me.suspects]
