"""What the API takes and gives. These shapes are a promise: add to them, never change them."""

from datetime import datetime
from typing import Annotated, Any, Literal

from ninja import Field, Schema

from games.engine.match import MOST_COMMANDS
from games.engine.parsing.parser import LONGEST_LINE

LARGEST_PAGE = 200


class Problem(Schema):
    code: str = Field("refused", description="The kind of problem. Branch on this, not `detail`.")
    detail: str = Field(description="What was wrong and what would work.")


class Paging(Schema):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=LARGEST_PAGE)


class GameFilter(Paging):
    status: Literal["lobby", "playing", "over", "cancelled", "any"] = "any"
    your_turn: bool = Field(False, description="Only the games that wait for you.")


class EventFilter(Schema):
    since: int = Field(0, ge=0, le=10**9, description="The `next` of your last call.")
    limit: int = Field(100, ge=1, le=LARGEST_PAGE)


class Me(Schema):
    id: int
    name: str
    time_zone: str


class Seat(Schema):
    number: int = Field(description="Counted from 0. Commands call seat 0 `p1`.")
    name: str
    status: str
    team: int | None
    waiting: bool
    deadline: datetime | None
    place: int | None
    score: int | None
    asks_takeback: bool = Field(False, description="Answer `takeback yes` or `takeback no`.")


class Game(Schema):
    id: str
    name: str
    url: str
    rules: str
    status: str
    paused: bool
    ending: str
    summary: str
    options: dict[str, str]
    seats: list[Seat]
    your_seat: int | None
    your_turn: bool


class GamePage(Schema):
    items: list[Game]
    count: int


class Prompt(Schema):
    id: str = Field(description="Send it back with your move.")
    question: str
    required: bool = Field(description="Whether the game is waiting for this answer.")
    batch: bool = Field(description="Whether one move may hold several commands.")
    default: str | None = Field(description="The safe answer.")
    ready_moves: list[str] = Field(description="Some complete, legal answers; not all.")
    actions: list[dict[str, Any]] = Field(description="Each verb, with its typed fields.")


class Position(Game):
    view: dict[str, Any] | None = Field(description="What you can see. Its shape is the game's.")
    board: str = Field(description="The same as plain text.")
    prompt: Prompt | None
    may_ask_takeback: bool = Field(False, description="Whether you can send `takeback` now.")


class Command(Schema):
    verb: str = Field(max_length=40)
    values: dict[str, list[str] | int | dict[str, str | int]] = Field(default_factory=dict)


class Move(Schema):
    prompt_id: str = Field("", max_length=200, description="Only a move needs it.")
    commands: list[Annotated[str, Field(max_length=LONGEST_LINE)] | Command] = Field(
        min_length=1, max_length=MOST_COMMANDS, description="As typed, or as a verb and values."
    )


class Receipt(Schema):
    played: list[str]
    unplayed: str = Field(description="Why the rest of a batch was left, if it was.")
    answers: list[str] = Field([], description="What commands such as `resign` answered.")


class Event(Schema):
    text: str
    kind: str
    at: datetime
    private: bool
    rewound: bool = Field(False, description="Its move has since been taken back.")


class EventPage(Schema):
    items: list[Event]
    next: int
    more: bool


class Standing(Schema):
    position: int
    player: str
    user_id: int
    division: int
    played: int
    wins: int
    points: float
    tie_breaks: dict[str, float]
    withdrawn: bool
    champion: bool = Field(False, description="Holds or shares the title of a finished season.")
    knockout: str = Field("", description="The last stage reached, such as `Final`, or empty.")
    next_division: int | None = Field(None, description="Null until the season has finished.")


class Standings(Schema):
    id: str
    name: str
    rules: str
    status: str
    rounds_closed: int
    tie_breaks: list[str] = Field(description="In the order that they apply.")
    items: list[Standing]
    count: int
