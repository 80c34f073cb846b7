"""Saved state: JSON with its edition and a schema version, upgraded as it is loaded."""

from typing import Any

import msgspec

from games.engine.rules import Rules, State, View


class _Saved(msgspec.Struct, omit_defaults=True):
    version: int
    state: msgspec.Raw
    edition: int = 1


class UnreadableState(Exception):
    """Saved state that this version of the rules cannot open."""


def schema_version(rules: Rules[Any, Any]) -> int:
    return len(rules.upgrades) + 1


def save(rules: Rules[State, Any], state: State) -> bytes:
    encoded = msgspec.Raw(msgspec.json.encode(state))
    return msgspec.json.encode(_Saved(schema_version(rules), encoded, rules.edition))


def load(rules: Rules[State, Any], saved: bytes, card_set: str) -> State:
    return load_with_rules(rules, saved, card_set)[1]


def load_with_rules(
    rules: Rules[State, View], saved: bytes, card_set: str
) -> tuple[Rules[State, View], State]:
    """The rules in the edition that the game began with, and its state."""
    try:
        envelope = msgspec.json.decode(saved, type=_Saved)
        if not 1 <= envelope.edition <= rules.edition:
            raise UnreadableState(f"{rules.title} edition {envelope.edition} is unknown.")
        if envelope.edition < rules.edition:
            rules = rules.in_edition(envelope.edition)
        if not 1 <= envelope.version <= schema_version(rules):
            raise UnreadableState(f"{rules.title} state version {envelope.version} is unknown.")
        encoded = bytes(envelope.state)
        for upgrade in rules.upgrades[envelope.version - 1 :]:
            encoded = msgspec.json.encode(upgrade(msgspec.json.decode(encoded)))
        state = msgspec.json.decode(encoded, type=rules.state_type)
    except msgspec.DecodeError as error:
        # The codec's own message can quote a hidden card.
        place = str(error).partition(" - at ")[2]
        raise UnreadableState(f"{rules.title} state is damaged {place}".strip()) from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        kind = type(error).__name__
        raise UnreadableState(f"{rules.title} state could not be upgraded: {kind}.") from None
    rules.attach(state, card_set)
    return rules, state
