"""The pinned requirements agree with `pyproject.toml`. After a failure, run `make requirements`."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.support.site import CHECKOUT

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
DEPENDENCIES = [Requirement(line) for line in PROJECT["dependencies"]]


def versions(requirement, operator):
    return [Version(each.version) for each in requirement.specifier if each.operator == operator]


def pins(name):
    lines = (CHECKOUT / "requirements" / name).read_text().splitlines()
    return {canonicalize_name(pin.name): versions(pin, "==")[0] for pin in map(Requirement, lines)}


def test_the_lowest_pins_are_the_lower_bounds():
    lowest = pins("lowest.txt")
    bounds = {each.name: versions(each, ">=") for each in DEPENDENCIES}
    assert bounds == {name: [lowest[canonicalize_name(name)]] for name in bounds}


@pytest.mark.parametrize("name", ["base.txt", "dev.txt"])
def test_the_other_pins_are_within_the_bounds(name):
    pinned = pins(name)
    outside = [d for d in DEPENDENCIES if pinned[canonicalize_name(d.name)] not in d.specifier]
    assert not outside
