"""Declaring an attack, and the defence: traps, then blocks."""

from collections.abc import Mapping, Sequence

from games.engine import Command, Refusal, listed, who
from games.rules.labmayhem.cards.definitions import Cost
from games.rules.labmayhem.play import ingredients, moving
from games.rules.labmayhem.play.abilities.triggers import fire
from games.rules.labmayhem.play.alchemy import close_recipes, empty_out
from games.rules.labmayhem.play.position import GameInPlay, label, room_handle, title
from games.rules.labmayhem.play.recipes import bring_in, named_targets
from games.rules.labmayhem.play.stats import profiles
from games.rules.labmayhem.state import (
    DISPATCHED,
    ENTOURAGE,
    LAB,
    Attack,
    Battle,
    Frame,
    Piece,
    Question,
    Room,
)


def declare(game: GameInPlay, seat: int, command: Command) -> None:
    assigned, defenders = command.targets("servants"), game.servants(1 - seat, ENTOURAGE)
    aimed = {_aim(game, seat, value)[0] for value in assigned.values()}
    free = [label(servant, seat) for servant in defenders if servant.id not in aimed]
    if free and aimed - {servant.id for servant in defenders}:
        raise Refusal(
            "You can reach the lab, a nexus or a room only when every servant in the enemy "
            f"entourage is attacked. Nobody attacks {listed(free)}."
        )
    close_recipes(game, seat)
    send_in(game, seat, assigned)


def send_in(game: GameInPlay, seat: int, assigned: Mapping[str, str]) -> None:
    """Begins the battle, given each attacker's target by their handles."""
    attackers = game.pieces(game.ids(seat, assigned))
    attacks = []
    for attacker, value in zip(attackers, assigned.values(), strict=True):
        target, name = _aim(game, seat, value)
        game.log.public(f"{title(attacker)} attacks {name}.")
        moving.move_to(game, attacker, DISPATCHED)
        attacks.append(Attack(attacker.id, target))
    game.table.battle, game.table.stage = Battle(attacks), "attack"
    game.note("battle")
    for attacker in attackers:
        fire(game, "attacks", attacker)


def _aim(game: GameInPlay, seat: int, value: str) -> tuple[int, str]:
    if value == "lab":
        return LAB, f"{who(1 - seat)}'s lab"
    if piece := game.by_handle(seat, value):
        return piece.id, title(piece)
    room = game.room(1 - seat, value)
    return room.id, f"{who(1 - seat)}'s room {room.number}"


def end_turn(game: GameInPlay, seat: int, command: Command) -> None:
    game.sides[seat].plan.auto = command.maybe("how") == "auto"
    close_recipes(game, seat)
    if game.table.battle:
        game.table.stage = "battle"
        game.push("attacked", 1 - seat)
    else:
        game.push("offer cleanup")


def free_blockers(game: GameInPlay, seat: int) -> list[Piece]:
    freed = game.table.battle.freed if game.table.battle else []
    attacked = {attack.target for attack in _attacks(game) if attack.target not in freed}
    return [servant for servant in game.servants(seat, ENTOURAGE) if servant.id not in attacked]


def _attacks(game: GameInPlay) -> list[Attack]:
    return game.table.battle.attacks if game.table.battle else []


def trap_fuel(game: GameInPlay, seat: int) -> list[Room]:
    """The rooms whose reagents could pay for a trap, which is public."""
    rooms = game.sides[seat].rooms
    return [room for room in rooms if room.reagent and game.cards[room.reagent].reagent.ingredients]


def open_defence(game: GameInPlay, frame: Frame) -> None:
    """Whether to pause never depends on what the defender's rooms really are."""
    seat, standing = frame.seat, game.standing[frame.seat]
    window, blockers = trap_fuel(game, seat), free_blockers(game, seat)
    if _attacks(game) and (window or blockers):
        if standing.blocks == "safe" and game.edition == 1:
            game.sides[seat].plan.blocks = _blocks_by_combat_alone(game, blockers)
        if (window and standing.traps == "ask") or (blockers and standing.blocks == "ask"):
            game.log.hand_over()
            game.push("defend", seat)
            return
        game.log.reveal()  # that there is no pause tells the attacker of the defender's orders
    commit_blocks(game, seat)


def await_defence(game: GameInPlay, frame: Frame) -> None:
    game.table.question = Question("defence", frame.seat)


def _blocks_by_combat_alone(game: GameInPlay, blockers: list[Piece]) -> dict[int, int]:
    """The first edition's safe blocks, which its exports replay. See `foresight.safe_blocks`."""
    now, blocks = profiles(game), dict[int, int]()
    attacks = sorted(_attacks(game), key=lambda a: (a.target in now, -now[a.attacker].stats.combat))
    attackers = [attack.attacker for attack in attacks]
    for blocker in blockers:
        stats = now[blocker.id].stats
        lethal = stats.life - blocker.damage + max(stats.armor - blocker.armor_used, 0)
        if safe := [id for id in attackers if now[id].stats.combat < lethal]:
            blocks[blocker.id] = min(safe, key=list(blocks.values()).count)
    return blocks


def plan_blocks(game: GameInPlay, seat: int, command: Command) -> None:
    assigned = command.targets("servants")
    pairs = zip(game.ids(seat, assigned), game.ids(seat, assigned.values()), strict=True)
    game.sides[seat].plan.blocks = dict(pairs)


def end_defence(game: GameInPlay, seat: int, command: Command) -> None:
    game.sides[seat].plan.auto = command.maybe("how") == "auto"
    game.log.reveal()
    commit_blocks(game, seat)


def commit_blocks(game: GameInPlay, seat: int) -> None:
    plan = game.sides[seat].plan
    for blocker in free_blockers(game, seat):
        for attack in _attacks(game):
            if plan.blocks.get(blocker.id) == attack.attacker:
                attacker = game.pieces([attack.attacker])[0]
                attack.blockers.append(blocker.id)
                attack.blocked = True
                game.log.public(f"{title(blocker)} blocks {title(attacker)}.")
                game.note("block")
                fire(game, "blocks", blocker, that=attacker)
    plan.blocks = {}
    game.push("combat")


def can_pay(game: GameInPlay, seat: int, rooms: Sequence[Room], cost: Cost) -> bool:
    """With these rooms' reagents, and whatever an earlier trap left over."""
    return ingredients.covers(_funds(game, seat, rooms), cost)


def _funds(game: GameInPlay, seat: int, rooms: Sequence[Room]) -> str:
    surplus = game.sides[seat].ingredients if game.edition > 1 else ""
    return surplus + "".join(game.cards[room.reagent].reagent.ingredients for room in rooms)


def trap_payment(game: GameInPlay, seat: int, trap: Room, cost: Cost) -> list[Room]:
    """Reagents that pay with none to spare, or none if there are no such.

    The trap's own reagent is used first, as it would be lost anyway; then those that recycle.
    """
    rooms = trap_fuel(game, seat)
    if not can_pay(game, seat, rooms, cost):
        return []
    for room in sorted(rooms, key=lambda r: (r is trap, game.cards[r.reagent].reagent.recycles)):
        rest = [other for other in rooms if other is not room]
        if can_pay(game, seat, rest, cost):
            rooms = rest
    return rooms


def spring(game: GameInPlay, seat: int, command: Command) -> None:
    side, trap = game.sides[seat], game.room(seat, command.one("room"))
    card = game.cards[trap.card]
    assert card.trap
    paying = [game.room(seat, value) for value in command.many("reagents")]
    paying = paying or trap_payment(game, seat, trap, card.trap)
    if not can_pay(game, seat, paying, card.trap):
        made = _funds(game, seat, paying)
        raise Refusal(f"{card.name} costs {card.trap} as a trap, and those reagents make {made}.")
    for room in paying:
        if can_pay(game, seat, [r for r in paying if r is not room], card.trap):
            spare = f"{room.reagent} ({room_handle(room)})"
            raise Refusal(f"{spare} is not needed to pay {card.trap}, so it cannot be expended.")
    made = empty_out(game, seat, paying)
    if game.edition > 1:
        ingredients.make(side, made)
        ingredients.pay(side, card.trap)
        side.saving = "".join(command.many("saving"))
    side.rooms.remove(trap)
    if trap.reagent:
        side.scrapheap.append(trap.reagent)
        game.say(seat, f"loses the reagent {trap.reagent} with its room.")
    game.note("trap")
    game.log.reveal()
    bring_in(game, seat, card, named_targets(command), "springs the trap")
