"""The bot's Alchemy step: what to discard, lay as a room, burn as a reagent, and buy."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product
from math import inf

from games.engine import Action, Command, Dice, Pick, command, open_choices
from games.rules.labmayhem.bot.worth import LOW_LAB, Judge, stat_worth
from games.rules.labmayhem.cards.clauses import read_effect
from games.rules.labmayhem.cards.definitions import Cost, Selector
from games.rules.labmayhem.cards.faces import Face
from games.rules.labmayhem.cards.phrases import read_cost
from games.rules.labmayhem.play.ingredients import covers, reagents_for, without
from games.rules.labmayhem.view import View

ENOUGH_ROOMS = 4
PLANNED = 20.0  # puts the cards that the reagents were chosen for ahead of all else
MOST_AIMS = 60  # combinations of targets that are weighed for one card

cost_of = lru_cache(maxsize=512)(read_cost)


def clauses_of(face: Face, kind: str) -> tuple[str, ...]:
    return tuple(c for script in face.scripts if script.kind == kind for c in script.clauses)


def assembly_worth(judge: Judge, face: Face, targets: Sequence[str]) -> float:
    """What assembling the card on these targets gains, less the card itself."""
    worth = 0.8 * ("precursor" in face.keywords)
    if face.kind == "transmutation":
        host, targets = targets[0], targets[1:]
        clauses = clauses_of(face, "static") + clauses_of(face, "trigger") * 2
        worth += judge.script(face, clauses, (), host)
        worth += judge.script(face, clauses_of(face, "effect"), targets, host)
        return worth - judge.reluctance(face)
    worth += judge.script(face, clauses_of(face, "effect"), targets)
    if face.stats:
        return worth + judge.body(face)
    return worth + face.total_cost if face.kind == "nexus" else worth - judge.reluctance(face)


def _likely_aims(judge: Judge, clauses: Sequence[str]) -> list[list[str]]:
    selectors = [selector for clause in clauses for selector in read_effect(clause).selectors]
    return [judge.likely_targets(selector) for selector in selectors if selector.mode == "target"]


def hoped_worth(judge: Judge, face: Face) -> float:
    """The same before the prompt offers targets: with the best of those that seem to fit."""
    if face.name not in judge.hopes:
        judge.hopes[face.name] = _best_aimed(judge, face)
    return judge.hopes[face.name]


def _best_aimed(judge: Judge, face: Face) -> float:
    aims = _likely_aims(judge, clauses_of(face, "effect"))
    if face.kind == "transmutation":
        aims.insert(0, judge.likely_targets(Selector("target", "servant")))
    if not all(aims):
        return stat_worth(face.stats) if face.stats else 0.0
    return max(assembly_worth(judge, face, aim) for aim in islice(product(*aims), MOST_AIMS))


def _keep_worth(view: View, face: Face, hand: Sequence[Face]) -> float:
    """How much the bot wants this card in hand, rather than as a room or in the scrapheap."""
    wait = max(face.total_cost - len(view.own.rooms) - 2, 0)
    twins = sum(other is face for other in hand) - 1
    return 2 + 0.45 * face.total_cost + 0.6 * bool(face.stats) - 0.8 * wait - 0.2 * twins


def _recycled(view: View) -> str:
    names = (*view.own.scrapheap, *(room.reagent for room in view.own.rooms if room.reagent))
    return "".join(view.faces[name].ingredients for name in names if view.faces[name].recycles)


def discards(view: View, count: int) -> list[str]:
    hand = [view.faces[held.card] for held in view.hand]
    return least_missed(view, count, lambda face: _keep_worth(view, face, hand))


def least_missed(view: View, count: int, keep_worth: Callable[[Face], float]) -> list[str]:
    """The cards to discard: those worth least in hand, and most as reagents."""
    hand, stock = [view.faces[held.card] for held in view.hand], _recycled(view)
    wanted = "".join(cost_of(face.cost).letters for face in hand)

    def regret(face: Face) -> float:
        gives = face.ingredients[:1]
        scarce = bool(gives) and gives in wanted and stock.count(gives) < 2
        use = 1.2 * (len(stock) <= len(view.own.rooms)) + 1.0 * scarce
        return keep_worth(face) - use * (1 if face.recycles else 0.6 * bool(gives))

    return [face.name for face in sorted(hand, key=regret)[:count]]


def room(view: View) -> Command | None:
    hand, own = [view.faces[held.card] for held in view.hand], view.own
    face = min(hand, key=lambda f: _keep_worth(view, f, hand) - 1.5 * bool(f.trap))
    rest = [other.total_cost for other in hand if other is not face]
    growing = len(own.rooms) < max([ENOUGH_ROOMS, *rest]) and (len(hand) > 1 or len(own.rooms) < 3)
    cornered = own.lab <= 2 and len(own.rooms) < 3
    stuck = all(not held.affordable for held in view.hand) and len(hand) > 2
    lying_in_wait = (
        face.trap and len(own.rooms) < 7 and not any(view.faces[r.card].trap for r in own.rooms)
    )
    return (
        command("room", card=face.name) if growing or cornered or stuck or lying_in_wait else None
    )


def baskets(judge: Judge, most: int) -> list[tuple[float, tuple[str, ...], Cost]]:
    """Sets of up to three cards from hand that cost no more than `most`, best first."""
    view = judge.view
    names = [held.card for held in view.hand if view.faces[held.card].total_cost <= most]
    worths = {name: hoped_worth(judge, view.faces[name]) for name in set(names)}
    names = sorted((name for name in names if worths[name] > 0), key=lambda n: (-worths[n], n))[:7]
    found = []
    for cards in dict.fromkeys(c for size in (1, 2, 3) for c in combinations(names, size)):
        costs = [cost_of(view.faces[name].cost) for name in cards]
        cost = Cost(sum(c.generic for c in costs), "".join(c.letters for c in costs))
        if cost.total <= most:
            found.append((sum(worths[name] for name in cards), cards, cost))
    return sorted(found, key=lambda basket: -basket[0])


def reagents(judge: Judge) -> Command | None:
    view, own = judge.view, judge.view.own
    empty = sum(not room.reagent for room in own.rooms)
    heap = sorted((view.faces[name] for name in own.scrapheap), key=lambda face: not face.recycles)
    hand = sorted((view.faces[held.card] for held in view.hand), key=lambda face: face.total_cost)
    best: tuple[float, list[Face], list[Face]] = (0.0, [], [])
    for worth, cards, cost in baskets(judge, len(view.spendable) + 2 * empty):
        if worth <= best[0]:
            break
        spare = list(hand)
        for name in cards:
            spare.remove(view.faces[name])
        for order in (heap + spare, sorted(heap, key=lambda f: -len(f.ingredients)) + spare):
            taken = reagents_for(cost, view.spendable, [face.ingredients for face in order], empty)
            if taken is not None:
                burnt = [order[at] for at in taken if at >= len(heap)]
                used = [order[at] for at in taken if at < len(heap)]
                net = (
                    worth
                    - judge.burning * len(burnt)
                    - 0.25 * sum(not face.recycles for face in used)
                )
                best = max(best, (net, used, burnt), key=lambda plan: plan[0])
    _, used, burnt = best
    for face in used:
        heap.remove(face)
    extras = _extras(judge, heap)[: empty - len(used) - len(burnt)]
    if not used and not burnt and not extras:
        return None
    return command("reagents", cards=[f.name for f in used + extras], hand=[f.name for f in burnt])


def _extras(judge: Judge, heap: list[Face]) -> list[Face]:
    """What to put in the rooms left over: fuel for a trap, effects, then anything free."""
    rooms = [judge.view.faces[room.card] for room in judge.view.own.rooms]
    trap = next((cost_of(face.trap) for face in rooms if face.trap), Cost())
    free = [face for face in heap if face.recycles and face.ingredients]
    fuel = reagents_for(trap, "", [face.ingredients for face in free], len(rooms)) or []
    effects = [face for face in heap if not face.ingredients and _reagent_worth(judge, face) > 0.5]
    return [free[at] for at in fuel] + effects + [f for at, f in enumerate(free) if at not in fuel]


def _reagent_worth(judge: Judge, face: Face) -> float:
    clauses = clauses_of(face, "reagent")
    aims = islice(product(*_likely_aims(judge, clauses)), MOST_AIMS)
    return max((judge.script(face, clauses, aim) for aim in aims), default=0.0)


def expending(judge: Judge, dice: Dice) -> Command:
    """Expends what the best purchase needs, and keeps the rest for a trap or as a bluff."""
    view, own = judge.view, judge.view.own
    full = [(room.handle, view.faces[room.reagent]) for room in own.rooms if room.reagent]
    traps = [cost_of(view.faces[r.card].trap) for r in own.rooms if view.faces[r.card].trap]
    pool = view.spendable
    cost = next((cost for _, _, cost in baskets(judge, len(pool)) if covers(pool, cost)), Cost())
    abilities = any(
        clauses_of(view.faces[p.card], "activated") for p in (*own.servants, *own.nexuses)
    )
    saving = bool(traps) or (not abilities and dice.below(3) == 0)
    wanted = "".join(trap.letters for trap in traps)
    keep = []
    full.sort(key=lambda held: (held[1].recycles, held[1].ingredients not in wanted))
    for at, face in full:
        rest = without(pool, face.ingredients)
        if not face.ingredients:
            if _reagent_worth(judge, face) < 0:
                keep.append(at)
        elif covers(rest, cost) and (saving or not face.recycles):
            keep.append(at)
            pool = rest
    return command("keep", reagents=keep) if keep else command("expend")


def _fillings(action: Action) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each open choice of the action's first field, with each way to aim it."""
    picks = [field for field in action.fields if isinstance(field, Pick) and field.least]
    values = [[choice.value for choice in open_choices(pick.choices)] for pick in picks]
    for row in islice(product(*values), MOST_AIMS):
        yield row[0], row[1:]


def best_purchase(judge: Judge, actions: Sequence[Action]) -> Command | None:
    """The most rewarding assembly, activation or trap, if any is worth its price."""
    view, best, most = judge.view, None, 0.05
    pool, owed = view.spendable, view.own.owed
    sets = baskets(judge, len(pool) - owed) if pool and actions else []
    basket = next((cards for _, cards, cost in sets if covers(pool, cost, owed)), ())
    rooms = {room.handle: room.card for room in view.own.rooms}
    for action in actions:
        for value, aim in _fillings(action):
            if action.verb == "activate":
                worth = _activation_worth(judge, value, aim)
            elif action.verb == "spring":
                worth = assembly_worth(judge, view.faces[rooms[value]], aim) - _room_worth(view)
            else:
                worth = assembly_worth(judge, view.faces[value], aim)
                worth += PLANNED * (worth > 0 and value in basket)
            if worth > most:
                aims = dict(zip(("target", "second"), aim, strict=False))
                best, most = command(action.verb, **{action.fields[0].name: value}, **aims), worth
    return best


def _room_worth(view: View) -> float:
    """What springing a trap costs. A spare room is better used than kept."""
    rooms = len(view.own.rooms)
    worth = -0.6 if rooms > ENOUGH_ROOMS else 0.3
    if view.own.lab > LOW_LAB / 2:
        return worth
    return worth + 1.5 if rooms > 1 else inf


def _activation_worth(judge: Judge, value: str, aim: Sequence[str]) -> float:
    handle = value.rstrip("bcdefgh")
    piece = judge.pieces[handle]
    face = judge.view.faces[piece.card]
    scripts = [script for script in face.scripts if script.kind == "activated"]
    script = scripts[ord(value[-1]) - ord("a") if value != handle else 0]
    worth = judge.script(face, script.tolls + script.clauses, aim, handle)
    if "dispatch this" in script.tolls and piece.stats:
        # It is safe while it is away, but gives up its attack.
        worth += 0.1 * judge.whole(piece) - 0.2 * piece.stats.vandalism
    return worth
