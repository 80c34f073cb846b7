"""All that an organiser chooses about how a season is run, and the limits on it."""

import re
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from games.engine.refusals import Refusal, listed
from games.engine.rules import AnyRules
from games.leagues.pairing import round_robin, swiss
from games.leagues.pairing.table_sizes import Layouts
from games.leagues.scoring.tie_breaks import TieBreak
from games.play.clocks.durations import DAY, in_words

MOST_PLAYERS = 500
MOST_IN_A_ROUND_ROBIN = 32  # in each division
MOST_ROUNDS = 30
MOST_DIVISIONS = 10
MOST_POINTS = 1000
LONGEST_ROUND = 180 * DAY
KNOCKOUTS = (0, 2, 4, 8, 16)

_USUAL_TABLE, _USUAL_TABLE_ROUNDS, _LARGEST_USUAL_ROUND_ROBIN = 4, 3, 8


class Format(StrEnum):
    TABLES = "tables"
    SWISS = "swiss"
    ROUND_ROBIN = "roundrobin"
    DOUBLE_ROUND_ROBIN = "doubleroundrobin"

    @property
    def legs(self) -> int:
        """How often all play all; 0 in a format that is paired round by round."""
        return {Format.ROUND_ROBIN: 1, Format.DOUBLE_ROUND_ROBIN: 2}.get(self, 0)

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


class Overrun(StrEnum):
    BOTS = "bots"
    SLOWEST = "slowest"
    DRAW = "draw"
    ORGANISER = "organiser"


class Plan(Struct, frozen=True, kw_only=True):
    """A zero or an empty choice means the usual one, which `settled` fills in."""

    format: Format = Format.TABLES
    table_size: int = 0
    rounds: int = 0  # left at 0, it follows from the head count
    round_length: int = 28 * DAY  # the longest that a round may take, in seconds
    overrun: Overrun = Overrun.BOTS
    points: tuple[float, ...] = ()  # by place
    tie_breaks: tuple[TieBreak, ...] = ()
    knockout: int = 0  # how many go through to it
    divisions: int = 1
    promoted: int = 2
    lock_decks: bool = False
    renews: bool = False  # the next season opens as this one ends

    @property
    def scale(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(str(points)) for points in self.points)

    @property
    def most_players(self) -> int:
        return MOST_IN_A_ROUND_ROBIN * self.divisions if self.format.legs else MOST_PLAYERS

    def rounds_for(self, players: int) -> int:
        """The rounds before any knockout, for a division of this size."""
        all_play_all = round_robin.length(players)
        if self.format.legs:
            return all_play_all * self.format.legs
        if self.format == Format.SWISS:
            return min(self.rounds or swiss.usual_rounds(players), all_play_all)
        return self.rounds or _USUAL_TABLE_ROUNDS


def layouts_of(rules: AnyRules) -> Layouts:
    return {size: rules.teams(size) for size in rules.player_counts if size > 1}


def usual_table_size(rules: AnyRules) -> int:
    return min(layouts_of(rules), key=lambda size: abs(size - _USUAL_TABLE))


def usual_format(table_size: int, players: int, rounds: int) -> Format:
    if table_size != 2 or rounds > round_robin.length(players):
        return Format.TABLES
    small = players <= _LARGEST_USUAL_ROUND_ROBIN
    return Format.ROUND_ROBIN if small and not rounds else Format.SWISS


def points_in(typed: str) -> tuple[float, ...]:
    """`5, 3, 2, 0`, `3/1/0` or `1 0.5 0`."""
    words = re.split(r"[\s,;/]+|(?<=[0-9])-", typed.replace("½", ".5").strip(" ,;"))
    if not all(re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,2})?|\.[0-9]{1,2}", word) for word in words):
        raise Refusal("Write the points for each place as numbers, none below 0: 5, 3, 1.5, 0.")
    return tuple(map(float, words))


def settled(plan: Plan, rules: AnyRules) -> Plan:
    """The plan with its usual choices filled in, or a refusal that names the wrong one."""
    layouts = layouts_of(rules)
    size = plan.table_size or (usual_table_size(rules) if plan.format == Format.TABLES else 2)
    if size not in layouts:
        sizes = listed([str(size) for size in layouts], "or")
        raise Refusal(f"A table of {rules.title} seats {sizes}, not {size}.")
    places = len(set(layouts[size])) or size
    plan = replace(
        plan,
        table_size=size,
        points=plan.points or tuple(map(float, reversed(range(places)))),
        tie_breaks=tuple(dict.fromkeys(plan.tie_breaks)) or _usual_tie_breaks(plan.format),
        lock_decks=plan.lock_decks and rules.decks is not None,
    )
    _check_shape(plan, layouts)
    _check_points(plan.points, places)
    return plan


def _usual_tie_breaks(format: Format) -> tuple[TieBreak, ...]:
    if format == Format.SWISS:
        return TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.HEAD_TO_HEAD
    if format.legs:
        return TieBreak.HEAD_TO_HEAD, TieBreak.SONNEBORN_BERGER, TieBreak.SCORE
    return TieBreak.HEAD_TO_HEAD, TieBreak.BUCHHOLZ, TieBreak.SCORE


def _check_shape(plan: Plan, layouts: Layouts) -> None:
    if plan.format != Format.TABLES and plan.table_size != 2:
        raise Refusal(f"{plan.format.label} is for duels, not tables of {plan.table_size}.")
    if plan.format.legs and plan.rounds:
        raise Refusal("A round robin's rounds follow from its players, so leave them out.")
    if not 0 <= plan.rounds <= MOST_ROUNDS:
        raise Refusal(f"A season can have from 1 to {MOST_ROUNDS} rounds.")
    if not 1 <= plan.round_length <= LONGEST_ROUND:
        raise Refusal(f"A round can last from 1 second to {in_words(LONGEST_ROUND)}.")
    if plan.knockout not in KNOCKOUTS:
        raise Refusal("A knockout is for the top 2, 4, 8 or 16.")
    if plan.knockout and 2 not in layouts:
        raise Refusal("A knockout needs a game that two can play.")
    if not 1 <= plan.divisions <= MOST_DIVISIONS:
        raise Refusal(f"A season can have from 1 to {MOST_DIVISIONS} divisions.")
    if not 0 <= plan.promoted <= 16:
        raise Refusal("From 0 to 16 players can go up and down.")


def _check_points(points: tuple[float, ...], places: int) -> None:
    if len(points) != places:
        raise Refusal(
            f"These tables have {places} places, so give {places} numbers of points,"
            f" not {len(points)}. Those who tie share the points of their places."
        )
    if list(points) != sorted(points, reverse=True) or points[0] == points[-1]:
        raise Refusal("Points must fall from the first place to the last.")
    if not 0 <= points[-1] < points[0] <= MOST_POINTS:
        raise Refusal(f"A place can be worth from 0 to {MOST_POINTS} points.")
