"""Finds the cards that a selector describes, and counts them."""

from games.rules.labmayhem.cards.definitions import Ability, Card, Count, Effect, Selector
from games.rules.labmayhem.play.position import GameInPlay
from games.rules.labmayhem.state import FAMILIAR, Piece

MOST = 99  # no amount, stat or stock of ingredients goes past this


def works(piece: Piece, ability: Ability) -> bool:
    """Familiar abilities work only there; of the others, those that target do not."""
    if piece.zone == FAMILIAR:
        return ability.familiar or not ability.targets
    return not ability.familiar


def card_fits(card: Card, selector: Selector) -> bool:
    if selector.noun not in ("card", "familiar", card.kind):
        return False
    if selector.most_cost is not None and card.cost.total > selector.most_cost:
        return False
    return all(trait in card.disciplines for trait in selector.traits if len(trait) == 1)


def fits(game: GameInPlay, piece: Piece, selector: Selector, seat: int, this: int) -> bool:
    if selector.side and (piece.seat == seat) != (selector.side == "friendly"):
        return False
    if selector.other and piece.id == this:
        return False
    if selector.noun == "familiar" and piece.zone != FAMILIAR:
        return False
    return card_fits(game.card(piece), selector) and all(
        _is(game, piece, trait) for trait in selector.traits if len(trait) > 1
    )


def _is(game: GameInPlay, piece: Piece, state: str) -> bool:
    match state:
        case "attacking":
            battle = game.table.battle
            return battle is not None and any(a.attacker == piece.id for a in battle.attacks)
        case "damaged":
            return piece.damage > 0
        case "stunned":
            return piece.stun != 0
        case "token":
            return game.card(piece).token
    return piece.zone == state


def in_play(
    game: GameInPlay, selector: Selector, seat: int, this: int, host: int = 0
) -> list[Piece]:
    if selector.mode in ("this", "host"):
        return game.pieces([this if selector.mode == "this" else host])
    game.spend(8 * len(game.table.pieces))
    return [piece for piece in game.table.pieces if fits(game, piece, selector, seat, this)]


def whose(selector: Selector, seat: int) -> int:
    return 1 - seat if selector.side == "enemy" else seat


def in_scrapheap(game: GameInPlay, selector: Selector, seat: int) -> list[str]:
    heap = game.sides[whose(selector, seat)].scrapheap
    game.spend(8 * len(heap))
    return [name for name in heap if card_fits(game.cards[name], selector)]


def count_of(game: GameInPlay, count: Count, seat: int, this: int, host: int) -> int:
    selector = count.of
    if selector is None:
        return game.sides[seat].fortification
    if selector.place == "hand":
        return len(game.sides[whose(selector, seat)].hand)
    if selector.place == "scrapheap":
        return len(in_scrapheap(game, selector, seat))
    if selector.noun == "room":
        sides = [game.sides[whose(selector, seat)]] if selector.side else game.sides
        return sum(len(side.rooms) for side in sides)
    pieces = in_play(game, selector, seat, this, host)
    return sum(p.counters.get(count.counter, 0) for p in pieces) if count.counter else len(pieces)


def scale_of(game: GameInPlay, effect: Effect, seat: int, this: int, host: int) -> int:
    """How many times over the effect applies: 0 if its condition fails."""
    if effect.condition and count_of(game, effect.condition, seat, this, host) < effect.threshold:
        return 0
    return min(count_of(game, effect.per, seat, this, host), MOST) if effect.per else 1
