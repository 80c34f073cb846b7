"""Tie-breaks. Each is a sum, kept term by term so that a row can show its arithmetic."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from games.leagues.scoring.figures import total
from games.leagues.scoring.points import Credit
from games.leagues.scoring.results import against


class TieBreak(StrEnum):
    HEAD_TO_HEAD = "head_to_head"
    BUCHHOLZ = "buchholz"
    SONNEBORN_BERGER = "sonneborn_berger"
    SCORE = "score"
    WINS = "wins"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def short(self) -> str:
        return _WORDS[self][1]

    @property
    def meaning(self) -> str:
        return _WORDS[self][2]


_WORDS = {
    TieBreak.HEAD_TO_HEAD: (
        "Head to head",
        "H2H",
        "among those still level, +1 for each finish ahead of another and −1 for each behind",
    ),
    TieBreak.BUCHHOLZ: ("Buchholz", "Buch", "the points of every opponent faced"),
    TieBreak.SONNEBORN_BERGER: (
        "Sonneborn-Berger",
        "SB",
        "the points of every opponent beaten, and half those of every opponent tied with",
    ),
    TieBreak.SCORE: ("Score", "Score", "the total scored within the games"),
    TieBreak.WINS: ("Most wins", "Wins", "the number of games won"),
}


class Term(Struct, frozen=True):
    value: Fraction | int
    round: int
    opponent: int | None = None
    halved: bool = False


class Working(Struct, frozen=True):
    tie_break: TieBreak
    value: Fraction | int
    terms: tuple[Term, ...]


def work_out(
    tie_break: TieBreak,
    season: Sequence[Credit],
    points: Mapping[int, Fraction],
    level: Collection[int],
) -> Working:
    """`level` holds the players who are tied with this one on all that comes before."""
    terms = tuple(_terms(tie_break, season, points, level))
    return Working(tie_break, total([term.value for term in terms]), terms)


def _terms(
    tie_break: TieBreak,
    season: Sequence[Credit],
    points: Mapping[int, Fraction],
    level: Collection[int],
) -> list[Term]:
    if tie_break == TieBreak.SCORE:
        return [Term(c.finish.score, c.outcome.round) for c in season if c.played]
    if tie_break == TieBreak.WINS:
        return [Term(1, c.outcome.round) for c in season if c.won]
    met = [
        (credit.outcome.round, rival.player, against(credit.finish, rival))
        for credit in season
        for rival in credit.rivals
    ]
    if tie_break == TieBreak.HEAD_TO_HEAD:
        return [Term(result, number, rival) for number, rival, result in met if rival in level]
    if tie_break == TieBreak.BUCHHOLZ:
        return [Term(points[rival], number, rival) for number, rival, _ in met]
    return [
        Term(points[rival] if result else points[rival] / 2, number, rival, halved=not result)
        for number, rival, result in met
        if result >= 0
    ]
