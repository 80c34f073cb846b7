"""What help, pages and mail print about a prompt: the forms of its commands, and ready moves."""

from itertools import product
from math import prod

from msgspec import Struct

from games.engine.commands import Command, command
from games.engine.parsing.fitting import fitting_action
from games.engine.parsing.parser import parse
from games.engine.parsing.spelling import spell, usage
from games.engine.prompts import Action, Pick, Prompt, open_choices
from games.engine.refusals import Refusal

MOST_TAPS = 24  # for one action; past that a list of links is no help


class Hint(Struct, frozen=True):
    usage: str
    summary: str
    examples: tuple[str, ...]
    anytime: bool


def typeable(prompt: Prompt, move: Command) -> str:
    """The friendliest text that parses back to this very command."""
    action = fitting_action(prompt, move)
    friendly, plain = spell(action, move, labels=True), spell(action, move)
    try:
        return friendly if friendly == plain or parse(prompt, friendly) == move else plain
    except Refusal:
        return plain


def hints(prompt: Prompt) -> list[Hint]:
    return [
        Hint(
            usage(action),
            action.summary,
            tuple(typeable(prompt, example) for example in action.examples),
            action.anytime,
        )
        for action in prompt.actions
    ]


def one_taps(prompt: Prompt) -> list[str]:
    """Small complete moves. A prompt that must be answered always has at least its default."""
    moves = [move for action in prompt.actions if action.one_tap for move in _fillings(action)]
    if prompt.default is not None:
        moves.append(prompt.default)
    return list(dict.fromkeys(typeable(prompt, move) for move in moves))


def _fillings(action: Action) -> list[Command]:
    needed = [field for field in action.fields if field.least]
    picks = [field for field in needed if isinstance(field, Pick) and field.least == 1]
    values = [[choice.value for choice in open_choices(pick.choices)] for pick in picks]
    if len(picks) < len(needed) or prod(map(len, values)) > MOST_TAPS:
        return list(action.examples)
    names = [pick.name for pick in picks]
    return [command(action.verb, **dict(zip(names, row, strict=True))) for row in product(*values)]
