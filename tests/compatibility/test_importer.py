"""Each way in which a module or a name can move, on a package made for the test."""

import sys
import warnings
from importlib import import_module

import pytest

from turnpost.compat.importer import OldPaths

FILES = {
    "__init__.py": "",
    "kept.py": "stays = object()",
    "new.py": "thing = object()\nhalf = 'not this one'",
    "other.py": "renamed = object()",
    "lobby/__init__.py": "",
    "lobby/tables.py": "from shop.lobby import guests\nstart = object()",
    "lobby/guests.py": "",
    "fresh/__init__.py": "",
    "fresh/inner.py": "deep = object()",
    "stale/__pycache__/left.pyc": "",
}
MOVED = {
    "shop.old": "shop.new",
    "shop.old:half": "shop.other:renamed",
    "shop.older": "shop.old",
    "shop.kept:left": "shop.other:renamed",
    "shop.lobby": "shop.lobby.tables",
    "shop.stale": "shop.fresh",
    "shop.emptied.last": "shop.new",
}


@pytest.fixture(autouse=True)
def _shop(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / "shop" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "shop" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    OldPaths(MOVED).install()
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


def run(program):
    names = {"__name__": "program"}
    exec(compile(program, "program.py", "exec"), names)
    return names["found"]


@pytest.mark.parametrize(
    ("program", "module", "name"),
    [
        ("from shop.old import thing as found", "new", "thing"),
        ("from shop.old import half as found", "other", "renamed"),
        ("from shop.old import *; found = thing", "new", "thing"),
        ("from shop.older import *; found = half", "other", "renamed"),
        ("from shop.older import thing as found", "new", "thing"),
        ("from shop import old; found = old.thing", "new", "thing"),
        ("import shop; found = shop.old.thing", "new", "thing"),
        ("from shop.kept import left as found", "other", "renamed"),
        ("from shop.kept import *; found = stays", "kept", "stays"),
        ("from shop.lobby import start as found", "lobby.tables", "start"),
        ("from shop import lobby; found = lobby.start", "lobby.tables", "start"),
        ("from shop.stale.inner import deep as found", "fresh.inner", "deep"),
        ("from shop.stale import inner; found = inner.deep", "fresh.inner", "deep"),
        ("import shop.emptied.last; found = shop.emptied.last.thing", "new", "thing"),
    ],
)
def test_an_old_path_gives_the_same_object_and_warns_its_user(program, module, name):
    with pytest.warns(DeprecationWarning, match="is an old path") as caught:
        found = run(program)
    assert found is getattr(import_module(f"shop.{module}"), name)
    assert {warning.filename for warning in caught} == {"program.py"}


def test_todays_paths_do_not_warn():
    with warnings.catch_warnings(action="error"):
        assert run("from shop.lobby import guests, tables; found = tables.guests is guests")
        assert run("from shop.kept import stays as found")


@pytest.mark.filterwarnings("ignore:.* is an old path")
@pytest.mark.parametrize("module", ["shop", "shop.old", "shop.kept", "shop.lobby", "shop.stale"])
def test_what_never_existed_is_still_missing(module):
    with pytest.raises(ImportError, match="never"):
        run(f"from {module} import never")
    with pytest.raises(ModuleNotFoundError):
        import_module(f"{module}.never")
