"""Which cards the standard bot holds on to, and when another room is worth a card."""

from collections.abc import Sequence

from games.engine import Command, command
from games.rules.labmayhem.bot import shopping
from games.rules.labmayhem.bot.appraisal import Appraiser
from games.rules.labmayhem.cards.faces import Face

TRICK = 4.0  # what a card with no stats is usually worth, before its cost
ROOMS = 3  # enough for most cards, with a familiar's ingredient and a reagent that gives two
BACKLOG = 1.6  # turns of ingredients that the hand could use up, past which it lays another
WAIT = 1.0  # lost for each turn until a card can be paid for
PLANNED = 1.0  # gained by a card that is part of this turn's best purchase
TRAP = 2.0  # a trap is not lost by being a room
IN_HAND = 0.4  # scales a card's worth to set it against its use as a reagent


def _keep_worths(judge: Appraiser, hand: Sequence[Face]) -> dict[str, float]:
    """What each card promises now and in general, less the wait until it can be paid for."""
    view = judge.view
    made = len(view.spendable) or int(view.own.familiar is not None)
    reach = len(view.own.rooms) + 1 + made
    planned = next((cards for _, cards, _ in shopping.baskets(judge, reach)), ())
    worths = {}
    for face in hand:
        usual = judge.body(face) if face.stats else TRICK + 0.8 * face.total_cost
        worth = (usual + shopping.hoped_worth(judge, face)) / 2
        worth -= WAIT * max(face.total_cost - reach - 1, 0)
        worths[face.name] = worth + PLANNED * (face.name in planned and len(hand) > 3)
    return worths


def discards(judge: Appraiser, count: int) -> list[str]:
    hand = [judge.view.faces[held.card] for held in judge.view.hand]
    worths = _keep_worths(judge, hand)
    return shopping.least_missed(judge.view, count, lambda face: worths[face.name] * IN_HAND)


def room(judge: Appraiser) -> Command | None:
    view, own = judge.view, judge.view.own
    hand, rooms = [view.faces[held.card] for held in view.hand], len(own.rooms)
    if not any(view.faces[room.card].trap for room in own.rooms):
        for face in hand:
            if face.trap and not face.stats and not _affordable(judge, face):
                return command("room", card=face.name)
    worths = _keep_worths(judge, hand)
    face = min(hand, key=lambda face: worths[face.name] - TRAP * bool(face.trap))
    rest = sum(other.total_cost for other in hand) - face.total_cost
    growing = rooms < ROOMS and (len(hand) > 1 or rooms < 2)
    backlog = rest > BACKLOG * (rooms + 1)
    stuck = not any(held.affordable for held in view.hand) and len(hand) > 2
    raiders = len(view.enemy.entourage) + len(view.enemy.dispatched) - len(own.entourage)
    cornered = own.lab <= 1 and rooms <= raiders and not (face.stats and _affordable(judge, face))
    wanted = growing or backlog or stuck or cornered
    return command("room", card=face.name) if wanted else None


def _affordable(judge: Appraiser, face: Face) -> bool:
    payable = any(held.affordable for held in judge.view.hand if held.card == face.name)
    return payable and shopping.hoped_worth(judge, face) > 1
