"""The usual bot: it weighs each action by its outlook, and helps its teammates."""

from collections.abc import Iterator

from games.engine import Command, Dice, command, seat_choice
from games.rules.antidote.bot import easy
from games.rules.antidote.bot.outlook import Outlook
from games.rules.antidote.bot.trust import is_readable
from games.rules.antidote.cards import CARDS, SYRINGE, Card, is_kind
from games.rules.antidote.play.actions import DUMMY
from games.rules.antidote.seating import LEFT, RIGHT, receiver, rivals, teammates
from games.rules.antidote.view import CallView, View

Idea = tuple[float, Command]  # an action, after what it should gain

_WORTH_A_TURN = 0.06  # for less it calls a discard: every other action makes the game longer
_PATIENCE = 2  # turns without a discard, after which it wants ever more of an action
_HUNCH = 0.6  # odds at which asking for the formula teaches more than asking for any X
_FAINT, _SURE = 0.08, 0.9  # odds outside which asking for it teaches nothing
_LEAK = 0.1  # the least that an X is worth to someone else, as a part of the highest card
_RIVAL = 0.25  # how much a rival's gain counts as our loss
_JUNK = 0.4  # what another's worst card teaches, as a part of what an X does
_SHARE = 1.2  # teammates give as well as get


def choose(view: View, dice: Dice) -> Command:
    if not is_readable(view):
        return easy.choose(view, dice)  # with no clues to go by, hunting for Xs does better
    outlook, call = Outlook(view), view.call
    if call is None:
        return _turn(outlook, dice)
    if call.verb == "trade":
        return _answer_offer(outlook, call)
    if call.verb == "discard":
        return _discard(outlook)
    taker = receiver(view.players, view.mine.seat, call.verb, call.direction)
    return command(call.verb, card=_card_for(outlook, taker)[1].name)


def _discard(outlook: Outlook) -> Command:
    cheapest, *_ = outlook.losses(kept=len(outlook.me.hand) - 1)
    return command("discard", card=cheapest.name)


def _card_for(outlook: Outlook, taker: int, kind: str = "") -> tuple[float, Card]:
    """The card of a kind that is best given to a seat, after its cost. A gift's is below zero."""
    view = outlook.view
    is_friend = taker in teammates(view.players, outlook.me.seat)
    costs = {
        card: loss + _use_to(outlook, taker, card) * (-1 if is_friend else _RIVAL)
        for card, loss in outlook.losses(kept=len(outlook.me.hand)).items()
        if is_kind(card.name, kind)
    }
    card = min(costs, key=costs.__getitem__)
    return costs[card], card


def _use_to(outlook: Outlook, seat: int, card: Card) -> float:
    """What another seat should gain from a card that we can spare."""
    if outlook.has_seen(seat, card):
        return 0
    if card.is_x:
        return max(outlook.new_x, _LEAK * outlook.view.highest)
    if card.number and card.number < outlook.tops[card.formula]:
        return outlook.chance(card) ** 2 * outlook.utility[card.number] / 2
    return 0


def _turn(outlook: Outlook, dice: Dice) -> Command:
    view = outlook.view
    enough = _WORTH_A_TURN * view.highest * (1 + max(0, view.quiet_turns - _PATIENCE))
    ideas = [
        (enough, _discard(outlook)),
        *_syringes(outlook),
        *_cabinet_swaps(outlook),
        *_shares(outlook),
        *_offers(outlook, dice),
        *_passes(outlook, dice),
    ]
    return max(ideas, key=lambda idea: idea[0])[1]


def _syringes(outlook: Outlook) -> Iterator[Idea]:
    if not outlook.has_syringe:
        return
    view, me = outlook.view, outlook.me
    # Unused, it is worth what it would be after the next discard.
    cost = outlook.losses(kept=len(me.hand) - 1)[CARDS[SYRINGE]] if len(me.hand) > 2 else 0
    for seat in view.seats:
        for spot in seat.workstation:
            gain = outlook.gain(spot.card) if spot.card else outlook.any_x
            yield gain - cost, command("syringe", card=spot.called)
    wanted = {
        card.name: outlook.gain(card)
        for formula in outlook.likeliest[:3]
        for card in outlook.in_hands(formula)
    }
    anywhere = 1 / (len(view.seats) - 1)
    victims = [*rivals(view.players, me.seat), *range(view.players, len(view.seats))]
    for victim in sorted(victims, key=lambda seat: -view.seats[seat].total):
        gain = sum(
            worth * (outlook.holders[name] == victim if name in outlook.holders else anywhere)
            for name, worth in wanted.items()
        )
        name = seat_choice(victim).value if victim < view.players else DUMMY
        yield gain / len(me.hand) - cost, command("syringe", player=name)


def _cabinet_swaps(outlook: Outlook) -> Iterator[Idea]:
    if not outlook.view.cabinet:
        return
    (card, cost), *_ = outlook.losses(kept=len(outlook.me.hand)).items()
    for spot in outlook.view.cabinet:
        gain = outlook.gain(spot.card) if spot.card else outlook.any_x
        yield gain - cost, command("cabinet", card=card.name, take=spot.called)


def _shares(outlook: Outlook) -> Iterator[Idea]:
    view, seat = outlook.view, outlook.me.seat
    if not teammates(view.players, seat):
        return
    for way in (LEFT, RIGHT):
        cost, card = _card_for(outlook, receiver(view.players, seat, "share", way))
        yield -cost * _SHARE, command("share", direction=way, card=card.name)


def _offers(outlook: Outlook, dice: Dice) -> Iterator[Idea]:
    """Whoever parts with a formula has most likely ruled it out, so even a refusal teaches."""
    view, me = outlook.view, outlook.me
    if view.offer_failed:
        return
    tried = [step for step in view.steps if step.verb == "trade"]
    refused = {s.wanted for s in tried if s.other is None and s.hand_size == len(me.hand)}
    suspects = [formula for formula in outlook.likeliest[:2] if formula not in refused]
    suspects = [formula for formula in suspects if _FAINT < outlook.odds[formula] < _SURE]
    holds_x = any(card.is_x for card in me.hand)
    if suspects and (outlook.odds[outlook.likeliest[0]] >= _HUNCH or not holds_x):
        wanted, gain = suspects[0], outlook.new_x
    elif "X" not in refused:
        wanted, gain = "X", outlook.any_x * _fresh_xs(view)
    else:
        return
    # Whoever we have traded with may well give the same card back, so they are asked last.
    partners = [each.giver for each in me.handovers if each.verb == "trade"]
    seats = sorted(dice.shuffled(rivals(view.players, me.seat)), key=partners.count)
    cost, card = _card_for(outlook, seats[0], "X" if holds_x else "")
    offer = command(
        "trade",
        card=card.name,
        players=[seat_choice(seat).value for seat in seats],
        wanted=wanted,
        promised="X" if holds_x else None,
    )
    yield gain - (0 if holds_x else cost), offer


def _fresh_xs(view: View) -> float:
    """A lone rival soon has no X left that we have not seen."""
    if view.players > 2:
        return 1
    got = [each for each in view.mine.handovers if each.taker == view.mine.seat]
    return 0.5 ** sum(each.verb == "trade" and CARDS[each.card].is_x for each in got)


def _passes(outlook: Outlook, dice: Dice) -> Iterator[Idea]:
    """A neighbour's worst card is a clue, and now and then one that we need."""
    view, way = outlook.view, dice.choice((LEFT, RIGHT))
    if receiver(view.players, outlook.me.seat, "pass", way) >= view.players:
        way = LEFT if way == RIGHT else RIGHT  # the dummy gives at random, so better take from it
    cost, card = _card_for(outlook, receiver(view.players, outlook.me.seat, "pass", way))
    others_hold = (len(view.seats) - 1) * len(outlook.me.hand)
    luck = sum(map(outlook.gain, outlook.in_hands(outlook.likeliest[0]))) / others_hold
    yield _JUNK * (outlook.new_x + luck) - cost, command("pass", direction=way, card=card.name)


def _answer_offer(outlook: Outlook, call: CallView) -> Command:
    if not any(is_kind(card.name, call.wanted) for card in outlook.me.hand):
        return Command("decline")
    cost, card = _card_for(outlook, outlook.view.active, call.wanted)
    if card.number and call.wanted in outlook.odds:
        return Command("decline")  # they may well know more of that formula than we do
    if _offered(outlook, call.promised) > cost:
        return command("accept", card=card.name)
    return Command("decline")


def _offered(outlook: Outlook, promised: str) -> float:
    """What the offered card should be worth, if it is the least that keeps the promise."""
    if promised == "X":
        return outlook.any_x
    if promised == "syringe":
        return _WORTH_A_TURN * outlook.view.highest
    if promised in outlook.odds:
        return min(map(outlook.gain, outlook.in_hands(promised)), default=0)
    return outlook.any_x * _JUNK  # a card that they have no use for is a clue
