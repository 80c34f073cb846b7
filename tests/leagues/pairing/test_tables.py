from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.leagues.pairing.table_sizes import table_sizes
from games.leagues.pairing.tables import seat_round
from games.leagues.seasons.plan import layouts_of
from games.rules import rules_named

LAYOUTS = layouts_of(rules_named("antidote"))


def season(players, size, rounds, seed=0):
    history, lot = [], Random(seed)
    for _ in range(rounds):
        drawn = seat_round(range(players), history, size, LAYOUTS, lot)
        assert sorted(p for table in drawn for p in table) == list(range(players))
        history += drawn
    return history


def meetings(history):
    return Counter(pair for table in history for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize(
    ("players", "size", "sizes"),
    [
        (12, 4, [4, 4, 4]),
        (13, 4, [4, 3, 3, 3]),
        (5, 4, [5]),
        (2, 4, [2]),
        (7, 2, [2, 2, 2]),
        (8, 7, [4, 4]),
        (16, 8, [8, 8]),
        (17, 8, [9, 8]),
        (10, 8, [9]),
        (14, 9, [9, 5]),
        (6, 8, [6]),
    ],
)
def test_tables_are_as_near_the_chosen_size_as_the_head_count_allows(players, size, sizes):
    assert table_sizes(players, size, LAYOUTS) == sizes


@pytest.mark.parametrize("size", LAYOUTS)
def test_any_head_count_is_seated_with_at_most_two_byes(size):
    for players in range(2, 80):
        sizes = table_sizes(players, size, LAYOUTS)
        assert set(sizes) <= set(LAYOUTS)
        assert 0 <= players - sum(sizes) <= (2 if LAYOUTS[size] else size == 2)


@pytest.mark.parametrize("seed", range(8))
def test_twelve_in_fours_over_three_rounds_never_meet_three_times(seed):
    history = season(12, 4, 3, seed)
    met = meetings(history)
    assert max(met.values()) == 2
    # Four players from three earlier tables always hold a pair that has met.
    assert sum(count - 1 for count in met.values()) == 9
    seats = Counter((player, seat) for table in history for seat, player in enumerate(table))
    assert max(seats.values()) <= 2
    assert len(seats) >= 33


def test_nine_in_threes_meet_everyone_exactly_once_in_four_rounds():
    assert list(meetings(season(9, 3, 4)).values()) == [1] * 36


def test_one_table_rotates_its_seats():
    assert all(len(set(seat)) == 4 for seat in zip(*season(4, 4, 4), strict=True))


@pytest.mark.parametrize(("players", "size", "rounds"), [(8, 8, 4), (9, 9, 4), (17, 8, 3)])
def test_teammates_rotate(players, size, rounds):
    teamed = Counter(
        frozenset((a, b))
        for table in season(players, size, rounds)
        for (a, ours), (b, theirs) in combinations(zip(table, LAYOUTS[len(table)], strict=True), 2)
        if ours == theirs
    )
    assert max(teamed.values()) == 1


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.integers(3, 20), st.sampled_from([2, 3, 4, 5, 8]), st.integers(2, 4), st.integers())
def test_byes_and_uneven_tables_are_shared_fairly(players, size, rounds, seed):
    history = season(players, size, rounds, seed)
    for odd in (lambda n: n == 1, lambda n: n > 1 and (n < 8 if size == 8 else n != size)):
        times = Counter(player for table in history if odd(len(table)) for player in table)
        counts = [times[player] for player in range(players)]
        assert max(counts) - min(counts) <= 1
