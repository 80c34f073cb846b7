"""Notices what abilities are waiting for, and puts simultaneous ones in order."""

from games.rules.labmayhem.cards.clauses import read_effect
from games.rules.labmayhem.cards.definitions import Effect, Selector
from games.rules.labmayhem.cards.wording import effects_text
from games.rules.labmayhem.play.abilities.selecting import fits, works
from games.rules.labmayhem.play.orders import consents
from games.rules.labmayhem.play.position import LINE_WORK, GameInPlay, label, ref
from games.rules.labmayhem.state import Frame, Piece, Question, Ref, Verdict

# Past either of these a loop is taken to be endless. One that a player could stop is stopped.
DEEPEST_CHAIN = 100  # triggers, each set off by the last
LONGEST_CHAIN = 5000  # triggers in all, before the turn moves on
DEEPEST_CHOICE = 50


def ability_frame(seat: int, this: Ref, effects: tuple[Effect, ...], host: int = 0) -> Frame:
    return Frame("resolve", seat, this=this, host=host, clauses=[e.source for e in effects])


def fire(
    game: GameInPlay,
    event: str,
    subject: Piece | int,
    *,
    that: Piece | None = None,
    amount: int = 0,
) -> None:
    """The subject is a card, or a seat for what happens to a lab or a turn."""
    game.spend(len(game.table.pieces))
    for watcher in game.table.pieces:
        for ability in game.card(watcher).triggers:
            game.spend(4)
            if (
                ability.event == event
                and ability.subject
                and works(watcher, ability)
                and _watches(game, watcher, ability.subject, subject)
            ):
                game.spend(60)
                frame = ability_frame(watcher.seat, ref(watcher), ability.effects, watcher.host)
                frame.amount = amount
                frame.that = None if isinstance(subject, int) else ref(that or subject)
                game.table.fired.append(frame)


def _watches(game: GameInPlay, watcher: Piece, selector: Selector, subject: Piece | int) -> bool:
    if isinstance(subject, int):
        mine = subject == watcher.seat
        return selector.mode == "lab" and selector.side in ("", "friendly" if mine else "enemy")
    if selector.mode == "a":
        return fits(game, subject, selector, watcher.seat, watcher.id)
    if selector.mode == "host":
        return subject.id == watcher.host
    return selector.mode == "this" and subject is watcher


def stack_fired(game: GameInPlay, depth: int) -> None:
    """New triggers go ahead of any that are waiting, the active player's first."""
    table = game.table
    for frame in table.fired:
        frame.depth = depth
    for seat in (1 - table.active, table.active):
        if theirs := [frame for frame in table.fired if frame.seat == seat]:
            table.stack.append(Frame("triggers", seat, waiting=theirs))
    table.fired = []


def order_triggers(game: GameInPlay, frame: Frame) -> None:
    table, waiting = game.table, frame.waiting
    if table.chain + len(waiting) > LONGEST_CHAIN or waiting[0].depth > DEEPEST_CHAIN:
        table.outcome = Verdict(None, "the cards are caught in an endless loop")
        return
    nature = _nature(waiting[0])
    differ = any(_nature(other) != nature for other in waiting[1:])
    if differ and not consents(game, frame.seat, "triggers"):
        game.spend(LINE_WORK * len(waiting))
        options = {
            str(number): f"{number}. {_name(game, trigger)}"
            for number, trigger in enumerate(waiting, start=1)
        }
        effects = " ".join(
            f"{name}: {_text(game, trigger)}"
            for name, trigger in zip(options.values(), waiting, strict=True)
        )
        text = f"These happen at once. In which order? {effects}"
        question = Question("order", frame.seat, text, options=options, default=list(options))
        first = game.ask(frame, "order", question)
        waiting = [waiting[int(number) - 1] for number in dict.fromkeys([*first, *options])]
    table.chain += len(waiting)
    table.stack += reversed(waiting)


def _effects(trigger: Frame) -> tuple[Effect, ...]:
    return tuple(map(read_effect, trigger.clauses))


def _text(game: GameInPlay, trigger: Frame) -> str:
    if trigger.step == "precursor":
        return "Reveal your top card, and draw it if they share a discipline."
    return effects_text(_effects(trigger), game.cards)


def _name(game: GameInPlay, trigger: Frame) -> str:
    """Enough to tell two copies of one ability apart."""
    assert trigger.this
    piece, that = game.piece(trigger.this.id), trigger.that
    name = label(piece, trigger.seat) if piece else trigger.this.card
    if trigger.step == "precursor":
        name = f"Precursor of {name}"
    if that and that != trigger.this:
        other = game.piece(that.id)
        name += f" for {label(other, trigger.seat) if other else that.card}"
    return name


def _nature(trigger: Frame) -> tuple[object, ...]:
    """Copies of one ability need no ordering, unless they harm or answer different cards."""
    effects = _effects(trigger)
    about = (trigger.that, trigger.amount) if "that" in " ".join(trigger.clauses) else None
    harmed = {selector.mode for e in effects if e.harmful for selector in e.selectors}
    victims = trigger.this if "this" in harmed else None, trigger.host if "host" in harmed else 0
    return trigger.this and trigger.this.card, trigger.clauses, about, victims
