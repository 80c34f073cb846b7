"""The deal."""

from collections import Counter

import pytest

from games.engine.refusals import Refusal
from games.rules import rules_named
from games.rules.antidote.cards import CARDS, FORMULAS
from tests.rules.antidote.table import NAMES, dealt

ORDER = ["Serum-N", "Osler's Oil", "Rubiximab", "C9-Tonic", "Bootheide", "W2 Rose", "MX-Vile"]
ORDER += ["Agent-U", "Elixir-Q", "Betelgeuse"]


def test_the_game_is_found_by_its_name_in_any_case():
    assert rules_named("ANTIDOTE").slug == "antidote"


@pytest.mark.parametrize(
    ("players", "formulas", "highest", "syringes"),
    [
        *[(2, 7, 3, 3), (3, 7, 3, 3), (4, 7, 4, 2), (5, 7, 5, 4), (6, 7, 6, 6)],
        *[(7, 8, 7, 7), (8, 9, 8, 8), (9, 10, 9, 9)],
    ],
)
def test_a1_each_formula_has_one_card_of_each_number_and_an_x(players, formulas, highest, syringes):
    game = dealt(players)
    deck = [f"{name} {rank}" for name in ORDER[:formulas] for rank in [*range(1, highest + 1), "X"]]
    assert Counter(game.match.rules.cards(game.state)) == Counter(deck + ["Syringe"] * syringes)


def test_no_two_formulas_share_a_colour_or_a_symbol():
    assert len({f.colour for f in FORMULAS}) == len({f.symbol for f in FORMULAS}) == 10


def test_a2_one_random_x_is_set_aside_and_is_the_antidote():
    antidotes = set()
    for seed in range(40):
        game = dealt(4, str(seed))
        held = {card for name in NAMES[:4] for card in game.hand(name)}
        assert [name for name in ORDER[:7] if f"{name} X" not in held] == [game.state.antidote]
        antidotes.add(game.state.antidote)
    assert antidotes == set(ORDER[:7])


@pytest.mark.parametrize(("players", "each"), [(3, 3), (4, 2), (5, 2), (6, 2), (7, 2)])
def test_a3_xs_and_syringes_are_mixed_and_dealt_evenly(players, each):
    syringes = set()
    for seed in range(10):
        game = dealt(players, str(seed))
        for name in NAMES[:players]:
            assert sum(not CARDS[card].number for card in game.hand(name)) == each
            syringes.add(game.hand(name).count("Syringe"))
    assert {0, 1, 2} <= syringes


@pytest.mark.parametrize(
    ("players", "size"), [(2, 10), (3, 10), (4, 9), (5, 9), (6, 9), (7, 10), (8, 10), (9, 11)]
)
def test_a4_hands_are_secret_and_equal_in_size(players, size):
    game = dealt(players)
    assert {seat.hand_size for seat in game.view().seats} == {size}
    for reader in ("Bob", None):
        told = game.board(reader) + " ".join(game.log(reader))
        assert not [card for card in game.hand("Ann") if card != "Syringe" and card in told]


def test_a5_a_random_player_starts_and_play_goes_left():
    assert {dealt(3, str(seed)).waiting[0] for seed in range(20)} == {"Ann", "Bob", "Cy"}
    game = dealt(3)
    first = NAMES.index(game.waiting[0])
    game.others_answer()
    game.others_answer()
    assert game.waiting == [NAMES[(first + 1) % 3]]


def test_a5_each_later_round_starts_one_seat_further_on():
    game = dealt(4)
    first = NAMES.index(game.waiting[0])
    for step in (1, 2):
        game.finish_round()
        assert game.waiting == [NAMES[(first + step) % 4]]
    assert game.log(kind="heading") == ["Round 1 of 3", "Round 2 of 3", "Round 3 of 3"]
    assert game.match.rules.first_player(game.match.state) == first


def test_a6_the_rounds_option_overrides_the_standard_length():
    assert [dealt(players).view().rounds for players in range(2, 10)] == [3] * 6 + [2] * 2
    assert dealt(9, rounds="3").view().rounds == 3
    game = dealt(3, rounds="1")
    game.finish_round()
    assert game.match.result
    with pytest.raises(Refusal, match="can be short, standard, 1, 2 or 3"):
        dealt(3, rounds="4")


def test_progress_runs_from_nothing_to_everything():
    game, seen = dealt(4, rounds="2"), []
    while not game.match.result:
        seen.append(game.match.rules.progress(game.view()))
        game.others_answer()
    assert seen == sorted(seen)
    assert (seen[0], game.match.rules.progress(game.view())) == (0, 1)
    assert 0.5 in seen
