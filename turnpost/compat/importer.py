"""Serves the table of old paths on import, each with a DeprecationWarning.

A module that lost names gets a `__getattr__` as it is loaded. One that is gone gets an empty
stand-in with the same `__getattr__`. Nothing is imported until an old path is used.
"""

import sys
import warnings
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import Any


class OldPaths:
    """A finder for `sys.meta_path`, and the loader of the stand-ins."""

    def __init__(self, moved: Mapping[str, str]) -> None:
        self.moved = moved
        modules = {old.partition(":")[0] for old in moved}
        self.listed = modules | {package for module in modules for package in _packages(module)}

    def install(self) -> None:
        sys.meta_path.insert(0, self)
        for name in self.listed & sys.modules.keys():
            self.forward(sys.modules[name])

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        successor = self._successor(name)
        if name not in self.listed and not successor:
            return None
        if spec := _source(name, path):
            spec.loader = _ForwardingLoader(name, str(spec.origin), self)
            return spec
        if "." in name and (name in self.listed or _exists(successor)):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__, self._successor(module.__name__) or "other modules")
        self.forward(module)
        vars(module)["__dir__"] = partial(self._public_names, module)

    def forward(self, module: ModuleType) -> ModuleType:
        vars(module)["__getattr__"] = partial(self._missing, module)
        return module

    def _missing(self, module: ModuleType, name: str) -> Any:
        old = module.__name__
        if name == "__all__":
            return self._public_names(module)
        if new := self.moved.get(f"{old}:{name}"):
            home, _, new_name = new.partition(":")
            _warn(f"{old}.{name}", f"{home}.{new_name}")
            return getattr(import_module(home), new_name)
        # `from package import module` asks here first, and a real module must be left to load.
        path = vars(module).get("__path__")
        if not name.startswith("__") and not (path and _source(f"{old}.{name}", path)):
            if path is not None and self.find_spec(f"{old}.{name}", path):
                return import_module(f"{old}.{name}")
            if (home := self._successor(old)) and hasattr(import_module(home), name):
                _warn(f"{old}.{name}", f"{home}.{name}")
                return getattr(sys.modules[home], name)
        raise AttributeError(f"module {old!r} has no attribute {name!r}")

    def _public_names(self, module: ModuleType) -> list[str]:
        prefix = f"{module.__name__}:"
        names = {
            *vars(module),
            *(o.removeprefix(prefix) for o in self.moved if o.startswith(prefix)),
        }
        if home := self._successor(module.__name__):
            names.update(getattr(new := import_module(home), "__all__", vars(new)))
        return sorted(name for name in names if not name.startswith("_"))

    def _successor(self, module: str) -> str:
        """By the module's own entry, or by that of the nearest package that has moved away."""
        if module in self.moved:
            return self.moved[module]
        for package in _packages(module):
            if (new := self.moved.get(package)) and not new.startswith(f"{package}."):
                return new + module.removeprefix(package)
        return ""


class _ForwardingLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, old_paths: OldPaths) -> None:
        super().__init__(name, path)
        self.old_paths = old_paths

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self.old_paths.forward(ModuleType(spec.name))


def _packages(module: str) -> list[str]:
    """Those that hold the module, nearest first."""
    return [module.rsplit(".", depth)[0] for depth in range(1, module.count(".") + 1)]


def _source(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """A folder that is left with only its `__pycache__` is no module."""
    spec = PathFinder.find_spec(name, path)
    return spec if spec and spec.origin else None


def _exists(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:
        return False


def _warn(old: str, new: str) -> None:
    """Blames the line that used the old path, as Python's filters go by that line's module."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith((__name__, "importlib")):
        if "_bootstrap" not in frame.f_code.co_filename:  # `warn` does not count these frames
            level += 1
        frame = frame.f_back
    warnings.warn(f"{old} is an old path: use {new}", DeprecationWarning, stacklevel=level)
