"""The legal commands that some words could be, where the parser alone will not choose."""

from collections.abc import Iterator
from itertools import islice

from games.engine.parsing.hints import typeable
from games.engine.parsing.parser import parse
from games.engine.parsing.words import Ambiguous, folded
from games.engine.prompts import Action, Pick, Prompt, open_choices
from games.engine.refusals import Refusal

MOST_MEANINGS = 6

_MOST_DOUBTS = 2  # in one line


def meanings(prompt: Prompt, line: str) -> list[str]:
    """Each as text that parses to it alone. A clear command has one, and an illegal one none."""
    return list(dict.fromkeys(islice(_meanings(prompt, line, _MOST_DOUBTS), MOST_MEANINGS)))


def _meanings(prompt: Prompt, line: str, doubts: int) -> Iterator[str]:
    try:
        yield typeable(prompt, parse(prompt, line))
    except Ambiguous as doubt:
        for clearer in doubt.lines[:MOST_MEANINGS] if doubts else ():
            yield from _meanings(prompt, clearer, doubts - 1)
    except Refusal:
        return


def meanings_without_a_verb(prompt: Prompt, names: str) -> list[str]:
    """What could be done now with the things named."""
    lines = [f"{start} {names}" for action in _naming(prompt) for start in _starts(action)]
    found = dict.fromkeys(meaning for line in lines for meaning in meanings(prompt, line))
    return list(found)[:MOST_MEANINGS]


def meanings_either_way(prompt: Prompt, line: str) -> list[str]:
    """For a command that leaves out a two-way choice, as `pass CARD` does: one for each way."""
    verb, _, rest = line.partition(" ")
    actions = [action for action in _naming(prompt) if action.verb == folded(verb)]
    lines = [f"{start} {rest}" for action in actions for start in _starts(action)[1:]]
    found = dict.fromkeys(meaning for each in lines for meaning in meanings(prompt, each))
    return list(found)[:MOST_MEANINGS]


def plain_answers(prompt: Prompt) -> set[str]:
    """The choices that are everyday words and not names, such as “first” and “second”."""
    picks = [f for action in _naming(prompt) for f in action.fields if isinstance(f, Pick)]
    return {c.label for pick in picks for c in open_choices(pick.choices) if c.label.islower()}


def asks_for_a_name(prompt: Prompt) -> bool:
    """Whether a name is a whole answer, as it is to “Choose a card”."""
    actions = _naming(prompt)
    return len(actions) == 1 and actions[0].one_tap


def _naming(prompt: Prompt) -> list[Action]:
    return [
        action
        for action in prompt.actions
        if not action.anytime
        and any(not (isinstance(field, Pick) and field.fixed) for field in action.fields)
    ]


def _starts(action: Action) -> list[str]:
    """The verb, and the verb with each side of a two-way choice: `pass left`, `pass right`."""
    needed = [field for field in action.fields if field.least]
    first = needed[0] if len(needed) > 1 else None
    ways = open_choices(first.choices) if isinstance(first, Pick) else []
    return [action.verb, *(f"{action.verb} {way.value}" for way in ways if len(ways) == 2)]
