"""The bot's attacks and blocks, chosen by previewing a few battles."""

from games.engine import Assign, open_choices
from games.rules.labmayhem.bot.worth import ROOM, Judge, lab_point
from games.rules.labmayhem.preview import foresee
from games.rules.labmayhem.view import PieceView

WIN = 1000.0
MOST_WEIGHED = 8  # servants a side whose every pairing is tried

_Plan = dict[str, str]


def _gain(judge: Judge, attacks: _Plan, blocks: _Plan) -> float:
    """How well the battle goes for the attacker."""
    view, pieces = judge.view, judge.pieces
    outcome = foresee(view, pieces, attacks, blocks)
    gain = WIN * outcome.wins + 0.4 * outcome.fortification
    gain += outcome.lab_cards * lab_point(view.sides[1 - view.active])
    gain += ROOM * sum(handle not in pieces for handle in outcome.lost)
    for handle, damage in outcome.damage.items():
        gain += judge.harm(pieces[handle], damage) * (-1 if handle in attacks else 1)
    return gain


def best_blocks(judge: Judge, attacks: _Plan, blockers: list[str]) -> tuple[_Plan, float]:
    """Adds each blocker where it helps most. Also returns what the attacker then gains."""
    blocks: _Plan = {}
    least = _gain(judge, attacks, blocks)
    for blocker in blockers[:MOST_WEIGHED]:
        trials = [(_gain(judge, attacks, blocks | {blocker: foe}), foe) for foe in attacks]
        if trials and min(trials)[0] < least - 0.05:
            least, blocks[blocker] = min(trials)
    return blocks, least


def best_attack(judge: Judge, field: Assign) -> _Plan:
    ready = [judge.pieces[choice.value] for choice in open_choices(field.choices)]
    guards = list(judge.view.enemy.entourage)
    plans: list[_Plan] = [{}, *_skirmishes(judge, ready, guards), *_raids(judge, ready, guards)]
    return max(plans, key=lambda plan: _promise(judge, plan, guards))


def _promise(judge: Judge, plan: _Plan, guards: list[PieceView]) -> float:
    """The battle after the best blocks, less what the enemy could then do to an emptier home."""
    view = judge.view
    free = [guard.handle for guard in guards if guard.handle not in plan.values()]
    blocks, gain = best_blocks(judge, plan, free)
    lost = foresee(view, judge.pieces, plan, blocks).lost
    home = sum(
        servant.handle not in lost and (servant.handle not in plan or "mobile" in servant.keywords)
        for servant in view.own.entourage
    )
    foes = [s for s in (*guards, *view.enemy.dispatched) if s.handle not in lost and not s.stun]
    loose = sorted(foe.stats.vandalism for foe in foes if foe.stats)[home:]
    own = view.own
    if own.lab > 1:
        return gain - 0.4 * lab_point(own) * min(sum(loose), own.lab + own.fortification)
    wrecked = sum(map(bool, loose)) if sum(loose) > own.fortification else 0
    return gain - 0.7 * ROOM * wrecked - WIN / 10 * (wrecked >= len(own.rooms))


def _skirmishes(judge: Judge, ready: list[PieceView], guards: list[PieceView]) -> list[_Plan]:
    """Attacks on servants alone, growing by the best attacker each time."""
    plans: list[_Plan] = []
    plan: _Plan = {}
    for _ in ready[:MOST_WEIGHED] if guards else ():
        trials = [
            plan | {servant.handle: guard.handle}
            for servant in ready[:MOST_WEIGHED]
            if servant.handle not in plan
            for guard in guards[:MOST_WEIGHED]
        ]
        plan = max(trials, key=lambda trial: _gain(judge, trial, {}))
        plans.append(plan)
    return plans


def _raids(judge: Judge, ready: list[PieceView], guards: list[PieceView]) -> list[_Plan]:
    """One attacker for each guard, and more and more of the rest for the workshop."""
    if len(ready) <= len(guards):
        return []
    rest, plan, plans = list(ready), dict[str, str](), []

    def vandalism(servant: PieceView) -> int:
        return servant.stats.vandalism if servant.stats else 0

    for guard in sorted(guards, key=judge.whole, reverse=True):
        match = max(
            rest, key=lambda s: _gain(judge, {s.handle: guard.handle}, {}) - 0.5 * vandalism(s)
        )
        rest.remove(match)
        plan[match.handle] = guard.handle
    enemy = judge.view.enemy
    for servant in sorted(filter(vandalism, rest), key=vandalism, reverse=True):
        aims = ["lab"] if enemy.lab else [room.handle for room in enemy.rooms]
        aims += [nexus.handle for nexus in enemy.nexuses] if enemy.lab > 5 else []
        aims.sort(key=list(plan.values()).count)
        plan = max((plan | {servant.handle: a} for a in aims), key=lambda t: _gain(judge, t, {}))
        plans.append(plan)
    return plans
