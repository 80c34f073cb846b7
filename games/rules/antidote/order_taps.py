"""A mail's buttons that answer a call and leave an order too, to spare the table a wait."""

from collections.abc import Iterator

from games.engine import Command, Prompt, Tap, Taps, typeable
from games.rules.antidote.prompts.order_forms import GIVE_UP_WORTHLESS, queued, queued_in_words
from games.rules.antidote.prompts.shortcuts import moves_next, next_actions, routine_answer
from games.rules.antidote.view import View


def order_taps(view: View, prompt: Prompt) -> Iterator[Taps]:
    def tap(label: str, order: Command, answer: Command) -> Tap:
        # The order comes first, as a game of the first edition takes lines in the order typed.
        return Tap(label, (typeable(prompt, order), typeable(prompt, answer)))

    routine = routine_answer(view)
    if routine:
        always = tap(f"{routine.one('card')}, and any like it", GIVE_UP_WORTHLESS, routine)
        yield Taps(
            (always,), "Give up worthless cards all game, and be asked only when you have none"
        )
    answer = routine or prompt.default
    if answer and moves_next(view) and (actions := next_actions(view, answer)):
        taps = (tap(queued_in_words(action), queued(action), answer) for action in actions)
        card = answer.maybe("card")
        yield Taps(
            tuple(taps), f"You move next. {f'Give up {card}' if card else 'Decline'}, and then"
        )
