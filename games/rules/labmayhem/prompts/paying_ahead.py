"""Pays for one purchase so that those later in the same message can be paid for too.

It adds `with` or `saving` to the command, as its player could have, so a replay needs no message.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from msgspec.structs import replace

from games.engine import Action, Choice, Command, Pick, ReadAhead
from games.rules.labmayhem.cards.definitions import DISCIPLINES, Ability, Cost
from games.rules.labmayhem.play import alchemy, recipes
from games.rules.labmayhem.play.abilities.selecting import MOST
from games.rules.labmayhem.play.combat import attacking
from games.rules.labmayhem.play.ingredients import covers, left_after_paying, without
from games.rules.labmayhem.play.position import GameInPlay, next_handle, options_for, room_handle
from games.rules.labmayhem.prompts.buying import exact_fuel, exact_payment
from games.rules.labmayhem.prompts.menu import ALIASES, target_fields
from games.rules.labmayhem.state import Room

MOST_TRAPS = 3  # later ones that are allowed for
MOST_PAYMENTS = 12  # tried for each trap

_FIELDS = {"assemble": "card", "activate": "ability", "spring": "room"}

_Price = tuple[Cost, Ability | None]  # and what it buys, which may make more ingredients


class _Spring(NamedTuple):
    trap: Room
    named: list[Room]  # the reagents that its line says to pay with, if any


def paid_ahead(game: GameInPlay, seat: int, command: Command, later: ReadAhead) -> Command:
    if game.edition == 1 or command.verb not in _FIELDS or "saving" in command.values:
        return command
    if command.verb == "spring":
        return _trap_paid_ahead(game, seat, command, later)
    pool, owed = alchemy.spendable(game, seat)
    if len(set(pool)) < 2:
        return command
    sale = _Sale(game, seat)
    cost, bought = sale.price(command)
    exactly = command.many("ingredients")
    pool, owed = without(pool, exactly or cost.letters), owed + (0 if exactly else cost.generic)
    if not owed:
        return command
    purchases = later(sale.actions())
    if sale.restock([command, *purchases]):
        purchases = max(purchases, later(sale.actions()), key=len)
    wanted, made = "", _made_by(bought)
    for purchase in purchases:
        cost, bought = sale.price(purchase)
        letters = "".join(purchase.many("ingredients")) or cost.letters
        wanted += without(letters, made)
        made = without(made, letters) + _made_by(bought)
    # If not all can be spared, a kind that some ability may yet make is the one to do without.
    makeable = sale.makeable([command, *purchases])
    return _saving(command, pool, owed, "".join(sorted(wanted, key=lambda k: k in makeable)))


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


class _Sale:
    """All that the seat might buy this turn, whether or not it can yet."""

    def __init__(self, game: GameInPlay, seat: int) -> None:
        self.game, self.seat = game, seat
        self.prices: dict[tuple[str, str], _Price] = {}
        self.choices: dict[str, list[Choice]] = {"assemble": [], "activate": []}
        for value, (piece, ability) in recipes.activations(game, seat).items():
            choice = Choice(value, f"{piece.card} ({value})", (piece.card,))
            self._add("activate", choice, (ability.cost, ability))
        self._add_cards(game.sides[seat].hand)

    def price(self, purchase: Command) -> _Price:
        return self.prices[purchase.verb, purchase.one(_FIELDS[purchase.verb])]

    def actions(self) -> list[Action]:
        any_payment = replace(exact_payment("".join(DISCIPLINES) * MOST), needs_lead=True)
        return _actions(self.choices, [_any_target(self.game, self.seat), any_payment])

    def restock(self, purchases: list[Command]) -> bool:
        """Adds what these purchases bring within reach, and says whether there was any."""
        game, side, before = self.game, self.game.sides[self.seat], len(self.prices)
        used = list(side.handles)
        for purchase in purchases:
            _, bought = self.price(purchase)
            if bought and any((e.verb, e.word) == ("return", "hand") for e in bought.effects):
                self._add_cards(side.scrapheap + [r.reagent for r in side.rooms if r.reagent])
                self._add_cards(p.card for p in game.table.pieces if p.owner == self.seat)
            card = game.cards[purchase.one("card")] if purchase.verb == "assemble" else None
            if card and card.kind != "spellbomb":
                used.append(next_handle(card.kind, used))
                for value, ability in recipes.lettered(used[-1], card).items():
                    self._add("activate", Choice(value, value), (ability.cost, ability))
        return len(self.prices) > before

    def makeable(self, purchases: list[Command]) -> str:
        """The kinds that these purchases, or triggers in play or among them, might make."""
        cards = [self.game.card(p) for p in self.game.table.pieces if p.seat == self.seat]
        cards += [self.game.cards[p.one("card")] for p in purchases if p.verb == "assemble"]
        abilities = [trigger for card in cards for trigger in card.triggers]
        abilities += [bought for _, bought in map(self.price, purchases) if bought]
        return "".join(e.word for a in abilities for e in a.effects if e.verb == "make")

    def _add_cards(self, names: Iterable[str]) -> None:
        for name in names:
            card = self.game.cards[name]
            self._add("assemble", Choice(name, name), (card.cost, card.effect))
            if card.activated and all(name not in c.aliases for c in self.choices["activate"]):
                first = card.activated[0]
                self._add("activate", Choice(name, name), (first.cost, first))

    def _add(self, verb: str, choice: Choice, price: _Price) -> None:
        if (verb, choice.value) not in self.prices:
            self.prices[verb, choice.value] = price
            self.choices[verb].append(choice)


def _any_target(game: GameInPlay, seat: int) -> Pick:
    """Read only to reach the payment that follows it."""
    [target] = target_fields([options_for(game.table.pieces, seat)])
    return replace(target, least=0, needs_lead=True)


def _actions(choices: dict[str, list[Choice]], rest: Sequence[Pick]) -> list[Action]:
    return [
        Action(
            verb, "", (Pick(name=_FIELDS[verb], choices=tuple(named)), *rest), ALIASES.get(verb, ())
        )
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
    fuel, cost = attacking.trap_fuel(game, seat), _trap_cost(game, trap)
    springs = later(_actions({"spring": others}, [_any_target(game, seat), exact_fuel(fuel)]))
    (_, named), *rest = (
        _Spring(game.room(seat, s.one("room")), [game.room(seat, r) for r in s.many("reagents")])
        for s in (command, *springs[:MOST_TRAPS])
    )
    usual = named or attacking.trap_payment(game, seat, trap, cost)
    free = [room for room in fuel if all(room not in spring.named for spring in rest)]
    ways = [usual] if named else [usual, *_payments(game, side.ingredients, free, cost)]
    for paying in ways if rest else ():
        if _all_payable(game, side.ingredients, fuel, trap, paying, rest):
            if paying is not usual:
                rooms = list(map(room_handle, paying))
                command = replace(command, values=command.values | {"reagents": rooms})
            pool = without(side.ingredients + _yield(game, paying), cost.letters)
            unspent = _yield(game, [room for room in fuel if room not in (*paying, trap)])
            return _saving(command, pool, cost.generic, without(_letters(game, rest), unspent))
    return command


def _trap_cost(game: GameInPlay, room: Room) -> Cost:
    cost = game.cards[room.card].trap
    assert cost
    return cost


def _letters(game: GameInPlay, springs: Sequence[_Spring]) -> str:
    return "".join(_trap_cost(game, spring.trap).letters for spring in springs)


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
    game: GameInPlay,
    pool: str,
    fuel: list[Room],
    trap: Room,
    paying: list[Room],
    rest: list[_Spring],
) -> bool:
    """Whether, with this trap paid for in this way, the rest can be."""
    if not rest:
        return True
    cost, (following, named) = _trap_cost(game, trap), rest[0]
    pool = without(pool + _yield(game, paying), cost.letters)
    fuel = [room for room in fuel if room not in (*paying, trap)]
    wanted = without(_letters(game, rest), _yield(game, fuel))
    surplus = left_after_paying(pool, cost.generic, wanted)
    allowed = [room for room in fuel if room in named or not named]
    ways = _payments(game, surplus, allowed, _trap_cost(game, following))
    return any(
        _all_payable(game, surplus, fuel, following, way, rest[1:])
        for way in ways
        if all(room in way for room in named)
    )
