"""The easy bot: it keeps a notebook, and pays little heed to what the others do."""

from games.engine import Command, Dice, Prompt, command, seat_choice
from games.rules.antidote.cards import CARDS, SYRINGE, Card, is_kind
from games.rules.antidote.judgement import Odds, expected_points, worst_first
from games.rules.antidote.play.actions import DUMMY
from games.rules.antidote.seating import LEFT, RIGHT, receiver, rivals, teammates
from games.rules.antidote.view import CallView, Spot, View

# Players tend to discard what they have ruled out, so each such card counts against a formula.
_DISCARD_EVIDENCE = 0.8
_PLENTY = 6  # with more cards than this, a discard costs it little
_FEW_SUSPECTS = 5  # few enough to be worth holding a card of each
_ORDERS_KEEP = 2  # cards that its ranked list leaves for it to choose between


def choose(view: View, dice: Dice) -> Command:
    odds = _odds(view)
    spare = worst_first(view.mine, odds)
    if view.call is None:
        return _turn(view, odds, spare, dice)
    if view.call.verb == "trade":
        return _answer_offer(view, view.call, odds, spare)
    if view.call.verb == "share":
        mate = receiver(view.players, view.mine.seat, "share", view.call.direction)
        return command("share", card=_gift(view, spare, mate).name)
    return command(view.call.verb, card=spare[0].name)


def _odds(view: View) -> Odds:
    weights = dict.fromkeys(view.mine.suspects, 1.0)
    for seat in view.seats:
        for spot in seat.workstation if seat.seat != view.mine.seat else ():
            if spot.card and spot.card.formula in weights:
                weights[spot.card.formula] *= _DISCARD_EVIDENCE
    total = sum(weights.values())
    return {formula: weight / total for formula, weight in weights.items()}


def _turn(view: View, odds: Odds, spare: list[Card], dice: Dice) -> Command:
    if sure_thing := _take_from_table(view, odds, spare):
        return sure_thing
    solved = len(odds) == 1
    content = solved and expected_points(spare[-1], odds) >= view.highest / 2
    # Turns without a discard before it calls one: at a big table each costs more people a wait.
    patience = 4 if view.players <= 4 else 2 if len(spare) > _PLENTY else 3
    if content or view.quiet_turns >= patience:
        return command("discard", card=spare[0].name)
    ideas = _hunt(view, spare, dice) if solved else _research(view, spare, dice)
    ideas = [idea for idea in ideas if idea.verb != "trade" or not view.offer_failed]
    if len(spare) > _PLENTY:
        ideas += [command("discard", card=spare[0].name)] * 2
    return dice.choice(ideas)


def _take_from_table(view: View, odds: Odds, spare: list[Card]) -> Command | None:
    """A better card to end on, or else an X that may be new."""
    reach = [
        (spot, command("cabinet", card=spare[0].name, take=spot.called)) for spot in view.cabinet
    ]
    if CARDS[SYRINGE] in spare:
        spots = (spot for seat in view.seats for spot in seat.workstation)
        reach += [(spot, command("syringe", card=spot.called)) for spot in spots]

    def worth(spot: Spot) -> float:
        return expected_points(spot.card, odds) if spot.card else -1

    best = max(reach, key=lambda pair: worth(pair[0]), default=None)
    if best and worth(best[0]) > max(expected_points(spare[-1], odds), 0) + 0.5:
        return best[1]
    unknown = [move for spot, move in reach if spot.card is None]
    return unknown[-1] if unknown and len(odds) > 1 and len(spare) > 2 else None


def _research(view: View, spare: list[Card], dice: Dice) -> list[Command]:
    """Ways to see more Xs, and to be ready for what they show."""
    me, way = view.mine, dice.choice((LEFT, RIGHT))
    ideas = [command("pass", direction=way, card=spare[0].name)]
    xs = [card for card in spare if card.is_x]
    card, promised = (dice.choice(xs), "X") if xs else (spare[0], None)
    # Whoever was given an X may well give the same one back, so they are asked last.
    given = [seat for name, seat in me.gone.items() if CARDS[name].is_x]
    seats = sorted(dice.shuffled(rivals(view.players, me.seat)), key=given.count)
    asked = [seat_choice(seat).value for seat in seats]
    offer = command("trade", card=card.name, players=asked, wanted="X", promised=promised)
    ideas += [offer] * (5 if xs else 2)
    if teammates(view.players, me.seat):
        gift = _gift(view, spare, receiver(view.players, me.seat, "share", way))
        ideas += [command("share", direction=way, card=gift.name)] * 2
    if len(me.suspects) <= _FEW_SUSPECTS and spare[0].formula not in me.suspects:
        missing = set(me.suspects) - {card.formula for card in spare}
        stock = [spot.card for spot in view.cabinet if spot.card and spot.card.formula in missing]
        if stock:
            take = max(stock, key=lambda card: card.number).name
            ideas += [command("cabinet", card=spare[0].name, take=take)] * 3
    if CARDS[SYRINGE] in spare and len(spare) > _PLENTY + 1:
        victims = [*rivals(view.players, me.seat), *range(view.players, len(view.seats))]
        ideas.append(_draw_from(view, dice.choice(victims)))
    return ideas


def _hunt(view: View, spare: list[Card], dice: Dice) -> list[Command]:
    """Ways to get hold of the antidote, once it is known."""
    me, antidote = view.mine, view.mine.suspects[0]
    ideas = [
        command("trade", card=spare[0].name, wanted=antidote),
        command("pass", direction=dice.choice((LEFT, RIGHT)), card=spare[0].name),
    ]
    if CARDS[SYRINGE] in spare:
        holders = [seat for card, seat in me.gone.items() if CARDS[card].formula == antidote]
        ideas.append(_draw_from(view, dice.choice(holders or rivals(view.players, me.seat))))
    return ideas


def _draw_from(view: View, seat: int) -> Command:
    return command("syringe", player=seat_choice(seat).value if seat < view.players else DUMMY)


def _gift(view: View, spare: list[Card], mate: int) -> Card:
    """For a teammate: a spare card of the antidote, or an X that they did not get from us."""
    suspects = view.mine.suspects
    cures = [card for card in spare[:-1] if card.number and (card.formula,) == suspects]
    notes = {note.formula.name: note.seen for note in view.mine.notebook}
    name = view.seats[mate].name
    news = [card for card in spare[:-1] if card.is_x and name not in notes[card.formula]]
    return (cures[::-1] or news or spare)[0]


def _answer_offer(view: View, call: CallView, odds: Odds, spare: list[Card]) -> Command:
    giveable = [
        card
        for card in spare[:-1]
        if is_kind(card.name, call.wanted)
        and card.formula
        and (card.is_x or card.formula not in odds)
    ]
    teaches = call.promised == "X" and len(odds) > 1
    useful = teaches or call.promised in ("syringe", *odds)
    losing = expected_points(spare[-1], odds) <= -1  # so that any new card may be a better one
    if giveable and (useful or losing or giveable[0].number):
        return command("accept", card=giveable[0].name)
    return Command("decline")


def orders_to_leave(view: View, prompt: Prompt) -> list[Command]:
    """A ranked list and a queued action, from a bot that has just moved and is leaving."""
    me = view.mine
    if prompt.required:
        return []
    odds = _odds(view)
    spare = worst_first(me, odds)
    going = list(spare)
    if me.sealed and view.call and view.call.verb != "trade":
        going.remove(me.sealed)
    orders = []
    if ranked := [card.name for card in going[:-_ORDERS_KEEP]]:
        orders.append(command("rank", cards=ranked))
    # Only while it has an X to swap and something to learn is an offer worth being asked about.
    if len(odds) == 1 or not any(card.is_x for card in going):
        if not me.orders.decline_trades:
            orders.append(command("decline", offers="all trades"))
    elif me.orders.decline_trades:
        orders.append(command("clear", order="trades"))
    plan = _turn(view, odds, spare, Dice(f"plan:{view.turn}:{me.seat}:{spare[0].name}"))
    values = dict(plan.values)
    if plan.verb in ("discard", "pass"):
        del values["card"]
    if ranked or "card" in values or plan.verb == "syringe":
        orders.append(Command("queue", {"action": [plan.verb]} | values))
    return orders
