"""Writes commands and their forms back as text."""

from games.engine.commands import Command, Value
from games.engine.prompts import Action, Assign, Divide, Field, Number, Pick


def spell(action: Action, command: Command, *, labels: bool = False) -> str:
    """The command in values, which always parses back; or in labels, which reads better."""
    parts = [action.verb]
    for field in action.fields:
        if field.name in command.values:
            parts += [*field.leads[:1], _spell_value(field, command.values[field.name], labels)]
    return " ".join(parts)


def _spell_value(field: Field, value: Value, labels: bool) -> str:
    if isinstance(field, Number) or isinstance(value, int):
        return str(value)
    choices = field.choices + (field.targets if isinstance(field, Assign) else ())
    words = {choice.value: choice.label if labels else choice.value for choice in choices}
    if isinstance(value, list):
        return ", ".join(words[item] for item in value)
    if isinstance(field, Divide):
        return ", ".join(f"{share} -> {words[item]}" for item, share in value.items())
    return ", ".join(f"{words[item]} -> {words[str(target)]}" for item, target in value.items())


def usage(action: Action) -> str:
    """The form of a command, such as `trade CARD [with PLAYERS, …]`."""
    return " ".join([action.verb, *map(_usage_of, action.fields)])


def _usage_of(field: Field) -> str:
    name = field.name.upper().replace("_", "-")
    if isinstance(field, Pick) and field.fixed:
        form = field.choices[0].value
    elif isinstance(field, Assign):
        form = f"{name} -> TARGET, …"
    elif isinstance(field, Divide):
        form = f"N -> {name}, …"
    elif isinstance(field, Number) or (isinstance(field, Pick) and field.most == 1):
        form = name
    else:
        form = f"{name}, …"
    form = " ".join([*field.leads[:1], form])
    return form if field.least else f"[{form}]"
