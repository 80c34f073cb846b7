"""Every command of the service, declared once for the parser, help, mail, pages and the API.

An app declares its own with these decorators, in a module that its `AppConfig.ready` imports.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from django.db import transaction
from msgspec import Struct

from accounts.models import User
from games.play.locked import LockedGame


class Scope(Enum):
    TABLE = auto()  # in a message about a game, with that game locked
    NO_TABLE = auto()  # in a message about no game, such as a reply to a digest
    ANYWHERE = auto()  # in either, before any game is locked


class Takes(Enum):
    """What may follow a verb, by which the mail reader tells a command from talk."""

    NOTHING = auto()
    TEXT = auto()
    LENGTH = auto()  # of time, perhaps after a player's name
    PAGE = auto()  # nothing, or the number of a page
    AGREEMENT = auto()  # nothing, though people go on: "Yes, I'm in"


class Sender(Struct, frozen=True):
    user: User
    game_id: str = ""
    topic: str = ""  # for a message about no game, the page that the answered mail was about


class ServiceCommand(Struct, frozen=True):
    scope: Scope
    obey: Callable[..., str]
    usage: str  # its verb, and then its argument as help shows it
    summary: str  # empty for one that help leaves out, since another's summary names it
    aliases: tuple[str, ...] = ()
    # A verb that is an everyday word has a pattern. Only a line that fits it is the command.
    takes: Takes | re.Pattern[str] = Takes.NOTHING
    statuses: tuple[str, ...] = ()  # of a game in which help lists it; empty for any
    before_play: bool = False  # for a lobby or a guest: to a seated player its words are talk
    needs_decks: bool = False
    is_button: bool = False  # on the table's page
    is_urgent: bool = False  # a line that begins with it is answered, whatever follows
    most: int | None = None  # times in one message, for one that is much work

    @property
    def verb(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def words(self) -> tuple[str, ...]:
        return self.verb, *self.aliases

    def run(self, *arguments: object) -> str:
        """In a savepoint, so that a refusal undoes this command and no other."""
        with transaction.atomic():
            return self.obey(*arguments)


_COMMANDS: list[ServiceCommand] = []
_BY_WORD: dict[Scope, dict[str, ServiceCommand]] = {scope: {} for scope in Scope}

TableHandler = Callable[[LockedGame, User, str], str]
Handler = Callable[[Sender, str], str]


def at_table(usage: str, summary: str, **traits: Any) -> Callable[[TableHandler], TableHandler]:
    return _declaring(Scope.TABLE, usage, summary, traits)


def anywhere(usage: str, summary: str, **traits: Any) -> Callable[[Handler], Handler]:
    return _declaring(Scope.ANYWHERE, usage, summary, traits)


def without_table(usage: str, summary: str, **traits: Any) -> Callable[[Handler], Handler]:
    return _declaring(Scope.NO_TABLE, usage, summary, traits)


def _declaring(
    scope: Scope, usage: str, summary: str, traits: dict[str, Any]
) -> Callable[[Any], Any]:
    def declare(obey: Any) -> Any:
        command = ServiceCommand(scope, obey, usage, summary, **traits)
        rivals = Scope if scope is Scope.ANYWHERE else (scope, Scope.ANYWHERE)
        if taken := by_word(*rivals).keys() & command.words:
            raise ValueError(f"Two commands are called {sorted(taken)}.")
        _COMMANDS.append(command)
        _BY_WORD[scope].update(dict.fromkeys(command.words, command))
        return obey

    return declare


def commands(*scopes: Scope) -> list[ServiceCommand]:
    """Those that help lists."""
    return [each for scope in scopes for each in _COMMANDS if each.scope is scope and each.summary]


def by_word(*scopes: Scope) -> dict[str, ServiceCommand]:
    return {word: command for scope in scopes for word, command in _BY_WORD[scope].items()}


def find(word: str) -> ServiceCommand | None:
    """In any scope. Commands that share a word take the same kind of argument."""
    return next((named[word] for named in _BY_WORD.values() if word in named), None)


def everyday_words() -> set[str]:
    return {word for c in _COMMANDS if isinstance(c.takes, re.Pattern) for word in c.words}
