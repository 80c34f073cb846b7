"""Fights a battle on the public position: for the preview, and for the order to block safely."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.rules.labmayhem.cards.clauses import read_effect
from games.rules.labmayhem.play import steps
from games.rules.labmayhem.play.abilities.triggers import fire
from games.rules.labmayhem.play.combat import attacking
from games.rules.labmayhem.play.position import MOST_WORK, GameInPlay, TooMuchWork, handle
from games.rules.labmayhem.play.rehearsing.public import STOP, public_position
from games.rules.labmayhem.play.stats import profiles
from games.rules.labmayhem.state import Piece, Question

REHEARSAL_WORK = MOST_WORK // 2  # for one preview, or for all the trials behind safe blocks


def declare(game: GameInPlay, assigned: Mapping[str, str]) -> None:
    """Sends in these attackers, by the attacker's handles, unless a battle has begun."""
    _play_out(game)
    if not game.table.battle and not game.table.outcome:
        seat = game.table.active
        still_here = {one: other for one, other in assigned.items() if game.by_handle(seat, one)}
        attacking.send_in(game, seat, still_here)


def fight(game: GameInPlay, blocks: Mapping[int, int], hunted: Piece | None = None) -> None:
    """To the end of the battle, with no trap. The attacker turns every choice on `hunted`."""
    table = game.table
    for seat, side in enumerate(game.sides):
        side.plan.consult = []
        game.standing[seat] = replace(game.standing[seat], damage="auto", triggers="auto")
    if hunted:
        game.sides[table.active].plan.priority = list(dict.fromkeys([hunted.id, *blocks]))
    _play_out(game)
    if table.battle and not table.outcome:
        game.sides[1 - table.active].plan.blocks = dict(blocks)
        attacking.commit_blocks(game, 1 - table.active)
        _play_out(game, hunted)


def _play_out(game: GameInPlay, hunted: Piece | None = None) -> None:
    steps.run(game, STOP)
    while (question := game.table.question) and not game.table.outcome:
        steps.answer(game, _likely_answer(game, question, hunted))
        steps.run(game, STOP)


def _likely_answer(game: GameInPlay, question: Question, hunted: Piece | None) -> list[str]:
    if question.kind == "discard":
        return game.sides[question.seat].hand[-question.count :]
    if hunted and question.seat != hunted.seat and question.kind in ("may", "target"):
        aim = handle(hunted, question.seat)
        if question.kind == "may":
            return ["use"]
        if aim in question.options and read_effect(question.clause).harmful:
            return [aim]
    return question.default


def safe_blocks(game: GameInPlay, seat: int) -> dict[int, int]:
    """Each blocker takes the strongest attacker that it would survive, however that one strikes.

    Blockers spread out. When the trials have used up their share of work, the rest stay home.
    """
    assert game.table.battle
    now, position = profiles(game), public_position(game)
    attacks = sorted(
        game.table.battle.attacks, key=lambda a: (a.target in now, -now[a.attacker].stats.combat)
    )
    attackers, blocks = [attack.attacker for attack in attacks], dict[int, int]()
    work_left = REHEARSAL_WORK
    for blocker in attacking.free_blockers(game, seat):
        for attacker in sorted(attackers, key=list(blocks.values()).count):
            planned = blocks | {blocker.id: attacker}
            # A new blocker can scrap the attacker, and what that sets off can finish an old one.
            for hunted in game.pieces(id for id in reversed(planned) if planned[id] == attacker):
                trial = position.rehearsal(work_left)
                try:
                    safe = _all_survive(trial, planned, hunted)
                except TooMuchWork:
                    return blocks
                work_left -= trial.work_done
                if not safe:
                    break
            else:
                blocks = planned
                break
    return blocks


def _all_survive(trial: GameInPlay, blocks: Mapping[int, int], hunted: Piece) -> bool:
    """To the end of the turn, where a face-up ability may yet finish off the wounded."""
    fight(trial, blocks, hunted)
    fire(trial, "turn ends", trial.table.active)
    _play_out(trial, hunted)
    return {*blocks} <= {piece.id for piece in (*trial.table.pieces, *trial.table.hidden)}
