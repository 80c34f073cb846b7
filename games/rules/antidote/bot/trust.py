"""How far each player's choices are worth reading: a bluffer's or a careless player's are not."""

import math

from games.rules.antidote.cards import CARDS, SYRINGE
from games.rules.antidote.seating import others
from games.rules.antidote.view import View

# Log-odds that a player means what they do: before we know them, and for each thing seen.
_STRANGER = 1.5
_LIVED, _DRANK_POISON, _THREW_AWAY = 1.5, -1.8, -2.5
_READABLE = 2 / 3  # the least mean trust at which clues help more than they mislead
_FORCED = 3  # the last discards of a round, in which anyone may have to give up a good card


def is_readable(view: View) -> bool:
    """False at a table where most seem to play at random. One rival alone may be unlucky."""
    seats = others(view.players, view.mine.seat)
    return len(seats) == 1 or sum(trust_in(view, seat) for seat in seats) > len(seats) * _READABLE


def trust_in(view: View, seat: int) -> float:
    """From 0 to 1, which is what a stranger gets."""
    score = _STRANGER
    for result in view.results:
        points = result.points[seat]
        score += _LIVED if points > 0 else _DRANK_POISON if points < -1 else 0
        freely = [CARDS[name] for name in result.face_up[seat][:-_FORCED]]
        cures = [card.number for card in freely if card.formula == result.antidote]
        if cures and max(cures) > max(points, 1):
            score += _THREW_AWAY
    # A syringe in a workstation was either thrown away or left there by whoever used it.
    used = sum(step.other == seat and step.took != "" for step in view.steps)
    spots = view.seats[seat].workstation[:_FORCED]
    if sum(spot.called == SYRINGE for spot in spots) > used:
        score += _THREW_AWAY
    return min(1, (1 + math.exp(-_STRANGER)) / (1 + math.exp(-score)))
