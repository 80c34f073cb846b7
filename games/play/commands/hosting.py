"""The commands that open a table and invite people to it."""

from django.conf import settings
from django.db.models import Q

from accounts.mentions import literal
from accounts.models import User
from games.engine.match import check_players
from games.engine.options import offered
from games.engine.parsing.words import folded
from games.engine.refusals import Refusal, listed
from games.engine.rules import AnyRules
from games.models import Game, Invitation, Notice
from games.play.commands.arguments import ANY_GAME, fitting
from games.play.commands.finding import list_as_open
from games.play.commands.registry import Sender, anywhere
from games.play.commands.table_requests import (
    BEFORE_GAME,
    TableRequest,
    game_and_rest,
    read_request,
)
from games.play.lobby import invitations, lobbies
from games.play.locked import LockedGame
from games.play.transaction import locked_game


@anywhere(
    "new GAME with ann@example.org, Ben, 2 bots",
    "Open a table and invite. Add a clock or options, such as 24h.",
    takes=fitting(rf"{BEFORE_GAME}(?:(?:{ANY_GAME})\b|\w+ with .*(?:@|bot)).*|game|"),
)
def _new(sender: Sender, text: str) -> str:
    rules, rest = game_and_rest(text)
    request, host = read_request(rules, rest), sender.user
    guests = _guests(host, request)
    terms = lobbies.Terms(
        rules=rules.slug,
        capacity=_seats_for(rules, max(request.seats, 1 + len(guests) + request.bots)),
        name=request.title,
        options=offered(rules.options) | request.options,
        clock=request.clock,
        is_public=request.is_public,
        starts_when_full=True,
    )
    with locked_game(lobbies.create_table(host, terms).pk) as table:
        listing = [list_as_open(table, host, request.listed_in)] if request.is_listed else []
        added = " ".join([*listing, _add(table, host, guests, request.bots)])
        if not table.is_playing:
            # The host's own mail of the new game, to which they can answer `deck` or `start`.
            table.tell(host, Notice.Kind.TABLE, "Your table is open", _what_next(table))
    chosen = [f"{o.label}: {o.choices[table.game.options[o.name]]}." for o in rules.options]
    opened = f"You have opened “{literal(table.game.name)}”. The clock: {terms.clock}."
    return " ".join([opened, *chosen, added, settings.SITE_URL + table.game.get_absolute_url()])


@anywhere(
    "invite ann@example.org, Ben, 1 bot",
    "Add players to a table that you host.",
    statuses=(Game.Status.LOBBY,),
    takes=fitting(r".*@.*|.*\bbots?|(?!.*\b(?:me|you|your|us|them|to|is|was)\b).{0,80}"),
)
def _invite(sender: Sender, text: str) -> str:
    with locked_game(_lobby_of(sender)) as table:
        lobbies.require_host(table, sender.user)
        lobbies.require_lobby(table)
        request = read_request(table.rules, text)
        if request != TableRequest(request.addresses, request.names, request.bots):
            raise Refusal("A table's clock and options are set when it is opened, with “new”.")
        guests = _guests(sender.user, request)
        if not guests and not request.bots:
            raise Refusal("Say whom, as in: invite ann@example.org, Ben, 1 bot")
        invited = table.game.invitations.filter(status=Invitation.Status.OPEN).count()
        wanted = len(table.seats) + invited + len(guests) + request.bots
        # Past the game's largest table, the first to accept get the seats.
        wanted = min(wanted, max(table.rules.player_counts))
        table.game.capacity = max(table.game.capacity, _seats_for(table.rules, wanted))
        added = _add(table, sender.user, guests, request.bots)
    return f"At “{literal(table.game.name)}”: {added}"


def _lobby_of(sender: Sender) -> str:
    """The one that the message is about, or else the sender's only one."""
    waiting = Game.objects.filter(status=Game.Status.LOBBY)
    if waiting.filter(pk=sender.game_id).exists():
        return sender.game_id
    hosted = list(waiting.filter(host=sender.user).values_list("pk", flat=True)[:2])
    if not hosted:
        raise Refusal("You host no table that is waiting for players. Open one with “new”.")
    if len(hosted) > 1:
        raise Refusal("You host several tables. Reply to a mail of the one that you mean.")
    return hosted[0]


def _seats_for(rules: AnyRules, players: int) -> int:
    seats = next((count for count in rules.player_counts if count >= players), players)
    check_players(rules, seats)
    return seats


def _guests(host: User, request: TableRequest) -> list[str | User]:
    """A name is looked for only among people whom the host has met, at a table or in a group."""
    met: list[User] = []
    if request.names:
        tables, groups = host.seats.values("game"), host.memberships.values("group")
        at_tables = User.objects.filter(seats__game__in=tables).values("pk")
        in_groups = User.objects.filter(memberships__group__in=groups).values("pk")
        people = User.objects.filter(Q(pk__in=at_tables) | Q(pk__in=in_groups), is_active=True)
        met = list(people.exclude(pk=host.pk))
    return list(dict.fromkeys([*request.addresses, *(_called(n, met) for n in request.names)]))


def _called(name: str, people: list[User]) -> User:
    found = [user for user in people if folded(user.name) == folded(name)]
    found = found or [user for user in people if folded(user.name.split()[0]) == folded(name)]
    if len(found) == 1:
        return found[0]
    if found:
        why = "is the name of several people whom you know. Give the whole name or the address"
    else:
        why = "is no option, and nobody whom you have played or share a group with. Give an address"
    raise Refusal(f"“{name[:80]}” {why}. Nobody was invited.")


def _add(table: LockedGame, host: User, guests: list[str | User], bots: int) -> str:
    for _ in range(bots):
        lobbies.add_bot(table, host)
    try:
        invited = [invitations.invite(table, host, guest).mention for guest in guests]
    except Refusal as refusal:
        raise Refusal(f"{refusal} Nobody was invited.") from None
    lobbies.start_if_ready(table)
    said = [f"You have invited {listed(invited)}."] if invited else []
    if bots:
        said.append("A bot has a seat." if bots == 1 else f"{bots} bots have seats.")
    said.append("The game has begun." if table.is_playing else _when_it_begins(table))
    return " ".join(said)


def _when_it_begins(table: LockedGame) -> str:
    if not table.game.starts_when_full:
        return f"The table has {table.game.capacity} seats."
    decks = " and everyone has chosen a deck" if table.rules.decks else ""
    return f"The game begins when its {table.game.capacity} seats are taken{decks}."


def _what_next(table: LockedGame) -> str:
    return f"{_when_it_begins(table)} To add a player, reply with “invite” and their address."
