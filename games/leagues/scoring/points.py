"""What one table is worth to each of its players, and why."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from games.leagues.scoring.figures import figure, ordinal
from games.leagues.scoring.results import Conduct, Finish, Kind, TableResult


class Credit(Struct, frozen=True):
    """One round of one player's season."""

    outcome: TableResult
    finish: Finish
    points: Fraction
    why: str

    @property
    def played(self) -> bool:
        return self.outcome.kind == Kind.PLAYED

    @property
    def won(self) -> bool:
        """First, and ahead of somebody: a draw between all is no win."""
        return self.finish.place == 1 and any(rival.place > 1 for rival in self.rivals)

    @property
    def rivals(self) -> list[Finish]:
        """Opponents in a game that counts. Teammates are not opponents."""
        if self.outcome.kind != Kind.PLAYED:
            return []
        player, team = self.finish.player, self.finish.team
        if team is None:
            return [other for other in self.outcome.finishes if other.player != player]
        return [other for other in self.outcome.finishes if other.team != team]


def stretched(scale: Sequence[Fraction], places: int) -> Sequence[Fraction]:
    """The scale for a table of another size: the same first and last, and even steps along it."""
    if places == len(scale):
        return scale
    points = []
    for place in range(places):
        below, part = divmod(Fraction(place * (len(scale) - 1), places - 1), 1)
        points.append(scale[below] + (part and part * (scale[below + 1] - scale[below])))
    return points


def credits(outcome: TableResult, scale: Sequence[Fraction], *, bye_wins: bool) -> list[Credit]:
    if outcome.kind == Kind.PLAYED:
        table = stretched(scale, len({finish.side for finish in outcome.finishes}))
        return [Credit(outcome, f, *_for_place(f, outcome, table)) for f in outcome.finishes]
    average = sum(scale, Fraction()) / len(scale), "Bye, worth the average of the places"
    points, why = {
        Kind.PLAYING: (Fraction(), "Still playing"),
        Kind.VOID: (Fraction(), "Void or abandoned, so it counts for nothing"),
        Kind.REST: (Fraction(), "Rest round"),
        Kind.WALKOVER: (scale[0], "Walkover, worth a win"),
        Kind.BYE: (scale[0], "Bye, worth a win") if bye_wins else average,
    }[outcome.kind]
    return [Credit(outcome, finish, points, why) for finish in outcome.finishes]


def _for_place(
    finish: Finish, outcome: TableResult, table: Sequence[Fraction]
) -> tuple[Fraction, str]:
    if finish.conduct == Conduct.ABSENT:
        return Fraction(), "Forfeited or left to a bot"
    if finish.conduct == Conduct.RESIGNED:
        return table[-1], "Resigned, so last"
    level = {other.side for other in outcome.finishes if other.place == finish.place}
    shared = table[finish.place - 1 : finish.place - 1 + len(level)]
    why = f"{ordinal(finish.place)} of {len(table)}{'' if finish.team is None else ' teams'}"
    if len(shared) > 1:
        why = f"Joint {why}: ({' + '.join(map(figure, shared))}) ÷ {len(shared)}"
    return sum(shared, Fraction()) / len(shared), why
