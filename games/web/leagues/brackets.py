"""A knockout as the columns that `leagues/bracket.html` draws."""

from msgspec import Struct

from games.leagues.pairing import knockout
from games.leagues.scoring.bracket import Stage, Tie
from games.leagues.scoring.results import Kind
from games.leagues.seasons.outcome import Placing, SeasonOutcome


class Side(Struct, frozen=True):
    name: str
    user_id: int
    through: bool
    out: bool


class Box(Struct, frozen=True):
    sides: tuple[Side, ...] = ()  # none before it is drawn
    note: str = "To be drawn"
    game: str = ""


class Column(Struct, frozen=True):
    title: str
    boxes: list[Box]
    joined: bool  # each two boxes lead to one in the next column


def columns(outcome: SeasonOutcome, division: int, *, running: bool) -> list[Column]:
    if not (stages := outcome.brackets[division]):
        return []
    placings = {placing.player: placing for placing in outcome.divisions[division]}
    drawn = [
        Column(stage.title, [_box(tie, placings) for tie in stage.ties], _leads(stage, following))
        for stage, following in zip(stages, [*stages[1:], None], strict=True)
    ]
    left = len(stages[-1].ties)
    while running and left > 1:
        # Each round is seeded afresh, so only the way to the final is known before the draw.
        drawn[-1] = Column(drawn[-1].title, drawn[-1].boxes, joined=left == 2)
        drawn.append(Column(knockout.title(left), [Box()] * (left // 2), joined=False))
        left //= 2
    return drawn


def _leads(stage: Stage, following: Stage | None) -> bool:
    if following is None:
        return False
    onward = [player for tie in following.ties for player in tie.result.players]
    if len(following.ties) == 1:
        return len(stage.ties) == 2
    through = [tie.through for tie in stage.ties]
    return through == onward and len(through) == 2 * len(following.ties)


def _box(tie: Tie, placings: dict[int, Placing]) -> Box:
    sides = tuple(
        Side(placings[p].name, placings[p].user_id, p == tie.through, tie.through not in (p, None))
        for p in tie.result.players
    )
    note = tie.fate(tie.through or tie.result.players[0])
    if tie.through and tie.result.game:
        void = "Void: " if tie.result.kind == Kind.VOID and not tie.was_changed else ""
        note = f"{void}{placings[tie.through].name} {note.lower()}"
    if tie.through and placings[tie.through].withdrawn:
        note += ", then withdrew"
    return Box(sides, note, tie.result.game)
