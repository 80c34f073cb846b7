"""What cards, servants and effects are worth to the bot, in units of about one ingredient."""

import weakref
from collections.abc import Iterable, Sequence
from functools import cached_property, partial

from games.rules.labmayhem.bot.estimate import Estimator
from games.rules.labmayhem.cards.clauses import read_effect
from games.rules.labmayhem.cards.definitions import Count, Effect, Selector
from games.rules.labmayhem.cards.faces import Face
from games.rules.labmayhem.play.combat.sharing import is_immune
from games.rules.labmayhem.view import PieceView, SideView, View

CARD = 1.5  # one more card in hand
ROOM = 3.0  # one of the last things between a player and defeat
WOUND = 0.55  # the share of a servant's worth that damage takes off before it falls
LOW_LAB = 9  # below this, a card drawn is a turn of life lost

_PER_STAT = (0.45, 0.45, 0.7, 0.35)


def lab_point(side: SideView) -> float:
    """One damage to this player's lab."""
    return 0.3 if side.lab > 2 * LOW_LAB else 0.5


def stat_worth(stats: Iterable[int | None]) -> float:
    return sum(weight * (stat or 0) for weight, stat in zip(_PER_STAT, stats, strict=False))


class Judge:
    """Weighs things for the seat whose view it holds. More is better for that seat."""

    def __init__(self, view: View) -> None:
        self.view, self.pieces = view, view.pieces()
        self.attacking = {attack.attacker for attack in view.battle}
        self.card = CARD
        self.burning = CARD  # using a card from hand as a reagent
        self.hopes: dict[str, float] = {}  # kept by `shopping.hoped_worth`
        self._groups: dict[tuple[Selector, str], list[PieceView]] = {}
        self._whole: dict[str, float] = {}

    @cached_property
    def estimator(self) -> Estimator:
        judge = weakref.proxy(self)  # a cycle would leave every estimate to the garbage collector
        return Estimator(self.view, self.pieces, partial(type(self).harm, judge), self.is_deadly)

    def is_deadly(self, piece: PieceView) -> bool:
        """Whether it scraps whatever it damages, which the easy bot overlooks."""
        return False

    def reluctance(self, face: Face) -> float:
        """What a spellbomb or transmutation must gain to be worth using up."""
        return 0.8 if face.kind == "transmutation" else 0.3 * face.total_cost + 0.5

    def body(self, face: Face) -> float:
        """A servant as it is assembled, apart from its effect."""
        lasting = sum(script.kind not in ("effect", "reagent") for script in face.scripts)
        return stat_worth(face.stats or ()) + 0.5 * lasting + 0.3 * len(face.keywords)

    def whole(self, piece: PieceView) -> float:
        """What a card in play is worth to its controller, were it undamaged."""
        if piece.handle not in self._whole:
            face = self.view.faces[piece.card]
            lasting = sum(script.kind not in ("effect", "reagent") for script in face.scripts)
            extras = 0.6 * lasting + 0.3 * len(piece.keywords) + 0.5
            body = stat_worth(piece.stats) if piece.stats else face.total_cost
            self._whole[piece.handle] = body + extras
        return self._whole[piece.handle]

    def harm(self, piece: PieceView, damage: int) -> float:
        """What its controller loses if it takes this much."""
        life = max(piece.life_left + piece.damage, 1)
        if damage >= piece.life_left:
            return self.whole(piece) * (1 - WOUND * piece.damage / life)
        return self.whole(piece) * WOUND * damage / life

    def loss(self, piece: PieceView) -> float:
        return self.harm(piece, 99)

    def script(
        self, face: Face, clauses: Sequence[str], targets: Sequence[str] = (), this: str = ""
    ) -> float:
        """Clauses resolved in order, with these targets. `this` is the card, or its host."""
        total, aims, last = 0.0, list(targets), list[PieceView]()
        for effect in map(read_effect, clauses):
            aimed = [aims.pop(0) for s in effect.selectors if s.mode == "target" and aims]
            what = effect.what
            if what and what.mode == "target":
                last = [self.pieces[value] for value in aimed[:1] if value in self.pieces]
            elif what and what.mode != "it":
                last = self._group(what, this)
            if effect.verb == "sacrifice" and what and what.mode == "a":
                side = self.view.enemy if effect.enemy else self.view.own
                last = sorted((p for p in side.servants if p.handle != this), key=self.loss)[:1]
                if not last and not effect.enemy:
                    return total
            worth = self.effect(effect, face, last, aimed)
            if effect.to:
                last = [self.pieces[value] for value in aimed[-1:] if value in self.pieces]
            total += max(worth, 0) if effect.optional else worth
        return total

    def likely_targets(self, selector: Selector) -> list[str]:
        if selector.place == "scrapheap":
            side = self.view.enemy if selector.side == "enemy" else self.view.own
            faces = [self.view.faces[name] for name in dict.fromkeys(side.scrapheap)]
            most = 99 if selector.most_cost is None else selector.most_cost
            return [
                f.name for f in faces if selector.noun in ("card", f.kind) and f.total_cost <= most
            ]
        pieces = [piece for piece in self.pieces.values() if piece.zone != "familiar"]
        return [piece.handle for piece in pieces if self._fits(piece, selector, "")]

    def _group(self, selector: Selector, this: str) -> list[PieceView]:
        if selector.mode in ("this", "host"):
            return [self.pieces[this]] if this in self.pieces else []
        if selector.place != "play" or selector.mode not in ("each", "a"):
            return []
        if (selector, this) not in self._groups:
            fitting = [p for p in self.pieces.values() if self._fits(p, selector, this)]
            self._groups[selector, this] = fitting
        return self._groups[selector, this]

    def _fits(self, piece: PieceView, selector: Selector, this: str) -> bool:
        face = self.view.faces[piece.card]
        marks = {piece.zone, face.kind, "card", *face.disciplines}
        marks.add("enemy" if piece.handle.startswith("e") else "friendly")
        states = {
            "attacking": piece.handle in self.attacking,
            "damaged": piece.damage,
            "stunned": piece.stun,
            "token": face.token,
        }
        marks.update(state for state, holds in states.items() if holds)
        cheap = selector.most_cost is None or face.total_cost <= selector.most_cost
        wanted = {selector.noun, selector.side or "card", *selector.traits}
        return wanted <= marks and cheap and not (selector.other and piece.handle == this)

    def _count(self, count: Count) -> int:
        selector = count.of
        if selector is None:
            return self.view.own.fortification
        side = self.view.enemy if selector.side == "enemy" else self.view.own
        if selector.place == "scrapheap":
            return sum(selector.noun in ("card", self.view.faces[n].kind) for n in side.scrapheap)
        if selector.place == "hand" or selector.noun == "room":
            return len(side.rooms) if selector.noun == "room" else side.hand
        return 2 if count.counter else len(self._group(selector, ""))

    def effect(
        self, effect: Effect, face: Face, pieces: Sequence[PieceView], aimed: Sequence[str] = ()
    ) -> float:
        if effect.condition and self._count(effect.condition) < effect.threshold:
            return 0.0
        times = self._count(effect.per) if effect.per else 1
        amount = (effect.amount or 2) * times
        what = effect.what
        if what and what.place == "scrapheap":
            dear = self.view.faces[aimed[0]].total_cost if aimed else 2
            gain = {"play": 1.0 + dear, "hand": 1.0 + dear / 4}.get(effect.word, 0.2)
            return -gain if effect.verb == "vaporize" and what.side == "friendly" else gain
        if what is None or what.mode == "lab":
            return self._on_players(effect, amount)
        if effect.to:
            return self._passing(effect, pieces, self.pieces.get(aimed[-1]) if aimed else None)
        return sum(
            sign(piece) * self.on_piece(effect, face, piece, amount, times) for piece in pieces
        )

    def _on_players(self, effect: Effect, amount: int) -> float:
        view = self.view
        theirs = effect.enemy or (effect.what is not None and effect.what.side == "enemy")
        side = view.enemy if theirs else view.own
        gains = {
            "deal": -amount * lab_point(side)
            if side.lab
            else -ROOM * (amount > side.fortification),
            "draw": min(amount, side.lab) * (self.card - 0.4 if side.lab > LOW_LAB else 0.2),
            "discard": -min(amount, side.hand) * (self.card - 0.4),
            "rummage": 0.2 if side.lab > LOW_LAB else -0.3,
            "fortify": amount * 0.45,
            "create": amount * 1.6,
        }
        return gains.get(effect.verb, 0.0) * (-1 if theirs else 1)

    def _passing(
        self, effect: Effect, givers: Sequence[PieceView], taker: PieceView | None
    ) -> float:
        """Moving counters or an attachment from its holders to the taker."""
        if taker is None:
            return 0.0
        if effect.verb == "attach":
            held = [p for p in self.pieces.values() if any(g in p.attachments for g in givers)]
            good = [(sign(p), 2.0 if sign(p) == sign(givers[0]) else -2.0) for p in held]
        else:
            good = [
                (sign(giver), stat_worth(map(int, kind.split("/"))) * min(n, effect.amount or n))
                for giver in givers
                for kind, n in giver.counters.items()
                if "/" in kind and effect.word in ("", kind)
            ]
        return sum((sign(taker) - holder) * worth for holder, worth in good)

    def on_piece(
        self, effect: Effect, face: Face, piece: PieceView, amount: int, times: int
    ) -> float:
        """What the effect is worth to the card's own controller."""
        fighting = piece.handle in self.attacking
        match effect.verb:
            case "deal":
                immune = is_immune(piece.keywords, face.kind, face.disciplines)
                return 0.0 if immune else -self.harm(piece, amount)
            case "scrap" | "vaporize" | "sacrifice":
                return -self.loss(piece)
            case "take":
                return -2 * self.loss(piece) * (sign(piece) < 0)
            case "return":
                return self.card - self.loss(piece) - fighting
            case "hide":
                brief = effect.until in ("end of turn", "your next turn")
                return -self.loss(piece) * ((0.5 if fighting else 0.3) if brief else 0.85)
            case "heal":
                return (
                    self.whole(piece)
                    * WOUND
                    * min(amount, piece.damage)
                    / (piece.life_left + piece.damage)
                )
            case "dispatch":
                return -0.15 * self.whole(piece) * (piece.zone != "dispatched")
            case "stun":
                return -0.2 * self.whole(piece) * min(amount, 2) * (piece.stun == 0)
            case "recall":
                return -0.5 * self.whole(piece) if fighting else 0.5 * (piece.zone == "dispatched")
            case "unstun":
                return 0.3 * self.whole(piece) * bool(piece.stun)
            case "gains":
                return 0.3 * (effect.word not in piece.keywords) + self._active(piece) * 0.2
        return self._changing(effect, piece, amount, times)

    def _active(self, piece: PieceView) -> bool:
        return piece.zone == "entourage" or piece.handle in self.attacking

    def _changing(self, effect: Effect, piece: PieceView, amount: int, times: int) -> float:
        stats = piece.stats
        if effect.verb == "remove" or not stats or not (effect.stats or "/" in effect.word):
            return 0.3 * amount * (effect.verb == "place")
        if effect.verb == "place":
            changes = [int(part) * amount for part in effect.word.split("/")]
        elif effect.verb == "becomes":
            changes = [
                0 if new is None else new - old
                for new, old in zip(effect.stats, stats, strict=True)
            ]
        else:
            changes = [(change or 0) * times for change in effect.stats]
        if piece.life_left + changes[3] <= 0:
            return -self.loss(piece)
        return self.stat_change(effect, piece, changes)

    def stat_change(self, effect: Effect, piece: PieceView, changes: list[int]) -> float:
        """What changes that it survives are worth to the servant's controller."""
        stats = piece.stats or ()
        worth = stat_worth(max(change, -old) for change, old in zip(changes, stats, strict=True))
        if effect.until:
            usable = self._active(piece) and (piece.ready or bool(self.attacking))
            return worth * (0.6 if self.attacking else 0.35) * usable
        return worth * (0.3 if piece.zone == "familiar" else 0.9 + 0.03 * piece.life_left)


def sign(piece: PieceView) -> int:
    return -1 if piece.handle.startswith("e") else 1
