"""What cards and knowledge are worth to one seat, in points as they bear on winning the game."""

import math
from functools import cached_property

from games.rules.antidote.bot.inference import odds_of
from games.rules.antidote.cards import CARDS, SYRINGE, Card, card_name
from games.rules.antidote.seating import rivals, teammates
from games.rules.antidote.view import View

# By the cards kept: the chance of knowing the antidote in time, and of a turn to use a syringe in.
_WILL_KNOW = {1: 0.0, 2: 0.5, 3: 0.7, 4: 0.85}
_WILL_ACT = {1: 0.0, 2: 0.45, 3: 0.65, 4: 0.8}
_NEARLY_SURE = 0.92
_SPARE = 0.1  # the worth of a second card of a formula, which a rival could otherwise use
_LEARNING = 0.25  # the part of what is at stake that one new X settles
_X_TO_TRADE = 0.3
_MISTRUST = 0.6
_CARDS_LEFT = 2  # in each hand, when a syringe is best used on one


class Outlook:
    """A worth is a gain over ending on an X, which loses one point."""

    def __init__(self, view: View) -> None:
        self.view, self.me = view, view.mine
        self.odds = odds_of(view)
        self.likeliest = sorted(self.odds, key=lambda formula: -self.odds[formula])
        self.doubt = 1 - sum(chance**2 for chance in self.odds.values())
        self.utility = _utility(view)
        # A hand is sorted, so this leaves the highest number of each formula.
        self.tops = {card.formula: card.number for card in self.me.hand if card.number}

    def chance(self, card: Card) -> float:
        return self.odds.get(card.formula, 0)

    def as_last(self, card: Card) -> float:
        if not card.number:
            return 0
        chance = self.chance(card)
        return chance * self.utility[card.number] + (1 - chance) * self.utility[-card.number]

    def gain(self, card: Card) -> float:
        """What the card would add to the hand."""
        held = self.tops.get(card.formula, -1)
        if not card.number or card.number <= held:
            return 0
        later = self.chance(card) * (self.utility[card.number] - self.utility[held])
        now = self.as_last(card) - max(0, *map(self.as_last, self.me.hand))
        will_know = _WILL_KNOW.get(len(self.me.hand), _NEARLY_SURE)
        return will_know * later + (1 - will_know) * max(now, 0)

    @cached_property
    def new_x(self) -> float:
        """The worth of ruling out one more suspect."""
        # Clues can mislead a whole table, so proof keeps some worth however they point.
        doubt = max(self.doubt, (1 - 1 / len(self.odds)) * _MISTRUST)
        return _LEARNING * doubt * self.view.highest

    @cached_property
    def any_x(self) -> float:
        """Likewise of an X that may be one seen before."""
        return self.new_x * (len(self.odds) - 1) / (len(self.view.formulas) - 2)

    def losses(self, kept: int) -> dict[Card, float]:
        """What giving up each card would cost, cheapest first, leaving a hand of `kept`."""
        hand = self.me.hand
        will_know = _WILL_KNOW.get(kept, _NEARLY_SURE)
        *_, second, best = sorted(map(self.as_last, hand))
        losses = {}
        for card in hand:
            now = best - second if self.as_last(card) == best else 0
            losses[card] = (1 - will_know) * now + self._promise(card, kept, will_know)
        return dict(sorted(losses.items(), key=lambda pair: (pair[1], -pair[0].number)))

    def _promise(self, card: Card, kept: int, will_know: float) -> float:
        hand, will_act = self.me.hand, _WILL_ACT.get(kept, _NEARLY_SURE)
        if not card.formula:
            return will_act * self._syringe_later / hand.count(card)
        if card.is_x:
            return will_act * _X_TO_TRADE * self.new_x / sum(each.is_x for each in hand)
        if card.number < self.tops[card.formula]:
            return will_know * self.chance(card) * _SPARE * self.utility[card.number]
        lower = [c.number for c in hand if c.formula == card.formula and 0 < c.number < card.number]
        step = self.utility[card.number] - self.utility[max(lower, default=-1)]
        return will_know * self.chance(card) * step

    @cached_property
    def _syringe_later(self) -> float:
        """What a syringe should fetch once the antidote is known, from the table or a hand."""
        lying = [s.card for seat in self.view.seats for s in seat.workstation if s.card]
        hidden_among = _CARDS_LEFT * (len(self.view.seats) - 1)
        worth = 0.0
        for formula, chance in self.odds.items():
            held = self.utility[self.tops.get(formula, -1)]
            best = max((c.number or -1 for c in lying if c.formula == formula), default=-1)
            drawn = sum(max(self.utility[c.number] - held, 0) for c in self.in_hands(formula))
            worth += chance * max(self.utility[best] - held, drawn / hidden_among)
        return worth

    @cached_property
    def _in_sight(self) -> set[str]:
        spots = [*self.view.cabinet, *(s for seat in self.view.seats for s in seat.workstation)]
        return {spot.called for spot in spots} | {card.name for card in self.me.hand}

    def in_hands(self, formula: str) -> list[Card]:
        """The formula's numbers that others hold."""
        names = (card_name(formula, number) for number in range(1, self.view.highest + 1))
        return [CARDS[name] for name in names if name not in self._in_sight]

    @cached_property
    def holders(self) -> dict[str, int]:
        """Who was last known to have each card."""
        return {step.took: step.seat for step in self.view.steps if step.took} | self.me.gone

    def has_seen(self, seat: int, card: Card) -> bool:
        """Whether this card has gone between that seat and ours."""
        return self.me.gone.get(card.name) == seat or any(
            each.card == card.name and seat in (each.giver, each.taker)
            for each in self.me.handovers
        )

    @property
    def has_syringe(self) -> bool:
        return CARDS[SYRINGE] in self.me.hand


def _utility(view: View) -> dict[int, float]:
    """Each score's worth. Who trails gains most from a high card, and who leads fears a loss."""
    me, highest = view.mine.seat, view.highest
    side = 1 + len(teammates(view.players, me))
    spread = 0.35 * highest * math.sqrt(side * (view.rounds - view.round + 1))
    lead = view.seats[me].total - 0.35 * highest  # a rival is likely to score as well
    threat = sum(math.exp((view.seats[s].total - lead) / spread) for s in rivals(view.players, me))
    wins = {
        score: 1 / (1 + threat / side * math.exp(-score / spread))
        for score in range(-highest, highest + 1)
    }
    scale = (highest + 1) / (wins[highest] - wins[-1])
    return {score: (chance - wins[-1]) * scale for score, chance in wins.items()}
