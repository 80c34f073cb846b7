"""Table options: what a game lets its host choose, and how typed values are checked."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from games.engine.refusals import Refusal, listed

_SYNONYMS = {"yes": "on", "true": "on", "1": "on", "no": "off", "false": "off", "0": "off"}


class Option(Struct, frozen=True):
    name: str
    label: str
    choices: dict[str, str]  # value and label; the first is offered first
    help: str = ""
    # What a script or a stored table means by leaving the option out, if not the first choice.
    unset: str = ""

    @property
    def default(self) -> str:
        return self.unset or next(iter(self.choices))


def offered(options: Sequence[Option]) -> dict[str, str]:
    """What a person who opens a table gets unless they choose otherwise."""
    return {option.name: next(iter(option.choices)) for option in options}


def settled(options: Sequence[Option], given: Mapping[str, str]) -> dict[str, str]:
    """A value for every option, or a refusal that names the wrong one."""
    known = {option.name: option for option in options}
    values = {option.name: option.default for option in options}
    for typed, text in given.items():
        option = known.get(typed.strip().lower().replace("-", "_"))
        if option is None:
            names = f"The options are {listed(list(known))}." if known else "It has no options."
            raise Refusal(f"This game has no option “{typed}”. {names}")
        value = text.strip().lower()
        value = value if value in option.choices else _SYNONYMS.get(value, value)
        if value not in option.choices:
            allowed = listed(list(option.choices), "or")
            raise Refusal(f"The option {option.name} can be {allowed}, not “{text}”.")
        values[option.name] = value
    return values
