"""The game in docs/adding-a-game.md works, and can be registered as that page says."""

import re
import sys
from pathlib import Path

import pytest

from games.engine.refusals import Refusal
from games.engine.rules import Setup
from games.engine.testing import check_contract
from games.rules import registered, rules_named

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    page = PAGE.read_text(encoding="utf-8")
    source = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    group, entry = re.search(r'entry-points\."(.*?)"\]\n(.*)', page).groups()
    (tmp_path / "high_flask.py").write_text(source, encoding="utf-8")
    package = tmp_path / "high_flask-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: high-flask\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text(f"[{group}]\n" + entry.replace('"', ""))
    monkeypatch.syspath_prepend(tmp_path)
    registered.cache_clear()
    yield
    registered.cache_clear()
    sys.modules.pop("high_flask", None)


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_documented_game_is_found_and_keeps_the_contract(players):
    assert check_contract(rules_named("High Flask"), Setup(players, "any")).result


def test_an_unknown_game_is_told_the_known_ones():
    with pytest.raises(Refusal, match=r"There is no game “highflask”\. Choose antidote"):
        rules_named("highflask")
