"""Match, over a small game in which a turn is any number of commands and then `done`."""

import msgspec
import pytest

from games.engine.boards.document import Board
from games.engine.commands import Command, command
from games.engine.match import MOST_COMMANDS, Match
from games.engine.names import who
from games.engine.prompts import Action, Number, Prompt
from games.engine.refusals import Refusal, Stale
from games.engine.rules import Result, Rules, Setup
from games.engine.saving import UnreadableState
from games.engine.simulation import play_out, simulate


class Pot(msgspec.Struct):
    total: int = 0
    turn: int = 0
    moves: int = 0
    notes: int = 0


class Counting(Rules[Pot, Pot]):
    slug = title = blurb = "Counting"
    player_counts = range(2, 4)
    state_type = Pot
    verbs = frozenset({"add", "peek", "done", "note"})
    batch = True

    def start(self, setup, log):
        return Pot()

    def waiting(self, state):
        return (state.turn % 2,)

    def prompt(self, state, seat):
        note = Action("note", "", anytime=True)
        if seat not in self.waiting(state):
            return Prompt("idle", "idle", f"Wait for {who(1 - seat)}.", (note,))
        add = Action("add", "", (Number(name="n", low=1, high=13),))
        actions = (add, Action("peek", ""), Action("done", ""), note)
        default = command("add", n=1) if state.total < 2 else Command("done")
        return Prompt(f"m{state.moves}", f"t{state.turn}", "Go.", actions, default, self.batch)

    def play(self, state, seat, command, log):
        state.notes += command.verb == "note"
        state.moves += command.verb != "note"
        state.turn += command.verb == "done"
        state.total += command.number("n")
        log.public(command.verb)
        if command.verb == "peek":
            log.reveal()
        if command.number("n") == 12:
            raise Refusal(f"{who(seat)} may not add twelve.")
        if command.number("n") == 13:
            raise ZeroDivisionError

    def result(self, state):
        return Result("Over.", (1, 2), (0, 0)) if state.turn == 4 else None

    def turns(self, state):
        return state.turn

    def view(self, state, seat):
        return state

    def board(self, view):
        return Board((), ())

    def bot(self, view, prompt, dice):
        return prompt.default

    def cards(self, state):
        return []

    def redeal(self, state, seat, dice):
        pass


class OneAtATime(Counting):
    batch = False


def started(rules=Counting):
    return Match.start(rules(), Setup(2, "seed"), ["Ann", "Bob"])[0]


def test_a_batch_plays_in_order_and_is_echoed():
    match = started()
    played = match.play(0, ["ADD two", command("add", n=3), "do"])
    assert played.echo == ["add 2", "add 3", "done"]
    assert (match.state.total, match.waiting, played.answered) == (5, (1,), True)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["add 1", "add 99"], "In “add 99”: Give a number from 1 to 13"),
        (["add 1", "add 12"], "In “add 12”: Ann may not add twelve."),
        (["done", "add 1"], "Your decision was over before that line."),
        ([], "Send from 1 to"),
        (["add 1"] * (MOST_COMMANDS + 1), "Send from 1 to"),
    ],
)
def test_a_bad_batch_plays_nothing(lines, reason):
    match = started()
    with pytest.raises(Refusal, match=reason):
        match.play(0, lines)
    assert match.state == Pot()
    assert match.prompt(0).id == "m0"


def test_a_crash_in_the_rules_leaves_the_state_as_it_was():
    match = started()
    with pytest.raises(ZeroDivisionError):
        match.play(0, ["add 1", "add 13"])
    assert match.state == Pot()


def test_a_crash_after_a_reveal_plays_nothing_since_nobody_is_shown_anything():
    match = started()
    with pytest.raises(ZeroDivisionError):
        match.play(0, ["peek", "add 13"])
    assert match.state == Pot()


def test_what_revealed_a_secret_is_kept_when_a_later_line_fails():
    match = started()
    played = match.play(0, ["add 1", "peek", "add 2", "add 12"])
    assert played.echo == ["add 1", "peek"]
    assert [event.text for event in played.events] == ["add", "peek"]
    assert "may not add twelve" in played.unplayed
    assert match.state.total == 1


def test_an_anytime_command_may_follow_the_end_of_a_decision():
    assert started().play(0, ["done", "note"]).echo == ["done", "note"]


def test_a_move_for_an_earlier_prompt_is_stale_but_an_anytime_command_never_is():
    match = started()
    match.play(0, ["add 1"], "m0")
    for lines in (["add 1"], ["note", "add 1"], ["nonsense"]):
        with pytest.raises(Stale, match=r"Now: Go\."):
            match.play(0, lines, "m0")
    assert not match.play(0, ["note"], "m0").answered
    assert (match.state.total, match.state.notes) == (1, 1)


def test_a_move_out_of_turn_is_told_whom_the_game_waits_for():
    with pytest.raises(Refusal, match="Wait for Ann"):
        started().play(1, ["add 1"])


def test_without_batches_a_repeated_line_plays_once_and_two_moves_are_refused():
    match = started(OneAtATime)
    assert match.play(0, ["add 1", "Add one", "note"]).echo == ["add 1", "note"]
    with pytest.raises(Refusal, match="That is 2 moves"):
        match.play(0, ["add 1", "add 2"])


def test_the_default_is_played_until_the_decision_is_over():
    assert started().play_default(0).echo == ["add 1", "add 1", "done"]


def test_a_finished_game_takes_no_move():
    match = started()
    for turn in range(4):
        match.play(turn % 2, ["done"])
    assert (match.waiting, match.prompt(0).required) == ((), False)
    with pytest.raises(Stale, match="The game is over"):
        match.play(0, ["note"])


def test_the_wrong_number_of_players_is_refused():
    with pytest.raises(Refusal, match="for 2 to 3 players, not 4"):
        Match.start(Counting(), Setup(4, "seed"))


def test_a_wait_is_counted_only_when_the_game_stops_for_someone_else():
    run = play_out(Counting(), Setup(2, "seed"))
    assert (run.turns, run.waits, run.moves) == (4, 4, 6)


@pytest.mark.parametrize(("first", "wins"), [(0, 0), (1, 1.5)])
def test_a_simulation_splits_a_shared_win_and_counts_the_first_players(first, wins):
    class Tied(Counting):
        def result(self, state):
            return super().result(state) and Result("", (3, 1, 1), (0, 0, 0))

        def first_player(self, state):
            return first

    figures = simulate(Tied(), [Setup(3, seed) for seed in "abc"])
    assert (figures.wins_by_seat, figures.first_player_wins) == ([0, 1.5, 1.5], wins)


class Version3(Counting):
    upgrades = (lambda old: {"total": old["sum"]}, lambda old: {"total": old["total"] * 10})


@pytest.mark.parametrize(
    ("saved", "total"),
    [
        (b'{"version":1,"state":{"sum":4}}', 40),
        (b'{"version":2,"state":{"total":4}}', 40),
        (b'{"version":3,"state":{"total":4}}', 4),
    ],
)
def test_old_state_goes_through_each_later_upgrade(saved, total):
    match = Match.load(Version3(), saved, "")
    assert match.state.total == total
    assert match.save().startswith(b'{"version":3,')


@pytest.mark.parametrize(
    "saved",
    [
        b'{"version":4,"state":{}}',
        b'{"version":3,"state":{"total":"Secret"}}',
        b'{"version":1,"state":{"Secret":1}}',
        b'{"version":3,"sta',
        b"",
    ],
)
def test_state_that_cannot_be_read_says_so_and_quotes_none_of_it(saved):
    with pytest.raises(UnreadableState) as caught:
        Match.load(Version3(), saved, "")
    assert "Secret" not in str(caught.value)
