"""0.1.0's two tables of commands, read from the registry."""

from collections.abc import Callable

from msgspec import Struct

from accounts.models import User
from games.models import Game
from games.play.commands import registry
from games.play.commands.registry import Handler, Scope, Sender, TableHandler


class TableCommand(Struct, frozen=True):
    usage: str
    summary: str
    obey: TableHandler
    statuses: tuple[str, ...]


class AccountCommand(Struct, frozen=True):
    usage: str
    summary: str
    obey: Callable[[User, str], str]


def _for_a_user(obey: Handler) -> Callable[[User, str], str]:
    return lambda user, text: obey(Sender(user), text)


_ANY_STATUS = (Game.Status.LOBBY, Game.Status.PLAYING, Game.Status.OVER)

TABLE_COMMANDS = {
    c.verb: TableCommand(c.usage, c.summary, c.obey, c.statuses or _ANY_STATUS)
    for c in registry.commands(Scope.TABLE)
}
ACCOUNT_COMMANDS = {
    c.verb: AccountCommand(c.usage, c.summary, _for_a_user(c.obey))
    for c in registry.commands(Scope.ANYWHERE)
}
