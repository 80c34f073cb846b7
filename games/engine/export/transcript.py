"""The export of a finished game: its stored format, and reading it back from a file."""

import hashlib
import json
from typing import Annotated, Any, Literal, NoReturn

import msgspec
from msgspec import Meta, Struct

from games.engine.commands import Command
from games.engine.refusals import Refusal

FORMAT, VERSION = "turnpost-game", 1
LARGEST_FILE = 32 * 2**20  # bytes; a long nine-player game is under 1 MB

_Seat = Annotated[int, Meta(ge=0, le=99)]


class Said(Struct, frozen=True, omit_defaults=True):
    text: str  # `{p0}` stands for the first seat's player
    to: _Seat | None = None  # None is everyone


class Player(Struct, frozen=True):
    name: str
    luck: str  # this seat's part of the seed
    status: Literal["human", "bot", "held", "resigned", "forfeited"]
    deck: str = ""

    @property
    def left(self) -> bool:
        return self.status in ("resigned", "forfeited")


class Entry(Struct, frozen=True, omit_defaults=True):
    """One move. The first is the deal."""

    kind: Literal["deal", "player", "bot", "timeout", "repair"]
    at: str
    position: str  # the `fingerprint` of the state that it left
    seat: _Seat | None = None
    commands: list[Command] = []
    log: list[Said] = []
    announcements: list[str] = []  # by the service, after it; no part of the proof
    back_to: int | None = None  # a rewind: the number of the move whose position it restores
    rewound: bool = False


class ExportedResult(Struct, frozen=True):
    ending: Literal["played", "conceded", "adjudicated", "abandoned", "void"]
    summary: str
    places: tuple[int | None, ...]
    scores: tuple[int | None, ...]


class Transcript(Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    id: str
    name: str
    rules: str
    edition: str  # of those rules: its number, or from 0.1.0 a hash of their source
    options: dict[str, str]
    commitment: str
    secret: str
    players: list[Player]
    outcome: ExportedResult
    moves: list[Entry]
    # Saved states, which later releases can upgrade and compare however they word the log.
    dealt: dict[str, Any]
    final: dict[str, Any]
    card_set: str = ""


def fingerprint(saved: bytes) -> str:
    canonical = msgspec.json.encode(msgspec.json.decode(saved), order="sorted")
    return hashlib.sha256(canonical).hexdigest()[:16]


def _number(text: str) -> float:
    """Some tools save 2 as 2.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _no_number(word: str) -> NoReturn:
    raise Refusal(f"The export is damaged: it has {word} where a number should be.")


def read_transcript(raw: bytes) -> Transcript:
    """Takes any Unicode encoding that an editor may have saved it in."""
    if len(raw) > LARGEST_FILE:
        raise Refusal(f"The file is larger than {LARGEST_FILE // 2**20} MB, so it is no export.")
    try:
        text = raw.decode(json.detect_encoding(raw))
        if not text.strip():
            raise Refusal("The file is empty.")
        data = json.loads(text, parse_float=_number, parse_constant=_no_number)
        # Our codec refuses what Python's lets by: lone surrogates, and nesting near the limit.
        data = msgspec.json.decode(msgspec.json.encode(data))
    except UnicodeError:
        raise Refusal("The file is not UTF-8 text. Download the export again.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(
            f"The file is not JSON, or is cut short: see {place} ({error.msg})."
        ) from None
    except (RecursionError, ValueError, OverflowError):
        raise Refusal("The file is nested too deeply, or holds too large a number.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refusal(f"This is JSON, but no game's export: its “format” is not “{FORMAT}”.")
    if data.get("version") != VERSION:
        version = json.dumps(data.get("version"))[:20]
        raise Refusal(f"The export is of version {version}; this Turnpost reads {VERSION}.")
    try:
        return msgspec.convert(data, Transcript)
    except msgspec.ValidationError as error:
        raise Refusal(f"The export is damaged: {str(error)[:300]}.") from None
