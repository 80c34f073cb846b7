"""Divides the damage of a servant that faces several, and tells who is immune to it."""

from collections.abc import Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from games.rules.labmayhem.cards.definitions import DISCIPLINES, IMMUNE

Key = TypeVar("Key", bound=Hashable)


class Foe(NamedTuple, Generic[Key]):
    key: Key
    lethal: int  # the damage that would scrap it, armor included
    worth: int
    immune: bool = False


def share_out(total: int, foes: Sequence[Foe[Key]], priority: Sequence[Key] = ()) -> dict[Key, int]:
    """Lethal damage down the priority list, then to the costliest foes that it would scrap."""
    ranked = [foe for key in priority for foe in foes if foe.key == key]
    others = sorted((f for f in foes if f not in ranked), key=lambda f: (f.immune, -f.worth))
    shares: dict[Key, int] = {}
    for foe in ranked + others:
        if total and (foe in ranked or (foe.lethal <= total and not foe.immune)):
            shares[foe.key] = min(total, max(foe.lethal, 1))
            total -= shares[foe.key]
    if total:
        spared = [foe for foe in others if foe.key not in shares and not foe.immune]
        last = (spared or ranked or others)[0].key
        shares[last] = shares.get(last, 0) + total
    return shares


def is_immune(keywords: Sequence[str], kind: str, disciplines: str) -> bool:
    """Whether these keywords stop damage from a card of this type and these disciplines."""
    if not keywords:
        return False
    traits = (kind, *(DISCIPLINES[letter] for letter in disciplines))
    return any(IMMUNE + trait in keywords for trait in traits)
