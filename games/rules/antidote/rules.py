"""Antidote as the engine sees it."""

from collections.abc import Mapping

from games.engine import Board, Command, Dice, Log, Prompt, Result, Rules, Section, Setup, Switch
from games.rules.antidote import redeal
from games.rules.antidote.board import board_of
from games.rules.antidote.bot import easy, strong
from games.rules.antidote.cards import CARDS
from games.rules.antidote.coach import tip
from games.rules.antidote.history import History
from games.rules.antidote.play.machine import play
from games.rules.antidote.play.orders import is_order, warn_if_asked
from games.rules.antidote.play.scoring import final_result
from games.rules.antidote.play.setup import OPTIONS, new_game, rounds_of
from games.rules.antidote.prompts.asking import decision_name, prompt_for
from games.rules.antidote.prompts.order_forms import ORDER_VERBS
from games.rules.antidote.prompts.switches import switches_of
from games.rules.antidote.prompts.turn_forms import ALIASES, TURN_VERBS
from games.rules.antidote.rulebook import RULEBOOK
from games.rules.antidote.seating import LAYOUTS
from games.rules.antidote.state import State
from games.rules.antidote.taps import taps_of
from games.rules.antidote.view import View, view_of

# By the number of players. docs/antidote.md says how they were measured.
_DAYS_A_ROUND = {2: 8, 3: 9, 4: 10, 5: 10, 6: 11, 7: 11, 8: 13, 9: 17}


class Antidote(Rules[State, View]):
    slug = "antidote"
    title = "Antidote"
    blurb = (
        "A toxin is loose in the lab. Work out which formula is the cure, and be holding it when "
        "the cards run out. Eight or nine play in teams."
    )
    player_counts = range(2, 10)
    state_type = State
    verbs = frozenset({*TURN_VERBS, *ORDER_VERBS, "accept", "decline"}).union(*ALIASES.values())
    options = OPTIONS
    introduction = (
        "One formula is the antidote. Its X card is out of play, so any X you see rules one out.",
        "Discard, pass and trade until you hold one card, and drink it.",
        "The antidote scores its number, and any other loses it. Most points wins.",
    )
    # The first edition kept no history of the round. It took the lines of a message as typed, and
    # warned in the log of an order that came ahead of an answer.
    edition = 2

    def start(self, setup: Setup, log: Log) -> State:
        state = new_game(setup, log)
        if self.edition > 1:
            state.history = History()
        return state

    def piece_names(self, card_set: str) -> list[str]:
        return [*CARDS, "f1", "p1"]

    def waiting(self, state: State) -> tuple[int, ...]:
        return state.waiting

    def prompt(self, state: State, seat: int) -> Prompt:
        return prompt_for(view_of(state, seat), orders_first=self.edition > 1)

    def decision(self, state: State, seat: int) -> str:
        return decision_name(state, seat)

    def play(self, state: State, seat: int, command: Command, log: Log) -> None:
        play(state, seat, command, log)
        if self.edition == 1 and is_order(command) and command.verb != "clear":
            warn_if_asked(state, seat, log)

    def result(self, state: State) -> Result | None:
        return final_result(state) if state.over else None

    def turns(self, state: State) -> int:
        return state.turn

    def first_player(self, state: State) -> int:
        return state.starter

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def board(self, view: View) -> Board:
        return board_of(view)

    def taps(self, view: View, prompt: Prompt) -> tuple[Section, ...]:
        return taps_of(view, prompt)

    def bot(self, view: View, prompt: Prompt, dice: Dice) -> Command:
        return strong.choose(view, dice)

    def easy_bot(self, view: View, prompt: Prompt, dice: Dice) -> Command:
        return easy.choose(view, dice)

    def standing_orders(self, view: View, prompt: Prompt) -> list[Command]:
        return easy.orders_to_leave(view, prompt)

    def rulebook(self) -> tuple[Section, ...]:
        return RULEBOOK

    def coach(self, view: View, prompt: Prompt) -> str:
        return tip(view)

    def table_coach(self, view: View, prompt: Prompt) -> str:
        return tip(view, tapping=True)

    def switches(self, view: View, prompt: Prompt) -> list[Switch]:
        return switches_of(view)

    def cards(self, state: State) -> list[str]:
        return redeal.all_cards(state)

    def redeal(self, state: State, seat: int | None, dice: Dice) -> None:
        redeal.redeal(state, seat, dice)

    def teams(self, players: int) -> tuple[int, ...]:
        return LAYOUTS[players].teams if players in LAYOUTS else ()

    def expected_days(self, players: int, options: Mapping[str, str]) -> float:
        return _DAYS_A_ROUND[players] * rounds_of(players, options["rounds"])

    def progress(self, view: View) -> float:
        discards = LAYOUTS[view.players].hand_size - 1
        still_to_come = (view.seats[0].hand_size - 1) / discards
        return (view.round - still_to_come) / view.rounds
