"""The contract, a transcript to read, a saved game, and a test for every numbered rule."""

import os
from pathlib import Path

import pytest

from games.engine.dice import Dice
from games.engine.match import Match
from games.engine.names import with_names
from games.engine.rules import Setup
from games.engine.testing import check_contract
from games.rules.antidote.rules import Antidote
from tests.rules.antidote.table import NAMES, Table, dealt

HERE = Path(__file__).parent


@pytest.mark.parametrize("players", range(2, 10))
def test_the_contract(players):
    setup = Setup(players, f"contract {players}", {"rounds": "2" if players < 6 else "1"})
    assert check_contract(Antidote(), setup, every=3 * players).result


def transcript():
    game, dice = dealt(4, "transcript", rounds="1"), Dice("transcript")
    lines = game.log("Ann")
    while game.waiting:
        name = game.waiting[0]
        if name == "Ann":
            if len(game.hand("Ann")) == 4 and game.view().call is None:
                lines += ["", game.board("Ann"), ""]
            lines.append(f"  ? {game.prompt('Ann').question}")
        played = game.match.play_bot(NAMES.index(name), dice)
        lines += [f"  > {echo}" for echo in played.echo if name == "Ann"]
        lines += [with_names(event.text, NAMES) for event in played.events if event.reaches(0)]
    return "\n".join([*lines, "", game.board("Ann"), ""])


def test_a_game_among_bots_reads_as_it_did():
    """Ann's side of it. After a change that you mean, run this with REWRITE_GOLDEN=1."""
    golden = HERE / "transcript.txt"
    if os.environ.get("REWRITE_GOLDEN"):
        golden.write_text(transcript(), encoding="utf-8")
    assert transcript() == golden.read_text(encoding="utf-8")


def test_a_game_saved_by_version_1_opens_and_plays_to_its_end():
    """Never rewrite this file: when the state changes, add an upgrade and another file."""
    game = Table(Match.load(Antidote(), (HERE / "saved-v1.json").read_bytes(), "", NAMES))
    view = game.view("Ann")
    assert (view.round, view.call.verb, view.call.wanted) == (2, "trade", "X")
    assert view.me.orders.ranked
    assert view.me.orders.queued.verb == "pass"
    assert any(spot.face_down for seat in view.seats for spot in seat.workstation)
    game.finish_round()
    assert len(game.match.result.places) == 9
