"""A teaching tip for the decision in front of a player, from their own view alone."""

from collections.abc import Callable

from games.engine import Command, command, listed
from games.rules.antidote.cards import CARDS, SYRINGE, Card, is_kind, kind_in_words
from games.rules.antidote.judgement import worst_first
from games.rules.antidote.prompts.order_forms import queued_in_words
from games.rules.antidote.seating import LEFT
from games.rules.antidote.view import CallView, Secrets, View

Wording = Callable[[Command], str]


def tip(view: View, *, tapping: bool = False) -> str:
    me, call = view.me, view.call
    if me is None or view.over:
        return ""
    if me.seat not in view.waiting:
        if me.sealed:
            return "Nobody can see your sealed card. Choose another if you change your mind."
        if tapping:
            return "While you wait, you can tap a card that you are ready to give up."
        return "While you wait, “rank” can list the cards that you are ready to give up."
    spare = worst_first(me)
    if call is None:
        return _turn_tip(view, me, spare, _as_taps if tapping else _as_typed)
    if call.verb == "trade":
        return _offer_tip(me, call, spare)
    if call.verb == "discard":
        return _last_discard_tip(me, spare) if len(spare) == 2 else _spare_tip(me, spare[0])
    xs = [card for card in spare[:-1] if card.is_x]
    if call.verb == "share" and xs:
        return (
            f"This card goes to a teammate, and their points are yours. {xs[0].name} would rule "
            "a formula out for them, and it stays in your notebook."
        )
    return f"Only an X teaches them anything. {_spare_tip(me, spare[0])}"


def _as_typed(move: Command) -> str:
    return f"“{queued_in_words(move)}”"


def _as_taps(move: Command) -> str:
    card = move.one("card")
    if move.verb == "syringe":
        return f"tap Syringe, then {card}"
    if move.verb == "cabinet":
        return f"tap {card}, Cabinet, then {move.one('take')}"
    if move.verb == "trade":
        promise = "promising an X " if move.maybe("promised") else ""
        return f"tap {card}, then Trade, {promise}for {kind_in_words(move.one('wanted'))}"
    return f"tap {card}, then {' '.join([move.verb.capitalize(), *move.many('direction')])}"


def _spare_tip(me: Secrets, card: Card) -> str:
    if not card.number:
        return f"You can spare {card.name}: as a last card it would only score −1."
    if card.formula not in me.suspects:
        return f"You have seen the X of {card.formula}, so {card.name} cannot save you."
    if any(other.formula == card.formula and other.number > card.number for other in me.hand):
        return f"You can spare {card.name}, since you hold a higher card of that formula."
    return f"{card.name} may yet be the cure, but you would miss it least."


def _last_discard_tip(me: Secrets, spare: list[Card]) -> str:
    keep, left = spare[-1], len(me.suspects)
    opening = "You drink the card that you keep."
    if not keep.number or keep.formula not in me.suspects:
        return f"{opening} Keeping {keep.name} costs only {max(keep.number, 1)}, the safest loss."
    if left == 1:
        return f"{opening} Keep {keep.name}: it is the antidote, and scores +{keep.number}."
    return (
        f"{opening} {keep.name} is your best bet: one chance in {left} of +{keep.number}, "
        f"and otherwise −{keep.number}."
    )


def _offer_tip(me: Secrets, call: CallView, spare: list[Card]) -> str:
    fitting = [card for card in spare[:-1] if is_kind(card.name, call.wanted)]
    if not fitting:
        wanted = kind_in_words(call.wanted)
        return f"You cannot spare {wanted}, so decline. Nobody will know why."
    if call.promised == "X" and len(me.suspects) > 1:
        return (
            "The promise of an X is enforced, and a new X rules a formula out. You could accept "
            f"with {fitting[0].name}."
        )
    if call.wanted in me.suspects:
        return f"Asking for {call.wanted} hints that it is the antidote. Think before you give it."
    return f"You are free to decline. If you accept, {fitting[0].name} is what you can best spare."


def _turn_tip(view: View, me: Secrets, spare: list[Card], say: Wording) -> str:
    if len(me.suspects) == 1:
        return _solved_tip(view, me, spare, say)
    if len(spare) == 2:
        return f"A discard would end the round. {_last_discard_tip(me, spare)}"
    look = "A face-down card is always an X, which rules a formula out. To see one"
    unknown = [spot for seat in view.seats for spot in seat.workstation if spot.card is None]
    if unknown and CARDS[SYRINGE] in spare:
        return f"{look}: {say(command('syringe', card=unknown[-1].called))}."
    if unknown := [spot for spot in view.cabinet if spot.card is None]:
        return f"{look}: {say(command('cabinet', card=spare[0].name, take=unknown[-1].called))}."
    left = f"{len(me.suspects)} suspects are left"
    if len(me.suspects) <= 3:
        left = f"The antidote is {listed(me.suspects, 'or')}"
    left += ", and each new X rules one out."
    xs = [card for card in spare if card.is_x]
    if xs and not view.offer_failed:
        swap = command("trade", card=xs[0].name, wanted="X", promised="X")
        return f"{left} Swap yours: {say(swap)}."
    return f"{left} A pass may bring you one: {say(_pass_left(spare[0]))}."


def _pass_left(card: Card) -> Command:
    return command("pass", direction=LEFT, card=card.name)


def _solved_tip(view: View, me: Secrets, spare: list[Card], say: Wording) -> str:
    antidote, given = me.suspects[0], spare[0].name
    known = f"Every other X is seen, so the antidote is {antidote}."
    held = max((card.number for card in spare if card.formula == antidote), default=0)
    moves = {spot: command("cabinet", card=given, take=spot.called) for spot in view.cabinet}
    if CARDS[SYRINGE] in spare:
        laid = (spot for seat in view.seats for spot in seat.workstation)
        moves |= {spot: command("syringe", card=spot.called) for spot in laid}
    in_reach = {
        spot.card.number: move
        for spot, move in moves.items()
        if spot.card and spot.card.formula == antidote and spot.card.number > held
    }
    if in_reach:
        return f"{known} Fetch it from the table: {say(in_reach[max(in_reach)])}."
    if held:
        return f"{known} Keep it, and hurry the round along: {say(command('discard', card=given))}."
    if view.offer_failed:
        return f"{known} A pass may bring you one: {say(_pass_left(spare[0]))}."
    ask = command("trade", card=given, wanted=antidote)
    return f"{known} Asking tells the table, but may get you one: {say(ask)}."
