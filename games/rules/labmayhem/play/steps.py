"""Runs the stack of steps until someone must be asked."""

from collections.abc import Callable

from games.engine import who
from games.rules.labmayhem.play import alchemy, moving, opening, turn
from games.rules.labmayhem.play.abilities import resolving, triggers
from games.rules.labmayhem.play.combat import attacking, battle
from games.rules.labmayhem.play.position import GameInPlay, Paused
from games.rules.labmayhem.state import Frame, Verdict

ABILITY_STEPS = ("resolve", "precursor", "triggers")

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
    "precursor": resolving.precursor,
    "triggers": triggers.order_triggers,
}


def run(game: GameInPlay, until: str = "") -> None:
    """Stops at a question, at the end of the game, or before the step called `until`."""
    table, depth = game.table, 0
    while not table.question and not table.outcome:
        if table.fired and not table.stack[-1].under_way:
            triggers.stack_fired(game, depth + 1)
        if table.stack[-1].step == until:
            return
        frame = table.stack.pop()
        depth, of_the_turn = frame.depth, frame.step not in ABILITY_STEPS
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


def answer(game: GameInPlay, values: list[str]) -> None:
    """Gives the step that asked its answer, for when it is run again."""
    table = game.table
    assert table.question
    table.stack[-1].answers[table.question.key] = values
    table.stack[-1].under_way = True
    table.question = None
