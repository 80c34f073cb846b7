"""Attacks and blocks, chosen by estimating a few battles."""

from games.engine import Assign, open_choices
from games.rules.labmayhem.bot.estimate import Plan
from games.rules.labmayhem.bot.worth import ROOM, Judge, lab_point
from games.rules.labmayhem.view import PieceView

WIN = 1000.0
MOST_WEIGHED = 8  # servants a side whose every pairing is tried


def gain_of(judge: Judge, attacks: Plan, blocks: Plan) -> float:
    """How well the battle goes for the attacker."""
    clashes, raid = judge.estimator.battle(attacks, blocks)
    side, gain = judge.estimator.defender, 0.0
    for clash in clashes:
        gain += clash.gain
    if not any(raid):
        return gain
    gain += WIN * (raid.lab_cards == side.lab and raid.rooms == len(side.rooms))
    gain += 0.4 * raid.fortification + raid.lab_cards * lab_point(side) + ROOM * raid.rooms
    return gain + sum(judge.harm(judge.pieces[nexus], n) for nexus, n in raid.nexus_damage)


def best_blocks(judge: Judge, attacks: Plan, blockers: list[str]) -> tuple[Plan, float]:
    """Adds each blocker where it helps most. Also returns what the attacker then gains."""
    blocks: Plan = {}
    least = gain_of(judge, attacks, blocks)
    for blocker in blockers[:MOST_WEIGHED]:
        trials = [(gain_of(judge, attacks, blocks | {blocker: foe}), foe) for foe in attacks]
        if trials and min(trials)[0] < least - 0.05:
            least, blocks[blocker] = min(trials)
    return blocks, least


def best_attack(judge: Judge, field: Assign) -> Plan:
    """The easy bot's choice."""
    ready = [judge.pieces[choice.value] for choice in open_choices(field.choices)]
    return max(likely_attacks(judge, ready), key=lambda plan: _promise(judge, plan))


def likely_attacks(judge: Judge, ready: list[PieceView]) -> list[Plan]:
    guards = list(judge.view.enemy.entourage)
    return [{}, *_skirmishes(judge, ready, guards), *_raids(judge, ready, guards)]


def expected_blocks(judge: Judge, plan: Plan) -> tuple[Plan, float]:
    free = [g.handle for g in judge.view.enemy.entourage if g.handle not in plan.values()]
    return best_blocks(judge, plan, free)


def _promise(judge: Judge, plan: Plan) -> float:
    """The battle after the best blocks, less what the enemy could then do to an emptier home."""
    own, enemy = judge.view.own, judge.view.enemy
    blocks, gain = expected_blocks(judge, plan)
    left = judge.estimator.survivors(judge.estimator.battle(plan, blocks)[0])
    home = sum(
        servant.handle in left and (servant.handle not in plan or "mobile" in servant.keywords)
        for servant in own.entourage
    )
    foes = [s for s in (*enemy.entourage, *enemy.dispatched) if s.handle in left and not s.stun]
    loose = sorted(left[foe.handle].vandalism for foe in foes)[home:]
    if own.lab > 1:
        return gain - 0.4 * lab_point(own) * min(sum(loose), own.lab + own.fortification)
    walled = judge.estimator.rooms_are_fortified and sum(loose) <= own.fortification
    wrecked = 0 if walled else sum(map(bool, loose))
    return gain - 0.7 * ROOM * wrecked - WIN / 10 * (wrecked >= len(own.rooms))


def _skirmishes(judge: Judge, ready: list[PieceView], guards: list[PieceView]) -> list[Plan]:
    """Attacks on servants alone, growing by the best attacker each time."""
    plans: list[Plan] = []
    plan: Plan = {}
    for _ in ready[:MOST_WEIGHED] if guards else ():
        trials = [
            plan | {servant.handle: guard.handle}
            for servant in ready[:MOST_WEIGHED]
            if servant.handle not in plan
            for guard in guards[:MOST_WEIGHED]
        ]
        plan = max(trials, key=lambda trial: gain_of(judge, trial, {}))
        plans.append(plan)
    return plans


def _raids(judge: Judge, ready: list[PieceView], guards: list[PieceView]) -> list[Plan]:
    """One attacker for each guard, and more and more of the rest for the workshop."""
    if len(ready) <= len(guards):
        return []
    rest, plan, plans = list(ready), dict[str, str](), []

    def vandalism(servant: PieceView) -> int:
        return servant.stats.vandalism if servant.stats else 0

    for guard in sorted(guards, key=judge.whole, reverse=True):
        match = max(
            rest, key=lambda s: gain_of(judge, {s.handle: guard.handle}, {}) - 0.5 * vandalism(s)
        )
        rest.remove(match)
        plan[match.handle] = guard.handle
    enemy = judge.view.enemy
    for servant in sorted(filter(vandalism, rest), key=vandalism, reverse=True):
        aims = ["lab"] if enemy.lab else [room.handle for room in enemy.rooms]
        aims += [nexus.handle for nexus in enemy.nexuses] if enemy.lab > 5 else []
        aims.sort(key=list(plan.values()).count)
        plan = max((plan | {servant.handle: a} for a in aims), key=lambda t: gain_of(judge, t, {}))
        plans.append(plan)
    return plans
