"""One clause as it resolves: its amount, its source, and the cards that it names."""

from typing import NamedTuple

from msgspec.structs import replace

from games.engine import who
from games.rules.labmayhem.cards.clauses import read_effect
from games.rules.labmayhem.cards.definitions import KINDS, Effect, Selector
from games.rules.labmayhem.cards.wording import effect_text
from games.rules.labmayhem.play.abilities.selecting import (
    MOST,
    in_play,
    in_scrapheap,
    scale_of,
    whose,
)
from games.rules.labmayhem.play.combat.damage import Source, source_of
from games.rules.labmayhem.play.position import GameInPlay, handle
from games.rules.labmayhem.play.stats import candidates
from games.rules.labmayhem.state import Frame, Piece, Question, Ref


class Clause(NamedTuple):
    game: GameInPlay
    frame: Frame
    this: Ref
    effect: Effect
    times: int

    @property
    def amount(self) -> int:
        each = self.frame.amount if self.effect.amount is None else self.effect.amount
        return min(each * self.times, MOST)

    @property
    def player(self) -> int:
        """The seat that the clause tells to do something."""
        return 1 - self.frame.seat if self.effect.enemy else self.frame.seat

    @property
    def source(self) -> Source:
        game = self.game
        return source_of(game, self.this.card, self.frame.seat, game.piece(self.this.id))

    def question(self, kind: str, options: dict[str, str]) -> Question:
        text = f"{self.this.card}: {effect_text(self.effect, self.game.cards)}."
        if self.effect.enemy:
            text = f"{who(self.frame.seat)}'s {text} That is you."
        return Question(kind, self.player, text, options=options, clause=self.effect.source)

    def pieces(self, role: str = "what") -> list[Piece]:
        """The cards in play that the clause names, which later clauses know as “it”."""
        game, frame = self.game, self.frame
        selector = self.effect.what if role == "what" else self.effect.to
        assert selector
        if selector.place != "play":
            return []
        if selector.mode == "it":
            return game.pieces(frame.it)
        if selector.mode == "that":
            found = game.pieces([frame.that.id] if frame.that else [])
        elif selector.mode in ("target", "a"):
            found = game.pieces(game.ids(self.player, self._chosen(role, selector)))
        else:
            found = in_play(game, selector, frame.seat, self.this.id, frame.host)
        if role == "to" or not self.effect.to:
            frame.it = [piece.id for piece in found]
        return found

    def damage_to_come(self, piece: Piece) -> int:
        """What the ability's later clauses would deal to a card that this one hits."""
        game, frame, total = self.game, self.frame, 0
        targets, named = list(frame.targets), True  # `named`: “it” still means this card
        for effect in map(read_effect, frame.clauses[1:]):
            for selector in effect.selectors:
                if selector.mode == "target":
                    named = bool(targets) and targets.pop(0) == handle(piece, frame.seat)
                elif selector.mode == "that":
                    named = frame.that is not None and frame.that.id == piece.id
                elif selector.mode not in ("it", "lab"):
                    named = piece in in_play(game, selector, frame.seat, self.this.id, frame.host)
                if named and effect.verb == "deal" and selector.mode != "lab":
                    times = scale_of(game, effect, frame.seat, self.this.id, frame.host)
                    total += self._replace(effect=effect, times=times).amount
        return total

    def servants(self, role: str = "what") -> list[Piece]:
        return [piece for piece in self.pieces(role) if piece.zone]

    def take_scrapped(self, kinds: tuple[str, ...] = KINDS) -> list[tuple[int, str]]:
        """Lifts the cards that the clause names out of their scrapheaps, each with its owner."""
        game, selector, frame = self.game, self.effect.what, self.frame
        assert selector
        if selector.place == "scrapheap":
            every, owner = selector.mode == "each", whose(selector, frame.seat)
            names = (
                in_scrapheap(game, selector, frame.seat)
                if every
                else self._chosen("what", selector)
            )
            named = [Ref(0, name, owner) for name in names]
        else:
            that = [frame.that.id] if frame.that else []
            ids = {"this": [self.this.id], "that": that, "host": [frame.host], "it": frame.it}
            named = [gone for gone in game.table.fallen if gone.id in ids.get(selector.mode, ())]
        taken = []
        for gone in named:
            heap = game.sides[gone.owner].scrapheap
            if gone.card in heap and game.cards[gone.card].kind in kinds:
                heap.remove(gone.card)
                game.table.fallen = [other for other in game.table.fallen if other != gone]
                taken.append((gone.owner, gone.card))
        return taken

    def _chosen(self, role: str, selector: Selector) -> list[str]:
        sacrifice = self.effect.verb == "sacrifice"
        if sacrifice:
            selector = replace(selector, side="friendly")
        options = candidates(self.game, selector, self.player, self.this.id)
        if role in self.frame.answers or not options:
            return [value for value in self.frame.answers.get(role, ()) if value in options]
        question = self.question("sacrifice" if sacrifice else "target", options)
        question.default = [min(options, key=lambda v: v.startswith("e") != self.effect.harmful)]
        return [self.game.pick(self.frame, role, question)]
