"""The end of a round and of the game, the dummy and the notebook."""

import pytest

from tests.rules.antidote.table import NAMES, arranged, dealt, three


def ending_on(*cards, **options):
    game = arranged(*(f"{card}, MX-Vile {n + 1}" for n, card in enumerate(cards)), **options)
    for n, name in enumerate(NAMES[: len(cards)]):
        game.play(name, f"discard MX-Vile {n + 1}")
    return game


def test_a14_the_round_ends_at_one_card_and_shows_the_antidote_and_those_cards():
    game = ending_on("Rubiximab 3", "Serum-N 2", "Serum-N X")
    assert game.log()[2:7] == [
        "Time to drink. The antidote is Rubiximab!",
        "Ann is left with Rubiximab 3 and lives: +3.",
        "Bob is left with Serum-N 2 and dies: −2.",
        "Cy is left with Serum-N X and dies: −1.",
        "Round 2 of 3",
    ]
    assert "The antidote was: Rubiximab" in game.board()
    assert len(game.hand("Ann")) == 10


@pytest.mark.parametrize(
    ("card", "points"), [("Rubiximab 3", 3), ("Serum-N 3", -3), ("Serum-N X", -1), ("Syringe", -1)]
)
def test_a15_the_last_card_scores(card, points):
    assert ending_on(card, "C9-Tonic 1", "C9-Tonic 2").view().seats[0].points == (points,)


def test_a16_the_highest_total_over_all_rounds_wins():
    game = dealt(5)
    for _ in range(3):
        game.finish_round()
    totals = tuple(sum(result.points[seat] for result in game.view().results) for seat in range(5))
    result = game.match.result
    assert result.scores == totals
    assert [place == 1 for place in result.places] == [total == max(totals) for total in totals]


def test_a16_a_tie_is_shared():
    game = ending_on("Serum-N 1", "Serum-N 2", "Syringe", rounds="1")
    assert game.match.result.places == (1, 3, 1)
    assert game.log()[-1] == "Ann and Cy share the win with −1 point."


def test_a17_the_dummy_takes_no_turn_and_never_discards_or_scores():
    game, actors = dealt(2, rounds="1"), set()
    while not game.match.result:
        actors.add(game.view().active)
        game.others_answer()
    dummy = game.view().seats[2]
    assert (dummy.dummy, dummy.hand_size, dummy.workstation, dummy.points) == (True, 10, (), ())
    assert actors == {0, 1}
    assert len(game.match.result.places) == 2


def test_a17_the_dummy_passes_a_card_and_gets_one():
    game = arranged("Serum-N 1, Syringe", "Serum-N 2, Serum-N 3")
    game.play("Ann", "pass left Serum-N 1")
    assert "for the dummy" in game.prompt("Bob").question
    game.play("Bob", "pass Serum-N 3")
    assert game.hand("Ann")[0] in ("Osler's Oil 3", "C9-Tonic 3")
    assert "Serum-N 3" in game.state.seats[2].hand


def test_a17_the_card_that_the_dummy_passes_is_random():
    passed = set()
    for rolls in range(12):
        game = arranged("Serum-N 1, Syringe", "Serum-N 2, Serum-N 3")
        game.state.dice.rolls += rolls
        game.play("Ann", "pass left Serum-N 1")
        game.play("Bob", "pass Serum-N 3")
        passed.add(game.hand("Ann")[0])
    assert passed == {"Osler's Oil 3", "C9-Tonic 3"}


def test_a17_the_dummy_can_be_syringed_but_never_trades():
    game = arranged("Serum-N 1, Syringe", "Serum-N 2, Serum-N 3")
    assert game.refusal("Ann", "trade Serum-N 1 with dummy") == "The dummy never trades."
    game.play("Ann", "syringe the dummy")
    assert "Syringe" in game.state.seats[2].hand


def test_the_notebook_keeps_every_x_that_its_player_has_seen_and_no_other():
    game = three()
    game.play("Ann", "trade Serum-N X with Bob")
    game.play("Bob", "accept Osler's Oil X")
    notes = {note.formula.name: note.seen for note in game.view("Ann").me.notebook if note.seen}
    assert notes == {"Serum-N": "dealt to you", "Osler's Oil": "traded by {p1}"}
    assert "May be the antidote: Rubiximab, C9-Tonic, Bootheide," in game.board("Ann")
    assert len(game.view("Cy").me.suspects) == 7


def test_the_notebook_remembers_where_a_possible_antidote_went():
    game = three()
    game.play("Ann", "pass left Rubiximab 2")
    game.others_answer()
    assert "Rubiximab 2 — went to Bob" in game.board("Ann")


def test_the_notebook_starts_afresh_each_round():
    game = ending_on("Serum-N X", "Bootheide X", "W2 Rose X")
    for name in NAMES[:3]:
        me = game.view(name).me
        seen = {note.formula.name for note in me.notebook if note.seen}
        assert seen == {card.formula for card in me.hand if card.is_x}
