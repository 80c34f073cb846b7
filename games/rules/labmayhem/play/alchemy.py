"""The first half of the Alchemy step: a room, reagents, resources, and expending."""

from collections import Counter

from games.engine import Command, Refusal, listed
from games.rules.labmayhem.cards.definitions import Cost, in_order
from games.rules.labmayhem.play import ingredients, moving
from games.rules.labmayhem.play.abilities.selecting import MOST, scale_of, works
from games.rules.labmayhem.play.abilities.triggers import ability_frame
from games.rules.labmayhem.play.position import GameInPlay, room_handle
from games.rules.labmayhem.state import Frame, Question, Ref, Room

# What the active player may do next is anything from the present stage onwards.
STAGES = ("explore", "room", "reagents", "expend", "recipes", "attack", "battle", "cleanup")
CHOSEN_BY_HAND = (
    "Your reagents were chosen to suit your hand, so they may hint at it. "
    "Name the cards to choose for yourself."
)


def not_past(game: GameInPlay, stage: str) -> bool:
    return STAGES.index(game.table.stage) <= STAGES.index(stage)


def await_orders(game: GameInPlay, frame: Frame) -> None:
    if game.table.stage == "explore":
        game.table.stage = "room"
    game.table.question = Question("turn", frame.seat)


def play_room(game: GameInPlay, seat: int, command: Command) -> None:
    name = command.one("card")
    game.sides[seat].hand.remove(name)
    room = moving.add_room(game, seat, name)
    game.say(seat, "plays a room.", kind="routine")
    game.log.private(seat, f"Your room {room_handle(room)} is {name}.", kind="routine")
    game.table.stage = "reagents"


def empty_rooms(game: GameInPlay, seat: int) -> list[Room]:
    return sorted((r for r in game.sides[seat].rooms if not r.reagent), key=lambda r: r.number)


def place_reagents(game: GameInPlay, seat: int, command: Command) -> None:
    side, empty = game.sides[seat], empty_rooms(game, seat)
    names, from_hand = command.many("cards"), command.many("hand")
    if not names and not from_hand:
        names = _chosen_for(game, seat)
    placed = names + from_hand
    if len(placed) > len(empty):
        raise Refusal(f"That is {len(placed)} reagents, and you have room for {len(empty)}.")
    rooms = [game.room(seat, value) for value in command.many("rooms")]
    rooms += [room for room in empty if room not in rooms]
    heap, hand = Counter(side.scrapheap), Counter(side.hand)
    spare = Counter(names) - heap
    if short := spare + Counter(from_hand) - hand:
        raise Refusal(f"You have too few of {listed(list(short))} for that.")
    for name in (Counter(names) & heap).elements():
        side.scrapheap.remove(name)
    for name in (*spare.elements(), *from_hand):
        side.hand.remove(name)
    for room, name in zip(rooms, placed, strict=False):
        room.reagent = name
    game.say(
        seat,
        f"places {'reagents' if len(placed) > 1 else 'a reagent'}: {listed(placed)}.",
        kind="routine",
    )
    _produce(game, seat)


def _chosen_for(game: GameInPlay, seat: int) -> list[str]:
    names = recycled_mix(game, seat)
    if not names:
        raise Refusal("Your scrapheap has no reagent that recycles. Name the cards to use.")
    if game.edition == 1:
        return names
    if sorted(names) != sorted(recycled_mix(game, seat, for_hand=False)):
        game.log.private(seat, CHOSEN_BY_HAND)
    return sorted(names)  # or their order would tell of the hand


def recycled_mix(game: GameInPlay, seat: int, *, for_hand: bool = True) -> list[str]:
    """Recycling reagents from the scrapheap, spread over the kinds that the hand asks for."""
    side, cards = game.sides[seat], game.cards
    spare = [
        n for n in side.scrapheap if cards[n].reagent.recycles and cards[n].reagent.ingredients
    ]
    pool, mix = spendable(game, seat)[0], []
    costs = [cards[name].cost.letters for name in side.hand if for_hand]

    def use(name: str) -> tuple[float, int]:
        gives = cards[name].reagent.ingredients
        wanted = sum(cost.count(k) > pool.count(k) for cost in costs for k in set(gives))
        return wanted + len(gives) / 2, -pool.count(gives[0])

    for _ in range(min(len(spare), len(empty_rooms(game, seat)))):
        mix.append(max(spare, key=use))
        spare.remove(mix[-1])
        pool += cards[mix[-1]].reagent.ingredients
    return mix


def resources(game: GameInPlay, seat: int) -> str:
    return "".join(
        effect.word * scale_of(game, effect, seat, piece.id, piece.host)
        for piece in game.table.pieces
        if piece.seat == seat
        for ability in game.card(piece).resources
        if works(piece, ability)
        for effect in ability.effects
    )[:MOST]


def _produce(game: GameInPlay, seat: int) -> None:
    if not_past(game, "reagents") and (made := resources(game, seat)):
        ingredients.make(game.sides[seat], made)
        game.say(seat, f"produces {in_order(made)}.", kind="routine")
    game.table.stage = "expend"


def spendable(game: GameInPlay, seat: int) -> tuple[str, int]:
    """The ingredients, and what is owed of them, if the player were to buy something now."""
    side = game.sides[seat]
    pool = side.ingredients
    if not_past(game, "reagents"):
        pool += resources(game, seat)
    if not_past(game, "expend"):
        pool += "".join(game.cards[r.reagent].reagent.ingredients for r in side.rooms if r.reagent)
    return in_order(pool[:MOST]), side.owed


def undecided_reagent(game: GameInPlay, seat: int) -> str:
    """An effect reagent is never expended unasked, so it holds up buying until its owner says."""
    held = [room.reagent for room in game.sides[seat].rooms if room.reagent]
    effects = [name for name in held if game.cards[name].reagent.effects]
    return effects[0] if effects and not_past(game, "expend") else ""


def expend(game: GameInPlay, seat: int, command: Command) -> None:
    named = [game.room(seat, value) for value in command.many("reagents")]
    full = [room for room in game.sides[seat].rooms if room.reagent]
    if command.verb == "keep":
        _expend(game, seat, [room for room in full if named and room not in named])
    else:
        _expend(game, seat, named or full, in_given_order=bool(named))


def open_recipes(game: GameInPlay, seat: int) -> None:
    """The first purchase of a turn expends every reagent that its player has not spoken for."""
    if not_past(game, "expend"):
        full = [room for room in game.sides[seat].rooms if room.reagent]
        held = {room.id: room.reagent for room in full}
        _expend(game, seat, full)
        game.sides[seat].unasked = held


def close_recipes(game: GameInPlay, seat: int) -> None:
    """Puts back what was expended unasked and for nothing, as if its player had kept it.

    That is a one-use reagent, or any if nothing was bought. `ingredients.settle` ends the chance
    as soon as something could have swayed the choice.
    """
    side = game.sides[seat]
    for room in side.rooms:
        if name := side.unasked.get(room.id):
            reagent = game.cards[name].reagent
            gives = Cost(0, reagent.ingredients)
            pile = side.scrapheap if reagent.recycles else side.vaporized
            wanted = name in pile and not (reagent.recycles and game.table.purchases)
            if wanted and ingredients.covers(side.ingredients, gives, side.owed):
                ingredients.pay(side, gives)
                pile.remove(name)
                room.reagent = name
                game.say(seat, f"did not need {name}, and keeps it in its room.", kind="routine")
    side.unasked = {}


def _expend(
    game: GameInPlay, seat: int, rooms: list[Room], *, in_given_order: bool = False
) -> None:
    _produce(game, seat)
    game.table.stage = "recipes"
    reagents = [(room.reagent, game.cards[room.reagent].reagent) for room in rooms]
    ingredients.make(game.sides[seat], empty_out(game, seat, rooms))
    effects = [ability_frame(seat, Ref(0, n, seat), r.effects) for n, r in reagents if r.effects]
    if in_given_order:
        game.table.stack += reversed(effects)
    else:
        game.table.fired += effects


def empty_out(game: GameInPlay, seat: int, rooms: list[Room]) -> str:
    """Expends the rooms' reagents, and returns the ingredients that they yield."""
    side, names, made = game.sides[seat], [room.reagent for room in rooms], ""
    for room in rooms:
        reagent = game.cards[room.reagent].reagent
        (side.scrapheap if reagent.recycles else side.vaporized).append(room.reagent)
        made, room.reagent = made + reagent.ingredients, ""
    if names:
        game.say(
            seat,
            f"expends {listed(names)}{f' for {in_order(made)}' if made else ''}.",
            kind="routine",
        )
    return made
