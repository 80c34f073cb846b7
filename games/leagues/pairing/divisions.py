"""Divisions, which count from 1 at the top: who goes up or down, and how a season is split."""

from collections.abc import Collection, Mapping, Sequence


def moves(divisions: Sequence[Sequence[int]], places: int) -> dict[int, int]:
    """Each player's next division, from the divisions in their finishing order."""
    earned = {player: n for n, division in enumerate(divisions, 1) for player in division}
    for number in range(1, len(divisions)):
        upper, lower = divisions[number - 1], divisions[number]
        for step in range(min(places, len(upper) // 2, len(lower) // 2)):
            earned[upper[-1 - step]], earned[lower[step]] = number + 1, number
    return earned


def split(
    players: Sequence[int],
    earned: Mapping[int, int],
    wanted: int,
    smallest: int,
    *,
    relegated: Collection[int] = (),
    largest: int | None = None,
) -> list[list[int]]:
    """`players` is best first. Spare places go to the best of those who stayed down.

    The relegated, and then newcomers, get one only if the division would otherwise have under
    half its share of the players, or leave more than `largest` for each of those below it.
    """
    count = max(min(wanted, len(players) // smallest), 1)
    queue = sorted(players, key=lambda player: earned.get(player, wanted + 1))
    returning = {player for player in players if player in earned} or set(players)
    divisions: list[list[int]] = []
    for number in range(1, count):
        below = count - number
        share = len(queue) // (below + 1)
        by_right = [player for player in queue if earned.get(player, count) <= number]
        stayed = [p for p in queue[len(by_right) :] if p in returning and p not in relegated]
        chosen = by_right + stayed[: max(share - len(by_right), 0)]
        overflow = len(queue) - below * largest if largest else 0
        fewest = max(min(smallest, share), 2, (share + 1) // 2, overflow)
        chosen += [p for p in queue if p not in chosen][: max(fewest - len(chosen), 0)]
        if len(queue) - len(chosen) < 2:
            break
        divisions.append(chosen)
        queue = [player for player in queue if player not in chosen]
    return [*divisions, queue]
