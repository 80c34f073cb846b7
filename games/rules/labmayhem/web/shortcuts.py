"""Buttons that save taps: refilling the rooms for a card, and keeping reagents for a trap."""

from collections.abc import Sequence

from games.engine import Prompt, command, listed, typeable
from games.rules.labmayhem.cards.definitions import Cost
from games.rules.labmayhem.cards.faces import Face
from games.rules.labmayhem.play.ingredients import covers, reagents_for, without
from games.rules.labmayhem.view import HandCard, View
from games.rules.labmayhem.web.buttons import Button, holds_effect_reagent, offered


def _cost(printed: str) -> Cost:
    letters = printed.lstrip("0123456789")
    return Cost(int(printed.removesuffix(letters) or 0), letters)


def _reagents_in(view: View) -> dict[str, Face]:
    """By room, those that yield ingredients."""
    held = {room.handle: view.faces[room.reagent] for room in view.own.rooms if room.reagent}
    return {handle: face for handle, face in held.items() if face.ingredients}


def _for_a_trap(view: View, reagents: dict[str, Face], pool: str, cost: Cost) -> list[str]:
    """Rooms whose reagents would pay for a laid trap, and leave enough of the pool for the cost."""
    traps = [_cost(price) for room in view.own.rooms if (price := view.faces[room.card].trap)]
    rooms = sorted(reagents, key=lambda room: len(reagents[room].ingredients))
    for trap in sorted(traps, key=lambda trap: trap.total):
        for first in range(len(rooms)):
            tried = rooms[first:] + rooms[:first]
            yields = [reagents[room].ingredients for room in tried]
            taken = reagents_for(trap, "", yields, len(tried)) or []
            left = without(pool, "".join(yields[at] for at in taken))
            if taken and covers(left, cost):
                return [tried[at] for at in taken]
    return []


def _keep(rooms: Sequence[str]) -> str:
    return f"keep {', '.join(rooms)}"


def _refill(view: View, prompt: Prompt, cost: Cost) -> dict[str, Face]:
    """By empty room, recycling reagents from the scrapheap that make up the cost."""
    if not offered(prompt, "reagents"):
        return {}
    empty = sorted((r.handle for r in view.own.rooms if not r.reagent), key=lambda h: int(h[1:]))
    wanted = {letter for held in view.hand for letter in view.faces[held.card].cost}
    spare = sorted(
        (face for face in map(view.faces.__getitem__, view.own.scrapheap) if face.recycles),
        key=lambda face: (-len(face.ingredients), wanted.isdisjoint(face.ingredients), face.name),
    )
    spare = [face for face in spare if face.ingredients]
    needed = reagents_for(cost, view.spendable, [face.ingredients for face in spare], len(empty))
    if needed is None:
        return {}
    order = [*needed, *(at for at in range(len(spare)) if at not in needed)]
    # By name, or their order would tell the opponent what they were chosen for.
    placed = sorted((spare[at] for at in order[: len(empty)]), key=lambda face: face.name)
    return dict(zip(empty, placed, strict=False))


def for_hand(view: View, prompt: Prompt, held: HandCard) -> tuple[list[Button], list[Button]]:
    """The button that refills before assembling, and the one that also keeps for a trap, if any."""
    refill: list[Button] = []
    keeping: list[Button] = []
    if holds_effect_reagent(view):
        return refill, keeping
    cost = _cost(view.faces[held.card].cost)
    placed = _refill(view, prompt, cost)
    names = [face.name for face in placed.values()]
    first = (typeable(prompt, command("reagents", cards=names)),) if placed else ()
    skipped = "You lay no room this turn. " if offered(prompt, "room") else ""
    if placed:
        note = f"{skipped}From your scrapheap: {listed(list(dict.fromkeys(names)))}."
        refill.append(
            Button("Refill and assemble", first=first, card=held.card, note=note, main=True)
        )
    if placed or offered(prompt, "keep"):
        reagents = _reagents_in(view) | placed
        pool = view.spendable + "".join(face.ingredients for face in placed.values())
        if kept := _for_a_trap(view, reagents, pool, cost):
            note = f"{skipped}Kept: {listed([reagents[room].name for room in kept])}."
            lines = (*first, _keep(kept))
            keeping.append(
                Button("Assemble, and keep for trap", first=lines, card=held.card, note=note)
            )
    return refill, keeping


def for_bar(view: View, prompt: Prompt) -> list[Button]:
    """Keeping is offered once the reagents are placed, since it ends the chance to place any."""
    if view.asked != "turn" or not offered(prompt, "keep") or offered(prompt, "reagents"):
        return []
    kept = _for_a_trap(view, _reagents_in(view), "", Cost())
    return [Button("Keep for trap", _keep(kept))] if kept else []
