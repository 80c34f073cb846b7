"""The standard bot's sharper sense of worth: servants as fighters, and tricks by their battles."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from games.rules.labmayhem.bot.estimate import Fighter
from games.rules.labmayhem.bot.worth import Judge, lab_point, sign
from games.rules.labmayhem.cards.clauses import NEXT_TURN, read_effect
from games.rules.labmayhem.cards.definitions import Effect, Stats
from games.rules.labmayhem.cards.faces import Face, Script
from games.rules.labmayhem.view import PieceView, View

CARD = 3.0  # one more card in hand: after the first turns, cards run short before ingredients
KINDLING = 0.4  # a card in a hand that has nothing else to pay with
BODY = 0.3  # any servant is one more guard to attack, or one more attacker to cover a guard
VANDALISM = 0.45
IMPATIENCE = 0.03  # harm to the enemy counts this much more for each turn towards a stalemate
ENTERING = ("effect", "reagent")  # scripts that do nothing once the card is in play


class Traits(Struct, frozen=True):
    """What a card's text adds to its stats."""

    lasting: float  # while it lives
    legacy: float  # when it is scrapped
    deadly: bool


def traits_of(face: Face) -> Traits:
    return _traits(face.scripts)


@lru_cache(maxsize=4096)
def _traits(scripts: tuple[Script, ...]) -> Traits:
    lasting, legacy, deadly = 0.0, 0.0, False
    for script in scripts:
        effects = [read_effect(clause) for clause in script.clauses]
        if script.kind in ENTERING or script.familiar:
            continue
        if script.event in ("is scrapped", "leaves play") and script.about_itself:
            legacy += sum((e.amount or 1) * _LEGACIES.get(e.verb, 0.5) for e in effects)
        elif script.event == "damages a servant" and effects[0].verb in ("scrap", "vaporize"):
            lasting, deadly = lasting + 1.5, True
        else:
            lasting += 1.2 if script.event == "turn starts" else 0.6
    return Traits(lasting, legacy, deadly)


_LEGACIES = {"create": 1.7, "draw": 2.0, "deal": 0.35, "place": 1.5}


def might(stats: Stats, life_left: int) -> float:
    """Combat and Life multiply: each point of Life is more blows struck."""
    if life_left <= 0:
        return 0.0
    fighting = sqrt((stats.combat + 0.3) * (life_left + 1.5 * stats.armor))
    return BODY + VANDALISM * stats.vandalism + 0.95 * fighting


class Appraiser(Judge):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.card = CARD
        # With no rummaging to stock the scrapheap, reagents come from the hand or not at all.
        starved = not view.own.familiar and len(view.own.scrapheap) < len(view.own.rooms)
        self.burning = KINDLING if starved else CARD
        enemy = view.enemy
        # An enemy who sits at home is beaten by fair trades and a longer supply of cards.
        self.besieging = view.turn > 4 and len(enemy.entourage) > 1 and not enemy.dispatched
        self._pressing = 1 + IMPATIENCE * view.quiet_turns if view.active == view.seat else 1.0
        self._effects: dict[tuple[str, ...], float] = {}
        self._standing: dict[str, float] = {}

    def reluctance(self, face: Face) -> float:
        return 0.3 if face.kind == "transmutation" else 0.3 * face.total_cost

    def is_deadly(self, piece: PieceView) -> bool:
        return traits_of(self.view.faces[piece.card]).deadly

    def body(self, face: Face) -> float:
        assert face.stats
        traits = traits_of(face)
        extras = traits.lasting + traits.legacy + 0.3 * len(face.keywords)
        return might(face.stats, face.stats.life) + extras

    def harm(self, piece: PieceView, damage: int) -> float:
        if not piece.stats:
            return super().harm(piece, damage)
        lost = might(piece.stats, piece.life_left) - might(piece.stats, piece.life_left - damage)
        if damage >= piece.life_left:
            lost += traits_of(self.view.faces[piece.card]).lasting + 0.3 * len(piece.keywords)
        return lost * self._pressing if sign(piece) < 0 else lost

    def effect(
        self, effect: Effect, face: Face, pieces: Sequence[PieceView], aimed: Sequence[str] = ()
    ) -> float:
        """Remembered, as a card's other clauses come up again for each of its targets."""
        key = (face.name, effect.source, *aimed, *(piece.handle for piece in pieces))
        if key not in self._effects:
            self._effects[key] = super().effect(effect, face, pieces, aimed)
        return self._effects[key]

    def on_piece(
        self, effect: Effect, face: Face, piece: PieceView, amount: int, times: int
    ) -> float:
        if not piece.stats:
            return super().on_piece(effect, face, piece, amount, times)
        if effect.verb == "heal":
            healed = piece.life_left + min(amount, piece.damage)
            return might(piece.stats, healed) - might(piece.stats, piece.life_left)
        if (effect.verb, effect.word) == ("gains", "eager"):
            hurried = not piece.ready and piece.zone == "entourage"
            return self._best_blow(piece) if hurried else 0.0
        return super().on_piece(effect, face, piece, amount, times)

    def stat_change(self, effect: Effect, piece: PieceView, changes: list[int]) -> float:
        assert piece.stats
        stats = Stats(*(max(old + new, 0) for old, new in zip(piece.stats, changes, strict=True)))
        after = replace(
            piece,
            stats=stats,
            life_left=piece.life_left + changes[3],
            armor_left=max(piece.armor_left + changes[2], 0),
        )
        lasting = might(stats, after.life_left) - might(piece.stats, piece.life_left)
        if piece.zone == "familiar":
            return 0.0 if effect.until else 0.3 * lasting
        if piece.handle not in self._standing:
            self._standing[piece.handle] = self._prospects(piece)
        now = self._prospects(after) - self._standing[piece.handle]
        if effect.until:
            return 0.8 * now + 0.2 * lasting * (effect.until == NEXT_TURN)
        return lasting + 0.3 * now

    def _prospects(self, piece: PieceView) -> float:
        """How this turn's fighting looks for the servant's controller, were it as given."""
        view, estimator = self.view, self.estimator
        attacking = (sign(piece) > 0) == (view.active == view.seat)
        fighter = Fighter(piece, deadly=self.is_deadly(piece))
        if view.battle:
            fighters = estimator.fighters | {piece.handle: fighter}
            aims = {attack.attacker: attack.target for attack in view.battle}
            target = aims.get(piece.handle, piece.handle)
            if target not in fighters:
                return fighter.vandalism * lab_point(estimator.defender)
            pairs = tuple((fighters[a], fighters[t]) for a, t in aims.items() if t == target)
            return estimator.clash(pairs).gain * (1 if attacking else -1)
        if piece.zone != "entourage":
            return 0.0
        if attacking:
            return self._best_blow(piece) if piece.ready else 0.0
        ready = [estimator.fighters[s.handle] for s in view.own.entourage[:4] if s.ready]
        return -max([0.0, *(estimator.clash(((own, fighter),)).gain for own in ready)])

    def _best_blow(self, piece: PieceView) -> float:
        """What it would gain by attacking now."""
        estimator, side = self.estimator, self.estimator.defender
        fighter = Fighter(piece, deadly=self.is_deadly(piece))
        guards = [estimator.fighters[guard.handle] for guard in side.entourage[:4]]
        gains = [estimator.clash(((fighter, guard),)).gain for guard in guards]
        if sum(servant.ready for servant in self.view.own.entourage) >= len(side.entourage):
            gains.append(min(fighter.vandalism, side.lab or 3) * lab_point(side))
        return max([0.0, *gains])
