"""All that a release offered still works. `docs/compatibility.md` says how to mend a break."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.compatibility.surface import takes_every_call

HERE = Path(__file__).parent

NEVER_OFFERED = [
    "command serve --colour",
    "python games.engine.dice:Dice.never",
    "python games.engine.dice:commitment(secret, extra)",
    "python games.nowhere",
    "route /nowhere/ nowhere",
]


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=HERE.parents[1], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_nothing_that_was_released_is_broken_and_a_break_would_be_listed(tmp_path):
    records = sorted(HERE.glob("releases/*.txt"))
    assert records
    (tmp_path / "false.txt").write_text("\n".join(NEVER_OFFERED))
    found = python(HERE / "surface.py", tmp_path / "false.txt", *records).splitlines()
    broken = [line for line in found if line.partition(": ")[0] not in NEVER_OFFERED]
    if broken:
        pytest.fail("\n".join(broken), pytrace=False)
    assert len(found) == len(NEVER_OFFERED)


@pytest.mark.parametrize(
    ("new", "holds"),
    [
        (lambda a, b=1, *, c: 0, True),
        (lambda a, b=1, d=2, *, c=3, e=4: 0, True),
        (lambda a, b, *, c: 0, False),
        (lambda x, b=1, *, c: 0, False),
        (lambda a, d=2, b=1, *, c: 0, False),
        (lambda a, *, b=1, c: 0, False),
        (lambda a, b=1: 0, False),
        (lambda a, b=1, *, c, d: 0, False),
    ],
)
def test_only_optional_arguments_may_be_added(new, holds):
    assert takes_every_call("(a, b=..., *, c)", new) is holds


def test_the_engine_loads_neither_django_nor_celery():
    script = "import sys, games.engine.match; print({'django', 'celery'} & sys.modules.keys())"
    assert python("-c", script) == "set()\n"


def test_an_old_path_is_an_error_in_our_own_tests():
    with pytest.raises(DeprecationWarning, match=r"use turnpost\.celery\.app"):
        from turnpost import celery_app  # noqa: F401
