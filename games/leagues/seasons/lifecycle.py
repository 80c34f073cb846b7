"""Setting a season up, opening the one that follows it, and calling it off."""

from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from accounts.plain_text import one_line
from games.audit.organisers import record_decision
from games.engine import options
from games.engine.refusals import Refusal
from games.engine.rules import AnyRules
from games.leagues.access import locked_group, locked_league, require_organiser
from games.leagues.models import Fixture, League
from games.leagues.seasons import announcements
from games.leagues.seasons.plan import Plan, settled
from games.models import Game, Playgroup
from games.play import matches
from games.play.lobby.lobbies import Terms
from games.rules import rules_named

LONGEST_NAME = 50
MOST_A_DAY = 10  # for one organiser, as each one mails a whole group
SIGN_UP_TIME = timedelta(days=3)
FURTHEST = timedelta(days=3 * 366)


@transaction.atomic
def new_season(
    group: Playgroup,
    organiser: User | None,
    terms: Terms,
    plan: Plan,
    *,
    starts_at: datetime | None = None,
    ends_at: datetime | None = None,
) -> League:
    """Checks and saves it, and tells nobody. `terms` gives its name and what its tables share."""
    now = timezone.now()
    starts_at = max(starts_at or now + SIGN_UP_TIME, now)
    league = League(group=group, organiser=organiser, starts_at=starts_at, due_at=starts_at)
    set_terms(league, terms, plan)
    set_end(league, ends_at)
    league.save(force_insert=True)
    return league


def name_of(typed: str, rules: AnyRules) -> str:
    if len(name := one_line(typed)) > LONGEST_NAME:
        raise Refusal(f"A league's name can be at most {LONGEST_NAME} characters.")
    return name or f"{rules.title} league"


def set_end(league: League, ends_at: datetime | None) -> None:
    if ends_at and ends_at <= league.starts_at:
        raise Refusal("The end date must come after the start.")
    if (ends_at or league.starts_at) > timezone.now() + FURTHEST:
        raise Refusal("A season must be over within three years.")
    league.ends_at = ends_at


def set_terms(league: League, terms: Terms, plan: Plan) -> None:
    """Checks them and puts them on the season, unsaved."""
    rules = rules_named(terms.rules)
    plan, name = settled(plan, rules), name_of(terms.name, rules)
    terms.clock.check()
    if terms.absence not in Game.Absence.values:
        raise Refusal("There is no such absence policy.")
    chosen, card_set = options.settled(rules.options, terms.options), None
    if rules.decks:
        card_set = matches.pin_card_set(terms.card_set or rules.decks.standard_set())
        rules.decks.check_set(card_set.text)
        # Better refused now than found out as the first round is drawn.
        ready = rules.decks.ready_decks(card_set.text, chosen)
        rules.decks.check_deck(next(iter(ready.values()), ""), card_set.text, chosen)
    shared = Terms(
        rules=rules.slug,
        capacity=plan.table_size,
        options=chosen,
        clock=terms.clock,
        absence=terms.absence,
    )
    league.name, league.rules, league.card_set = name, rules.slug, card_set
    league.plan, league.stored_plan = plan, msgspec.to_builtins(plan)
    league.terms, league.stored_terms = shared, msgspec.to_builtins(shared)


def terms_of(league: League) -> Terms:
    """As `set_terms` takes them."""
    return replace(league.terms, name=league.name, card_set=league.card_set_text)


def open_season(
    group_id: str,
    organiser: User,
    terms: Terms,
    plan: Plan,
    *,
    starts_at: datetime | None = None,
    ends_at: datetime | None = None,
) -> League:
    """Asks every member whether they will play. It starts by itself, with those who say yes."""
    with locked_group(group_id) as group:
        require_organiser(group, organiser)
        _check_rate(organiser)
        league = new_season(group, organiser, terms, plan, starts_at=starts_at, ends_at=ends_at)
        announcements.entries_open(league)
        return league


def _check_rate(organiser: User) -> None:
    since = timezone.now() - timedelta(days=1)
    if League.objects.filter(organiser=organiser, created_at__gt=since).count() >= MOST_A_DAY:
        raise Refusal(f"You can set up {MOST_A_DAY} seasons a day.")


def sequel_of(league: League) -> League | None:
    return league.sequels.exclude(status=League.Status.CANCELLED).first()


def next_season(league_id: str, organiser: User) -> League:
    with locked_league(league_id) as league:
        require_organiser(league.group, organiser)
        if league.status != League.Status.FINISHED:
            raise Refusal("The next season can open once this one has finished.")
        _check_rate(organiser)
        return sequel_of(league) or open_sequel(league, organiser)


def open_sequel(league: League, organiser: User | None) -> League:
    """On the same terms and with as long to run. The caller holds the lock."""
    starts_at, ends_at = timezone.now() + SIGN_UP_TIME, None
    if league.ends_at:
        ends_at = starts_at + min(league.ends_at - league.starts_at, FURTHEST - SIGN_UP_TIME)
    sequel = new_season(
        league.group, organiser, terms_of(league), league.plan, starts_at=starts_at, ends_at=ends_at
    )
    sequel.previous, sequel.season = league, league.season + 1
    sequel.save()
    announcements.entries_open(sequel)
    return sequel


def cancel(league_id: str, organiser: User) -> None:
    """No more rounds are drawn. Games in progress can still be played to their end."""
    with locked_league(league_id) as league:
        require_organiser(league.group, organiser)
        if league.status not in League.LIVE:
            raise Refusal("This season is already over.")
        league.status, league.finished_at = League.Status.CANCELLED, timezone.now()
        league.due_at, league.fault = None, ""
        Fixture.objects.filter(round__league=league, kind=Fixture.Kind.GAME, game=None).delete()
        announcements.cancelled(league, organiser)
        record_decision(organiser, league.group, "cancel", f"Cancelled “{league}”.")
