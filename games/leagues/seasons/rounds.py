"""Runs seasons: starts each round, closes it, and goes on to the next or to the finish.

Every step happens under the season's lock and in one transaction with its games and its mail,
so any number of workers can sweep, and a worker that dies leaves nothing half done.
"""

from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from games.audit.organisers import record_decision
from games.engine.refusals import Refusal
from games.leagues.access import locked_league, require_organiser
from games.leagues.models import Fixture, League, Round
from games.leagues.new_results import ADVANCE
from games.leagues.pairing import knockout
from games.leagues.seasons import announcements, draws, entries, lifecycle, overruns, timetable
from games.leagues.seasons.record import Record
from games.play import faults
from games.play.clocks import heartbeat
from games.play.lobby import lobbies
from games.play.wakeups import wake

BATCH = 20
RETRY_SET_ASIDE = timedelta(minutes=15)


def any_due() -> bool:
    return League.objects.filter(due_at__lte=timezone.now()).exists()


def sweep_seasons() -> int:
    due = League.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return sum(map(_visit, list(due.values_list("pk", flat=True)[:BATCH])))


def _visit(league_id: str) -> bool:
    try:
        _step(league_id)
        if overruns.end_overdue(league_id):
            _step(league_id)
    except League.DoesNotExist:
        return False
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the season
    except Exception as error:
        fault = faults.report(f"The sweep of league {league_id}", error)
        retry_at = timezone.now() + RETRY_SET_ASIDE
        League.objects.filter(pk=league_id).update(fault=fault[:200], due_at=retry_at)
    return True


def _step(league_id: str) -> None:
    with locked_league(league_id, skip_locked=True) as league:
        # Judged again under the lock: another worker may have got here first.
        if league.due_at and league.due_at <= timezone.now():
            league.due_at, league.fault = None, ""
            _advance(league)


def _advance(league: League) -> None:
    if league.status == League.Status.SIGN_UP:
        _end_sign_up(league)
    elif league.status == League.Status.RUNNING:
        current = league.rounds.latest("number")
        league.due_at = overruns.attend(league, current)
        if league.due_at is None:
            _close(league, current)
    elif league.status == League.Status.FINISHED:
        announcements.final_standings_changed(Record(league))


def _end_sign_up(league: League) -> None:
    ends = heartbeat.past_outages(league.starts_at, league.created_at)
    if timezone.now() < ends:
        league.due_at = ends
        return
    try:
        begin(league)
    except TooFewPlayers:
        announcements.too_few_players(league)


class TooFewPlayers(Refusal):
    pass


def start_now(league_id: str, organiser: User) -> None:
    with locked_league(league_id) as league:
        require_organiser(league.group, organiser)
        if league.status != League.Status.SIGN_UP:
            raise Refusal("This season has already started.")
        begin(league)
        record_decision(organiser, league.group, "start", f"Started “{league}”.")


def begin(league: League) -> None:
    """The caller holds the lock. A late start moves the end date by as much."""
    entries.drop_departed(league)
    entrants = list(league.entrants.select_related("user"))
    fewest = entries.fewest_players(league)
    if sum(entrant.user.may_play for entrant in entrants) < fewest:
        raise TooFewPlayers(f"A season needs at least {fewest} players.")
    now = timezone.now()
    if league.starts_at < now:
        league.put_off_end(timedelta(minutes=(now - league.starts_at) // timedelta(minutes=1)))
    league.status, league.starts_at = League.Status.RUNNING, now
    draws.seed(league, entrants)
    _start_round(Record(league), 1)
    announcements.season_began(Record(league))


def _close(league: League, current: Round) -> None:
    now = current.closed_at = timezone.now()
    current.save(update_fields=["closed_at"])
    if current.referred:
        league.put_off_end(max(now - current.closes_at, timedelta()))
    entries.drop_departed(league)
    entries.drop_absent(Record(league), current.number)
    record = Record(league)
    in_time = league.ends_at is None or now < league.ends_at
    still_in = sum(not entrant.withdrawn_at for entrant in record.entrants.values())
    needed = 1 if current.knockout else 2  # a lone finalist is given the walkover
    if not (in_time and still_in >= needed and _start_round(record, current.number + 1)):
        league.status, league.finished_at = League.Status.FINISHED, now
        league.round_count = min(league.round_count, current.number)
    announcements.round_closed(Record(league), current)
    if league.status == League.Status.FINISHED and league.plan.renews:
        # Terms that are no longer allowed must not keep this season from ending.
        with suppress(Refusal), transaction.atomic():
            lifecycle.open_sequel(league, league.organiser)


def _start_round(record: Record, number: int) -> bool:
    """False if there is nothing left to play."""
    league, title = record.league, ""
    draw = draws.league_round(record, number) if number <= league.round_count else []
    # Only a round robin has later pairings to play after a round with nobody in it.
    if not draw and not (number <= league.round_count and (record.plan.format.legs or number == 1)):
        league.round_count = min(league.round_count, number - 1)
        title, draw = draws.knockout_round(record)
        if not draw:
            return False
    now = timezone.now()
    closes_at = now + timetable.share(league, now, timetable.rounds_from(record, number))
    new = league.rounds.create(number=number, knockout=title, started_at=now, closes_at=closes_at)
    _seat(record, new, draw)
    league.due_at = overruns.attend(league, new)
    if league.due_at is None:
        league.due_at = now
        wake(ADVANCE)
    return True


def _seat(record: Record, new: Round, draw: list[draws.Drawn]) -> None:
    league = record.league
    terms = replace(lifecycle.terms_of(league), is_public=league.group.is_open)
    decks = entries.decks_for(league, [p for d in draw if len(d.players) > 1 for p in d.players])
    ties = Counter(record.entrants[players[0]].division for _, players in draw)
    fixtures, tables = [], 0
    for kind, players in draw:
        game = None
        if kind == Fixture.Kind.GAME:
            tables += 1
            in_division = ties[record.entrants[players[0]].division]
            stage = knockout.title(2 * in_division) if new.knockout else str(new)
            game = lobbies.start_at_once(
                replace(terms, name=_game_name(league, stage, tables)),
                [record.entrants[player].user for player in players],
                decks=[decks[player] for player in players] if decks else (),
                group=league.group,
            )
        fixtures.append(Fixture(round=new, kind=kind, entrants=list(players), game=game))
    Fixture.objects.bulk_create(fixtures)


def _game_name(league: League, stage: str, table: int) -> str:
    """A long name gives way, as the rest is what tells one game from another."""
    rest = f"{str(league).removeprefix(league.name)}: {stage.lower()}, table {table}"
    name = league.name
    if len(name + rest) > lobbies.LONGEST_NAME:
        name = f"{name[: lobbies.LONGEST_NAME - len(rest) - 1]}…"
    return name + rest
