"""A mail's buttons that answer a call and leave an order too, to spare the table a wait."""

from collections.abc import Iterator

from games.engine import Command, Prompt, Tap, Taps, typeable
from games.rules.antidote.prompts.order_forms import GIVE_UP_WORTHLESS, queued
from games.rules.antidote.prompts.shortcuts import moves_next, next_actions, routine_answer
from games.rules.antidote.view import View

_ALWAYS = "Be asked only when you hold no worthless card"


def order_taps(view: View, prompt: Prompt) -> Iterator[Taps]:
    if routine := routine_answer(view):
        label = f"Give up {routine.one('card')}, and its like from now on"
        yield Taps((_tap(prompt, label, GIVE_UP_WORTHLESS, routine),), _ALWAYS)
    if not moves_next(view):
        return
    usual = [move for action in prompt.actions if not action.anytime for move in action.examples]
    for answer in [routine] if routine else usual:
        actions = next_actions(view, answer)
        if taps := tuple(_tap(prompt, _label(move), queued(move), answer) for move in actions):
            yield Taps(taps, f"You move next. {_in_words(answer)}, and then on your turn")


def _tap(prompt: Prompt, label: str, order: Command, answer: Command) -> Tap:
    # The order comes first, as a game of the first edition takes lines in the order typed.
    return Tap(label, (typeable(prompt, order), typeable(prompt, answer)))


def _label(action: Command) -> str:
    return " ".join([action.verb.capitalize(), action.one("card"), *action.many("direction")])


def _in_words(answer: Command) -> str:
    verb = "Accept with" if answer.verb == "accept" else answer.verb.capitalize()
    return " ".join([verb, *answer.many("card")])
