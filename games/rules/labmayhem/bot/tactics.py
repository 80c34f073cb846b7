"""The standard bot's attack, and whom it then sends to safety, with the enemy's reply in mind."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from games.rules.labmayhem.bot.appraisal import Appraiser
from games.rules.labmayhem.bot.estimate import Fighter, Plan
from games.rules.labmayhem.bot.fighting import (
    MOST_WEIGHED,
    WIN,
    expected_blocks,
    gain_of,
    likely_attacks,
)
from games.rules.labmayhem.bot.worth import ROOM, lab_point

EFFORT = 6000  # of `Estimator.work`: a bound in time would make it play differently under load
FEWEST_TRIED = 2  # attacks, however crowded the table
MOST_GANGED = 4  # the strongest foes, of which every pair is tried on a servant left at home
CAUTION = 0.45  # the enemy's reply counts for less than the battle at hand
ABSENCE = 0.2  # a servant sent away cannot block
OWN_LAB = 0.65  # lab cards lost are reagents gained, and cost nothing until the lab runs out

_Side = tuple[Fighter, ...]


class Tactician:
    def __init__(self, judge: Appraiser) -> None:
        self.judge, self.view, self.estimator = judge, judge.view, judge.estimator
        self._tried = 0
        self._shelters: dict[tuple[_Side, _Side], tuple[float, _Side]] = {}
        self._assaults: dict[tuple[Fighter, _Side], tuple[float, _Side]] = {}

    def attack(self, handles: list[str]) -> Plan:
        """The best of the likely attacks, then bettered one servant at a time."""
        plans = likely_attacks(self.judge, [self.judge.pieces[handle] for handle in handles])
        plans.sort(key=lambda plan: -gain_of(self.judge, plan, {}))
        best, plan = self._best_of(plans, self._promise({}), {})
        for handle in handles:
            trials = (trial for trial in self._variations(plan, handle) if trial not in plans)
            best, plan = self._best_of(trials, best, plan)
        return plan

    def _best_of(self, trials: Iterable[Plan], best: float, plan: Plan) -> tuple[float, Plan]:
        for trial in filter(None, trials):
            if self.estimator.work > EFFORT and self._tried >= FEWEST_TRIED:
                break
            self._tried += 1
            if (promise := self._promise(trial)) > best + 0.01:
                best, plan = promise, trial
        return best, plan

    def to_shelter(self, plan: Plan) -> list[str]:
        """The servants that are better dispatched in Cleanup than left to guard the lab."""
        blocks, _ = expected_blocks(self.judge, plan)
        return [fighter.handle for fighter in self._reply(plan, blocks)[1]]

    def _variations(self, plan: Plan, handle: str) -> Iterator[Plan]:
        """The legal attacks that differ in what this servant does."""
        enemy = self.view.enemy
        guards = [guard.handle for guard in enemy.entourage]
        rest = {attacker: aim for attacker, aim in plan.items() if attacker != handle}
        beyond = ["lab"] if enemy.lab else [r.handle for r in enemy.rooms]
        beyond = [aim for aim in beyond if aim == "lab" or aim not in rest.values()][:1]
        for trial in (rest, *(rest | {handle: aim} for aim in guards + beyond)):
            aims = set(trial.values())
            if aims <= set(guards) or aims >= set(guards):
                yield trial

    def _promise(self, plan: Plan) -> float:
        blocks, gain = expected_blocks(self.judge, plan)
        if self.judge.besieging and self.view.own.lab:
            return gain
        return gain - CAUTION * self._reply(plan, blocks)[0] / (1 + 0.2 * self.view.quiet_turns)

    def _reply(self, plan: Plan, blocks: Plan) -> tuple[float, _Side]:
        """What the enemy could gain after this battle, and whom to send away to keep it to that."""
        own, enemy = self.view.own, self.view.enemy
        left = self.estimator.survivors(self.estimator.battle(plan, blocks)[0])
        home = tuple(
            left[s.handle]
            for s in (*own.entourage, *own.dispatched)
            if s.handle in left
            and ("mobile" in s.keywords if s.handle in plan else s.zone == "entourage")
        )
        foes = tuple(
            left[s.handle]
            for s in (*enemy.entourage, *enemy.dispatched)
            if s.handle in left and not (s.stun and s.zone == "dispatched")
        )
        if (home, foes) not in self._shelters:
            self._shelters[home, foes] = self._best_shelter(home, foes)
        return self._shelters[home, foes]

    def _best_shelter(self, home: _Side, foes: _Side) -> tuple[float, _Side]:
        """Sends away the likeliest victims first, and keeps the count that leaves least to fear."""
        foes = tuple(sorted(foes, key=lambda foe: -foe.combat))
        exposed = tuple(sorted(home, key=lambda servant: -self._assault(servant, foes)[0]))
        counts = dict.fromkeys([*range(min(len(home), 3)), len(home)])
        danger, count = min((self._danger(exposed[n:], foes) + ABSENCE * n, n) for n in counts)
        return danger, exposed[:count]

    def _danger(self, home: _Side, foes: _Side) -> float:
        """What the enemy would gain next turn, by picking servants off or by getting past them."""
        picking, free = 0.0, foes
        for servant in home[:MOST_WEIGHED]:
            gain, gang = self._assault(servant, free)
            if gain > 0:
                picking, free = picking + gain, tuple(foe for foe in free if foe not in gang)
        if len(foes) <= len(home):
            return picking
        passing, rest = 0.0, list(foes)
        for servant in home:
            gain, match = max(
                (self.estimator.clash(((foe, servant),)).gain, -at)
                for at, foe in enumerate(rest[:MOST_WEIGHED])
            )
            passing += gain
            del rest[-match]
        return max(picking, passing + self._raid_cost(rest))

    def _assault(self, servant: Fighter, foes: _Side) -> tuple[float, _Side]:
        """The enemy's best attack on this servant, by one foe or two."""
        foes = foes[:MOST_GANGED]
        if (servant, foes) not in self._assaults:
            best: tuple[float, _Side] = (0.0, ())
            for gang in (*zip(foes), *combinations(foes, 2)):
                gain = self.estimator.clash(tuple((foe, servant) for foe in gang)).gain
                if gain > best[0] + 0.3 * (len(gang) - 1):
                    best = gain, gang
            self._assaults[servant, foes] = best
        return self._assaults[servant, foes]

    def _raid_cost(self, raiders: list[Fighter]) -> float:
        own = self.view.own
        if own.lab:
            vandalism = sum(raider.vandalism for raider in raiders)
            return OWN_LAB * lab_point(own) * min(vandalism, own.lab + own.fortification)
        wrecked = sum(raider.vandalism > 0 for raider in raiders)
        return ROOM * wrecked + WIN / 10 * (wrecked >= len(own.rooms))
