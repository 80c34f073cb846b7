from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.leagues.pairing import divisions, knockout, round_robin, swiss

seeded = settings(derandomize=True, deadline=None, max_examples=60)


@pytest.mark.parametrize("players", range(2, 18))
def test_a_round_robin_has_every_pair_once_from_each_seat(players):
    length = round_robin.length(players)
    rounds = [round_robin.pairs(players, number) for number in range(2 * length)]
    for drawn in rounds:
        assert sorted(p for pair in drawn for p in pair) == list(range(players + players % 2))
    first_leg = [pair for drawn in rounds[:length] for pair in drawn if players not in pair]
    assert sorted(tuple(sorted(pair)) for pair in first_leg) == [*combinations(range(players), 2)]
    assert len({pair for drawn in rounds for pair in drawn if players not in pair}) == 2 * len(
        first_leg
    )
    firsts = Counter(pair[0] for pair in first_leg)
    assert all(abs(2 * firsts[p] - (players - 1)) <= 1 for p in range(players))


def swiss_season(players, rounds, seed):
    lot, history = Random(seed), []
    points = dict.fromkeys(range(players), Fraction())
    for number in range(1, rounds + 1):
        ranked = dict(sorted(points.items(), key=lambda item: -item[1]))
        drawn = swiss.pair(ranked, history, lot, rounds_after=rounds - number)
        assert sorted(p for table in drawn for p in table) == list(range(players))
        history += drawn
        for table in drawn:
            points[lot.choice(table)] += 1
    return history


@seeded
@given(st.integers(2, 13), st.integers(1, 13), st.integers())
def test_swiss_never_repeats_a_pairing_or_a_bye_however_long_it_runs(players, rounds, seed):
    rounds = min(rounds, round_robin.length(players))
    history = swiss_season(players, rounds, seed)
    assert len({frozenset(table) for table in history}) == len(history)
    assert sum(len(table) == 1 for table in history) == rounds * (players % 2)


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_pairings([p for p in players[1:] if p != other]):
            yield [(players[0], other), *rest]


@seeded
@given(st.lists(st.integers(0, 5), min_size=8, max_size=8), st.integers())
def test_swiss_finds_the_closest_pairing_that_trying_them_all_finds(scores, seed):
    history = swiss_season(8, 3, seed)
    met = set(map(frozenset, history))

    def gaps(pairs):
        return sum((scores[a] - scores[b]) ** 2 for a, b in pairs)

    allowed = [p for p in all_pairings(list(range(8))) if not met & set(map(frozenset, p))]
    drawn = swiss.pair(dict(enumerate(map(Fraction, scores))), history, Random(seed))
    assert gaps(drawn) == min(map(gaps, allowed))


def test_the_bye_goes_to_the_lowest_player_who_has_had_none():
    points = dict(enumerate(map(Fraction, [4, 3, 2, 1, 0])))
    assert swiss.pair(points, [(4,)], Random(1))[-1] == (3,)


def test_two_who_have_met_get_byes_rather_than_a_repeat():
    assert swiss.pair({1: Fraction(1), 2: Fraction(0)}, [(1, 2)], Random(1)) == [(1,), (2,)]


def test_swiss_shares_out_the_first_seat():
    duels = swiss_season(32, 6, seed=3)
    firsts = Counter(first for first, _ in duels)
    assert all(2 <= firsts[player] <= 4 for player in range(32))


def test_a_knockout_gives_byes_to_the_best_and_pairs_high_with_low():
    assert knockout.pair([1, 2, 3, 4]) == [(1, 4), (2, 3)]
    assert knockout.pair([1, 2, 3, 4, 5, 6]) == [(1,), (2,), (3, 6), (4, 5)]
    assert [knockout.title(n) for n in (2, 3, 16)] == ["Final", "Semi-finals", "Last 16"]


def test_promotion_and_relegation_swap_equal_numbers():
    earned = divisions.moves([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11]], places=2)
    assert divisions.split(range(1, 12), earned, 3, 2) == [[1, 2, 5, 6], [3, 4, 7, 9], [8, 10, 11]]


def test_a_gap_reprieves_the_relegated_and_newcomers_start_at_the_bottom():
    earned = divisions.moves([[1, 2, 3], [4, 5, 6]], places=1)
    assert divisions.split([1, 3, 4, 5, 6, 99], earned, 2, 2) == [[1, 4, 3], [5, 6, 99]]


def test_the_relegated_go_down_unless_the_divisions_would_be_very_uneven():
    earned = divisions.moves([[1, 2, 3], [4, 5, 6]], places=1)

    def top(players, **limits):
        return divisions.split(players, earned, 2, 2, relegated={3}, **limits)[0]

    assert top([1, 2, 3, 4, 5, 6, 98, 99]) == [1, 2, 4, 5]
    assert top([1, 3, 4, 5, 6, 99]) == [1, 4, 5]
    assert top(range(1, 25)) == [1, 2, 4, 5, 6, 3]
    assert len(top(range(1, 65), largest=32)) == 32


@seeded
@given(st.lists(st.integers(0, 4), min_size=2, max_size=30), st.integers(1, 4), st.integers(2, 5))
def test_everyone_gets_one_division_and_nobody_is_alone(earned, wanted, smallest):
    by_right = {player: min(n, wanted) for player, n in enumerate(earned) if n}
    split = divisions.split(range(len(earned)), by_right, wanted, smallest)
    assert sorted(p for division in split for p in division) == list(range(len(earned)))
    assert len(split) <= wanted
    assert min(map(len, split)) >= 2
