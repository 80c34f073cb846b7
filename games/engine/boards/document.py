"""One board for several media: a small tree that renders to plain text and mail-safe HTML."""

from collections.abc import Iterable

from msgspec import Struct


class Tap(Struct, frozen=True):
    """A button of a mail, which opens a reply with these lines. It is legal as it stands."""

    label: str
    lines: tuple[str, ...]  # typed commands, played as one message
    draft: bool = False  # meant to be edited before it is sent

    @property
    def text(self) -> str:
        return "; ".join(self.lines)


class Chip(Struct, frozen=True):
    """A card. Colour and symbol only decorate: the name, stats and detail say everything."""

    name: str
    colour: str = ""  # "#rrggbb"
    symbol: str = ""
    detail: str = ""  # rules text; cards with a detail are listed one to a line
    stats: tuple[str, ...] = ()  # one for each of `Cards.columns`
    taps: tuple[Tap, ...] = ()  # what can be done with it


class Text(Struct, frozen=True, tag=True):
    text: str
    minor: bool = False  # a turn mail leaves it to `status` and the web


class Cards(Struct, frozen=True, tag=True):
    cards: tuple[Chip, ...]
    label: str = ""
    empty: str = "none"
    columns: tuple[str, ...] = ()  # the names of up to four stats
    minor: bool = False


class Table(Struct, frozen=True, tag=True):
    """Keep it to four short columns, so that it fits a phone."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Taps(Struct, frozen=True, tag=True):
    """A row of buttons. A draft's lines are shown above its button."""

    taps: tuple[Tap, ...]
    label: str = ""


Block = Text | Cards | Table | Taps


class Section(Struct, frozen=True):
    title: str
    blocks: tuple[Block, ...]
    minor: bool = False


class Board(Struct, frozen=True):
    private: tuple[Section, ...]  # the hand, and whatever else only this seat knows
    public: tuple[Section, ...]


def essentials(sections: Iterable[Section]) -> tuple[Section, ...]:
    """Without what is minor."""
    return tuple(
        Section(section.title, blocks)
        for section in sections
        if not section.minor and (blocks := tuple(filter(_matters, section.blocks)))
    )


def _matters(block: Block) -> bool:
    return not (isinstance(block, Text | Cards) and block.minor)
