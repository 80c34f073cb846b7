"""Checks a command against a prompt, so that rules only ever see values that they offered."""

from collections import Counter
from collections.abc import Iterable

from games.engine.commands import Command, Value
from games.engine.parsing.words import NotAmong, title_of
from games.engine.prompts import Action, Assign, Choice, Divide, Field, Number, Pick, Prompt
from games.engine.refusals import Refusal, listed


def fitting_action(prompt: Prompt, command: Command) -> Action:
    """The action that this command is a legal filling of, or a refusal."""
    refusals = []
    for action in prompt.actions:
        if action.verb == command.verb:
            try:
                check_action(action, command)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return action
    if not refusals or (command.verb in prompt.unavailable and not command.values):
        raise not_now(prompt, command.verb)
    raise refusals[0]


def in_offered_order(action: Action, command: Command) -> Command:
    """The order of an object's keys must decide nothing: PostgreSQL and JSON tools change it."""
    values: dict[str, Value] = {}
    for field in action.fields:
        given = command.values.get(field.name)
        if isinstance(given, dict) and not isinstance(field, Number):
            given = {c.value: given[c.value] for c in field.choices if c.value in given}
        if given is not None:
            values[field.name] = given
    return Command(command.verb, values)


def not_now(prompt: Prompt, verb: str) -> Refusal:
    reason = prompt.unavailable.get(verb, f"You cannot use “{verb[:40]}” now.")
    return Refusal(f"{reason} {what_works(prompt)}")


def what_works(prompt: Prompt) -> str:
    verbs = list(dict.fromkeys(action.verb for action in prompt.actions if not action.anytime))
    return f"You can use {listed(verbs, 'or')}." if verbs else prompt.question


def check_action(action: Action, command: Command) -> None:
    if unknown := command.values.keys() - {field.name for field in action.fields}:
        raise Refusal(f"“{action.verb}” takes no {min(unknown)[:40]}.")
    for field in action.fields:
        if field.name in command.values:
            check_field(field, command.values[field.name])
        elif field.least:
            raise left_out(action, field)


def left_out(action: Action, field: Field) -> Refusal:
    needs = f"“{action.verb}” needs more: {title_of(field)}."
    if isinstance(field, Number):
        return Refusal(f"{needs} Give a number from {field.low} to {field.high}.")
    labels = [choice.label for choice in field.choices if not choice.barred]
    return Refusal(f"{needs} {field.offer.replace('*', listed(labels))}" if labels else needs)


def check_field(field: Field, value: Value) -> None:
    title = title_of(field)
    if isinstance(field, Number):
        if not isinstance(value, int) or not field.low <= value <= field.high:
            raise Refusal(f"Give a number from {field.low} to {field.high} for {title}.")
        return
    if isinstance(value, int) or isinstance(value, dict) != isinstance(field, Assign | Divide):
        raise Refusal(f"That is the wrong kind of value for {title}.")
    _check_choices(field, field.choices, iter(value))
    if len(value) < max(field.least, 1):
        raise Refusal(f"Name at least {max(field.least, 1)} for {title}, not {len(value)}.")
    if isinstance(field, Pick) and len(value) > field.most:
        raise Refusal(f"Name at most {field.most} for {title}, not {len(value)}.")
    if isinstance(field, Assign) and isinstance(value, dict):
        _check_choices(field, field.targets, dict.fromkeys(map(str, value.values())).keys())
    if isinstance(field, Divide) and isinstance(value, dict):
        shares = [share for share in value.values() if isinstance(share, int) and share >= 0]
        if len(shares) != len(value) or sum(shares) != field.total:
            raise Refusal(f"The shares for {title} must add up to exactly {field.total}.")


def _check_choices(field: Field, choices: tuple[Choice, ...], values: Iterable[str]) -> None:
    offered = {choice.value: choice for choice in choices}
    for value, times in Counter(values).items():
        choice = offered.get(value)
        if choice is None:
            raise NotAmong(field, choices, value)
        if choice.barred:
            raise Refusal(choice.barred)
        if times > choice.copies:
            raise Refusal(f"You named {choice.label} {times} times; {choice.copies} is the most.")
