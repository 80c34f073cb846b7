"""One division's knockout as it was played: its stages, their ties, and who went through."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from games.leagues.pairing import knockout
from games.leagues.scoring.results import Kind, TableResult, goes_through


class Tie(Struct, frozen=True):
    result: TableResult
    through: int | None  # nobody, while it is being played

    @property
    def was_changed(self) -> bool:
        """Its result no longer names the player who was drawn in the next round."""
        return self.through != goes_through(self.result)

    def fate(self, player: int) -> str:
        if self.through is None:
            return "Still playing"
        if not self.result.game:
            return self.result.kind.capitalize()
        won = player == self.through
        if self.was_changed:
            change = "voided" if self.result.kind == Kind.VOID else "corrected"
            return f"Went {'through' if won else 'out'} before the game was {change}"
        level = len({finish.place for finish in self.result.finishes}) == 1
        return f"{'Won' if won else 'Lost'}{' on seeding' if level else ''}"


class Stage(Struct, frozen=True):
    round: int
    ties: tuple[Tie, ...]

    @property
    def title(self) -> str:
        """A small division reaches its final in an earlier round than a large one."""
        return knockout.title(2 * len(self.ties))


def stages(results: Sequence[TableResult]) -> list[Stage]:
    """A round that is drawn stands: whoever is in it went through, whatever was voided since.

    Each stage's ties are in the order of those that they lead to, as a bracket is drawn.
    """
    latest_first = sorted((r for r in results if r.knockout), key=lambda result: -result.round)
    found: list[Stage] = []
    onward: list[int] = []
    for number, played in groupby(latest_first, lambda result: result.round):
        ties = _ties(list(played), onward)
        found.insert(0, Stage(number, ties))
        onward = [player for tie in ties for player in tie.result.players]
    return found


def _ties(played: list[TableResult], onward: list[int]) -> tuple[Tie, ...]:
    led_on = [Tie(result, p) for p in onward for result in played if p in result.players]
    others = [result for result in played if set(result.players).isdisjoint(onward)]
    return (*led_on, *(Tie(result, goes_through(result)) for result in others))


def path_of(player: int, bracket: Sequence[Stage]) -> list[tuple[Stage, Tie]]:
    return [(stage, tie) for stage in bracket for tie in stage.ties if player in tie.result.players]
