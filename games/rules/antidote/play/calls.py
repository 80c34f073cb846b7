"""The actions that need cards from others: discard, pass, share and trade.

The active player opens a call, answers are sealed, and it resolves as soon as it is settled.
"""

from collections.abc import Sequence

from games.engine import Command, Log, Refusal, chosen_seat, listed, who
from games.rules.antidote.cards import is_kind, kind_in_words
from games.rules.antidote.history import Handover, Step
from games.rules.antidote.play.turns import end_turn
from games.rules.antidote.seating import name_of, receiver, rivals, teammates
from games.rules.antidote.state import DECLINED, Call, State

EVERYONE = "everyone"


def open_call(state: State, command: Command, log: Log) -> None:
    if command.verb == "trade":
        call = offer_of(state.players, state.active, command)
    else:
        call = Call(command.verb, list(range(state.players)))
        if command.verb == "pass" or len(teammates(state.players, state.active)) > 1:
            call.direction = command.maybe("direction") or ""
    call.sealed[state.active] = command.one("card")
    state.call = call
    log.public(f"{who(state.active)} {_announcement(call)}.", kind="play")


def offer_of(players: int, seat: int, command: Command) -> Call:
    """The offer that a trade command makes, so long as its card keeps its promise."""
    asked: list[int] = []
    for value in command.many("players") or [EVERYONE]:
        asked += rivals(players, seat) if value == EVERYONE else [chosen_seat(value)]
    card, promised = command.one("card"), command.maybe("promised") or ""
    if not is_kind(card, promised):
        raise Refusal(f"{card} is not {kind_in_words(promised)}, so you cannot offer it as one.")
    wanted = command.maybe("wanted") or ""
    return Call("trade", list(dict.fromkeys(asked)), wanted=wanted, promised=promised)


def _announcement(call: Call) -> str:
    if call.verb == "discard":
        return "calls a discard"
    if call.verb == "trade":
        return offer_in_words(call.promised, call.wanted, call.asked)
    return f"calls a pass {way_of(call.verb, call.direction)}"


def offer_in_words(promised: str, wanted: str, asked: Sequence[int]) -> str:
    names = ", then ".join(map(who, asked))
    return f"offers {kind_in_words(promised)} for {kind_in_words(wanted)}, and asks {names}"


def way_of(verb: str, direction: str) -> str:
    if verb == "pass":
        return f"to the {direction}"
    return f"to the next teammate on the {direction}" if direction else "between teammates"


def answer_call(state: State, call: Call, seat: int, command: Command, log: Log) -> None:
    if command.verb == "trade":
        _refuse_new_terms(state, call, command)
    call.sealed[seat] = command.maybe("card") or DECLINED
    settle(state, call, log)


def _refuse_new_terms(state: State, call: Call, command: Command) -> None:
    again = offer_of(state.players, state.active, command)
    same = {
        "players": again.asked == call.asked,
        "wanted": again.wanted == call.wanted,
        "promised": again.promised == call.promised,
    }
    if not all(same.get(field, True) for field in command.values):
        raise Refusal(
            "Your offer is on the table, and its players and terms stand. "
            "You can still change your card with “trade CARD”."
        )


def settle(state: State, call: Call, log: Log) -> None:
    """Carries the call out, if the answers so far decide it."""
    if call.verb == "trade":
        _settle_trade(state, call, log)
    elif not state.waiting:
        (_discard if call.verb == "discard" else _pass)(state, call, log)
        end_turn(state, log, f"{call.verb} {call.direction}".strip())


def _discard(state: State, call: Call, log: Log) -> None:
    placed = {seat: state.lay(call.sealed[seat], seat) for seat in call.asked}
    for seat, laid in placed.items():
        state.seats[seat].hand.remove(laid.card)
        state.seats[seat].workstation.append(laid)
    told = [f"{who(seat)} discards {laid.handle or laid.card}" for seat, laid in placed.items()]
    log.public(f"{listed(told)}.")
    for seat, laid in placed.items():
        if laid.handle:
            log.private(seat, f"{laid.handle} is your {laid.card}.")


def _pass(state: State, call: Call, log: Log) -> None:
    players, cards = state.players, dict(sorted(call.sealed.items()))
    for dummy in range(players, len(state.seats)):
        cards[dummy] = state.dice.choice(state.seats[dummy].hand)
    to = {seat: receiver(players, seat, call.verb, call.direction) for seat in cards}
    state.remember(*(Handover(call.verb, s, to[s], cards[s], state.hand_size) for s in cards))
    for seat, card in cards.items():
        state.seats[seat].give(card, to[seat])
    log.public(f"Everyone passes a card {way_of(call.verb, call.direction)}.")
    for giver, seat in to.items():
        source = name_of(players, giver)
        state.seats[seat].receive(cards[giver], f"passed by {source}")
        if seat < players:
            gave = f"You pass {cards[seat]} to {name_of(players, to[seat])}"
            log.private(seat, f"{gave} and get {cards[giver]} from {source}.")


def _settle_trade(state: State, call: Call, log: Log) -> None:
    active = state.active
    partner = next((seat for seat in call.asked if call.sealed.get(seat) != DECLINED), None)
    if partner is not None and partner not in call.sealed:
        return
    asked, size = tuple(call.asked), state.hand_size
    state.remember(Step("trade", active, size, partner, wanted=call.wanted, asked=asked))
    if partner is None:
        state.call, state.offer_failed = None, True
        log.reveal()
        log.public(f"Nobody takes the offer, so {who(active)} chooses another action.")
        return
    log.public(f"{who(partner)} accepts, and swaps a card with {who(active)}.")
    sides = ((active, partner), (partner, active))
    for seat, other in sides:
        state.seats[seat].give(call.sealed[seat], other)
        state.remember(Handover("trade", seat, other, call.sealed[seat], size))
    for seat, other in sides:
        gave, got = call.sealed[seat], call.sealed[other]
        state.seats[seat].receive(got, f"traded by {who(other)}")
        log.private(seat, f"You give {gave} to {who(other)} and get {got}.")
    for seat in call.asked:
        if seat != partner and call.sealed.get(seat):
            log.private(seat, f"{who(partner)} was ahead of you, so you keep {call.sealed[seat]}.")
    end_turn(state, log, f"trade with {who(partner)}")
