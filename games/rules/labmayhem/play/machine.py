"""Carries out a command, then runs the stack of steps until someone must be asked."""

from collections import Counter
from collections.abc import Callable

import msgspec

from games.engine import Command, Log, who
from games.rules.labmayhem.play import alchemy, ingredients, moving, opening, orders, recipes, turn
from games.rules.labmayhem.play.abilities import resolving, triggers
from games.rules.labmayhem.play.combat import attacking, battle
from games.rules.labmayhem.play.position import GameInPlay, Paused, counted
from games.rules.labmayhem.state import Frame, Question, State, Tableau, Undo, Verdict

MOST_UNDOS = 60  # moves that can be taken back; each is played again to take back the next

_Move = Callable[[GameInPlay, int, Command], None]

# Saved games hold these names.
_STEPS: dict[str, Callable[[GameInPlay, Frame], None]] = {
    "starters": opening.pick_starters,
    "toss": opening.choose_first,
    "mulligan": opening.offer_mulligan,
    "first turn": opening.begin_play,
    "start": turn.start,
    "recall": turn.recall,
    "explore": turn.explore,
    "rummage": turn.rummage,
    "alchemy": alchemy.await_orders,
    "attacked": attacking.open_defence,
    "defend": attacking.await_defence,
    "combat": battle.combat,
    "raid": battle.raid,
    "siege": battle.siege,
    "regroup": battle.regroup,
    "offer cleanup": turn.offer_cleanup,
    "consult": turn.consult,
    "cleanup": turn.cleanup,
    "end": turn.end,
    "expire": turn.expire,
    "pass": turn.pass_turn,
    "resolve": resolving.resolve,
    "triggers": triggers.order_triggers,
}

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
            "end": attacking.end_turn,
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
    table, depth = game.table, 0
    while not table.question and not table.outcome:
        if table.fired and not table.stack[-1].under_way:
            triggers.stack_fired(game, depth + 1)
        frame = table.stack.pop()
        depth, of_the_turn = frame.depth, frame.step not in ("resolve", "triggers")
        if of_the_turn:
            table.chain, table.fallen = 0, []
        try:
            _STEPS[frame.step](game, frame)
        except Paused:
            table.stack.append(frame)
        else:
            if of_the_turn and not table.question:
                moving.bury_the_dead(game)
            _check_for_a_winner(game)


def _check_for_a_winner(game: GameInPlay) -> None:
    table = game.table
    ruined = [seat for seat, side in enumerate(game.sides) if not side.lab and not side.rooms]
    if not ruined or table.outcome or not table.turn:
        return
    if len(ruined) == 2:
        table.outcome = Verdict(None, "both workshops fell at once")
    else:
        table.outcome = Verdict(1 - ruined[0], f"{who(ruined[0])} has no lab and no rooms left")


def _apply(game: GameInPlay, seat: int, command: Command) -> None:
    table, question = game.table, game.table.question
    assert question
    table.question = None
    if question.kind in _MOVES:
        again, moves = _MOVES[question.kind]
        if again and command.verb != "end":
            game.push(again, seat)
        moves[command.verb](game, seat, command)
        moving.bury_the_dead(game)
    else:
        table.stack[-1].answers[question.key] = _answer(question, command)
        table.stack[-1].under_way = True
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
    table, game = state.table, GameInPlay(state, log, seat)
    if not state.undo or len(state.undo.moves) >= MOST_UNDOS:
        state.undo = Undo(msgspec.Raw(msgspec.json.encode(table)), [])
    state.undo.moves.append((command, state.standing[seat]))
    _apply(game, seat, command)
    # A trap that shows its owner something new ends the message, so that they can think again.
    rethink = game.new_cards_seen and table.stage == "battle" and "defend" in _steps_to_come(table)
    if rethink and not table.outcome:
        log.private(seat, "You have seen new cards, so the rest of your defence waits for you.")
    if not table.question or table.question.seat != seat or rethink:
        state.handovers += 1
        log.reveal()
    if log.revealed:
        ingredients.settle(game.sides[seat])
    if log.revealed or seat != table.active or not table.turn:
        state.undo = None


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
    for move, standing_then in undo.moves:
        state.standing[seat] = standing_then
        _apply(GameInPlay(state, Log(), seat), seat, move)
    state.standing[seat] = standing
    state.undo = undo if undo.moves else None
    if seen:
        log.public(f"{who(seat)} takes back {counted(seen, 'move')}.")
    else:
        log.private(seat, "You take back a sealed order.")
