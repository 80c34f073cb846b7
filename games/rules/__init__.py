"""The games that this site hosts: those built in, and any that another package registers."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from importlib.util import find_spec

from games.engine import AnyRules, Refusal, folded, listed

ENTRY_POINT_GROUP = "turnpost.rules"

_BUILT_IN: dict[str, str] = {
    "antidote": "games.rules.antidote.rules:Antidote",
    "labmayhem": "games.rules.labmayhem.rules:LabMayhem",
}


def _entries() -> list[EntryPoint]:
    built_in = [EntryPoint(slug, path, ENTRY_POINT_GROUP) for slug, path in _BUILT_IN.items()]
    return [*built_in, *entry_points(group=ENTRY_POINT_GROUP)]


@cache
def registered() -> dict[str, AnyRules]:
    found = [entry.load()() for entry in _entries()]
    return {rules.slug: rules for rules in found}


def web_apps() -> list[str]:
    """The Django apps that games bring: each is a `web/` with an `apps.py`, beside the rules."""
    specs = [find_spec(entry.module) for entry in _entries()]
    homes = dict.fromkeys(spec.parent for spec in specs if spec and spec.parent)
    return [f"{home}.web" for home in homes if (files(home) / "web" / "apps.py").is_file()]


def rules_named(name: str) -> AnyRules:
    """The game with this slug or title, in any case."""
    if name in registered():
        return registered()[name]
    for rules in registered().values():
        if folded(name) in (folded(rules.slug), folded(rules.title)):
            return rules
    raise Refusal(f"There is no game “{name}”. Choose {listed(list(registered()), 'or')}.")
