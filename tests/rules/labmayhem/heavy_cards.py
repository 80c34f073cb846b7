"""Legal cards that make a move as much work as they can, each as a position and a message."""

from tests.rules.labmayhem.duel import HOUND, OX, duel, nexus, servant, spell


def _swarm(*lines, theirs=()):
    token = servant("Mite", "1/1/0/9", "token: yes", *lines)
    return duel(hand=[spell("Hatch", "create 30 Mite")], theirs=theirs, cards=[token])


def _buffs():
    return _swarm("when a servant enters play: each servant gets +1/+1/+0/+1"), ["assemble Hatch"]


def _counters():
    lines = (
        "when this enters play: place 1 +1/+1/+0/+1 counter on this",
        "when a servant gets a counter: place 1 +1/+1/+0/+1 counter on each other servant",
    )
    return _swarm(*lines), ["assemble Hatch"]


def _auras():
    aura = "always: each servant gets +1/+0/+0/+0 for each damaged enemy Combustion servant"
    lines = (*[aura] * 2, *["always: each servant gains mobile"] * 2)
    game = _swarm(*lines, "when a servant enters play: heal 1 from this", theirs=[OX] * 30)
    return game, ["assemble Hatch"]


def _silent():
    lines = ["when a servant enters play: heal 1 from each servant; unstun each servant"] * 5
    return _swarm(*lines), ["assemble Hatch"]


def _hiding():
    lines = ("when this enters play: hide this until end of turn; create 2 Mite",)
    return _swarm(*lines), ["standing triggers auto", "assemble Hatch"]


def _repeats():
    pump = nexus("Pump", "pay C: make C; each servant gets +1/+0/+0/+0; heal 1 from each servant")
    return duel(mine=[pump, *[OX] * 30], theirs=[OX] * 30, ingredients="C"), ["activate n1"] * 100


def _blocks():
    basilisk = servant("Basilisk", "2/2/0/5", "when this damages a servant: scrap that")
    game = duel(mine=[basilisk] * 30, theirs=[HOUND, *[OX] * 29])
    return game.play("standing blocks safe", seat=1), ["attack all -> e1", "end auto"]


def _orders():
    works = [
        nexus(f"Works {a}", f"at the end of your turn: heal {n + 1} from target servant")
        for n, a in enumerate("ABCD")
    ]
    return duel(mine=[*works, *[OX] * 30], theirs=[OX] * 30), ["end"]


HEAVY_MOVES = {
    "tokens that buff each other": _buffs,
    "counters that breed counters": _counters,
    "auras that count": _auras,
    "triggers that do nothing": _silent,
    "tokens that hide and breed": _hiding,
    "one ability a hundred times": _repeats,
    "safe blocks against thirty": _blocks,
    "idle questions on a full table": _orders,
}
