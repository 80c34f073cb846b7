"""The work of a move is bounded, whatever the cards. `measure heavy` times the same moves."""

import pytest

from games.engine import match
from games.engine.match import MOST_MISREADINGS, TOO_MUCH_AT_ONCE
from games.rules.labmayhem.play.position import LINE_WORK, MOST_WORK
from games.rules.labmayhem.preview import in_words, preview
from tests.rules.labmayhem.duel import OX, duel, nexus, servant
from tests.rules.labmayhem.heavy_cards import HEAVY_MOVES


@pytest.mark.parametrize("name", list(HEAVY_MOVES)[:5])
def test_a_loop_too_long_to_play_out_is_a_draw(name):
    game, lines = HEAVY_MOVES[name]()
    game.play(*lines)
    assert "loop" in game.result.summary
    assert len(game.events) < 1.1 * MOST_WORK / LINE_WORK
    assert game.match.board(0)


def test_a_heavy_message_stops_early_and_loses_nothing():
    game, lines = HEAVY_MOVES["one ability a hundred times"]()
    played = game.match.play(0, lines)
    assert (played.unplayed, game.result) == (TOO_MUCH_AT_ONCE, None)
    assert game["s1"].stats.vandalism == 1 + len(played.commands)
    assert len(game.match.state.table.pieces[1].changes) == 1


def test_reading_ahead_gives_up_on_a_message_of_near_misses(monkeypatch):
    lines_read, parse = [], match.parse
    monkeypatch.setattr(match, "parse", lambda *given: lines_read.append(1) or parse(*given))
    game = duel(mine=[nexus("Pump", "pay 1: make C")], hand=[OX], ingredients="CCAA")
    game.refuses(*["activate n1"] * 12, *["assemble" + " zz" * 11] * 12, saying="zz")
    assert MOST_MISREADINGS < len(lines_read) < 2 * MOST_MISREADINGS


@pytest.mark.parametrize("name", list(HEAVY_MOVES)[6:])
def test_trials_that_run_out_of_work_end_no_game(name):
    game, lines = HEAVY_MOVES[name]()
    assert game.play(*lines).result is None


def test_a_full_battle_of_cards_like_the_standard_ones_is_well_within_the_limit():
    token = servant("Runt", "1/2/0/1")
    glutton = servant("Glutton", "2/2/0/3", "when another friendly servant is scrapped: fortify 1")
    forge = nexus("Forge", "always: each friendly servant gets +1/+0/+0/+0")
    side = [*[token] * 26, *[glutton] * 4, forge, forge]
    attacks = ", ".join(f"s{n} -> e{n}" for n in range(1, 31))
    game = duel(mine=side, theirs=side).play(f"attack {attacks}", "end auto")
    assert (game.result, game.theirs.fortification) == (None, 26 * 4)


def test_a_preview_that_runs_out_of_work_says_so():
    echo = servant("Echo", "0/1/0/99", "when a servant is damaged: deal 1 to each servant")
    game = duel(mine=[echo] * 20, theirs=[OX])
    assert "than can be foreseen" in in_words(game.view, preview(game.view, {"s1": "e1"}))
