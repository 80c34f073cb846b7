"""What a seat is asked. It is built from that seat's view, so it can hold no other's secret."""

from msgspec.structs import replace

from games.engine import Action, Command, Field, Pick, Prompt, command, listed, open_choices, who
from games.rules.antidote.cards import kind_in_words
from games.rules.antidote.judgement import worst_first
from games.rules.antidote.play.calls import way_of
from games.rules.antidote.prompts import fields
from games.rules.antidote.prompts.order_forms import order_actions
from games.rules.antidote.prompts.shortcuts import moves_next
from games.rules.antidote.prompts.turn_forms import ALIASES, TURN_VERBS, turn_actions, why_not
from games.rules.antidote.seating import name_of, receiver
from games.rules.antidote.state import State
from games.rules.antidote.view import CallView, View

_NO_OFFER = dict.fromkeys(("accept", "decline"), "No trade is on offer to you.")


def prompt_for(view: View, *, orders_first: bool = True) -> Prompt:
    seat, call = view.mine.seat, view.call
    spare = [card.name for card in worst_first(view.mine)]
    turn = turn_actions(view, spare[0])
    orders = tuple(replace(form, ahead=orders_first) for form in order_actions(view, turn, spare))
    if call and (seat in call.asked or seat == view.active):
        return _answer_prompt(view, call, spare, orders)
    if seat != view.active:
        waiting = f"The table is waiting for {listed([who(other) for other in view.waiting])}."
        early = f"It is {who(view.active)}'s turn. To leave an action for yours, use “queue”."
        return Prompt("idle", "idle", waiting, orders, unavailable=_reasons(early, _NO_OFFER))
    question = "It is your turn. Choose one action."
    if view.offer_failed:
        question = "Nobody took your offer. Choose another action."
        turn = tuple(action for action in turn if action.verb != "trade")
    name, default = decision_name(view, seat), command("discard", card=spare[0])
    reasons = _reasons("", _NO_OFFER | why_not(view))
    return Prompt(name, name, question, turn + orders, default, unavailable=reasons)


def decision_name(game: State | View, seat: int) -> str:
    """Sealing a card keeps the name, so that a second reply to the same mail changes the card."""
    if game.call and seat != game.active:
        return f"turn-{game.turn}-{game.call.verb}"
    return f"turn-{game.turn}-again" if game.offer_failed else f"turn-{game.turn}"


def _reasons(for_turn_verbs: str, particular: dict[str, str]) -> dict[str, str]:
    reasons = (dict.fromkeys(TURN_VERBS, for_turn_verbs) if for_turn_verbs else {}) | particular
    return reasons | {a: reasons[v] for v in ALIASES.keys() & reasons.keys() for a in ALIASES[v]}


def _answer_prompt(
    view: View, call: CallView, spare: list[str], orders: tuple[Action, ...]
) -> Prompt:
    me = view.mine
    name = decision_name(view, me.seat)
    if call.verb != "trade":
        question, actions, reasons = _ask_for_card(view, call, spare)
        default = command(actions[0].verb, card=spare[0]) if actions else None
    else:
        ask = _ask_offerer if me.seat == view.active else _ask_partner
        question, actions, reasons = ask(view, call, spare)
        default = Command("decline")
    if me.seat not in view.waiting:
        default = None
        answer = f"You have sealed {me.sealed.name}" if me.sealed else "You have declined"
        names = listed([who(seat) for seat in view.waiting])
        question = f"{answer}, and can change that while the table waits for {names}."
    offered = {word for action in actions for word in (action.verb, *action.aliases)}
    if moves_next(view):
        how = "You move next: to add that action to your answer, put “queue” before it."
        reasons |= {verb: f"{reasons[verb]} {how}" for verb in TURN_VERBS}
    reasons = {verb: reason for verb, reason in reasons.items() if verb not in offered}
    return Prompt(name, name, question, actions + orders, default, unavailable=reasons)


_Asking = tuple[str, tuple[Action, ...], dict[str, str]]


def _ask_for_card(view: View, call: CallView, spare: list[str]) -> _Asking:
    me, caller = view.mine, who(view.active)
    card = fields.card_to_seal(me)
    if call.verb == "discard":
        called = f"{caller} called a discard."
        if call.forced:
            called = "After twice round the table without one, a discard is the only action."
        last = " The card you keep is the one you drink." if len(me.hand) == 2 else ""
        question = f"{called} Choose a card to discard.{last}"
        action = _sealing("discard", "Put a card in your workstation.", (card,), card, spare)
    else:
        to = name_of(view.players, receiver(view.players, me.seat, call.verb, call.direction))
        called = f"{caller} called a pass {way_of(call.verb, call.direction)}."
        question = f"{called} Choose a card for {to}."
        way = fields.direction(needed=False, called=call.direction)
        aliases = ("pass", *ALIASES["share"]) if call.verb == "share" else ()
        action = _sealing(call.verb, f"Pass a card to {to}.", (way, card), card, spare, aliases)
    return question, (action,), _reasons(called, _NO_OFFER)


def _ask_offerer(view: View, call: CallView, spare: list[str]) -> _Asking:
    card = fields.card_to_seal(view.mine, call.promised)
    form = (card, *fields.trade_terms(view.players, view.active))
    action = _sealing("trade", "Change the card that you offer.", form, card, spare, ("offer",))
    own = dict.fromkeys(_NO_OFFER, "The offer is your own, and it cannot be taken back.")
    return "", (action,), _reasons("Your offer is still on the table.", own)


def _ask_partner(view: View, call: CallView, spare: list[str]) -> _Asking:
    me, wanted = view.mine, kind_in_words(call.wanted)
    offer = f"{who(view.active)} offers you {kind_in_words(call.promised)} for {wanted}."
    card = fields.card_to_seal(me, call.wanted)
    actions: list[Action] = []
    if me.sealed or open_choices(card.choices):
        actions.append(_sealing("accept", "Take the trade and give this.", (card,), card, spare))
        question = f"{offer} Accept with a card, or decline."
    else:
        question = f"{offer} You hold none, so decline: you are asked so that nobody can tell."
    if not me.declined:
        decline = Command("decline")
        actions.append(Action("decline", "Turn the trade down.", examples=(decline,), one_tap=True))
    reasons = {
        "accept": f"The terms ask for {wanted}, and you hold none.",
        "decline": "You have already declined.",
    }
    return question, tuple(actions), _reasons(offer, reasons)


def _sealing(
    verb: str,
    summary: str,
    form: tuple[Field, ...],
    card: Pick,
    spare: list[str],
    aliases: tuple[str, ...] = (),
) -> Action:
    free = {choice.value for choice in open_choices(card.choices)}
    examples = tuple(command(verb, card=name) for name in [n for n in spare if n in free][:1])
    return Action(verb, summary, form, aliases, examples, one_tap=True)
