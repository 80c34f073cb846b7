"""The commands that list a table as open, show the open tables, and take a seat at one."""

import re

from django.conf import settings
from django.urls import reverse

from accounts.mentions import literal, mention
from accounts.models import User
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal, listed
from games.models import Game, Notice, Playgroup
from games.play import overview
from games.play.commands.arguments import ANY_GAME, fitting, plain
from games.play.commands.profile import introduction_wanted
from games.play.commands.registry import Sender, anywhere, at_table, without_table
from games.play.lobby import lobbies, open_tables
from games.play.locked import LockedGame
from games.play.projection import TableFacts
from games.play.transaction import locked_game
from games.rules import rules_named

MOST_SHOWN = 20
MOST_OFFERED = 4

_THIS_TABLE = "(?:(?:the|this|my) )?table"
_OPEN = fitting(rf"tables|games|(?:{_THIS_TABLE} ?)?(?:in .{{1,80}})?")
_LOBBY = (Game.Status.LOBBY,)


@anywhere("tables [GAME]", "List the open tables.", takes=fitting(f"(?:of |for )?(?:{ANY_GAME})|"))
def _tables(sender: Sender, text: str) -> str:
    games = open_tables.open_to(sender.user).exclude(seats__user=sender.user)
    if name := re.sub(r"^(?:of|for) ", "", plain(text)):
        games = games.filter(rules=rules_named(name).slug)
    tables = overview.listed_tables(games[: MOST_SHOWN + 1])
    if not tables:
        return "No table is open to you just now. To list your own, add “open” to a “new” command."
    lines = ["Open tables:", *_choices(tables[:MOST_SHOWN])]
    if len(tables) > MOST_SHOWN:
        lines.append(f"There are more: {settings.SITE_URL}{reverse('open_tables')}")
    return "\n".join(lines)


def _choices(tables: list[TableFacts]) -> list[str]:
    offers = listed([f"“sit {table.id}”" for table in tables[:MOST_OFFERED]], "or")
    lines = [f"· sit {table.id}: {_described(table)}" for table in tables]
    return [*lines, f"To take a seat, send {offers}."]


def _described(table: TableFacts) -> str:
    people = listed([mention(User(pk=seat.user_id)) for seat in table.seats if seat.user_id])
    seats = f"{len(table.seats)} of {table.capacity} seats taken"
    return f"{literal(table.name)} ({table.title}), with {people}; {seats}; {table.clock}."


@anywhere(
    "sit at TABLE",
    "Take a seat at an open table, by its name or code.",
    takes=fitting(r"[a-z2-7]{10}|at .{1,80}"),
)
def _sit(sender: Sender, text: str) -> str:
    user = sender.user
    with locked_game(_table_meant(user, text)) as table:
        open_tables.join(table, user)
        if not table.is_playing:
            # Their own mail of the game, to which they can answer `deck` or `leave`.
            text = "You will be told when the game begins."
            table.tell(user, Notice.Kind.TABLE, "You have a seat", text)
    url = settings.SITE_URL + table.game.get_absolute_url()
    return f"You have a seat at a table of {table.rules.title}: {url}{introduction_wanted(user)}"


def _table_meant(user: User, text: str) -> str:
    typed = folded(plain(text).removeprefix("at "))
    if user.seats.filter(game=typed).exists():
        raise Refusal("You already have a seat at that table.")
    names = dict(open_tables.open_to(user).values_list("pk", "name"))
    meant = [typed] if typed in names else [pk for pk in names if folded(names[pk]) == typed]
    if len(meant) > 1:
        tables = overview.listed_tables(Game.objects.filter(pk__in=meant[:MOST_SHOWN]))
        raise Refusal("\n".join(["Several open tables have that name:", *_choices(tables)]))
    if not meant:
        raise Refusal("No such table is open to you. To see those that are, send “tables”.")
    return meant[0]


@at_table(
    "open [in GROUP]",
    "List your table as open, until “unlist”.",
    takes=_OPEN,
    statuses=_LOBBY,
    before_play=True,
)
def _open(table: LockedGame, user: User, text: str) -> str:
    if plain(text) in ("tables", "games"):
        return _tables(Sender(user), "")
    return list_as_open(table, user, re.sub(rf"^(?:{_THIS_TABLE} ?)?(?:in )?", "", plain(text)))


@without_table("open", "", takes=_OPEN)
def _open_without_table(sender: Sender, text: str) -> str:
    if plain(text) in ("tables", "games"):
        return _tables(sender, "")
    raise Refusal("To list a table, reply to a mail of that table. To find one, send “tables”.")


@at_table("unlist", "", takes=fitting(f"{_THIS_TABLE}|"), statuses=_LOBBY, before_play=True)
def _unlist(table: LockedGame, user: User, text: str) -> str:
    open_tables.unlist(table, user)
    return "Your table is no longer listed as open."


def list_as_open(table: LockedGame, host: User, group_name: str) -> str:
    lobbies.require_host(table, host)
    open_tables.list_table(table, host, _group_meant(table, host, group_name))
    group = table.game.group
    audience = f"Members of “{literal(group.name)}”" if group else "Anyone on this site"
    return f"{audience} can now find your table and take a seat."


def _group_meant(table: LockedGame, host: User, name: str) -> Playgroup | None:
    """With no name: the table's group, or the whole of an open site, or the host's only group."""
    groups = list(open_tables.groups_of(host))
    if not name and (table.game.group_id or settings.OPEN_SIGNUP or not groups):
        return None
    meant = [group for group in groups if folded(name) in (group.pk, folded(group.name))]
    meant = meant or [group for group in groups if folded(name) in folded(group.name)]
    if len(meant) == 1:
        return meant[0]
    if not groups:
        raise Refusal("You belong to no group.")
    names = [folded(group.name) for group in groups]
    offers = [
        f"“open in {literal(group.name) if names.count(folded(group.name)) == 1 else group.pk}”"
        for group in (meant or groups)[:MOST_OFFERED]
    ]
    raise Refusal(f"In which group? Write {listed(offers, 'or')}.")
