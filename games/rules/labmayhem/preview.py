"""How a battle would go, from public facts alone: no traps, protectors or triggers."""

from collections.abc import Mapping

from msgspec import Struct

from games.engine import listed
from games.rules.labmayhem.play.combat.sharing import Foe, is_immune, share_out
from games.rules.labmayhem.play.position import counted
from games.rules.labmayhem.view import PieceView, View


class Preview(Struct, frozen=True):
    damage: dict[str, int]  # new damage, by handle, on servants and nexuses
    lost: tuple[str, ...]  # the handles of the servants, nexuses and rooms that would fall
    lab_cards: int  # scrapped from the defender's lab
    fortification: int  # used up
    wins: bool
    unattacked: tuple[str, ...]  # defenders that must be attacked before this attack is legal


def preview(
    view: View, attacks: Mapping[str, str] | None = None, blocks: Mapping[str, str] | None = None
) -> Preview:
    """`attacks` and `blocks` map handles to handles, as the commands do.

    Left out, they are those of the battle under way, with the viewer's planned blocks.
    """
    declared = attacks is None
    if attacks is None:
        attacks = {attack.attacker: attack.target for attack in view.battle}
    if blocks is None:
        blocks = {
            b: attack.attacker for attack in view.battle for b in attack.blockers
        } | view.blocks
    return foresee(view, view.pieces(), attacks, blocks, declared=declared)


def foresee(
    view: View,
    pieces: Mapping[str, PieceView],
    attacks: Mapping[str, str],
    blocks: Mapping[str, str],
    *,
    declared: bool = True,
) -> Preview:
    """`preview` for a caller that tries many battles over the same `view.pieces()`."""
    defender = view.sides[1 - view.active]
    damage = _combat(view, pieces, attacks, blocks)
    lost = [handle for handle, dealt in damage.items() if dealt >= pieces[handle].life_left]
    stopped = {*blocks.values(), *(attack.attacker for attack in view.battle if attack.blocked)}
    rooms = {room.handle for room in defender.rooms}
    force: dict[str, int] = {}
    for attacker, target in attacks.items():
        if attacker not in stopped and attacker in pieces and (stats := pieces[attacker].stats):
            force[target] = force.get(target, 0) + stats.vandalism
    nexuses = {nexus.handle: nexus.life_left for nexus in defender.nexuses}
    wall, lab_cards = defender.fortification, 0
    for needs in ({"lab": defender.lab} | dict.fromkeys(rooms, 1), nexuses):
        aimed_at = [target for target in reversed(force) if target in needs]
        spare = sum(force[target] for target in aimed_at) - wall
        wall = max(-spare, 0)
        for target in aimed_at:
            through = max(min(force[target], needs[target], spare), 0)
            spare -= through
            if target == "lab":
                lab_cards = through
            elif through:
                damage |= {target: through} if target in nexuses else {}
                if through == needs[target]:
                    lost.append(target)
    guards, aimed = [servant.handle for servant in defender.entourage], set(attacks.values())
    beyond = not declared and not aimed <= set(guards)
    return Preview(
        damage=damage,
        lost=tuple(lost),
        lab_cards=lab_cards,
        fortification=defender.fortification - wall,
        wins=lab_cards == defender.lab and rooms <= set(lost),
        unattacked=tuple(guard for guard in guards if beyond and guard not in aimed),
    )


def _combat(
    view: View,
    pieces: Mapping[str, PieceView],
    attacks: Mapping[str, str],
    blocks: Mapping[str, str],
) -> dict[str, int]:
    facing: dict[str, list[PieceView]] = {}
    for one, other in (*attacks.items(), *blocks.items()):
        if one in pieces and other in pieces and pieces[other].zone:
            facing.setdefault(one, []).append(pieces[other])
            facing.setdefault(other, []).append(pieces[one])
    taken: dict[str, int] = {}
    for handle, foes in facing.items():
        stats, face = pieces[handle].stats, view.faces[pieces[handle].card]
        immune = [
            foe.handle for foe in foes if is_immune(foe.keywords, face.kind, face.disciplines)
        ]
        shares = {foes[0].handle: stats.combat if stats else 0}
        if stats and len(foes) > 1:
            sized = [
                Foe(
                    f.handle,
                    f.life_left + f.armor_left,
                    view.faces[f.card].total_cost,
                    f.handle in immune,
                )
                for f in foes
            ]
            shares = share_out(stats.combat, sized)
        for foe, share in shares.items():
            if foe not in immune:
                taken[foe] = taken.get(foe, 0) + share
    felt = {handle: total - pieces[handle].armor_left for handle, total in taken.items()}
    return {handle: dealt for handle, dealt in felt.items() if dealt > 0}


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
    if outcome.wins:
        parts.append("the attacker wins")
    return listed(parts) or "nothing is harmed"
