"""Turns a round's draw into games, one table at a time. The caller holds the season's lock."""

from django.db.models import QuerySet
from msgspec.structs import replace

from games.leagues.models import Entrant, Fixture, League, Round
from games.leagues.pairing import knockout
from games.leagues.seasons import entries, lifecycle
from games.play.lobby import lobbies


def deal_one(league: League, current: Round) -> bool:
    """False once every table has its game. A game, its notices and its link are saved together."""
    tables = current.fixtures.filter(kind=Fixture.Kind.GAME)
    fixture = tables.filter(game=None).order_by("pk").first()
    if fixture is None:
        return False
    found = league.entrants.select_related("user").in_bulk(fixture.entrants)
    seated = [found[player] for player in fixture.entrants]
    decks = entries.decks_for(league, fixture.entrants)
    stage = _stage(league.entrants.all(), current, seated[0].division)
    name = _game_name(league, stage, tables.filter(pk__lte=fixture.pk).count())
    fixture.game = lobbies.start_at_once(
        replace(lifecycle.terms_of(league), name=name, is_public=league.group.is_open),
        [entrant.user for entrant in seated],
        decks=[decks[entrant.pk] for entrant in seated] if decks else (),
        group=league.group,
    )
    fixture.save(update_fields=["game"])
    for entrant in seated:
        if entrant.withdrawn_at:  # since the draw
            entries.forfeit(league, entrant)
    return True


def _stage(entrants: QuerySet[Entrant], current: Round, division: int) -> str:
    if not current.knockout:
        return str(current)
    first_seats = [players[0] for players in current.fixtures.values_list("entrants", flat=True)]
    return knockout.title(2 * entrants.filter(pk__in=first_seats, division=division).count())


def _game_name(league: League, stage: str, table: int) -> str:
    """A long name gives way, as the rest is what tells one game from another."""
    rest = f"{str(league).removeprefix(league.name)}: {stage.lower()}, table {table}"
    name = league.name
    if len(name + rest) > lobbies.LONGEST_NAME:
        name = f"{name[: lobbies.LONGEST_NAME - len(rest) - 1]}…"
    return name + rest
