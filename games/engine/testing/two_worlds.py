"""The proof that secrets stay put: redeal all that a seat cannot know, and it must not notice."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from games.engine.boards.taps import offer_for
from games.engine.chance import random_command
from games.engine.commands import Command
from games.engine.dice import Dice
from games.engine.events import Event
from games.engine.match import AnyMatch, Match, completed
from games.engine.parsing.fitting import fitting_action
from games.engine.refusals import Refusal
from games.engine.rules import AnyRules, Setup

OTHER_DEALS = 10


class Breach(AssertionError):
    """A game broke its contract."""


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Breach(otherwise)


def other_world(match: AnyMatch, viewer: int | None, dice: Dice) -> AnyMatch:
    twin = match.copy()
    match.rules.redeal(twin.state, viewer, dice)
    return twin.copy()


def check_two_worlds(
    match: AnyMatch, players: int, actor: int, commands: Sequence[Command], dice: Dice
) -> None:
    """Checks a position, and the move about to be played in it, for three viewers."""
    for viewer in dict.fromkeys((None, actor, dice.below(players))):
        twin = other_world(match, viewer, dice)
        leak = f"Seat {viewer} can tell two worlds apart by"
        require(twin.view(viewer) == match.view(viewer), f"{leak} its view.")
        require(twin.board(viewer) == match.board(viewer), f"{leak} its board.")
        require(twin.waiting == match.waiting, f"{leak} whom the game waits for.")
        if viewer is not None:
            require(twin.prompt(viewer) == match.prompt(viewer), f"{leak} its prompt.")
            require(offer_for(twin, viewer) == offer_for(match, viewer), f"{leak} its taps.")
            for order in _probes(match, viewer, dice):
                _check_probe(match, twin, viewer, order)
        _check_events(match.copy(), twin, viewer, actor, commands, dice)


def check_openings(rules: AnyRules, setup: Setup) -> None:
    """The deal has no earlier position to redeal, so other seeds stand in for other worlds."""
    setup = completed(rules, setup)
    heard: dict[tuple[int | None, bytes], list[str]] = {}
    for deal in range(OTHER_DEALS):
        match, events = Match.start(rules, replace(setup, seed=f"{setup.seed}:{deal}"))
        for viewer in (None, *range(setup.players)):
            log = _heard(events, viewer)
            same = heard.setdefault((viewer, msgspec.json.encode(match.view(viewer))), log) == log
            require(same, f"Seat {viewer} can tell two deals apart by the opening log.")


def check_redeal(match: AnyMatch, players: int, dice: Dice) -> None:
    """A `redeal` that left a seat's cards alone would let every other check here pass."""
    public = _on_show(match, None)
    for seat in range(players):
        own = _on_show(match, seat)
        if any(name in own and name not in public for name in match.rules.cards(match.state)):
            worlds = (other_world(match, None, dice) for _ in range(OTHER_DEALS))
            moved = any(world.view(seat) != match.view(seat) for world in worlds)
            require(moved, f"`redeal` never changes the secrets of seat {seat}.")


def _on_show(match: AnyMatch, viewer: int | None) -> str:
    return msgspec.json.encode([match.view(viewer), match.board(viewer)]).decode()


def _probes(match: AnyMatch, seat: int, dice: Dice) -> list[str | Command]:
    actions = match.prompt(seat).actions
    card = dice.choice(match.rules.cards(match.state) or [""])
    probes: list[str | Command] = [random_command(action, dice) for action in actions]
    return probes + [f"{verb} {card}" for verb in dice.shuffled(sorted(match.rules.verbs))[:4]]


def _check_probe(match: AnyMatch, twin: AnyMatch, seat: int, order: str | Command) -> None:
    """An order is refused alike in both worlds, and teaches nothing without `log.reveal()`."""
    refusals, views = [], []
    for world in (match.copy(), twin.copy()):
        try:
            if not world.play(seat, [order]).revealed:
                views.append(world.view(seat))
            refusals.append("")
        except Refusal as refusal:
            refusals.append(str(refusal))
    leak = f"Seat {seat} can tell two worlds apart by the answer to {order}."
    require(refusals[0] == refusals[1], leak)
    require(len(views) < 2 or views[0] == views[1], _unannounced(seat, order))


def _unannounced(seat: int, order: object) -> str:
    return f"Seat {seat} learns a secret by {order}, with no `log.reveal()`."


def _check_events(
    match: AnyMatch,
    twin: AnyMatch,
    viewer: int | None,
    actor: int,
    commands: Sequence[Command],
    dice: Dice,
) -> None:
    """Where a move leaves the viewer's two views alike, the log must not tell them apart either."""
    action = fitting_action(match.prompt(actor), commands[0])
    real = match.play(actor, commands)
    # In the other world the actor may hold other cards, and makes a move of the same kind.
    alike = [a for a in twin.prompt(actor).actions if a.verb == action.verb and viewer != actor]
    for attempt in [commands, *([random_command(form, dice)] for form in alike)]:
        try:
            other = twin.play(actor, attempt)
        except Refusal:
            continue
        if twin.view(viewer) == match.view(viewer):
            here, there = _heard(real.events, viewer), _heard(other.events, viewer)
            leak = f"Seat {viewer} can tell two worlds apart by the log: {here} or {there}."
            require(here == there, leak)
        elif viewer == actor:
            require(real.revealed or other.revealed, _unannounced(actor, commands))
        return


def _heard(events: Sequence[Event], viewer: int | None) -> list[str]:
    return [event.text for event in events if event.reaches(viewer) and not event.shows]


def check_mentions(before: AnyMatch, after: AnyMatch, events: list[Event], players: int) -> None:
    """No event may name a card that its reader cannot see, unless it shows it on purpose."""
    text = "\n".join(event.text for event in events)
    names = {name for name in after.rules.cards(after.state) if name in text}
    for viewer in (None, *range(players)) if names else ():
        heard = "\n".join(_heard(events, viewer))
        unseen = {name for name in names if name in heard}
        for match in (after, before):
            if unseen:
                seen = _on_show(match, viewer)
                unseen = {name for name in unseen if name not in seen}
        require(not unseen, f"The log tells seat {viewer} of {sorted(unseen)}, out of its sight.")
