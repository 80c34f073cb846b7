"""A table's result as standings and ratings read it."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace


class Kind(StrEnum):
    PLAYED = "played"
    PLAYING = "playing"
    VOID = "void"  # voided or abandoned
    BYE = "bye"
    REST = "rest"  # the odd one out in a round robin
    WALKOVER = "walkover"


class Conduct(StrEnum):
    STAYED = "stayed"
    RESIGNED = "resigned"
    ABSENT = "absent"  # forfeited, or left the seat to a bot


class Finish(Struct, frozen=True):
    player: int
    place: int = 0
    score: int = 0
    team: int | None = None
    conduct: Conduct = Conduct.STAYED

    @property
    def side(self) -> tuple[bool, int]:
        return (False, self.player) if self.team is None else (True, self.team)


class TableResult(Struct, frozen=True):
    round: int
    kind: Kind
    finishes: tuple[Finish, ...]  # in seat order
    game: str = ""
    knockout: bool = False

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(finish.player for finish in self.finishes)

    @property
    def is_table(self) -> bool:
        """Even if its game has yet to be dealt."""
        return len(self.finishes) > 1


def placed(finishes: Sequence[Finish]) -> tuple[Finish, ...]:
    """Numbers places as 1, 1, 3 over the sides that stayed, with all who left behind them."""
    stayed = {f.side: f.place for f in finishes if f.conduct == Conduct.STAYED}
    return tuple(
        replace(f, place=1 + sum(place < f.place for place in stayed.values()))
        if f.conduct == Conduct.STAYED
        else replace(f, place=1 + len(stayed), score=min(f.score, 0))
        for f in finishes
    )


def against(mine: Finish, theirs: Finish) -> int:
    """1 for finishing ahead, 0 for level and -1 for behind."""
    return (mine.place < theirs.place) - (mine.place > theirs.place)


def goes_through(outcome: TableResult) -> int | None:
    """Who wins a knockout tie. A draw or a void game goes to the higher seed, who sits first."""
    if outcome.kind == Kind.PLAYING:
        return None
    return min(outcome.finishes, key=lambda finish: finish.place).player
