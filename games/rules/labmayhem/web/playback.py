"""Lays out the beats of a recap as the few frames that the table plays back."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.rules.labmayhem.cards.faces import Face
from games.rules.labmayhem.recap import Beat
from games.rules.labmayhem.view import View
from games.rules.labmayhem.web.scene import Scene, scene_after

MOST_FRAMES = 10
MOST_LINES = 4  # of a caption; the log has the rest


class Still(Struct, frozen=True):
    view: View
    scene: Scene
    lines: list[str]
    card: Face | None
    is_clash: bool  # the blows land: the table is as it was, with what befalls each card


def stills_of(beats: Sequence[Beat]) -> list[Still]:
    return [_still(beat) for beat in _with_routine_joined(beats)[-MOST_FRAMES:]]


def _is_routine(beat: Beat) -> bool:
    return not beat.before.battle and all(line.kind == "routine" for line in beat.lines)


def _with_routine_joined(beats: Sequence[Beat]) -> list[Beat]:
    joined: list[Beat] = []
    for beat in beats:
        if joined and _is_routine(joined[-1]) and _is_routine(beat):
            joined[-1] = replace(joined[-1], after=beat.after, lines=joined[-1].lines + beat.lines)
        else:
            joined.append(beat)
    return joined


def _still(beat: Beat) -> Still:
    harm = _harm(beat.before, beat.after)
    is_clash = bool(beat.before.battle and not beat.after.battle)
    view = beat.before if is_clash or any(fate == "Falls" for fate in harm.values()) else beat.after
    notable = sorted(beat.lines, key=lambda line: line.kind == "routine")[:MOST_LINES]
    lines = [line.text for line in beat.lines if line in notable][:MOST_LINES]
    return Still(view, scene_after(view, harm), lines, beat.after.faces.get(beat.card), is_clash)


def _harm(before: View, after: View) -> dict[str, str]:
    """A tag for each spot that came off worse. Within a turn, a handle keeps its meaning."""
    now = after.pieces()
    left = {*now, *(piece.handle for side in after.sides for piece in side.hidden)}
    left |= {room.handle for side in after.sides for room in side.rooms}
    fates = {
        handle: f"−{now[handle].damage - piece.damage}"
        for handle, piece in before.pieces().items()
        if handle in now and now[handle].damage > piece.damage
    }
    rooms = [room.handle for side in before.sides for room in side.rooms]
    fates |= {handle: "Falls" for handle in (*before.pieces(), *rooms) if handle not in left}
    labs = {"own-lab": (before.own, after.own), "lab": (before.enemy, after.enemy)}
    for spot, (was, side) in labs.items():
        if (lost := was.lab - side.lab) > 0:
            fates[spot] = f"−{lost}"
    return fates
