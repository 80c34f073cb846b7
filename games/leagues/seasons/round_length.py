"""How long a season's rounds should be, by how long its games take."""

from math import ceil

from games.leagues.seasons.plan import LONGEST_ROUND, Plan
from games.play.clocks.durations import DAY, in_words
from games.play.clocks.pace import about

_WEEK = 7 * DAY
# A round must fit its slowest table, and people miss looks that simulated players never do.
_USUAL_ROOM, _LEAST_ROOM = 2, 1.5


def usual_round_length(game_length: float | None) -> int:
    """In seconds, and whole weeks. `game_length` is None where the rules give no figure."""
    if game_length is None:
        return Plan().round_length
    return min(ceil(game_length * _USUAL_ROOM / _WEEK) * _WEEK, LONGEST_ROUND)


def too_short(round_length: float, game_length: float | None) -> str:
    """A warning for the organiser, or nothing if the games should fit."""
    if game_length is None or round_length >= game_length * _LEAST_ROOM:
        return ""
    return (
        f"A round of {in_words(round_length)} is too short: a game takes {about(game_length)}, "
        "so the round may run out before the players have finished. "
        f"Allow {in_words(usual_round_length(game_length))}."
    )
