"""The commands that only ask, and change nothing."""

from collections.abc import Iterable

from accounts.models import User
from games.engine.boards.rendering import as_text
from games.engine.parsing.hints import hints
from games.engine.prompts import Prompt
from games.engine.refusals import Refusal, listed
from games.models import Game
from games.play import projection
from games.play.commands import echoes, registry
from games.play.commands.arguments import ANY_GAME, fitting, plain
from games.play.commands.registry import (
    Scope,
    Sender,
    ServiceCommand,
    anywhere,
    at_table,
    without_table,
)
from games.play.locked import LockedGame
from games.rules import registered, rules_named

MOST_LOG_LINES = 200


@at_table("help", "List what you can send now.", is_urgent=True, most=3)
def _help(table: LockedGame, user: User, text: str) -> str:
    lines = []
    prompt = _prompt(table, user)
    for hint in hints(prompt) if prompt else ():
        example = f" For example “{hint.examples[0]}”." if hint.examples else ""
        lines.append(f"{hint.usage}: {hint.summary}{example}")
    lines += [f"{verb} NAME: {summary}" for verb, summary in table.rules.lookups.items()]
    offered = [
        command
        for command in registry.commands(Scope.TABLE, Scope.ANYWHERE)
        if table.game.status in (command.statuses or Game.Status.values)
        and (table.rules.decks or not command.needs_decks)
    ]
    return _listing("You can send:", lines, offered)


@without_table("help", "List what you can send now.", is_urgent=True)
def help_without_table(sender: Sender, text: str) -> str:
    opening = "To move, reply to a mail of that game. Here you can send:"
    return _listing(opening, [], registry.commands(Scope.NO_TABLE, Scope.ANYWHERE))


def _listing(opening: str, lines: list[str], commands: Iterable[ServiceCommand]) -> str:
    lines = [*lines, *(f"{command.usage}: {command.summary}" for command in commands)]
    return "\n".join([opening, *(f"· {line}" for line in dict.fromkeys(lines))])


@without_table("status", "", is_urgent=True, most=3)
def _status_without_table(sender: Sender, text: str) -> str:
    return registry.by_word(Scope.ANYWHERE)["games"].obey(sender, text)


@at_table("status", "See the present position.", is_urgent=True, most=3)
def _status(table: LockedGame, user: User, text: str) -> str:
    if table.game.status == Game.Status.LOBBY:
        taken = f"{len(table.seats)} of {table.game.capacity}"
        return f"The game has not started. {taken} seats are taken."
    if not table.is_playing or table.game.pause:
        return "The game is paused." if table.game.pause else "The game is over."
    prompt = _prompt(table, user)
    return prompt.question if prompt else "The game is in progress."


def _prompt(table: LockedGame, user: User) -> Prompt | None:
    seat = table.find_seat(user)
    if seat and seat.is_human and table.is_playing and seat.user and seat.user.may_play:
        return table.match.prompt(seat.number)
    return None


@at_table(
    "log", "Read the story so far.", aliases=("history",), takes=fitting(r"\d{0,4}|all"), most=3
)
def _log(table: LockedGame, user: User, text: str) -> str:
    if not projection.may_see(table.game, table.seats, user):
        raise Refusal("You have no seat at this table.")
    count = plain(text)
    most = min(int(count), MOST_LOG_LINES) if count.isdecimal() else MOST_LOG_LINES
    lines = projection.log(projection.position(table.game, user, table.seats), most=most + 1)
    if not lines:
        return "Nothing has happened yet."
    opening = "The story so far:"
    if len(lines) > most:
        opening, lines = f"The last {most} lines. The table's page has them all.", lines[1:]
    return echoes.of_log(table, "\n".join([opening, *(f"· {line.marked}" for line in lines)]))


@anywhere("rules [GAME]", "Read the rules.", takes=fitting(f"(?:of |for )?(?:{ANY_GAME})|"), most=3)
def _rules(sender: Sender, text: str) -> str:
    name = plain(text).removeprefix("of ").removeprefix("for ")
    if sender.game_id and not name:
        name = Game.objects.values_list("rules", flat=True).get(pk=sender.game_id)
    if not name:
        offers = [f"“rules {slug}”" for slug in registered()]
        return f"Which game? Send {listed(offers, 'or')}."
    rules = rules_named(name)
    return f"{rules.title}. {rules.blurb}\n\n{as_text(rules.rulebook())}".strip()


def look_up(table: LockedGame, verb: str, text: str) -> str:
    """One of the game's own questions, such as `card`."""
    if not table.game.state:
        raise Refusal("This game has not started yet.")
    return as_text([table.match.rules.look_up(table.match.state, verb, text[:200])])
