"""Changing a season's terms: all of them before it starts, and only its pace afterwards.

What decides a place is fixed from the first round on, since the organiser may be playing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from games.audit.organisers import record_decision
from games.engine.refusals import Refusal, listed
from games.leagues.access import locked_league, require_organiser
from games.leagues.models import League, Round
from games.leagues.seasons import announcements, entries, lifecycle, timetable, wording
from games.leagues.seasons.plan import Plan
from games.leagues.seasons.record import Record
from games.play.clocks.arithmetic import Clock
from games.play.lobby.lobbies import Terms
from games.rules import rules_named

LEAST_NOTICE = timedelta(days=1)  # that a change leaves each round

MOVED_ON = "The season has moved on since you opened this page, so nothing was changed."


@contextmanager
def _amending(league_id: str, organiser: User, *statuses: str) -> Iterator[League]:
    """Tells the players, and the audit log, whatever the block has changed."""
    with locked_league(league_id) as league:
        require_organiser(league.group, organiser)
        if league.status not in statuses:
            raise Refusal(MOVED_ON)
        name, before = str(league), _stated(league)
        yield league
        after = _stated(league)
        changed = [
            heading for heading in after | before if after.get(heading) != before.get(heading)
        ]
        if changed:
            what = listed([heading.lower() for heading in changed])
            record_decision(
                organiser, league.group, "amend", f"Changed the terms of “{name}”: {what}."
            )
        # A new name alone is worth no mail.
        if set(changed) - {"Name"}:
            announcements.amended(league, organiser, changed)


def _stated(league: League) -> dict[str, object]:
    return {
        "Name": league.name,
        "Dates": (league.starts_at, league.ends_at),
        "Cards": league.card_set_id,
        **dict(wording.stated_rules(league)),
    }


def rename(league_id: str, organiser: User, name: str) -> None:
    with _amending(league_id, organiser, *League.Status.values) as league:
        league.name = lifecycle.name_of(name, rules_named(league.rules))


def before_the_start(
    league_id: str,
    organiser: User,
    terms: Terms,
    plan: Plan,
    *,
    starts_at: datetime,
    ends_at: datetime | None,
) -> None:
    """Those who have entered stay in, and are told."""
    with _amending(league_id, organiser, League.Status.SIGN_UP) as league:
        if starts_at != league.starts_at:
            league.starts_at = league.due_at = max(starts_at, timezone.now())
        lifecycle.set_terms(league, terms, plan)
        lifecycle.set_end(league, ends_at)
        if (entered := league.entrants.count()) > (most := league.plan.most_players):
            raise Refusal(f"This format takes {most} players, and {entered} have entered.")
        entries.drop_illegal_decks(league)


def under_way(
    league_id: str,
    organiser: User,
    *,
    name: str,
    clock: Clock,
    absence: str,
    round_length: int,
    renews: bool,
    ends_at: datetime | None,
) -> None:
    """The clock applies from the next round; the round length and the end date, at once."""
    with _amending(league_id, organiser, League.Status.RUNNING) as league:
        record = Record(league)
        current = record.rounds[-1]
        rounds = timetable.rounds_from(record, current.number)
        had, old_end = timetable.share(league, current.started_at, rounds), league.ends_at
        terms = replace(lifecycle.terms_of(league), name=name, clock=clock, absence=absence)
        lifecycle.set_terms(
            league, terms, replace(league.plan, round_length=round_length, renews=renews)
        )
        if ends_at != old_end:
            if ends_at and ends_at < timezone.now() + rounds * LEAST_NOTICE:
                raise Refusal(
                    f"That end date is too near. Leave a day for each round to play: {rounds}."
                )
            lifecycle.set_end(league, ends_at)
        if gained := timetable.share(league, current.started_at, rounds) - had:
            _move_close(league, current, gained, later_rounds=rounds - 1)


def _move_close(league: League, current: Round, by: timedelta, later_rounds: int) -> None:
    """By the difference, so that an extension or an outage that it was given stands."""
    now, closes_at = timezone.now(), current.closes_at + by
    if league.ends_at:
        closes_at = min(closes_at, league.ends_at - later_rounds * LEAST_NOTICE)
    current.closes_at = max(closes_at, min(current.closes_at, now + LEAST_NOTICE))
    if current.closes_at > now:
        current.warned = current.referred = False
    current.save()
    league.due_at = now
