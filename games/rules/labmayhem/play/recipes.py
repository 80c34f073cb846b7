"""The second half of the Alchemy step: assembling, activating, and changing familiar."""

from string import ascii_lowercase

from msgspec.structs import replace

from games.engine import Command, listed
from games.rules.labmayhem.cards.definitions import Ability, Card, Cost, Selector
from games.rules.labmayhem.cards.wording import selector_text
from games.rules.labmayhem.play import ingredients, moving
from games.rules.labmayhem.play.abilities.selecting import card_fits, works
from games.rules.labmayhem.play.abilities.triggers import ability_frame, fire
from games.rules.labmayhem.play.alchemy import not_past, open_recipes
from games.rules.labmayhem.play.position import GameInPlay, handle, ref, title
from games.rules.labmayhem.play.stats import candidates, is_ready
from games.rules.labmayhem.state import ENTOURAGE, FAMILIAR, Frame, Piece, Side

Targets = list[dict[str, str]]  # for each target of an ability, what it may be


def targets_for(
    game: GameInPlay, seat: int, selectors: tuple[Selector, ...], this: int = 0
) -> Targets:
    return [candidates(game, s, seat, this) | _about_to_recycle(game, seat, s) for s in selectors]


def _about_to_recycle(game: GameInPlay, seat: int, selector: Selector) -> dict[str, str]:
    """Reagents that the purchase itself will expend are in the scrapheap by the time it is made."""
    if (selector.place, selector.side) != ("scrapheap", "friendly") or not not_past(game, "expend"):
        return {}
    held = [game.cards[room.reagent] for room in game.sides[seat].rooms if room.reagent]
    return {c.name: c.name for c in held if c.reagent.recycles and card_fits(c, selector)}


def lacking(selectors: tuple[Selector, ...], targets: Targets) -> str:
    missing = [s for s, options in zip(selectors, targets, strict=True) if not options]
    return f"needs a {selector_text(missing[0])}, and there is none" if missing else ""


def assembly_targets(game: GameInPlay, seat: int, card: Card) -> tuple[Targets, str]:
    """What the card must be aimed at, or why it cannot be assembled.

    A servant or nexus whose effect has no target still enters play, without the effect.
    """
    targets = targets_for(game, seat, card.targets)
    if all(targets) or card.kind in ("servant", "nexus"):
        return targets if all(targets) else [], ""
    return [], f"{card.name} {lacking(card.targets, targets)}."


def named_targets(command: Command) -> list[str]:
    return command.many("target") + command.many("second")


def _pay(side: Side, cost: Cost, command: Command) -> None:
    ingredients.pay(side, cost, command.many("ingredients"))
    side.saving = "".join(command.many("saving"))


def assemble(game: GameInPlay, seat: int, command: Command) -> None:
    card, side = game.cards[command.one("card")], game.sides[seat]
    open_recipes(game, seat)
    _pay(side, card.cost, command)
    side.hand.remove(card.name)
    game.table.purchases += 1
    bring_in(game, seat, card, named_targets(command), "assembles")


def _aimed_at(game: GameInPlay, seat: int, targets: list[str]) -> str:
    names = [title(piece) if (piece := game.by_handle(seat, v)) else v for v in targets]
    return f" on {listed(names)}" if names else ""


def bring_in(game: GameInPlay, seat: int, card: Card, targets: list[str], how: str) -> None:
    """Assembles a card that has been paid for, from hand or as a trap."""
    game.say(seat, f"{how} {card.name}{_aimed_at(game, seat, targets)}.", kind="play", shows=True)
    effects = card.effect.effects if card.effect and len(targets) == len(card.targets) else ()
    host = game.ids(seat, [targets.pop(0)])[0] if card.attach else 0
    if card.kind == "spellbomb":
        piece = Piece(0, card.name, card.kind, seat, seat)
    else:
        piece = moving.enter_play(game, seat, card.name, host=host)
    fire(game, "is assembled", piece)
    frame = ability_frame(seat, ref(piece), effects, host)
    frame.targets, table = targets, game.table
    if game.edition > 1 and "precursor" in card.keywords:
        table.fired.insert(0, Frame("precursor", seat, this=ref(piece)))
    if game.edition > 1 and table.fired and card.kind != "spellbomb":
        table.fired[:0] = [frame] if effects else []  # one more assembly trigger to put in order
        return
    frame.assembling, frame.under_way = True, True
    table.stack.append(frame)


def activations(game: GameInPlay, seat: int) -> dict[str, tuple[Piece, Ability]]:
    """Each activated ability by its handle: s1, and s1b for a second on the same card."""
    return {
        value: (piece, ability)
        for piece in game.table.pieces
        if piece.seat == seat and game.card(piece).activated
        for value, ability in lettered(handle(piece, seat), game.card(piece)).items()
    }


def lettered(card_handle: str, card: Card) -> dict[str, Ability]:
    return {
        card_handle + (ascii_lowercase[at] if at else ""): ability
        for at, ability in enumerate(card.activated)
    }


def why_not_activate(game: GameInPlay, piece: Piece, ability: Ability) -> str:
    """Everything but ingredients and targets, as the end of a sentence about the card."""
    if not works(piece, ability):
        return (
            "must be your familiar for that" if ability.familiar else "cannot target as a familiar"
        )
    if piece.zone and not is_ready(game, piece):
        return "arrived or left the familiar zone this turn, and is not eager"
    for toll in ability.tolls:
        amount = toll.amount or 0
        if toll.verb == "dispatch" and piece.zone != ENTOURAGE:
            return "must be in your entourage to be dispatched"
        if toll.verb == "discard" and len(game.sides[piece.seat].hand) < amount:
            return f"needs {amount} from your hand to discard"
        if toll.verb == "remove" and piece.counters.get(toll.word, 0) < amount:
            return f"has too few {toll.word} counters: it needs {amount}"
        if toll.verb == "sacrifice" and toll.what and toll.what.mode == "a":
            own = replace(toll.what, side="friendly")
            if not candidates(game, own, piece.seat, piece.id):
                return f"needs {selector_text(toll.what)} to sacrifice"
    return ""


def activate(game: GameInPlay, seat: int, command: Command) -> None:
    piece, ability = activations(game, seat)[command.one("ability")]
    open_recipes(game, seat)
    _pay(game.sides[seat], ability.cost, command)
    game.table.purchases += 1
    # Sacrifices go last, so that the card is still there to pay the rest.
    tolls = sorted(ability.tolls, key=lambda toll: toll.verb == "sacrifice")
    # With the price in a frame of its own, what it triggers comes before the effect.
    parts = [(*tolls, *ability.effects)] if game.edition == 1 else [ability.effects, tuple(tolls)]
    frames = [ability_frame(seat, ref(piece), part) for part in parts if part]
    frames[0].targets, frames[-1].under_way = named_targets(command), True
    game.say(seat, f"activates {piece.card}{_aimed_at(game, seat, frames[0].targets)}.")
    game.table.stack += frames


def change_familiar(game: GameInPlay, seat: int, command: Command) -> None:
    if game.edition == 1:
        open_recipes(game, seat)
    if familiar := game.familiar(seat):
        game.say(seat, f"dismisses {familiar.card} as familiar.", kind="play")
        moving.move_to(game, familiar, ENTOURAGE)
    for servant in game.pieces(game.ids(seat, command.many("servant"))):
        game.say(seat, f"appoints {servant.card} as familiar.", kind="play")
        moving.move_to(game, servant, FAMILIAR)
