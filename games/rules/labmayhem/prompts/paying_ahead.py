"""Pays for one purchase so that those later in the same message can be paid for too.

It adds `with` or `saving` to the command, as its player could have, so a replay needs no message.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from msgspec.structs import replace

from games.engine import Action, Choice, Command, Pick, ReadAhead
from games.rules.labmayhem.cards.definitions import Ability, Cost
from games.rules.labmayhem.play import alchemy, recipes
from games.rules.labmayhem.play.combat import attacking
from games.rules.labmayhem.play.ingredients import covers, left_after_paying, without
from games.rules.labmayhem.play.position import GameInPlay, room_handle
from games.rules.labmayhem.prompts.menu import ALIASES
from games.rules.labmayhem.state import Room

MOST_TRAPS = 3  # later ones that are allowed for
MOST_PAYMENTS = 12  # tried for each trap

_FIELDS = {"assemble": "card", "activate": "ability", "spring": "room"}

_Price = tuple[Cost, Ability | None]  # and what it buys, which may make more ingredients


def paid_ahead(game: GameInPlay, seat: int, command: Command, later: ReadAhead) -> Command:
    if game.edition == 1 or command.verb not in _FIELDS or "saving" in command.values:
        return command
    if command.verb == "spring":
        return _trap_paid_ahead(game, seat, command, later)
    pool, owed = alchemy.spendable(game, seat)
    if len(set(pool)) < 2:
        return command
    prices, choices = _on_sale(game, seat)
    cost, bought = prices[command.verb, command.one(_FIELDS[command.verb])]
    exactly = command.many("ingredients")
    pool, owed = without(pool, exactly or cost.letters), owed + (0 if exactly else cost.generic)
    if not owed:
        return command
    wanted, made = "", _made_by(bought)
    for purchase in later(_actions(choices)):
        cost, bought = prices[purchase.verb, purchase.one(_FIELDS[purchase.verb])]
        wanted += without(cost.letters, made)
        made = without(made, cost.letters) + _made_by(bought)
    return _saving(command, pool, owed, wanted)


def _saving(command: Command, pool: str, owed: int, wanted: str) -> Command:
    """Says nothing where paying as usual would leave as much of what is wanted."""
    usual, best = left_after_paying(pool, owed), left_after_paying(pool, owed, wanted)
    if without(wanted, usual) == without(wanted, best):
        return command
    saving = list(without(best, without(best, wanted)))
    return replace(command, values=command.values | {"saving": saving})


def _made_by(ability: Ability | None) -> str:
    effects = ability.effects if ability else ()
    return "".join(e.word for e in effects if e.verb == "make" and not e.condition and not e.per)


def _on_sale(
    game: GameInPlay, seat: int
) -> tuple[dict[tuple[str, str], _Price], dict[str, list[Choice]]]:
    """All that the seat might buy this turn, whether or not it can yet."""
    prices: dict[tuple[str, str], _Price] = {}
    choices: dict[str, list[Choice]] = {"assemble": [], "activate": []}
    side = game.sides[seat]
    for value, (piece, ability) in recipes.activations(game, seat).items():
        prices["activate", value] = ability.cost, ability
        choices["activate"].append(Choice(value, f"{piece.card} ({value})", (piece.card,)))
    for name in dict.fromkeys(side.hand):
        card = game.cards[name]
        prices["assemble", name] = card.cost, card.effect
        choices["assemble"].append(Choice(name, name))
        if card.activated and all(name not in c.aliases for c in choices["activate"]):
            prices["activate", name] = card.activated[0].cost, card.activated[0]
            choices["activate"].append(Choice(name, name))
    return prices, choices


def _actions(choices: dict[str, list[Choice]]) -> list[Action]:
    return [
        Action(verb, "", (Pick(name=_FIELDS[verb], choices=tuple(named)),), ALIASES.get(verb, ()))
        for verb, named in choices.items()
        if named
    ]


def _trap_paid_ahead(game: GameInPlay, seat: int, command: Command, later: ReadAhead) -> Command:
    side, trap = game.sides[seat], game.room(seat, command.one("room"))
    others = [
        Choice(room_handle(room), f"{room.card} ({room_handle(room)})", (room.card,))
        for room in side.rooms
        if room is not trap and game.cards[room.card].trap
    ]
    springs = later(_actions({"spring": others}))[:MOST_TRAPS]
    rest = [game.room(seat, spring.one("room")) for spring in springs]
    fuel, cost = attacking.trap_fuel(game, seat), _trap_cost(game, trap)
    named = [game.room(seat, value) for value in command.many("reagents")]
    usual = named or attacking.trap_payment(game, seat, trap, cost)
    ways = [usual] if named else [usual, *_payments(game, side.ingredients, fuel, cost)]
    for paying in ways if rest else ():
        if _all_payable(game, side.ingredients, fuel, [trap, *rest], paying):
            if paying is not usual:
                rooms = list(map(room_handle, paying))
                command = replace(command, values=command.values | {"reagents": rooms})
            pool = without(side.ingredients + _yield(game, paying), cost.letters)
            unspent = _yield(game, [room for room in fuel if room not in (*paying, trap)])
            wanted = without("".join(_trap_cost(game, room).letters for room in rest), unspent)
            return _saving(command, pool, cost.generic, wanted)
    return command


def _trap_cost(game: GameInPlay, room: Room) -> Cost:
    cost = game.cards[room.card].trap
    assert cost
    return cost


def _yield(game: GameInPlay, rooms: Sequence[Room]) -> str:
    return "".join(game.cards[room.reagent].reagent.ingredients for room in rooms)


def _payments(game: GameInPlay, pool: str, fuel: list[Room], cost: Cost) -> Iterator[list[Room]]:
    """Sets of reagents that pay with none to spare, smallest first."""

    def pays(rooms: Sequence[Room]) -> bool:
        return covers(pool + _yield(game, rooms), cost)

    sets = (rooms for size in range(cost.total + 1) for rooms in combinations(fuel, size))
    needed = (
        list(rooms)
        for rooms in islice(sets, MOST_PAYMENTS**2)
        if pays(rooms) and not any(pays([r for r in rooms if r is not idle]) for idle in rooms)
    )
    return islice({_yield(game, rooms): rooms for rooms in needed}.values(), MOST_PAYMENTS)


def _all_payable(
    game: GameInPlay, pool: str, fuel: list[Room], traps: list[Room], paying: list[Room]
) -> bool:
    """Whether, with the first trap paid for in this way, the rest can be."""
    trap, *rest = traps
    if not rest:
        return True
    cost = _trap_cost(game, trap)
    pool = without(pool + _yield(game, paying), cost.letters)
    fuel = [room for room in fuel if room not in (*paying, trap)]
    wanted = without("".join(_trap_cost(game, room).letters for room in rest), _yield(game, fuel))
    surplus = left_after_paying(pool, cost.generic, wanted)
    ways = _payments(game, surplus, fuel, _trap_cost(game, rest[0]))
    return any(_all_payable(game, surplus, fuel, rest, way) for way in ways)
