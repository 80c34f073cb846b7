"""The steps of a turn that run by themselves: Recall, Explore and Cleanup."""

from games.engine import listed, who
from games.rules.labmayhem.play import moving
from games.rules.labmayhem.play.abilities.triggers import ability_frame, fire
from games.rules.labmayhem.play.orders import is_consulted
from games.rules.labmayhem.play.position import GameInPlay, ref, title
from games.rules.labmayhem.state import (
    DISPATCHED,
    ENTOURAGE,
    Frame,
    Question,
    SealedOrders,
    Verdict,
)

STALEMATE = 20  # turns in a row with both labs empty, and no room or fortification lost for good


def start(game: GameInPlay, frame: Frame) -> None:
    table = game.table
    table.turn, table.active, table.stage = table.turn + 1, frame.seat, "explore"
    table.happened = [] if any(side.lab for side in game.sides) else ["labs empty"]
    for side in game.sides:
        if game.edition > 1 and table.happened and side.lowest is None:
            side.lowest = side.fortification
    table.purchases = 0
    game.free_numbers()
    for piece in (*table.pieces, *table.hidden):
        piece.armor_used, piece.has_protected = 0, False
    game.log.public(f"Turn {table.turn}: {who(frame.seat)}", kind="heading")
    game.log.reveal()
    _expire(game, f"end of {table.turn - 1}")  # for what the last expiry itself set off
    _expire(game, f"start of {table.turn}")
    fire(game, "turn starts", frame.seat)
    game.push("recall")


def _expire(game: GameInPlay, moment: str) -> None:
    table = game.table
    for piece in (*table.pieces, *table.hidden):
        piece.changes = [change for change in piece.changes if change.ends != moment]
    for piece in [piece for piece in table.hidden if piece.returns == moment]:
        moving.unhide(game, piece)


def recall(game: GameInPlay, frame: Frame) -> None:
    recalled = []
    for servant in game.servants(frame.seat):
        if servant.stun and servant.zone == DISPATCHED:
            game.log.public(f"{title(servant)} is stunned, and stays out.")
        elif servant.zone == DISPATCHED:
            moving.move_to(game, servant, ENTOURAGE)
            recalled.append(servant.card)
        if servant.stun > 0:
            servant.stun -= 1
    if recalled:
        game.say(frame.seat, f"recalls {listed(recalled)}.", kind="routine")
    game.push("explore")


def explore(game: GameInPlay, frame: Frame) -> None:
    if game.table.turn > 1:
        moving.draw(game, frame.seat, 1)
    game.push("rummage")


def rummage(game: GameInPlay, frame: Frame) -> None:
    game.push("alchemy")
    if familiar := game.familiar(frame.seat):
        own = game.card(familiar).rummage
        rummaging = ability_frame(frame.seat, ref(familiar), own.effects if own else ())
        rummaging.clauses = rummaging.clauses or ["rummage"]
        game.table.stack.append(rummaging)


def offer_cleanup(game: GameInPlay, frame: Frame) -> None:
    game.table.stage = "cleanup"
    game.push("cleanup")
    at_home = [servant for servant in game.servants(frame.seat) if servant.zone != DISPATCHED]
    if at_home and "battle" in game.table.happened and is_consulted(game, frame.seat):
        game.sides[frame.seat].plan.cleanup = []
        game.push("consult")


def consult(game: GameInPlay, frame: Frame) -> None:
    game.table.question = Question("cleanup", frame.seat)


def cleanup(game: GameInPlay, frame: Frame) -> None:
    seat, side = frame.seat, game.sides[frame.seat]
    orders = [o for o in side.plan.cleanup if o.condition in ("", "damaged", *game.table.happened)]
    for order in orders:
        familiar = game.familiar(seat)
        if order.dismiss and familiar and (familiar.damage or order.condition != "damaged"):
            game.say(seat, f"dismisses {familiar.card} as familiar.")
            moving.move_to(game, familiar, ENTOURAGE)
    for order in orders:
        for servant in game.pieces(order.dispatch):
            at_home = (servant.seat, servant.zone) == (seat, ENTOURAGE)
            if at_home and (servant.damage or order.condition != "damaged"):
                game.say(seat, f"dispatches {servant.card}.")
                moving.move_to(game, servant, DISPATCHED)
    game.push("end")


def end(game: GameInPlay, frame: Frame) -> None:
    _lose_ingredients(game)
    fire(game, "turn ends", frame.seat)
    game.push("expire")


def _lose_ingredients(game: GameInPlay) -> None:
    for side in game.sides:
        side.ingredients, side.owed, side.saving = "", 0, ""


def expire(game: GameInPlay, frame: Frame) -> None:
    _expire(game, f"end of {game.table.turn}")
    game.push("pass")


def pass_turn(game: GameInPlay, frame: Frame) -> None:
    table = game.table
    _lose_ingredients(game)
    for side in game.sides:
        side.plan = SealedOrders()
    quiet = "labs empty" in table.happened and not {"room destroyed", "new low"} & {*table.happened}
    table.quiet_turns = table.quiet_turns + 1 if quiet else 0
    if table.quiet_turns >= STALEMATE:
        table.outcome = Verdict(None, f"both labs are empty, and no room fell in {STALEMATE} turns")
    game.push("start", 1 - frame.seat)
