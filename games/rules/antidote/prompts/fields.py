"""The parts that Antidote's commands are made of: cards, players, directions and terms."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from games.engine import Choice, Order, Pick, seat_choice, who
from games.rules.antidote.cards import CARDS, is_kind, kind_in_words, kinds
from games.rules.antidote.play.actions import DUMMY
from games.rules.antidote.play.calls import EVERYONE
from games.rules.antidote.seating import LAYOUTS, LEFT, RIGHT, others, teammates
from games.rules.antidote.view import Secrets, Spot

_PLAIN = {name: Choice(name, name) for name in CARDS}
_NOT_HELD, _HELD = "You hold no *.", "You hold *."


def hand_card(me: Secrets) -> Pick:
    return _card_pick(_PLAIN[name] for name in dict.fromkeys(card.name for card in me.hand))


def card_to_seal(me: Secrets, kind: str = "") -> Pick:
    """A card of the kind that the terms ask for, other than the one that is sealed already."""

    def choice(name: str) -> Choice:
        if me.sealed and name == me.sealed.name:
            return Choice(name, name, barred=f"{name} is already sealed as your card.")
        if kind and not is_kind(name, kind):
            why = f"The terms bind you to {kind_in_words(kind)}, and {name} is not one."
            return Choice(name, name, barred=why)
        return _PLAIN[name]

    return _card_pick(map(choice, dict.fromkeys(card.name for card in me.hand)))


def _card_pick(choices: Iterable[Choice]) -> Pick:
    return Pick(
        name="card",
        label="Your card",
        choices=tuple(choices),
        missing=_NOT_HELD,
        offer=_HELD,
    )


def ranked_cards(me: Secrets) -> Order:
    names = [card.name for card in me.hand]
    return Order(
        name="cards",
        label="Your cards, the first to go first",
        choices=tuple(Choice(n, n, copies=names.count(n)) for n in dict.fromkeys(names)),
        missing=_NOT_HELD,
        offer=_HELD,
    )


def table_card(name: str, spots: Iterable[Spot], where: str, leads: tuple[str, ...] = ()) -> Pick:
    return Pick(
        name=name,
        label="The card to take",
        leads=leads,
        choices=tuple({spot.called: _spot_choice(spot) for spot in spots}.values()),
        missing=f"There is no * in {where}.",
        offer="You can take one of *.",
    )


def _spot_choice(spot: Spot) -> Choice:
    if not spot.face_down:
        return _PLAIN[spot.called]
    number = spot.called.rpartition(" ")[2]
    label = spot.card.name if spot.card else spot.called
    return Choice(spot.called, label, aliases=(f"f{number}", f"hidden {number}"))


@cache
def direction(*, needed: bool, called: str = "") -> Pick:
    why = f"This pass has been called to the {called}."
    return Pick(
        name="direction",
        label="The direction",
        least=int(needed),
        choices=tuple(
            Choice(way, way, (f"to {way}", turning), barred=why if called not in ("", way) else "")
            for way, turning in ((LEFT, "clockwise"), (RIGHT, "anticlockwise"))
        ),
        missing="“*” is not a direction.",
        offer=f"Say {called or 'left or right'}.",
    )


@cache
def victim(players: int, seat: int) -> Pick:
    choices = [
        replace(seat_choice(other), aliases=(f"{who(other)}'s hand",))
        for other in others(players, seat)
    ]
    if LAYOUTS[players].hands > players:
        choices.append(Choice(DUMMY, "the dummy"))
    choices.append(seat_choice(seat, "You cannot use a syringe on your own hand."))
    return Pick(
        name="player",
        label="Whose hand",
        choices=tuple(choices),
        missing="“*” is neither a player nor a card in a workstation.",
        offer="Name a card that lies there, or one of *.",
    )


@cache
def trade_terms(players: int, seat: int) -> tuple[Order, Pick, Pick]:
    """Whom to ask, what is wanted and what is promised; each may be left out."""
    friends = teammates(players, seat)
    why = "is your teammate, and teammates cannot trade one to one. Use “share” for that."
    choices = [
        seat_choice(other, f"{who(other)} {why}" if other in friends else "")
        for other in others(players, seat)
    ]
    choices.append(Choice(EVERYONE, EVERYONE, ("anyone", "all", "everybody", "anybody")))
    choices.append(seat_choice(seat, "You cannot trade with yourself."))
    if LAYOUTS[players].hands > players:
        choices.append(Choice(DUMMY, "the dummy", barred="The dummy never trades."))
    asked = Order(
        name="players",
        label="Whom to ask, first choice first",
        leads=("with", "to"),
        may_open=True,
        least=0,
        choices=tuple(choices),
        missing="“*” is not a player here.",
        offer="You can ask *.",
    )
    formulas = (formula.name for formula in LAYOUTS[players].formulas)
    sorts = tuple(Choice(kind, kind, (f"any {kind}",)) for kind in kinds(formulas))

    def term(name: str, label: str, *leads: str) -> Pick:
        missing = "“*” is not a kind of card that terms can name."
        return Pick(name=name, label=label, leads=leads, least=0, choices=sorts, missing=missing)

    wanted = term("wanted", "What you must get", "for")
    return asked, wanted, term("promised", "What you promise to give", "as", "promising")
