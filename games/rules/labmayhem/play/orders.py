"""Sealed and standing orders: what a player has agreed to have done without being asked."""

from msgspec.structs import replace

from games.engine import Command, Refusal
from games.rules.labmayhem.play.position import GameInPlay
from games.rules.labmayhem.state import CleanupOrder

TRAP_WARNING = (
    "You will no longer be asked for traps. An attack on you may now resolve at once, and that "
    "speed can tell your opponent that you have no trap. Send “standing traps ask” to undo this."
)


def is_consulted(game: GameInPlay, seat: int) -> bool:
    """Whether something has happened after which the attacker asked to decide afresh."""
    wishes = game.sides[seat].plan.consult
    return any(wish == "always" or wish in game.table.happened for wish in wishes)


def may_follow(game: GameInPlay, seat: int) -> bool:
    """Call before reading a seat's orders: what they lead to tells the opponent something."""
    if seat != game.actor:
        game.log.reveal()
    return not is_consulted(game, seat)


def consents(game: GameInPlay, seat: int, topic: str) -> bool:
    """Whether the server may settle `damage` or `triggers` for this seat."""
    agreed = game.sides[seat].plan.auto or getattr(game.standing[seat], topic) == "auto"
    return may_follow(game, seat) and agreed


def protector_policy(game: GameInPlay, seat: int) -> str:
    plan, standing = game.sides[seat].plan, game.standing[seat].protectors
    if not may_follow(game, seat):
        return "ask"
    return plan.protect or ("save" if plan.auto and standing == "ask" else standing)


def seal(game: GameInPlay, seat: int, command: Command) -> None:
    plan = game.sides[seat].plan
    match command.verb:
        case "priority":
            plan.priority = game.ids(seat, command.many("servants"))
        case "sources":
            plan.sources = game.ids(seat, command.many("servants"))
        case "protectors":
            plan.protect = command.one("policy")
        case "consult":
            plan.consult = command.many("when")
        case "cleanup" if command.values:
            dispatch = game.ids(seat, command.many("servants"))
            order = CleanupOrder(
                "dismiss" in command.values, dispatch, command.maybe("condition") or ""
            )
            if not order.dismiss and not order.dispatch:
                raise Refusal("Say what to do, as in “cleanup dispatch s1 if damaged”.")
            if order not in plan.cleanup:
                plan.cleanup.append(order)
        case "cleanup":
            plan.cleanup = []


def set_standing(game: GameInPlay, seat: int, command: Command) -> None:
    topic, policy = command.one("topic"), command.one("policy")
    game.standing[seat] = replace(game.standing[seat], **{topic: policy})
    game.log.private(seat, f"Your standing order for {topic} is now “{policy}”.")
    if (topic, policy) == ("traps", "pass"):
        game.log.private(seat, TRAP_WARNING, kind="notice")
