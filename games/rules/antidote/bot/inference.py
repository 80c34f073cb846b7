"""How likely each suspect is to be the antidote, given all that one seat has seen.

Only an X proves anything. The rest are clues: people let go of what they have ruled out, and keep
or fetch what they believe in. Each clue adds its weight to the log-odds of one formula.
"""

import math
from collections.abc import Iterator

from games.rules.antidote.bot.trust import trust_in
from games.rules.antidote.bot.weights import ALONE, DUEL, IN_TEAMS
from games.rules.antidote.cards import CARDS, Card
from games.rules.antidote.judgement import Odds
from games.rules.antidote.seating import LAYOUTS, others
from games.rules.antidote.view import View

Clue = tuple[str, str, float]  # a formula, the kind of clue, and how much of it
Trust = dict[int, float]  # by seat

_CAUTION = 0.75  # the weights come from bots, and people are harder to read
_NOISE = 0.04  # when the clues speak against every suspect, none of them is believed
_LATE = 3  # with so few cards, players must give up good ones too
_EARLY = 2  # discards during which players know little but their own deal


def odds_of(view: View) -> Odds:
    suspects = view.mine.suspects
    if len(suspects) == 1:
        return {suspects[0]: 1.0}
    weights = IN_TEAMS if LAYOUTS[view.players].teams else ALONE if view.players > 2 else DUEL
    scores = dict.fromkeys(suspects, 0.0)
    for formula, kind, amount in clues(view):
        scores[formula] += weights.get(kind, 0) * amount
    odds = {formula: math.exp(_CAUTION * score) + _NOISE for formula, score in scores.items()}
    total = sum(odds.values())
    return {formula: each / total for formula, each in odds.items()}


def clues(view: View) -> Iterator[Clue]:
    """Those that bear on a suspect."""
    trust = {seat: trust_in(view, seat) for seat in others(view.players, view.mine.seat)}
    yield from _cards_let_go(view, trust)
    yield from _cards_taken(view, trust)
    yield from _offers(view, trust)


def _cards_let_go(view: View, trust: Trust) -> Iterator[Clue]:
    me, dealt = view.mine, LAYOUTS[view.players].hand_size
    gone = [
        (dealt - place, seat.seat, spot.card)
        for seat in view.seats
        if seat.seat != me.seat
        for place, spot in enumerate(seat.workstation)
        if spot.card and spot.card.formula in me.suspects
    ]
    gone += [
        (each.hand_size, each.giver, CARDS[each.card])
        for each in me.handovers
        # A card drawn by syringe or from the dummy was not chosen, and a shared one is a gift.
        if each.taker == me.seat and each.verb in ("pass", "trade") and each.giver < view.players
    ]
    gone += [
        (step.hand_size, step.seat, CARDS[step.left])
        for step in view.steps
        if step.left in CARDS and step.seat != me.seat
    ]
    told: set[tuple[int, str]] = set()
    first_let_go: dict[str, int] = {}
    counted: set[tuple[int, Card]] = set()
    for hand_size, seat, card in sorted(gone, key=lambda each: -each[0]):
        if card.formula not in me.suspects or (seat, card) in counted:
            continue
        counted.add((seat, card))
        # A low card may be a spare; a high one goes only when its formula is written off.
        height = _height(card, view)
        if (seat, card.formula) in told:
            kind = "let go again"
        elif hand_size <= _LATE:
            kind = "let go late"
        else:
            kind = "let go early" if hand_size > dealt - _EARLY else "let go"
        # Whoever follows another's lead may know no more than we do.
        if first_let_go.setdefault(card.formula, hand_size) > hand_size and kind == "let go":
            kind = "let go after others"
        told.add((seat, card.formula))
        yield card.formula, kind, trust[seat]
        yield card.formula, f"{kind}, high", height * trust[seat]
        if card.number == view.highest and first_let_go[card.formula] == hand_size:
            yield card.formula, "let go the highest", trust[seat]


def _cards_taken(view: View, trust: Trust) -> Iterator[Clue]:
    me = view.mine
    for step in view.steps:
        if step.seat != me.seat and (card := CARDS.get(step.took)) and card.formula in me.suspects:
            yield card.formula, f"taken by {step.verb}", trust[step.seat]


def _offers(view: View, trust: Trust) -> Iterator[Clue]:
    """Asking is free, so only players' latest requests count, and a formula only once."""
    me = view.mine
    requests = [step for step in view.steps if step.wanted not in ("", "X", "number", "syringe")]
    latest = {step.seat: step.wanted for step in requests if step.seat != me.seat}
    for formula in me.suspects:
        if askers := [seat for seat, wanted in latest.items() if wanted == formula]:
            yield formula, "asked for", max(trust[seat] for seat in askers)
    refusals: dict[str, set[int]] = {formula: set() for formula in me.suspects}
    for step in requests:
        if step.wanted not in me.suspects:
            continue
        if step.other is None:
            if step.hand_size > _LATE:
                refusals[step.wanted].update(step.asked)
        elif me.seat not in (step.seat, step.other):
            yield step.wanted, "traded between others", trust[step.other]
    for formula, seats in refusals.items():
        if seats := seats - {me.seat}:
            yield formula, "refused", sum(trust[seat] for seat in seats) / len(trust)


def _height(card: Card, view: View) -> float:
    return (card.number - 1) / (view.highest - 1)
