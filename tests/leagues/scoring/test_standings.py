"""The expected tables here were worked out from the stated rules, without the code."""

from fractions import Fraction as F
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.leagues.scoring.points import credits, stretched
from games.leagues.scoring.results import Conduct, Finish, Kind, TableResult, placed
from games.leagues.scoring.standings import Scoring, positions_by_round, standings
from games.leagues.scoring.tie_breaks import TieBreak as T

DUEL, FOURS = (F(1), F(0)), (F(5), F(3), F(2), F(0))


def game(number, written, **extra):
    """`A>B=C>D`."""
    finishes = []
    for level in written.split(">"):
        place = len(finishes) + 1
        finishes += [Finish(player, place) for player in level.split("=")]
    return TableResult(number, Kind.PLAYED, tuple(finishes), **extra)


def season(*rounds):
    return [
        game(number, each) if len(each) > 1 else TableResult(number, Kind.BYE, (Finish(each),))
        for number, written in enumerate(rounds, 1)
        for each in written.split()
    ]


def table(players, outcomes, scale, *tie_breaks):
    rows = standings(players, outcomes, Scoring(scale, tie_breaks))
    return [(r.position, r.player, r.points, *(w.value for w in r.workings)) for r in rows]


def test_a_swiss_with_byes_by_buchholz_then_sonneborn_berger():
    results = season("A>B C=D E", "A=E C>B D", "D>A E>C B")
    # Points: A 1+½+0, B 0+0+1, C ½+1+0, D ½+1+1, E 1+½+1.
    assert table("ABCDE", results, DUEL, T.BUCHHOLZ, T.SONNEBORN_BERGER) == [
        (1, "D", 2.5, 1.5 + 1.5, 1.5 / 2 + 1.5),
        (1, "E", 2.5, 1.5 + 1.5, 1.5 / 2 + 1.5),
        (3, "A", 1.5, 1 + 2.5 + 2.5, 1 + 2.5 / 2),
        (3, "C", 1.5, 2.5 + 1 + 2.5, 2.5 / 2 + 1),
        (5, "B", 1, 1.5 + 1.5, 0),
    ]


def test_the_order_of_tie_breaks_decides():
    # A and B have 3. B beat A, but A beat C, D and E (2+1+1) and B beat A, D and E (3+1+1).
    results = season("B>A C>D", "A>C B>D", "A>D B>E", "A>E C>B", "E>C D>E")
    assert table("ABCDE", results, DUEL, T.HEAD_TO_HEAD, T.SONNEBORN_BERGER) == [
        (1, "B", 3, 1, 5),
        (2, "A", 3, -1, 4),
        (3, "C", 2, 0, 1 + 3),
        (4, "D", 1, 1, 1),
        (5, "E", 1, -1, 2),
    ]
    assert [row[1] for row in table("ABCDE", results, DUEL, T.SONNEBORN_BERGER)] == [*"BACED"]


def test_a_circle_of_wins_is_left_to_the_next_tie_break():
    scored = [
        TableResult(n, Kind.PLAYED, (Finish(winner, 1, high), Finish(loser, 2, low)))
        for n, (winner, high, loser, low) in enumerate(
            [("A", 4, "B", 3), ("B", 9, "C", -2), ("C", 5, "A", 1)], 1
        )
    ]
    assert table("ABC", scored, DUEL, T.HEAD_TO_HEAD, T.SCORE) == [
        (1, "B", 1, 0, 12),
        (2, "A", 1, 0, 5),
        (3, "C", 1, 0, 3),
    ]


def test_tables_with_ties_and_a_short_table():
    results = season("A>B=C>D E>F>G", "E=A=G>B D>C>F")
    # A table of three pays 5, 2½, 0. Three joint firsts share 5+3+2.
    assert table("ABCDEFG", results, FOURS, T.WINS) == [
        (1, "A", 5 + F(10, 3), 2),
        (1, "E", 5 + F(10, 3), 2),
        (3, "D", 5, 1),
        (4, "C", 5, 0),
        (5, "G", F(10, 3), 1),
        (6, "B", 2.5, 0),
        (6, "F", 2.5, 0),
    ]


def test_each_teammate_gets_the_teams_points_and_is_no_opponent():
    places = {0: 1, 1: 2, 2: 2, 3: 4}
    seats = zip("ABCDEFGH", (0, 1, 0, 1, 2, 3, 2, 3), strict=True)
    outcome = TableResult(1, Kind.PLAYED, tuple(Finish(p, places[t], team=t) for p, t in seats))
    rows = table("ABCDEFGH", [outcome], FOURS, T.BUCHHOLZ)
    assert rows[:2] == [(1, "A", 5, 10), (1, "C", 5, 10)]
    assert [row[2] for row in rows[2:]] == [2.5] * 4 + [0] * 2


def test_whoever_leaves_is_last_and_only_a_resignation_keeps_last_places_points():
    finishes = placed(
        [
            Finish("A", 1, 12, conduct=Conduct.ABSENT),
            Finish("B", 2),
            Finish("C", 3, conduct=Conduct.RESIGNED),
            Finish("D", 4),
        ]
    )
    scale = (F(7), F(4), F(2), F(1))
    assert table("ABCD", [TableResult(1, Kind.PLAYED, finishes)], scale, T.SCORE) == [
        (1, "B", 7, 0),
        (2, "D", 4, 0),
        (3, "C", 1, 0),
        (4, "A", 0, 0),
    ]


@pytest.mark.parametrize(
    ("kind", "bye_wins", "points"),
    [(Kind.BYE, True, 5), (Kind.BYE, False, 2.5), (Kind.WALKOVER, False, 5), (Kind.REST, True, 0)],
)
def test_what_a_round_without_a_game_is_worth(kind, bye_wins, points):
    assert (
        credits(TableResult(1, kind, (Finish("A"),)), FOURS, bye_wins=bye_wins)[0].points == points
    )


def test_a_scale_is_stretched_evenly():
    assert stretched(FOURS, 5) == [5, 3.5, 2.5, 1.5, 0]
    assert stretched(FOURS, 2) == [5, 0]


def test_a_knockout_decides_the_top_places_and_adds_no_points():
    league = season("A>B C>D", "A>C B>D", "A>D B>C")
    ties = [game(4, "D>A", knockout=True), game(4, "B=C", knockout=True)]
    results = [*league, *ties, game(5, "D>B", knockout=True)]
    assert table("ABCD", results, DUEL) == [(1, "D", 0), (2, "B", 2), (3, "A", 3), (4, "C", 1)]
    assert positions_by_round("ABCD", results, Scoring(DUEL), 5)["D"] == [3, 4, 4, 2, 1]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.integers(), st.integers(1, 5))
def test_standings_agree_with_a_count_of_pairs(seed, rounds):
    """On 3, 2, 1, 0 a player has 1 for each opponent behind them and ½ for each level."""
    lot, players, outcomes = Random(seed), list(range(8)), []
    beat = [[F(0)] * 8 for _ in players]
    met = [[0] * 8 for _ in players]
    for number in range(rounds):
        order = lot.sample(players, 8)
        for seated in (order[:4], order[4:]):
            rolls = {player: lot.randrange(4) for player in seated}
            finishes = placed([Finish(player, roll) for player, roll in rolls.items()])
            counts = lot.random() > 0.15
            outcomes.append(TableResult(number, Kind.PLAYED if counts else Kind.VOID, finishes))
            for a, b in ((a, b) for a in seated for b in seated if a != b and counts):
                met[a][b] += 1
                beat[a][b] += F(1, 2) if rolls[a] == rolls[b] else rolls[a] < rolls[b]
    points = [sum(row) for row in beat]
    keys = {
        a: (
            points[a],
            sum(beat[a][b] - beat[b][a] for b in players if points[b] == points[a]),
            sum(met[a][b] * points[b] for b in players),
            sum(beat[a][b] * points[b] for b in players),
        )
        for a in players
    }
    expected = [(1 + sum(k > keys[a] for k in keys.values()), a, *keys[a]) for a in players]
    lot.shuffle(outcomes)
    scale, order = tuple(map(F, (3, 2, 1, 0))), (T.HEAD_TO_HEAD, T.BUCHHOLZ, T.SONNEBORN_BERGER)
    assert table(players, outcomes, scale, *order) == sorted(expected)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.integers())
def test_the_positions_of_a_few_are_those_of_the_whole_table_after_each_round(seed):
    lot, players, outcomes = Random(seed), "ABCDEFGH", []
    for number in range(1, 5):
        order = lot.sample(players, 8)
        for a, b in zip(order[:4], order[4:], strict=True):
            outcomes.append(game(number, f"{a}{lot.choice('>>=')}{b}", knockout=number == 4))
    scoring = Scoring(DUEL, tuple(lot.sample(list(T), 3)))
    left = {player: lot.randint(1, 4) for player in lot.sample(players, lot.randrange(4))}
    expected = {player: [] for player in lot.sample(players, 2)}
    found = positions_by_round(players, outcomes, scoring, 4, left, only=list(expected))
    for number in range(1, 5):
        gone = [player for player in left if left[player] <= number]
        for row in standings(players, outcomes[: 4 * number], scoring, gone):
            expected.get(row.player, []).append(row.position)
    assert found == expected
