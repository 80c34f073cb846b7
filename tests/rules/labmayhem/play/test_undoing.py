"""Nothing of a move reaches anyone else while it can be undone."""

import pytest

from games.rules.labmayhem.play.alchemy import CHOSEN_BY_HAND
from games.rules.labmayhem.play.machine import MOST_UNDOS
from tests.rules.labmayhem.duel import COAL, DUST, HOUND, ORE, OWL, OX, ZAP, duel, servant, spell

MOVES = ("room Owl", "reagents Coal", "assemble Zap on e1", "assemble Hound", "attack s1 -> e1")


def position(**given):
    return duel(mine=[OX], theirs=[OX], hand=[OWL, COAL, ZAP, HOUND], **given)


def told(game, seat):
    return [event.text for event in game.events if event.reaches(seat)]


@pytest.mark.parametrize("seat", [1, None])
def test_others_see_the_table_as_it_was(seat):
    game = position()

    def seen():
        view = game.match.view(seat)
        return view, view.position, game.match.board(seat), game.match.prompt(1), told(game, seat)

    before = seen()
    for line in (*MOVES, "undo", "undo all"):
        game.play(line)
        assert seen() == before


def test_the_mover_reads_their_lines_at_once_and_everyone_does_in_the_end():
    game = position().play(*MOVES[:4], "undo")
    held = game.view.held
    assert ("Zap deals 2" in "".join(held), "Hound" in "".join(held)) == (True, False)
    game.play("end")
    assert told(game, 0)[1 : len(held) + 1] == list(held)
    assert (game.log(1).count("Zap deals 2"), game.view.held) == (1, ())
    assert not any(secret in game.log(1) for secret in ("Hound", "Owl", "back"))


def test_a_draw_of_a_card_or_of_the_game_makes_the_moves_stand():
    game = duel(hand=[OX, spell("Study", "draw 1"), HOUND])
    game.play("assemble Ox", "assemble Study", "assemble Hound")
    assert [s.card for s in game.match.view(1).enemy.entourage] == [OX]
    game.play("offer draw").play("accept draw", seat=1)
    assert [s.card for s in game.match.view(1).enemy.entourage] == [OX, HOUND]
    assert "assembles Hound" in game.log(1)


def test_moves_too_old_to_undo_are_told():
    game = duel(familiar=OWL).play(*["dismiss", "familiar s1"] * (MOST_UNDOS // 2))
    assert not told(game, 1)
    assert len(told(game.play("dismiss"), 1)) == MOST_UNDOS


def test_the_first_edition_tells_at_once():
    game = position(edition=1).play(*MOVES[:3], "undo")
    assert "Ann assembles Zap" in game.log(1)


@pytest.mark.parametrize(("cost", "placed", "says"), [("M", ORE, True), ("C", COAL, False)])
def test_reagents_alone_says_when_the_hand_swayed_it(cost, placed, says):
    hand = [servant("Mole", "1/1/0/1", f"cost: {cost}")]
    game = duel(rooms=[DUST], hand=hand, scrapheap=[COAL, ORE]).play("reagents", "end")
    assert (game.mine.rooms[0].reagent, CHOSEN_BY_HAND in game.log(0)) == (placed, says)
    assert CHOSEN_BY_HAND not in game.log(1)


def test_nor_does_their_order_tell_of_the_hand():
    def placed(cost):
        hand = [servant("Mole", "1/1/0/1", f"cost: {cost}")]
        return duel(rooms=[DUST] * 2, hand=hand, scrapheap=[COAL, ORE]).play("reagents").mine.rooms

    assert placed("M") == placed("C")
