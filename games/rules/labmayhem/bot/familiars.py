"""Whom the standard bot keeps as its familiar, if anyone."""

from games.engine import Command, command
from games.rules.labmayhem.bot.appraisal import Appraiser, might, traits_of
from games.rules.labmayhem.view import PieceView

LOYALTY = 0.4  # a change must be better by this much, as it costs an attack
RUMMAGE = 3.0  # with a full lab
SHALLOW_LAB = 11  # below this, rummaging does more harm than good
SIEGE_STORES = 10  # more lab cards that it saves when the game looks like being long
PER_CARD = 0.25
RESOURCE = 0.7


def change(judge: Appraiser) -> Command | None:
    """No worth here depends on where a servant stands, so a change is never taken back."""
    own = judge.view.own
    best = max(own.entourage, key=lambda servant: _as_familiar(judge, servant), default=None)
    present = _as_familiar(judge, own.familiar) if own.familiar else 0.0
    if best and _as_familiar(judge, best) > max(present, 0) + LOYALTY:
        return command("familiar", servant=best.handle)
    return command("dismiss") if present < 0 else None


def _as_familiar(judge: Appraiser, servant: PieceView) -> float:
    """What it would do from the familiar zone, less the fighting that it would miss."""
    view, face = judge.view, judge.view.faces[servant.card]
    assert face.stats
    # Rummaging finds better cards and reagents, but empties the lab twice as fast.
    shallow = SHALLOW_LAB + SIEGE_STORES if judge.besieging else SHALLOW_LAB
    rummaging = min(PER_CARD * (view.own.lab - shallow), RUMMAGE)
    short = sum(view.faces[held.card].total_cost for held in view.hand) > len(view.own.rooms)
    gifts = sum(
        (RESOURCE + 0.8 * short if script.kind == "resource" else 0.3)
        for script in face.scripts
        if script.familiar
    )
    fighting = might(face.stats, max(face.stats.life - servant.damage, 1))
    fighting += 1.5 * (len(servant.attachments) + sum(servant.counters.values()))
    return rummaging + gifts - fighting - 0.5 * traits_of(face).lasting
