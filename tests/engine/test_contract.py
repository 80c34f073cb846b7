"""The contract can fail: each game here is Antidote with one leak or fault planted in it."""

import pytest
from msgspec.structs import replace

from games.engine.commands import command
from games.engine.names import who
from games.engine.refusals import Refusal
from games.engine.rules import Setup
from games.engine.testing import Breach, check_contract
from games.rules.antidote.cards import is_kind
from games.rules.antidote.rules import Antidote


class ViewShowsTheAntidote(Antidote):
    def view(self, state, seat):
        view = super().view(state, seat)
        return replace(view, formulas=tuple(sorted(view.formulas, key=_is(state.antidote))))


def _is(name):
    return lambda formula: formula.name == name


class ViewShowsWhoHasOrders(Antidote):
    def view(self, state, seat):
        view = super().view(state, seat)
        return replace(view, highest=view.highest + bool(state.seats[1].orders.ranked))


class PromptIdHoldsASecret(Antidote):
    def prompt(self, state, seat):
        prompt = super().prompt(state, seat)
        return replace(prompt, id=f"{prompt.id}-{len(state.antidote)}")


class RefusalGivesAHandAway(Antidote):
    def play(self, state, seat, command, log):
        if command.verb == "rank" and "Syringe" in state.seats[seat - 1].hand:
            raise Refusal("Not now.")
        super().play(state, seat, command, log)


class OpeningListsAHand(Antidote):
    def start(self, setup, log):
        state = super().start(setup, log)
        log.public(f"{who(0)} is dealt {state.seats[0].hand[0]}.")
        return state


class OpeningGoesToTheWrongSeat(Antidote):
    def start(self, setup, log):
        state = super().start(setup, log)
        log.private(1, f"You are dealt {state.seats[0].hand[0]}.")
        return state


class OpeningHintsWithoutNamingACard(Antidote):
    def start(self, setup, log):
        state = super().start(setup, log)
        log.public(f"The room smells of {state.antidote}.")
        return state


class LogNamesASealedCard(Antidote):
    def play(self, state, seat, command, log):
        super().play(state, seat, command, log)
        if command.verb == "pass":
            log.public(f"{who(seat)} picks {command.one('card')}.")


class LogHintsAtASealedCard(Antidote):
    def play(self, state, seat, command, log):
        super().play(state, seat, command, log)
        if command.verb == "pass" and command.one("card").endswith("X"):
            log.public(f"{who(seat)} hesitates.")


class AsksOnlyThoseWhoCanMeetTheTerms(Antidote):
    def play(self, state, seat, command, log):
        super().play(state, seat, command, log)
        if command.verb == "trade" and (call := state.call) and len(call.sealed) == 1:
            hands = {other: state.seats[other].hand for other in call.asked}
            able = [s for s, hand in hands.items() if any(is_kind(c, call.wanted) for c in hand)]
            call.asked = able or call.asked


class ForgetsToSayThatItRevealed(Antidote):
    def play(self, state, seat, command, log):
        super().play(state, seat, command, log)
        log.revealed = False


class RedealDoesNothing(Antidote):
    def redeal(self, state, seat, dice):
        pass


class LosesACard(Antidote):
    def play(self, state, seat, command, log):
        super().play(state, seat, command, log)
        state.seats[0].workstation.clear()


class PrintsAnIllegalExample(Antidote):
    def play(self, state, seat, command, log):
        if command.verb == "clear":
            raise Refusal("Never.")
        super().play(state, seat, command, log)


class OrdersMakeRepliesStale(Antidote):
    def prompt(self, state, seat):
        prompt = super().prompt(state, seat)
        return replace(prompt, id=f"{prompt.id}-{state.seats[seat].orders}")


class KeepsSomethingOutsideTheState(Antidote):
    moves = 0

    def play(self, state, seat, command, log):
        super().play(state, seat, command, log)
        self.moves += 1
        log.private(seat, f"Move {self.moves}.", shows=True)


class NamesAnotherDecision(Antidote):
    def decision(self, state, seat):
        return f"turn-{state.turn}"


class TakesAVerbOfTheService(Antidote):
    verbs = Antidote.verbs | {"say"}


@pytest.mark.parametrize(
    ("planted", "found"),
    [
        (ViewShowsTheAntidote, "by its view"),
        (ViewShowsWhoHasOrders, "by its view"),
        (PromptIdHoldsASecret, "by its prompt"),
        (RefusalGivesAHandAway, "by the answer to|printed move"),
        (OpeningListsAHand, "log tells seat None"),
        (OpeningGoesToTheWrongSeat, "log tells seat 1"),
        (OpeningHintsWithoutNamingACard, "by the opening log"),
        (LogNamesASealedCard, "by the log|log tells seat"),
        (LogHintsAtASealedCard, "by the log"),
        (AsksOnlyThoseWhoCanMeetTheTerms, "learns a secret"),
        (ForgetsToSayThatItRevealed, "learns a secret"),
        (RedealDoesNothing, "never changes the secrets"),
        (LosesACard, "appeared or vanished"),
        (PrintsAnIllegalExample, "printed move “clear” is refused"),
        (OrdersMakeRepliesStale, "changed its prompt's id"),
        (KeepsSomethingOutsideTheState, "Saving and loading"),
        (NamesAnotherDecision, "`decision` and the prompt disagree"),
        (TakesAVerbOfTheService, "one of the service's"),
    ],
)
def test_a_planted_fault_is_found(planted, found):
    with pytest.raises(Breach, match=found):
        check_contract(planted(), Setup(4, "planted"))


def test_two_worlds_finds_a_telling_refusal_that_no_printed_move_meets():
    class Telling(Antidote):
        def play(self, state, seat, move, log):
            if move == command("clear", order="rank") and state.antidote < "N":
                raise Refusal("Not now.")
            super().play(state, seat, move, log)

    with pytest.raises(Breach, match="by the answer to"):
        check_contract(Telling(), Setup(4, "planted"))
