"""Carries out a command, and keeps what it takes to undo it."""

from collections import Counter
from collections.abc import Callable

import msgspec

from games.engine import Command, Log, who
from games.rules.labmayhem.play import alchemy, ingredients, moving, opening, orders, recipes, steps
from games.rules.labmayhem.play.combat import attacking
from games.rules.labmayhem.play.position import MOST_WORK, GameInPlay, TooMuchWork, counted
from games.rules.labmayhem.play.rehearsing import foresight, idle_questions
from games.rules.labmayhem.state import Question, State, Tableau, Undo, Verdict

MOST_UNDOS = 60  # moves that can be taken back; each is played again to take back the next

_Move = Callable[[GameInPlay, int, Command], None]


def _end_turn(game: GameInPlay, seat: int, command: Command) -> None:
    attacking.end_turn(game, seat, command)
    if game.edition > 1 and game.table.battle and game.standing[1 - seat].blocks == "safe":
        game.sides[1 - seat].plan.blocks = foresight.safe_blocks(game, 1 - seat)


_SEALED: dict[str, _Move] = dict.fromkeys(
    ("priority", "sources", "protectors", "consult", "cleanup"), orders.seal
)
# For each question that takes several commands: the step that asks it again, and its verbs.
_MOVES: dict[str, tuple[str, dict[str, _Move]]] = {
    "mulligan": ("", {"mulligan": opening.mulligan, "keep": opening.keep_hand}),
    "turn": (
        "alchemy",
        {
            "room": alchemy.play_room,
            "reagents": alchemy.place_reagents,
            "expend": alchemy.expend,
            "keep": alchemy.expend,
            "assemble": recipes.assemble,
            "activate": recipes.activate,
            "familiar": recipes.change_familiar,
            "dismiss": recipes.change_familiar,
            "attack": attacking.declare,
            "end": _end_turn,
            **_SEALED,
        },
    ),
    "defence": (
        "defend",
        {
            "spring": attacking.spring,
            "block": attacking.plan_blocks,
            "end": attacking.end_defence,
            **_SEALED,
        },
    ),
    "cleanup": ("consult", {"end": lambda game, seat, command: None, **_SEALED}),
}


def run(game: GameInPlay) -> None:
    """Plays on to the next question that is worth asking."""
    steps.run(game)
    while game.edition > 1 and (answer := idle_questions.answer_if_idle(game)):
        steps.answer(game, answer)
        steps.run(game)


def _apply(game: GameInPlay, seat: int, command: Command) -> None:
    question = game.table.question
    assert question
    if question.kind in _MOVES:
        game.table.question = None
        again, moves = _MOVES[question.kind]
        if again and command.verb != "end":
            game.push(again, seat)
        moves[command.verb](game, seat, command)
        moving.bury_the_dead(game)
    else:
        steps.answer(game, _answer(question, command))
    run(game)


def _answer(question: Question, command: Command) -> list[str]:
    if question.kind == "may":
        return [command.verb]
    if question.kind == "divide":
        return list(Counter(command.shares("shares")).elements())
    return command.many("cards" if question.kind == "discard" else "choice")


def play(state: State, seat: int, command: Command, log: Log) -> None:
    """A command that answers the seat's prompt."""
    state.moves[seat] += 1
    if command.verb == "undo":
        _undo(state, seat, command, log)
        return
    if state.undo and (len(state.undo.moves) >= MOST_UNDOS or state.undo.work > MOST_WORK // 4):
        state.commit(log)
    table, game = state.table, GameInPlay(state, Log(), seat)
    undo = state.undo = state.undo or Undo(msgspec.Raw(msgspec.json.encode(table)), [])
    undo.moves.append((command, state.standing[seat]))
    apply_within_limit(game, seat, command)
    _hand_over(state, game, seat)
    _hold(state, game, log)
    if game.log.revealed:
        ingredients.settle(game.sides[seat])
        log.hand_over()
    if game.log.secret_seen:
        log.reveal()
    if game.log.revealed or seat != table.active or not table.turn:
        state.commit(log)


def apply_within_limit(game: GameInPlay, seat: int, command: Command) -> None:
    if game.edition > 1:
        game.most_work = MOST_WORK
    try:
        _apply(game, seat, command)
    except TooMuchWork:
        game.table.question = None
        game.table.outcome = Verdict(None, "the cards are caught in a loop too long to play out")


def _hold(state: State, game: GameInPlay, log: Log) -> None:
    """Keeps a move's lines out of the log for as long as it can be undone."""
    assert state.undo
    if state.edition == 1:
        log.events += game.log.events
    else:
        state.undo.held += game.log.events
        state.undo.work += game.work_done
        log.effort += game.work_done / MOST_WORK


def _hand_over(state: State, game: GameInPlay, seat: int) -> None:
    table, log = game.table, game.log
    # A trap that shows its owner something new ends the message, so that they can think again.
    rethink = game.new_cards_seen and table.stage == "battle" and "defend" in _steps_to_come(table)
    if rethink and not table.outcome:
        log.private(seat, "You have seen new cards, so the rest of your defence waits for you.")
    if not table.question or table.question.seat != seat or rethink:
        state.handovers += 1
        log.hand_over()


def _steps_to_come(table: Tableau) -> list[str]:
    asking = [_MOVES.get(table.question.kind, ("",))[0]] if table.question else []
    return asking + [frame.step for frame in table.stack]


def _undo(state: State, seat: int, command: Command, log: Log) -> None:
    assert state.undo
    undo, standing = state.undo, state.standing[seat]
    kept = 0 if "all" in command.values else len(undo.moves) - 1
    seen = sum(move.verb not in _SEALED for move, _ in undo.moves[kept:])
    del undo.moves[kept:]
    state.table = msgspec.json.decode(undo.table, type=Tableau)
    undo.held, undo.work, replayed = [], 0, Log()
    for move, standing_then in undo.moves:
        state.standing[seat] = standing_then
        game = GameInPlay(state, Log(), seat)
        apply_within_limit(game, seat, move)
        _hold(state, game, replayed)
    log.effort += replayed.effort
    state.standing[seat] = standing
    state.undo = undo if undo.moves else None
    if not seen:
        log.private(seat, "You take back a sealed order.")
    elif state.edition == 1:
        log.public(f"{who(seat)} takes back {counted(seen, 'move')}.")
    else:
        log.private(seat, f"You take back {counted(seen, 'move')}.")
