"""What a reader missed since their last move, sorted into news and a short account."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.boards.document import Cards, Chip, Section
from games.play import projection
from games.play.projection import LogLine, Position
from games.rules import rules_named

MOST_READ = 400  # lines of the log, most of which are routine


class Story(Struct, frozen=True):
    news: list[str]
    lines: list[LogLine]
    cards: tuple[Chip, ...]  # that others played, with their text

    @property
    def sections(self) -> tuple[Section, ...]:
        return (Section("What they played", (Cards(self.cards),)),) if self.cards else ()


def story_of(seen: Position) -> Story:
    log = projection.log(seen, since=seen.acted_at, most=MOST_READ)
    own = projection.last_own_moves(seen)
    told = [
        replace(line, text=line.marked)
        for line in log
        if line.kind not in ("news", "routine") and not (line.kind == "play" and line.move in own)
    ]
    plays = [line.text for line in told if line.kind == "play" and not line.rewound]
    return Story(
        news=_latest_news(log),
        lines=_without_empty_turns(told),
        cards=rules_named(seen.table.rules).cards_played(seen.view, plays),
    )


def _latest_news(log: list[LogLine]) -> list[str]:
    """One move's, since two rounds told together could be taken for one."""
    news = [line for line in log if line.kind == "news" and not line.rewound]
    return [line.text for line in news if line.move == news[-1].move]


def _without_empty_turns(lines: list[LogLine]) -> list[LogLine]:
    following = [*(line.kind for line in lines[1:]), "heading"]
    pairs = zip(lines, following, strict=False)
    return [line for line, after in pairs if not (line.kind == after == "heading")]
