"""A quick guess at a battle from stats alone, for bots that weigh hundreds before choosing one.

People get `preview`, which runs the rules and is too slow for that.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from games.rules.labmayhem.cards.definitions import Stats
from games.rules.labmayhem.play.combat.sharing import Foe, is_immune, share_out
from games.rules.labmayhem.view import PieceView, View

NEW_FIGHT = 10  # working a fight out takes this many times as long as looking it up

Plan = dict[str, str]  # handles to handles, as in `attack` and `block`


class Fighter:
    """A servant as it stands or might stand. It hashes by identity, so clashes are cheap keys."""

    def __init__(self, piece: PieceView, *, deadly: bool) -> None:
        self.piece, self.handle, self.deadly = piece, piece.handle, deadly
        self.vandalism, self.combat, self.armor, _ = piece.stats or Stats(0, 0, 0, 0)
        self.life = piece.life_left


Pairs = tuple[tuple[Fighter, Fighter], ...]  # each an attacker and a defender that it fights


class Clash(NamedTuple):
    gain: float  # for the attacker
    damage: dict[Fighter, int]


class Raid(NamedTuple):
    """What the unblocked attackers of a workshop would do."""

    lab_cards: int = 0
    fortification: int = 0
    rooms: int = 0
    nexus_damage: tuple[tuple[str, int], ...] = ()


class Estimator:
    """`harm` says what damage costs a servant's controller; `deadly`, whose any damage scraps."""

    def __init__(
        self,
        view: View,
        pieces: Mapping[str, PieceView],
        harm: Callable[[PieceView, int], float],
        deadly: Callable[[PieceView], bool],
    ) -> None:
        self.view, self.harm = view, harm
        self.fighters = {h: Fighter(p, deadly=deadly(p)) for h, p in pieces.items() if p.zone}
        self.defender = view.sides[1 - view.active]
        self.rooms_are_fortified = view.edition == 1
        self.work = 0  # done so far, in fights looked up
        self._blocked = {attack.attacker for attack in view.battle if attack.blocked}
        self._clashes: dict[Pairs, Clash] = {}
        self._raids: dict[tuple[tuple[str, str], ...], Raid] = {}
        self._wounded: dict[tuple[Fighter, int], Fighter] = {}

    def battle(self, attacks: Plan, blocks: Plan) -> tuple[list[Clash], Raid]:
        """Fights that share no servant are worked out apart, as most recur from plan to plan."""
        self.work += len(attacks) + len(blocks)
        fighters, fights, raiders = self.fighters, dict[str, Pairs](), []
        for attacker, target in attacks.items():
            if target in fighters:
                fights[target] = (*fights.get(target, ()), (fighters[attacker], fighters[target]))
            elif attacker not in self._blocked and attacker not in blocks.values():
                raiders.append((attacker, target))
        for blocker, attacker in blocks.items():
            fight = attacks[attacker] if attacks[attacker] in fighters else attacker
            fights[fight] = (*fights.get(fight, ()), (fighters[attacker], fighters[blocker]))
        return [self.clash(pairs) for pairs in fights.values()], self._raid(tuple(raiders))

    def clash(self, pairs: Pairs) -> Clash:
        if known := self._clashes.get(pairs):
            return known
        self.work += NEW_FIGHT * len(pairs)
        facing: dict[Fighter, list[Fighter]] = {}
        for attacker, defender in pairs:
            facing.setdefault(attacker, []).append(defender)
            facing.setdefault(defender, []).append(attacker)
        taken, doomed = dict[Fighter, int](), set[Fighter]()
        for fighter, foes in facing.items():
            for foe, share in self._shares(fighter, foes):
                taken[foe] = taken.get(foe, 0) + share
                if fighter.deadly and share > foe.piece.armor_left:
                    doomed.add(foe)
        attackers, gain, damage = [attacker for attacker, _ in pairs], 0.0, {}
        for fighter, total in taken.items():
            felt = fighter.life if fighter in doomed else total - fighter.piece.armor_left
            if felt > 0:
                damage[fighter] = felt
                gain += self.harm(fighter.piece, felt) * (-1 if fighter in attackers else 1)
        self._clashes[pairs] = Clash(gain, damage)
        return self._clashes[pairs]

    def _shares(self, fighter: Fighter, foes: list[Fighter]) -> Iterable[tuple[Fighter, int]]:
        if len(foes) == 1 and not foes[0].piece.keywords:
            return ((foes[0], fighter.combat),)
        faces = self.view.faces
        face = faces[fighter.piece.card]
        immune = [f for f in foes if is_immune(f.piece.keywords, face.kind, face.disciplines)]
        if len(foes) == 1:
            return () if immune else ((foes[0], fighter.combat),)
        sized = [
            Foe(
                foe,
                foe.life + foe.piece.armor_left,
                faces[foe.piece.card].total_cost,
                foe in immune,
            )
            for foe in foes
        ]
        return [hit for hit in share_out(fighter.combat, sized).items() if hit[0] not in immune]

    def _raid(self, raiders: tuple[tuple[str, str], ...]) -> Raid:
        if known := self._raids.get(raiders):
            return known
        force: dict[str, int] = {}
        for attacker, target in raiders:
            force[target] = force.get(target, 0) + self.fighters[attacker].vandalism
        side, through = self.defender, dict[str, int]()
        rooms = {room.handle: 1 for room in side.rooms}
        nexuses = {nexus.handle: nexus.life_left for nexus in side.nexuses}
        wall, workshop = side.fortification, {"lab": side.lab}
        if self.rooms_are_fortified:
            workshop |= rooms
        else:
            through = {room: min(force.get(room, 0), 1) for room in rooms}
        for needs in (workshop, nexuses):
            aimed_at = [target for target in reversed(force) if target in needs]
            spare = sum(force[target] for target in aimed_at) - wall
            wall = max(-spare, 0)
            for target in aimed_at:
                through[target] = max(min(force[target], needs[target], spare), 0)
                spare -= through[target]
        self._raids[raiders] = Raid(
            lab_cards=through.get("lab", 0),
            fortification=side.fortification - wall,
            rooms=sum(through.get(room, 0) for room in rooms),
            nexus_damage=tuple((n, through[n]) for n in nexuses if through.get(n)),
        )
        return self._raids[raiders]

    def survivors(self, clashes: list[Clash]) -> dict[str, Fighter]:
        """Every servant that is left after these fights, as it would then stand."""
        left = dict(self.fighters)
        for clash in clashes:
            for fighter, damage in clash.damage.items():
                if damage >= fighter.life:
                    del left[fighter.handle]
                else:
                    left[fighter.handle] = self._hurt(fighter, damage)
        return left

    def _hurt(self, fighter: Fighter, damage: int) -> Fighter:
        if (fighter, damage) not in self._wounded:
            piece = fighter.piece
            hurt = replace(piece, damage=piece.damage + damage, life_left=piece.life_left - damage)
            self._wounded[fighter, damage] = Fighter(hurt, deadly=fighter.deadly)
        return self._wounded[fighter, damage]
