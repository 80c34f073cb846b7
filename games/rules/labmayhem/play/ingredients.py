"""Making and spending ingredients.

The generic part of a cost is owed until it must come from some kind, so that automatic payment
for one card never takes the ingredient that the next card needs.
"""

from collections.abc import Sequence

from games.engine import Refusal
from games.rules.labmayhem.cards.definitions import Cost, in_order
from games.rules.labmayhem.play.abilities.selecting import MOST
from games.rules.labmayhem.state import Side


def covers(pool: str, cost: Cost, owed: int = 0) -> bool:
    if len(pool) - owed < cost.total:
        return False
    return all(pool.count(letter) >= cost.letters.count(letter) for letter in cost.letters)


def without(pool: str, letters: Sequence[str]) -> str:
    for letter in letters:
        pool = pool.replace(letter, "", 1)
    return pool


def described(pool: str, owed: int = 0) -> str:
    return f"any {len(pool) - owed} of {pool}" if owed else pool or "nothing"


def pay(side: Side, cost: Cost, exactly: Sequence[str] = ()) -> None:
    """The cost is known to be payable; `exactly` is the player's own way of paying it."""
    if exactly and (len(exactly) != cost.total or not covers("".join(exactly), cost)):
        raise Refusal(
            f"{''.join(exactly)} does not pay exactly {cost}. Leave “with” out, or mend it."
        )
    side.ingredients = without(side.ingredients, exactly or cost.letters)
    side.owed += 0 if exactly else cost.generic
    # More of one kind than can still be spent is no choice at all.
    left = len(side.ingredients) - side.owed
    kept = "".join(
        k * min(side.ingredients.count(k), left) for k in dict.fromkeys(side.ingredients)
    )
    side.ingredients, side.owed = kept, len(kept) - left


def left_after_paying(pool: str, owed: int, saving: str = "") -> str:
    """Pays from the most plentiful kinds, and spares as much of `saving` as it can."""
    spared = ""
    for letter in saving:
        if letter in pool and len(pool) > owed:
            spared, pool = spared + letter, without(pool, letter)
    for _ in range(owed):
        pool = without(pool, max(pool, key=pool.count))
    return in_order(pool + spared)


def settle(side: Side) -> None:
    """Pays what is owed, before news could sway the choice."""
    side.ingredients = left_after_paying(side.ingredients, side.owed, side.saving)
    side.owed, side.unasked, side.saving = 0, {}, ""


def make(side: Side, letters: str) -> None:
    settle(side)
    side.ingredients = in_order((side.ingredients + letters)[:MOST])


def reagents_for(cost: Cost, pool: str, yields: Sequence[str], rooms: int) -> list[int] | None:
    """Which of the yields, earliest preferred, make up what the pool lacks in so many rooms."""
    taken: list[int] = []
    while not covers(pool, cost):
        short = without(cost.letters, pool)
        useful = (at for at, gives in enumerate(yields) if gives and short[:1] in gives)
        at = next((at for at in useful if at not in taken), None)
        if at is None or len(taken) == rooms:
            return None
        taken.append(at)
        pool += yields[at]
    return taken
