"""The protocol that a game implements. `docs/adding-a-game.md` walks through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from games.engine.boards.document import Board, Chip, Section
from games.engine.commands import Command
from games.engine.decks import DeckRules
from games.engine.dice import Dice
from games.engine.events import Log
from games.engine.options import Option
from games.engine.prompts import Action, Prompt, Switch

State = TypeVar("State", bound=Struct)
View = TypeVar("View", bound=Struct)

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]
# Reads the rest of a message: the commands whose opening words fit one of these actions.
ReadAhead = Callable[[Sequence[Action]], list[Command]]


class Setup(Struct, frozen=True):
    players: int
    seed: str
    options: dict[str, str] = {}
    decks: tuple[str, ...] = ()  # one canonical list a seat, in games that have decks
    card_set: str = ""


class Result(Struct, frozen=True):
    summary: str
    places: tuple[int, ...]  # by seat; 1 is best, and a tie or a team shares a place
    scores: tuple[int, ...]  # by seat; in a team game, the team's score
    teams: tuple[int, ...] = ()  # by seat, in a team game


class Rules(ABC, Generic[State, View]):
    slug: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    player_counts: ClassVar[range]
    state_type: type[State]
    verbs: ClassVar[frozenset[str]]  # every verb and alias: how mail tells a move from a greeting
    options: ClassVar[tuple[Option, ...]] = ()
    # `upgrades[n]` turns saved state of version n + 1 into the next, so appending one is the bump.
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()
    lookups: ClassVar[Mapping[str, str]] = {}  # questions such as `card`, each with its help
    move_forms: ClassVar[tuple[str, ...]] = ()  # suggested for a line of a batch: `play CARD`
    introduction: ClassVar[tuple[str, ...]] = ()  # how to win, in three lines, for a first mail
    decks: ClassVar[DeckRules | None] = None
    # Raised by one whenever the same moves would give another position or log. A game keeps the
    # edition that dealt it, so the class goes on playing the earlier ones: see `in_edition`.
    edition: int = 1

    def in_edition(self, edition: int) -> "Rules[State, View]":
        """The rules that play an earlier edition: by default these, reading `self.edition`."""
        earlier = copy(self)
        earlier.edition = edition
        return earlier

    @abstractmethod
    def start(self, setup: Setup, log: Log) -> State:
        """Deals. Options are already settled, and decks checked."""

    @abstractmethod
    def waiting(self, state: State) -> tuple[int, ...]:
        """The seats whose prompt has a default, which are those the game waits for."""

    @abstractmethod
    def prompt(self, state: State, seat: int) -> Prompt:
        """What the seat may do in an unfinished game, even if that is nothing."""

    @abstractmethod
    def play(self, state: State, seat: int, command: Command, log: Log) -> None:
        """Carries out a command that fits the seat's prompt, on the engine's working copy.

        It may raise `Refusal` at any point before `log.reveal()`; the copy is then thrown away.
        """

    @abstractmethod
    def result(self, state: State) -> Result | None: ...

    @abstractmethod
    def turns(self, state: State) -> int:
        """How many turns have begun, over all players."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What a seat, or with None the public, knows. Build it field by field."""

    @abstractmethod
    def board(self, view: View) -> Board: ...

    @abstractmethod
    def bot(self, view: View, prompt: Prompt, dice: Dice) -> Command:
        """A legal answer to a required prompt."""

    @abstractmethod
    def cards(self, state: State) -> list[str]:
        """The name of every real card, wherever it lies. The contract holds this constant."""

    @abstractmethod
    def redeal(self, state: State, seat: int | None, dice: Dice) -> None:
        """Changes at random all that the seat cannot know, for the two-worlds test."""

    def decision(self, state: State, seat: int) -> str:
        """The `decision` of a waiting seat's prompt. Override it to spare building the prompt."""
        return self.prompt(state, seat).decision

    def attach(self, state: State, card_set: str) -> None:
        """Hands freshly loaded state its card set, which is stored once and not with each move."""

    def look_ahead(self, state: State, seat: int, command: Command, later: ReadAhead) -> Command:
        """A command of a batch, with optional fields filled in to suit the lines after it."""
        return command

    def held_lines(self, view: View) -> Sequence[str]:
        """What the reader has done that stays out of the log while they can still undo it."""
        return ()

    def recap(self, state: State, seat: int, command: Command, reader: int | None) -> Sequence[Any]:
        """What the reader sees of a command that was played on this state, for `SLUG/recap.html`.

        Like a view, it holds nothing that is hidden from them. It leaves the state as it is.
        """
        return ()

    def teams(self, players: int) -> tuple[int, ...]:
        """Each seat's team at a table of this size; empty when everyone plays alone."""
        return ()

    def first_player(self, state: State) -> int:
        """The seat that took the game's first turn."""
        return 0

    def progress(self, view: View) -> float | None:
        """Roughly how much of the game is over, from 0 to 1, by the public view."""
        return None

    def easy_bot(self, view: View, prompt: Prompt, dice: Dice) -> Command:
        """A weaker opponent than `bot`, which a player may choose for a practice game."""
        return self.bot(view, prompt, dice)

    @property
    def has_easy_bot(self) -> bool:
        return type(self).easy_bot is not Rules.easy_bot

    def expected_days(self, players: int, options: Mapping[str, str]) -> float | None:
        """The median length that `simulate --looks 2` measures, for forms and league rounds."""
        return None

    def standing_orders(self, view: View, prompt: Prompt) -> list[Command]:
        """The standing orders that a bot would leave behind after moving."""
        return []

    def switches(self, view: View, prompt: Prompt) -> Sequence[Switch]:
        """The seat's standing orders, for the web table to show what is in force."""
        return ()

    def rulebook(self) -> tuple[Section, ...]:
        """The game's rules page, which the site renders."""
        return ()

    def coach(self, view: View, prompt: Prompt) -> str:
        """A short tip on the seat's present decision, for a practice game. It may use `who`."""
        return ""

    def table_coach(self, view: View, prompt: Prompt) -> str:
        """The same tip for the web table, where moves are tapped and not typed."""
        return self.coach(view, prompt)

    def taps(self, view: View, prompt: Prompt) -> tuple[Section, ...]:
        """A mail's buttons. Each section stands in for the board's section of the same title."""
        return ()

    def cards_played(self, view: View, lines: Sequence[str]) -> tuple[Chip, ...]:
        """The cards of these log lines, which are others' plays, with their text for a mail."""
        return ()

    def piece_names(self, card_set: str) -> list[str]:
        """The public names that moves use: every card, and one handle of each kind, as `s1`."""
        return []

    def look_up(self, state: State, verb: str, text: str) -> Section:
        """Answers one of `lookups` from facts that are open to everyone."""
        raise NotImplementedError(verb)


AnyRules = Rules[Any, Any]
