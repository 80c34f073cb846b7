"""A player's games at a glance, for the dashboard, the `games` command and the API."""

from collections.abc import Sequence

from django.db.models import F, Prefetch, Q, QuerySet, TextChoices

from accounts.models import User
from games.models import Game, Seat
from games.play.projection import TableFacts, table_facts


class Section(TextChoices):
    """The lists into which a player's games fall, the most pressing first."""

    TURNS = "turns", "Your turn"
    HELD = "held", "A bot is holding your seat"
    OFFERS = "offers", "Invitations"
    WAITING = "waiting", "Waiting for others"
    LOBBIES = "lobbies", "Not started yet"
    RESULTS = "results", "Recent results"


def listed_tables(games: QuerySet[Game]) -> list[TableFacts]:
    """Two queries for any number of games, and none of their state."""
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return [
        table_facts(g, list(g.seats.all())) for g in games.defer("state").prefetch_related(seats)
    ]


def tables_in_order(game_ids: Sequence[str]) -> list[TableFacts]:
    found = {table.id: table for table in listed_tables(Game.objects.filter(pk__in=game_ids))}
    return [found[game_id] for game_id in game_ids if game_id in found]


def seated_games(user: User, *, results: int = 0) -> dict[Section, list[str]]:
    """The ids of all live games and of the latest `results`, by deadline and then the liveliest.

    One query, and cheap for hundreds of games: only those that are shown need be loaded.
    """
    wanted = Q(game__status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    if results:
        over = user.seats.filter(game__status=Game.Status.OVER).order_by("-game__ended_at")
        wanted |= Q(pk__in=over.values("pk")[:results])
    seats = user.seats.filter(wanted).order_by(
        F("deadline").asc(nulls_last=True), "-game__ended_at", "-game__active_at", "game"
    )
    rows = seats.values_list("game", "game__status", "game__pause", "status", "decision")
    sections: dict[Section, list[str]] = {section: [] for section in Section}
    for game_id, status, pause, seat_status, decision in rows:
        if status != Game.Status.PLAYING:
            section = Section.LOBBIES if status == Game.Status.LOBBY else Section.RESULTS
        elif decision and not pause:
            section = Section.TURNS
        else:
            section = Section.HELD if seat_status == Seat.Status.HELD else Section.WAITING
        sections[section].append(game_id)
    return sections


def live_ids(user: User) -> list[str]:
    """Those that wait for the user first, by deadline."""
    return [game_id for ids in seated_games(user).values() for game_id in ids]


def live_tables(user: User) -> list[TableFacts]:
    return tables_in_order(live_ids(user))


def awaits(table: TableFacts, user: User) -> bool:
    seat = table.seat_of(user)
    return bool(seat and seat.waiting and not table.pause)
