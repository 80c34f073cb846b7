"""How a battle would go: the real rules, played on the public position with no trap sprung."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from games.engine import listed
from games.rules.labmayhem.play.position import (
    GameInPlay,
    TooMuchWork,
    counted,
    handle,
    room_handle,
)
from games.rules.labmayhem.play.rehearsing import foresight
from games.rules.labmayhem.state import ENTOURAGE
from games.rules.labmayhem.view import View


class Preview(Struct, frozen=True):
    damage: dict[str, int]  # new damage, by handle, on servants and nexuses
    lost: tuple[str, ...]  # the handles of the servants, nexuses and rooms that would fall
    lab_cards: int  # lost by the defender's lab
    fortification: int  # the defender's, used up
    wins: bool
    unattacked: tuple[str, ...]  # defenders that must be attacked before this attack is legal
    own_lab_cards: int = 0  # lost by the attacker's lab
    loses: bool = False
    whole: bool = True  # False if the battle was too long to play to its end


def preview(
    view: View, attacks: Mapping[str, str] | None = None, blocks: Mapping[str, str] | None = None
) -> Preview:
    """`attacks` and `blocks` map the viewer's handles to handles, as the commands do.

    Left out, they are those of the battle under way, with the viewer's planned blocks.
    The viewer's own orders are followed, and every other choice gets its default.
    """
    near, blocks = view.seat or 0, view.blocks if blocks is None else blocks
    game = view.position.rehearsal(foresight.REHEARSAL_WORK)
    if view.standing:
        game.standing[near] = view.standing
    ids = {handle(piece, near): piece.id for piece in game.table.pieces}
    before = [(handle(p, near), p, p.damage) for p in game.table.pieces if not p.host]
    rooms = [
        (room_handle(room, own=seat == near), room)
        for seat, side in enumerate(game.sides)
        for room in side.rooms
    ]
    whole = False
    with suppress(TooMuchWork):
        foresight.declare(game, _as_the_attacker_says(game, near, attacks or {}))
        foresight.fight(game, {ids[b]: ids[a] for b, a in blocks.items() if {a, b} <= {*ids}})
        whole = True
    table, attacker, defender = game.table, view.active, 1 - view.active
    left = {piece.id for piece in (*table.pieces, *table.hidden)}
    left |= {room.id for side in game.sides for room in side.rooms}
    guards = [servant.handle for servant in view.sides[defender].entourage]
    aimed = set(attacks.values()) if attacks else set()
    winner = table.outcome.winner if table.outcome else None
    return Preview(
        damage={at: piece.damage - had for at, piece, had in before if piece.damage > had},
        lost=(
            *(at for at, piece, _ in before if piece.id not in left),
            *(at for at, room in rooms if room.id not in left),
        ),
        lab_cards=view.sides[defender].lab - len(game.sides[defender].lab),
        fortification=max(
            view.sides[defender].fortification - game.sides[defender].fortification, 0
        ),
        wins=winner == attacker,
        unattacked=tuple(guard for guard in guards if aimed - {*guards} and guard not in aimed),
        own_lab_cards=view.sides[attacker].lab - len(game.sides[attacker].lab),
        loses=winner == defender,
        whole=whole,
    )


def _as_the_attacker_says(
    game: GameInPlay, near: int, attacks: Mapping[str, str]
) -> dict[str, str]:
    """The attacks by the attacker's handles, less any that name what cannot take part."""
    seat = game.table.active
    ready = {handle(s, near): handle(s, seat) for s in game.servants(seat, ENTOURAGE)}
    foes = [*game.servants(1 - seat, ENTOURAGE), *game.nexuses(1 - seat)]
    targets = {"lab": "lab"} | {handle(foe, near): handle(foe, seat) for foe in foes}
    for room in game.sides[1 - seat].rooms:
        targets[room_handle(room, own=near != seat)] = room_handle(room, own=False)
    return {ready[a]: targets[t] for a, t in attacks.items() if a in ready and t in targets}


def in_words(view: View, outcome: Preview) -> str:
    pieces = view.pieces()

    def name(handle: str) -> str:
        return f"{pieces[handle].card} ({handle})" if handle in pieces else f"room {handle}"

    parts = [f"{name(handle)} falls" for handle in outcome.lost]
    parts += [f"{name(h)} takes {n}" for h, n in outcome.damage.items() if h not in outcome.lost]
    if outcome.fortification:
        parts.append(f"fortification absorbs {outcome.fortification}")
    if outcome.lab_cards:
        parts.append(f"the lab loses {counted(outcome.lab_cards, 'card')}")
    if outcome.own_lab_cards:
        parts.append(f"the attacker's own lab loses {counted(outcome.own_lab_cards, 'card')}")
    if outcome.wins or outcome.loses:
        parts.append("the attacker wins" if outcome.wins else "the attacker loses")
    if not outcome.whole:
        parts.append("more follows than can be foreseen")
    return listed(parts) or "nothing is harmed"
