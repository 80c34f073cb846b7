"""Runs seasons: starts each round, closes it, and goes on to the next or to the finish.

Each step is one short transaction under the season's lock: closing a round; drawing the next, with
its mail; dealing one table. The rows show which comes next, and the season stays due until none
does. So any number of workers can sweep, and another finishes what a worker that died began.
"""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from msgspec import Struct

from accounts.models import User
from games.audit.organisers import record_decision
from games.engine.refusals import Refusal
from games.leagues.access import locked_league, require_organiser
from games.leagues.models import Fixture, League, Round
from games.leagues.seasons import (
    announcements,
    dealing,
    draws,
    entries,
    lifecycle,
    overruns,
    timetable,
)
from games.leagues.seasons.record import Record
from games.play import faults
from games.play.clocks import heartbeat
from games.play.pacing import giving_way

BATCH = 20
RETRY_SET_ASIDE = timedelta(minutes=15)


class _Draw(Struct, frozen=True):
    """A round that is worked out, and not yet saved."""

    number: int
    entries: set[tuple[int, bool]]  # that it was made from
    round_count: int
    rounds_left: int  # with this one; 0 if there is nothing left to play
    title: str = ""
    tables: list[draws.Drawn] = []


def any_due() -> bool:
    return League.objects.filter(due_at__lte=timezone.now()).exists()


def sweep_seasons() -> int:
    due = League.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return sum(map(_visit, list(due.values_list("pk", flat=True)[:BATCH])))


def _visit(league_id: str) -> bool:
    try:
        carry_on(league_id, skip_locked=True)
        if overruns.end_overdue(league_id):
            carry_on(league_id, skip_locked=True)
    except League.DoesNotExist:
        return False
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the season
    except Exception as error:
        fault = faults.report(f"The sweep of league {league_id}", error)
        retry_at = timezone.now() + RETRY_SET_ASIDE
        League.objects.filter(pk=league_id).update(fault=fault[:200], due_at=retry_at)
    return True


def carry_on(league_id: str, *, skip_locked: bool = False) -> None:
    """Takes every step that is due. Hold no lock."""
    for _ in giving_way(iter(partial(_step, league_id, skip_locked), False)):
        pass


def _step(league_id: str, skip_locked: bool) -> bool:
    """Returns whether another can follow at once."""
    draw = _draw_if_between_rounds(league_id)
    with locked_league(league_id, skip_locked=skip_locked) as league:
        # Judged again under the lock: another worker may have got here first.
        if not league.due_at or league.due_at > timezone.now():
            return False
        if league.fault:
            overruns.give_back_fault(league)
        league.due_at, league.fault = None, ""
        return _advance(league, draw)


def _advance(league: League, draw: _Draw | None) -> bool:
    if league.status == League.Status.SIGN_UP:
        _end_sign_up(league)
        return league.status == League.Status.RUNNING
    if league.status == League.Status.RUNNING:
        return _run(league, draw)
    if league.status == League.Status.FINISHED:
        announcements.final_standings_changed(Record(league))
    return False


def _run(league: League, draw: _Draw | None) -> bool:
    current = league.rounds.latest("number")
    if current.closed_at:
        if draw and draw.number == current.number + 1 and draw.entries == _entries(league):
            _go_on(league, current, draw)
    elif not dealing.deal_one(league, current):
        league.due_at = overruns.attend(league, current)
        if league.due_at:
            return False
        _close(league, current)
    if league.status == League.Status.RUNNING:
        league.due_at = timezone.now()
    return league.status == League.Status.RUNNING


def _end_sign_up(league: League) -> None:
    ends = heartbeat.past_outages(league.starts_at, league.created_at)
    if timezone.now() < ends:
        league.due_at = ends
        return
    try:
        draw_first_round(league)
    except TooFewPlayers:
        announcements.too_few_players(league)


class TooFewPlayers(Refusal):
    pass


def start_now(league_id: str, organiser: User) -> None:
    with locked_league(league_id) as league:
        require_organiser(league.group, organiser)
        if league.status != League.Status.SIGN_UP:
            raise Refusal("This season has already started.")
        draw_first_round(league)
        record_decision(organiser, league.group, "start", f"Started “{league}”.")
    carry_on(league_id)


def require_enough(league: League, players: int) -> None:
    if players < (fewest := entries.fewest_players(league)):
        raise TooFewPlayers(f"A season needs at least {fewest} players.")


def draw_first_round(league: League) -> None:
    """The caller holds the lock, and `carry_on` deals. A late start moves the end date as far."""
    entries.drop_departed(league)
    entrants = list(league.entrants.select_related("user"))
    require_enough(league, sum(entrant.user.may_play for entrant in entrants))
    now = timezone.now()
    if league.starts_at < now:
        league.put_off_end(timedelta(minutes=(now - league.starts_at) // timedelta(minutes=1)))
    league.status, league.starts_at = League.Status.RUNNING, now
    last = Record(league.previous) if league.previous else None
    draws.seed(league, entrants, last)
    _save_round(league, _draw(Record(league), 1))
    league.due_at = now
    announcements.season_began(Record(league), last)


def _close(league: League, current: Round) -> None:
    now = current.closed_at = timezone.now()
    current.save(update_fields=["closed_at"])
    if current.referred:
        league.put_off_end(max(now - current.closes_at, timedelta()))
    entries.drop_departed(league)
    entries.drop_absent(Record(league), current.number)


def _draw_if_between_rounds(league_id: str) -> _Draw | None:
    """With no lock, as pairing a large field is slow."""
    last = Round.objects.filter(league=league_id).order_by("number").last()
    if last is None or last.closed_at is None or last.league.status != League.Status.RUNNING:
        return None
    return _draw(Record(last.league), last.number + 1)


def _entries(league: League) -> set[tuple[int, bool]]:
    return {(pk, not left) for pk, left in league.entrants.values_list("pk", "withdrawn_at")}


def _draw(record: Record, number: int) -> _Draw:
    league, title = record.league, ""
    entered = {(pk, not entrant.withdrawn_at) for pk, entrant in record.entrants.items()}
    needed = 1 if record.rounds and record.rounds[-1].knockout else 2  # a lone finalist walks over
    if sum(still_in for _, still_in in entered) < needed:
        return _Draw(number, entered, league.round_count, 0)
    tables = draws.league_round(record, number) if number <= league.round_count else []
    # Only a round robin has later pairings to play after a round with nobody in it.
    may_be_empty = number <= league.round_count and (record.plan.format.legs or number == 1)
    if not tables and not may_be_empty:
        league.round_count = min(league.round_count, number - 1)
        title, tables = draws.knockout_round(record)
    left = timetable.rounds_from(record, number) if tables or may_be_empty else 0
    return _Draw(number, entered, league.round_count, left, title, tables)


def _go_on(league: League, closed: Round, draw: _Draw) -> None:
    now = timezone.now()
    if draw.rounds_left and (league.ends_at is None or now < league.ends_at):
        _save_round(league, draw)
    else:
        league.status, league.finished_at = League.Status.FINISHED, now
        league.round_count = min(league.round_count, closed.number)
    announcements.round_closed(Record(league), closed)
    if league.status == League.Status.FINISHED and league.plan.renews:
        # Terms that are no longer allowed must not keep this season from ending.
        with suppress(Refusal), transaction.atomic():
            lifecycle.open_sequel(league, league.organiser)


def _save_round(league: League, draw: _Draw) -> None:
    now, league.round_count = timezone.now(), draw.round_count
    closes_at = now + timetable.share(league, now, draw.rounds_left)
    new = league.rounds.create(
        number=draw.number, knockout=draw.title, started_at=now, closes_at=closes_at
    )
    Fixture.objects.bulk_create(
        Fixture(round=new, kind=kind, entrants=list(players)) for kind, players in draw.tables
    )
    entries.decks_for(league, [p for _, table in draw.tables if len(table) > 1 for p in table])
