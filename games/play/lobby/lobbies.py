"""A table before its game: setting it up, taking seats, starting it and calling it off."""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from accounts.models import User
from accounts.plain_text import one_line
from games.engine.dice import Dice
from games.engine.match import Match, Played, check_players, completed
from games.engine.names import who
from games.engine.options import settled
from games.engine.refusals import Refusal
from games.models import Game, Invitation, Move, Notice, Playgroup, Seat
from games.play import matches, repairs
from games.play.clocks import pace
from games.play.clocks.arithmetic import Clock
from games.play.lobby import latecomers
from games.play.locked import LockedGame
from games.play.transaction import locked_game
from games.rules import rules_named

LONGEST_NAME = 80
MOST_TABLES_A_DAY = 100  # for one host


class Terms(Struct, frozen=True, kw_only=True):
    """All that a host chooses for a table."""

    rules: str
    capacity: int
    name: str = ""
    options: dict[str, str] = {}
    clock: Clock = Clock()
    absence: str = Game.Absence.STAND_IN.value
    seating: str = Game.Seating.JOINED.value
    is_public: bool = False
    is_practice: bool = False
    easy_bots: bool = False
    starts_when_full: bool = False
    card_set: str = ""  # its text; empty for the game's standard set


def _new_game(terms: Terms, host: User | None, group: Playgroup | None) -> Game:
    rules = rules_named(terms.rules)
    check_players(rules, terms.capacity)
    terms.clock.check()
    name = one_line(terms.name)
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A table's name can be at most {LONGEST_NAME} characters.")
    if terms.absence not in Game.Absence.values or terms.seating not in Game.Seating.values:
        raise Refusal("There is no such absence policy or seating.")
    game = Game(
        rules=rules.slug,
        host=host,
        group=group,
        capacity=terms.capacity,
        options=settled(rules.options, terms.options),
        clock=msgspec.to_builtins(terms.clock),
        absence=terms.absence,
        seating=terms.seating,
        is_public=terms.is_public,
        is_practice=terms.is_practice,
        easy_bots=terms.easy_bots,
        starts_when_full=terms.starts_when_full,
    )
    game.name = name or f"{rules.title} {game.pk[:4].upper()}"
    if rules.decks:
        if terms.card_set:
            rules.decks.check_set(terms.card_set)
            rules.decks.ready_decks(terms.card_set, game.options)  # or the table could never start
        game.card_set = matches.pin_card_set(terms.card_set or rules.decks.standard_set())
    game.save(force_insert=True)
    return game


def check_may_host(host: User) -> None:
    if not host.may_play:
        raise Refusal("Your account is suspended, so you cannot play.")
    today = host.hosted.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= MOST_TABLES_A_DAY:
        raise Refusal(f"You can open {MOST_TABLES_A_DAY} tables a day.")


@transaction.atomic
def create_table(host: User, terms: Terms, *, group: Playgroup | None = None) -> Game:
    """Opens a lobby with the host in its first seat."""
    check_may_host(host)
    if group and not group.memberships.filter(user=host).exists():
        raise Refusal("You can only open a table in a group that you belong to.")
    game = _new_game(terms, host, group)
    game.seats.create(number=0, user=host)
    return game


@transaction.atomic
def start_at_once(
    terms: Terms,
    players: Sequence[User | None],
    *,
    decks: Sequence[str] = (),
    host: User | None = None,
    group: Playgroup | None = None,
) -> Game:
    """Seats people uninvited, and None as a bot: for the operator, leagues and practice."""
    people = [user.pk for user in players if user]
    if len(set(people)) < len(people):
        raise Refusal("The same player is named twice.")
    game = _new_game(msgspec.structs.replace(terms, capacity=len(players)), host, group)
    Seat.objects.bulk_create(
        Seat(
            game=game,
            number=number,
            user=user,
            status=Seat.Status.HUMAN if user else Seat.Status.BOT,
            deck=decks[number] if decks else "",
        )
        for number, user in enumerate(players)
    )
    with locked_game(game.pk) as table:
        deal(table)
    return table.game


def require_lobby(table: LockedGame) -> None:
    if table.game.status == Game.Status.CANCELLED:
        raise Refusal("This table was cancelled.")
    if table.game.status != Game.Status.LOBBY:
        raise Refusal("This game has already started.")


def require_host(table: LockedGame, user: User) -> None:
    if table.game.host_id != user.pk or not user.may_play:
        raise Refusal("Only the table's host can do that.")


def take_seat(table: LockedGame, user: User | None) -> Seat:
    """For someone who has agreed to play, or with None for a bot."""
    require_lobby(table)
    if user and table.find_seat(user):
        raise Refusal("You already have a seat at this table.")
    if user and not user.may_play:
        raise Refusal("Your account is suspended, so you cannot play.")
    if len(table.seats) >= table.game.capacity:
        raise Refusal("This table is full.")
    status = Seat.Status.HUMAN if user else Seat.Status.BOT
    seat = Seat(game=table.game, number=len(table.seats), user=user, status=status)
    table.add_seat(seat)
    return seat


def add_bot(table: LockedGame, host: User) -> None:
    require_host(table, host)
    take_seat(table, None)


def free_seat(table: LockedGame, user: User, number: int) -> None:
    """A player leaves the lobby, or the host removes a player or a bot."""
    require_lobby(table)
    if not 0 <= number < len(table.seats):
        raise Refusal("There is no such seat.")
    seat = table.seats[number]
    if seat.user_id == table.game.host_id:
        raise Refusal("The host cannot leave. Cancel the table instead.")
    if seat.user != user:
        require_host(table, user)
        if seat.user:
            text = "The host has removed you from this table."
            table.tell(seat.user, Notice.Kind.TABLE, "You were removed from a table", text)
    table.game.invitations.filter(user=seat.user).update(status=Invitation.Status.WITHDRAWN)
    if table.game.listing and seat.user and seat.user != user:
        removed = {"status": Invitation.Status.REMOVED}
        table.game.invitations.update_or_create(
            user=seat.user, defaults=removed, create_defaults=removed | {"label": seat.user.name}
        )
    table.seats.remove(seat)
    seat.delete()
    _renumber(table, table.seats)


def _renumber(table: LockedGame, order: Sequence[Seat]) -> None:
    table.seats = list(order)
    for number, seat in enumerate(table.seats):
        seat.number = number
    table.changed_in_public()


def set_luck(table: LockedGame, seat: Seat, value: str) -> None:
    """A player's own part of the seed, chosen after the table has published its commitment."""
    require_lobby(table)
    if not 1 <= len(value := one_line(value)) <= 64:
        raise Refusal("Your part of the shuffle can be from 1 to 64 characters.")
    seat.luck = value


def start(table: LockedGame, host: User) -> None:
    require_host(table, host)
    deal(table)


def start_if_ready(table: LockedGame) -> None:
    full = len(table.seats) == table.game.capacity
    equipped = table.rules.decks is None or all(seat.deck for seat in table.players)
    if table.game.starts_when_full and full and equipped:
        deal(table)


def deal(table: LockedGame) -> None:
    require_lobby(table)
    check_players(table.rules, len(table.seats))
    game = table.game
    if not table.players:
        raise Refusal("A table needs at least one person.")
    if game.seating == Game.Seating.RANDOM:
        _renumber(table, Dice(f"seating:{game.secret}").shuffled(table.seats))
    elif game.seating == Game.Seating.DAYLIGHT:
        _renumber(table, pace.by_daylight(table.seats, table.now))
    setup = completed(table.rules, matches.setup_of(game, table.seats))
    teams = table.rules.teams(len(table.seats))
    for seat in table.seats:
        seat.deck = setup.decks[seat.number] if setup.decks else ""
        seat.team = teams[seat.number] if teams else None
        seat.time_left = table.clock.limit
    game.status, game.started_at = Game.Status.PLAYING, table.now
    game.is_practice = game.is_practice or len(table.players) < 2
    latecomers.turn_away(table, "The game began without you", "the game has begun without you")
    table.match, events = Match.start(table.rules, setup, table.names)
    table.record(Move.Kind.DEAL, Played(events=events))
    table.changed_in_public()
    for user in (*(seat.user for seat in table.players), None):
        table.tell(
            user, Notice.Kind.TABLE, "The game has begun", "The game has begun." if user else ""
        )


def cancel(table: LockedGame, host: User) -> None:
    require_host(table, host)
    require_lobby(table)
    repairs.call_off(table)
    line = f"{who(table.seat_of(host).number)} has cancelled this table."
    table.tell_players(Notice.Kind.TABLE, line, but=host)


def terms_of(game: Game) -> Terms:
    return Terms(
        rules=game.rules,
        capacity=game.capacity,
        name=game.name,
        options=game.options,
        clock=msgspec.convert(game.clock, Clock),
        absence=game.absence,
        seating=game.seating,
        is_public=game.is_public,
        is_practice=game.is_practice,
        easy_bots=game.easy_bots,
        starts_when_full=game.starts_when_full,
        card_set=matches.card_set_of(game),
    )
