"""Resolves an ability clause by clause, and finishes the assembly of a card."""

from games.engine import who
from games.rules.labmayhem.cards.clauses import read_effect
from games.rules.labmayhem.cards.definitions import Effect
from games.rules.labmayhem.cards.wording import effect_text
from games.rules.labmayhem.play import moving
from games.rules.labmayhem.play.abilities.clause import Clause
from games.rules.labmayhem.play.abilities.effects import EFFECTS
from games.rules.labmayhem.play.abilities.selecting import scale_of
from games.rules.labmayhem.play.abilities.triggers import DEEPEST_CHOICE
from games.rules.labmayhem.play.position import GameInPlay
from games.rules.labmayhem.play.stats import candidates
from games.rules.labmayhem.state import Frame, Question, Ref


def resolve(game: GameInPlay, frame: Frame) -> None:
    assert frame.this
    while frame.clauses:
        game.spend(60)
        effect = read_effect(frame.clauses[0])
        for role, selector in (("what", effect.what), ("to", effect.to)):
            if selector and selector.mode == "target" and frame.targets:
                frame.answers[role] = frame.answers.get(role) or [frame.targets.pop(0)]
        frame.did = _carry_out(game, frame, frame.this, effect)
        del frame.clauses[0]
        frame.answers = {}
        moving.bury_the_dead(game)
    if frame.assembling:
        _finish_assembly(game, frame.this)


def _carry_out(game: GameInPlay, frame: Frame, this: Ref, effect: Effect) -> bool:
    times = scale_of(game, effect, frame.seat, this.id, frame.host)
    if not times or (effect.if_so and not frame.did):
        return False
    if effect.optional and frame.depth > DEEPEST_CHOICE:
        return False
    chosen = [selector for selector in effect.selectors if selector.mode in ("target", "a")]
    if effect.optional and all(candidates(game, s, frame.seat, this.id) for s in chosen):
        text = f"{this.card}: {effect_text(effect, game.cards)}."
        question = Question("may", frame.seat, text, default=["skip"], clause=effect.source)
        if game.ask(frame, "may", question) == ["skip"]:
            return False
    return EFFECTS[effect.verb](Clause(game, frame, this, effect, times))


def _finish_assembly(game: GameInPlay, this: Ref) -> None:
    card = game.cards[this.card]
    if card.kind == "spellbomb":
        game.sides[this.owner].scrapheap.append(card.name)
    if game.edition == 1 and "precursor" in card.keywords:
        precursor(game, Frame("precursor", this.owner, this=this))


def precursor(game: GameInPlay, frame: Frame) -> None:
    assert frame.this
    if lab := game.sides[frame.seat].lab:
        top = game.cards[lab[-1]]
        game.log.public(f"Precursor reveals {top.name} atop {who(frame.seat)}'s lab.", shows=True)
        game.shown.append(top.name)
        game.turn_up()
        if set(top.disciplines) & set(game.cards[frame.this.card].disciplines):
            moving.draw(game, frame.seat, 1)
            moving.bury_the_dead(game)
