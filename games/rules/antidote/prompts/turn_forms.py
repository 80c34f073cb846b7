"""The commands that a player can choose from on their own turn."""

from games.engine import Action, command
from games.rules.antidote.cards import SYRINGE
from games.rules.antidote.prompts import fields
from games.rules.antidote.seating import LEFT, teammates
from games.rules.antidote.view import View

TURN_VERBS = ("discard", "pass", "trade", "syringe", "cabinet", "share")
ALIASES = {"trade": ("offer",), "cabinet": ("swap",), "share": ("teammates",)}


def turn_actions(view: View, spare: str) -> tuple[Action, ...]:
    """`spare` is the card that examples give away."""
    me = view.mine
    card = fields.hand_card(me)
    terms = fields.trade_terms(view.players, me.seat)
    rival = next(choice.value for choice in terms[0].choices if not choice.barred)
    actions = [
        Action(
            "discard",
            "Everyone puts a card in their workstation. This is yours.",
            (card,),
            examples=(command("discard", card=spare),),
            one_tap=True,
        ),
        Action(
            "pass",
            "Everyone passes a card to the left or to the right. This is yours.",
            (fields.direction(needed=True), card),
            examples=(command("pass", direction=LEFT, card=spare),),
        ),
        Action(
            "trade",
            "Offer a swap. The table is told the players and the terms, but not your card.",
            (card, *terms),
            ALIASES["trade"],
            (command("trade", card=spare), command("trade", card=spare, players=rival, wanted="X")),
        ),
    ]
    if _holds_syringe(view):
        actions += _syringe_actions(view)
    if view.cabinet:
        actions += _alliance_actions(view, spare)
    return tuple(actions)


def _holds_syringe(view: View) -> bool:
    return any(card.name == SYRINGE for card in view.mine.hand)


def _syringe_actions(view: View) -> list[Action]:
    player = fields.victim(view.players, view.mine.seat)
    example = command("syringe", player=player.choices[0].value)
    summary = "Draw a random card from a player's hand. They get your syringe."
    actions = [Action("syringe", summary, (player,), examples=(example,), one_tap=True)]
    if spots := [spot for seat in view.seats for spot in seat.workstation]:
        card = fields.table_card("card", spots, "any workstation")
        unknown = next((spot for spot in spots if spot.card is None), spots[0])
        summary = "Take a card from any workstation. Your syringe takes its place."
        example = command("syringe", card=unknown.called)
        actions.append(Action("syringe", summary, (card,), examples=(example,)))
    return actions


def _alliance_actions(view: View, spare: str) -> list[Action]:
    card = fields.hand_card(view.mine)
    two_ways = len(teammates(view.players, view.mine.seat)) > 1
    return [
        Action(
            "cabinet",
            "Swap a card in your hand for one in the cabinet.",
            (card, fields.table_card("take", view.cabinet, "the cabinet", ("for", "with"))),
            ALIASES["cabinet"],
            (command("cabinet", card=spare, take=view.cabinet[0].called),),
        ),
        Action(
            "share",
            "Everyone passes a card to a teammate. This is yours.",
            (fields.direction(needed=two_ways), card),
            ALIASES["share"],
            (command("share", direction=LEFT if two_ways else None, card=spare),),
        ),
    ]


def why_not(view: View) -> dict[str, str]:
    """The turn's verbs that the active player cannot use, each with the reason."""
    reasons = {}
    if view.offer_failed:
        reasons["trade"] = "You have made this turn's one offer."
    if not _holds_syringe(view):
        reasons["syringe"] = "You hold no syringe."
    if not view.cabinet:
        reasons["cabinet"] = "Only a game of eight or nine has a cabinet."
        reasons["share"] = "Only a game of eight or nine has teams."
    return reasons
