"""Lab Alliance: teams, the cabinet and passing to teammates."""

import pytest

from games.rules.antidote.cards import CARDS
from games.rules.antidote.rules import Antidote
from games.rules.antidote.state import Laid
from tests.rules.antidote.table import NAMES, alliance, arranged, dealt


def cabinet(game, seen_by=None):
    return [spot.card.name if spot.card else spot.called for spot in game.view(seen_by).cabinet]


@pytest.mark.parametrize("players", [8, 9])
def test_a18_everyone_gets_one_x_and_one_syringe_and_the_cabinet_gets_numbers(players):
    game = dealt(players)
    for name in NAMES[:players]:
        assert sum(CARDS[card].is_x for card in game.hand(name)) == 1
        assert game.hand(name).count("Syringe") == 1
    assert len([card for card in cabinet(game) if CARDS[card].number]) == players
    assert cabinet(dealt(7)) == []


def test_a19_eight_play_in_four_public_teams():
    assert dealt(8).log()[:4] == [
        "Team Atom is Ann and Cy.",
        "Team Gravity is Bob and Dee.",
        "Team Antivenin is Eve and Gus.",
        "Team Mitosis is Fay and Hal.",
    ]
    assert Antidote().teams(8) == (0, 1, 0, 1, 2, 3, 2, 3)
    assert Antidote().teams(7) == ()


def test_a20_nine_play_in_three_teams_of_three():
    assert [seat.team for seat in dealt(9).view().seats] == ["Atom", "Gravity", "Antivenin"] * 3


@pytest.mark.parametrize("card", ["Serum-N 1", "Syringe"])
def test_a21_a_number_or_a_syringe_goes_into_the_cabinet_face_up(card):
    game = alliance(8)
    wanted = cabinet(game)[3]
    game.play("Ann", f"cabinet {card} for {wanted}")
    assert wanted in game.hand("Ann")
    assert cabinet(game)[3] == card
    assert game.waiting == ["Bob"]


def test_a21_an_x_goes_into_the_cabinet_face_down():
    game = alliance(8)
    game.play("Ann", f"swap Serum-N X with {cabinet(game)[0]}")
    assert (cabinet(game, "Ann")[0], cabinet(game, "Bob")[0]) == ("Serum-N X", "Face-down 1")
    game.play("Bob", "cabinet C9-Tonic 2 for face-down 1")
    assert "Serum-N" not in game.view("Bob").me.suspects
    assert "Serum-N X" not in " ".join(game.log("Cy"))


def test_a21_the_cabinet_and_the_workstations_are_kept_apart():
    game = alliance(8)
    game.play("Ann", "discard Serum-N X")
    game.others_answer()
    game.state.active = 0
    game.match = game.match.copy()
    assert "There is no f1 in the cabinet" in game.refusal("Ann", "cabinet Serum-N 1 for f1")
    stocked = next(card for card in cabinet(game) if card.startswith(("MX", "W2", "Agent", "Eli")))
    assert "workstation" in game.refusal("Ann", f"syringe {stocked}")


@pytest.mark.parametrize(
    ("players", "call", "gets_it", "ann_gets"),
    [(8, "share", "Cy", 3), (9, "share left", "Dee", 7), (9, "share right", "Gus", 4)],
)
def test_a22_everyone_passes_to_their_next_teammate(players, call, gets_it, ann_gets):
    game = alliance(players)
    game.play("Ann", f"{call} Serum-N X")
    for seat in range(1, players):
        game.play(NAMES[seat], f"{'pass' if seat % 2 else 'share'} C9-Tonic {seat + 1}")
    assert "Serum-N X" in game.hand(gets_it)
    assert f"C9-Tonic {ann_gets}" in game.hand("Ann")


def test_a22_a_team_of_three_needs_a_direction():
    assert "Say left or right" in alliance(9).refusal("Ann", "share Serum-N X")


def test_a23_teammates_cannot_trade_one_to_one_but_can_syringe():
    game = alliance(8)
    assert game.refusal("Ann", "trade Serum-N X with Cy").startswith("Cy is your teammate")
    game.play("Ann", "trade Serum-N X")
    assert game.waiting == ["Bob", "Dee", "Eve", "Fay", "Gus", "Hal"]
    game.others_answer()
    game.play("Ann", "syringe Cy")
    assert "Syringe" in game.hand("Cy")


def test_a24_a_teammate_is_told_no_more_than_a_rival():
    game = alliance(8)
    game.play("Ann", f"cabinet Serum-N X for {cabinet(game)[0]}")
    assert game.log("Cy") == game.log("Dee") == game.log()
    assert game.match.board(2).public == game.match.board(None).public
    assert "Serum-N" in game.view("Cy").me.suspects


def test_a25_a_team_scores_the_sum_of_its_players():
    kept = ["Rubiximab 4", "Serum-N 1", "Serum-N 5", "Serum-N 2"]
    kept += ["Rubiximab 8", "Serum-N 3", "Serum-N 6", "Serum-N 4"]
    game = arranged(*(f"{card}, Syringe" for card in kept), rounds="1")
    for name in NAMES[:8]:
        game.play(name, "discard Syringe")
    assert game.match.result.scores == (-1, -3, -1, -3, 2, -7, 2, -7)
    assert game.match.result.places == (2, 3, 2, 3, 1, 4, 1, 4)
    assert game.log()[-1] == "Team Antivenin (Eve and Gus) wins with 2 points."


def test_half_a_cabinet_command_is_never_read_as_a_whole_one():
    game = arranged("Rubiximab 2, Syringe", players=8)
    game.state.cabinet = [Laid("Agent-U 2"), Laid("Agent-U 3")]
    assert "needs more: the card to take" in game.refusal("Ann", "cabinet Rubiximab 2")
    assert "You hold no Rubiximab 3" in game.refusal("Ann", "cabinet Rubiximab 3")
    assert game.play("Ann", "cabinet rub agent 3").echo == ["cabinet Rubiximab 2 for Agent-U 3"]
