"""Exports that a release wrote verify in full. If one fails, the rules need a new edition."""

import gzip
from pathlib import Path

import pytest
from msgspec.structs import replace

from games.engine.export.transcript import Said, read_transcript
from games.engine.export.verification import Difference, verify
from games.rules import rules_named

EXPORTS = sorted(Path(__file__).with_name("exports").glob("*.json.gz"))


@pytest.fixture(params=EXPORTS, ids=lambda path: path.name)
def game(request):
    return read_transcript(gzip.decompress(request.param.read_bytes()))


def test_it_verifies_with_nothing_left_out(game):
    *checked, result = verify(rules_named(game.rules), game)
    assert checked[2:] == [f"All {len(game.moves) - 1} moves replay."]
    assert result.startswith("The result is confirmed")


@pytest.mark.parametrize("change", [{"log": [Said("Other words")]}, {"position": "0" * 16}])
def test_a_change_to_its_log_or_a_position_is_found(game, change):
    game.moves[3] = replace(game.moves[3], **change)
    with pytest.raises(Difference, match="Move 4"):
        verify(rules_named(game.rules), game)
