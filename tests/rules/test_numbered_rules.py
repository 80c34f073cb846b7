"""Tests cite rules by number, as in `test_r97_h34_...`, and the docs define those numbers."""

import re
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
DOCS = TESTS.parent / "docs"


@pytest.mark.parametrize(
    ("page", "letters"), [("antidote-rules.md", "a"), ("lab-mayhem-rules.md", "rh")]
)
def test_every_cited_rule_is_defined_once_and_every_rule_has_a_test(page, letters):
    text = (DOCS / page).read_text("utf-8").lower()
    defined = re.findall(r"^- \*\*([a-z]\d+)\b", text, re.MULTILINE)
    source = "".join(path.read_text("utf-8") for path in TESTS.rglob("test_*.py"))
    names = re.findall(rf"^def test_((?:[{letters}]\d+_)+)", source, re.MULTILINE)
    cited = set("".join(names).split("_")) - {""}
    assert defined
    assert sorted(defined) == sorted(cited)
