"""Games that are still going as their round runs out: the warning, the rule and the organiser."""

from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.plain_text import one_line
from games.audit.organisers import record_decision
from games.engine.names import who
from games.engine.refusals import Refusal, listed
from games.engine.rules import Result
from games.leagues.access import locked_league, require_organiser
from games.leagues.models import Fixture, League, Round
from games.leagues.seasons import announcements
from games.leagues.seasons.plan import LONGEST_ROUND, Overrun
from games.models import Game, Seat
from games.play import endings, faults
from games.play.bots import Playout
from games.play.clocks import heartbeat, mailbox, timing
from games.play.clocks.durations import in_words
from games.play.locked import LockedGame
from games.play.pacing import giving_way
from games.play.transaction import locked_game

ORGANISERS_TIME = timedelta(days=3)  # after which a rule decides, so that no season waits for ever
LONGEST_REASON = 300

_NO_BRACES = str.maketrans("{}", "()")
_LOOK_AGAIN = timedelta(minutes=1)
_WARNING_AT = 0.75  # of the round


def unfinished(current: Round) -> QuerySet[Game]:
    games = Game.objects.filter(fixture__round=current, status=Game.Status.PLAYING)
    return games.defer("state").order_by("pk")


def attend(league: League, current: Round) -> datetime | None:
    """Returns when to look again; None once every game is over. `end_overdue` ends the games."""
    games, now = list(unfinished(current)), timezone.now()
    _give_back_outages(league, current, now)
    if not games:
        return None
    if now < current.closes_at:
        warn_at = current.started_at + (current.closes_at - current.started_at) * _WARNING_AT
        if now >= warn_at and not current.warned:
            current.warned = True
            announcements.round_closing(league, current, games)
        current.save()
        return current.closes_at if current.warned else warn_at
    if _awaits_mail(current, now):
        current.save()
        return now + _LOOK_AGAIN
    referred = [game for game in games if _is_for_people(league, current, game, now)]
    last_call = current.closes_at + ORGANISERS_TIME
    if referred and not current.referred:
        current.referred = True
        announcements.games_overran(league, current, referred, last_call)
    current.save()
    return last_call if referred == games else now


def _awaits_mail(current: Round, now: datetime) -> bool:
    """The move that ends a game may be lying in the mailbox."""
    in_time = now < current.closes_at + mailbox.LONGEST_WAIT
    return in_time and mailbox.is_unread_since(current.closes_at)


def _is_for_people(league: League, current: Round, game: Game, now: datetime) -> bool:
    theirs = league.plan.overrun == Overrun.ORGANISER or game.pause == Game.Pause.MODERATOR
    return theirs and now < current.closes_at + ORGANISERS_TIME


def _overdue(league: League) -> list[str]:
    """The games that the season's rule is to end now."""
    if league.status != League.Status.RUNNING:
        return []
    current, now = league.rounds.latest("number"), timezone.now()
    if now < current.closes_at or _awaits_mail(current, now):
        return []
    return [g.pk for g in unfinished(current) if not _is_for_people(league, current, g, now)]


def end_overdue(league_id: str) -> int:
    """A transaction for each game, so hold no lock. The season stays due until all are over."""
    league = League.objects.get(pk=league_id)
    rule = Overrun.BOTS if league.plan.overrun == Overrun.ORGANISER else league.plan.overrun
    game_ids = _overdue(league)
    for game_id in giving_way(game_ids):
        _decide_by_rule(league_id, game_id, rule)
    return len(game_ids)


def _give_back_outages(league: League, current: Round, now: datetime) -> None:
    spans = [(max(start, current.started_at), end) for start, end in heartbeat.outages(now)]
    lost = sum(max((end - start).total_seconds(), 0) for start, end in spans)
    if lost != current.outage_seconds:  # less, once a clock that jumped ahead is corrected
        _postpone(league, current, timedelta(seconds=lost - current.outage_seconds))
        current.outage_seconds = lost


def give_back_fault(league: League) -> None:
    """A table that could not be dealt while its season was set aside still gets a whole round."""
    for current in league.rounds.filter(fixtures__kind=Fixture.Kind.GAME, fixtures__game=None)[:1]:
        _postpone(league, current, timezone.now() - current.started_at)
        current.save()


def _postpone(league: League, current: Round, by: timedelta) -> None:
    current.closes_at += by
    league.put_off_end(by)


def _decide_by_rule(league_id: str, game_id: str, rule: Overrun) -> None:
    try:
        playout = Playout(game_id) if rule == Overrun.BOTS else None
        with locked_league(league_id) as league:
            if game_id not in _overdue(league):
                return  # it has ended meanwhile, or the round was extended
            with locked_game(game_id) as table:
                if table.is_playing and (playout is None or playout.fits(table)):
                    line = _decide(table, rule, "The round has run out of time", playout)
                    record_decision(None, league.group, "overrun", line, game=table.game)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        if rule == Overrun.DRAW:
            raise
        # A game that cannot be played out must not hold up everyone else's season.
        faults.report(f"Finishing game {game_id}", error)
        _decide_by_rule(league_id, game_id, Overrun.DRAW)


def decide(league_id: str, organiser: User, game_id: str, rule: Overrun, reason: str) -> None:
    """An organiser ends a game that has overrun, by one of the rules."""
    reason = one_line(reason)
    if not 1 <= len(reason) <= LONGEST_REASON:
        raise Refusal(f"Give the players a reason, in at most {LONGEST_REASON} characters.")
    _require_overrun(League.objects.get(pk=league_id), organiser, game_id)
    playout = Playout(game_id) if rule == Overrun.BOTS else None
    with locked_league(league_id) as league:
        _require_overrun(league, organiser, game_id)
        with locked_game(game_id) as table:
            table.require_playing()
            if playout and not playout.fits(table):
                raise Refusal("The game has just moved on. Look at it, and decide again.")
            if rule != Overrun.BOTS and table.find_seat(organiser):
                raise Refusal("In your own game, you can only have bots play it out.")
            # The game's summary would take {p0} for a seat.
            why = f"An organiser has decided ({reason.translate(_NO_BRACES)})"
            line = _decide(table, rule, why, playout)
            record_decision(organiser, league.group, "decide", line, game=table.game)


def _require_overrun(league: League, organiser: User, game_id: str) -> None:
    current = _current_round(league, organiser)
    if game_id not in unfinished(current).values_list("pk", flat=True):
        raise Refusal("That game is already over.")
    if timezone.now() < current.closes_at:
        raise Refusal("The round still has time, so the game is the players' to finish.")


def extend(league_id: str, organiser: User, seconds: int) -> None:
    """Moves the close of the current round, and the season's end date with it."""
    if not 1 <= seconds <= LONGEST_ROUND:
        raise Refusal(f"A round can be extended by at most {in_words(LONGEST_ROUND)}.")
    with locked_league(league_id) as league:
        current, now = _current_round(league, organiser), timezone.now()
        overdue = max(now - current.closes_at, timedelta())
        _postpone(league, current, overdue + timedelta(seconds=seconds))
        current.referred = current.warned = False
        current.save()
        league.due_at = now
        announcements.round_extended(league, current, list(unfinished(current)))
        text = f"Gave {str(current).lower()} of “{league}” another {in_words(seconds)}."
        record_decision(organiser, league.group, "extend", text)


def _current_round(league: League, organiser: User) -> Round:
    require_organiser(league.group, organiser)
    if league.status != League.Status.RUNNING:
        raise Refusal("This season is not under way.")
    return league.rounds.latest("number")


def _decide(table: LockedGame, rule: Overrun, why: str, playout: Playout | None) -> str:
    """Returns what was done, in words that name no player."""
    if playout:
        table.announce(line := f"{why}: bots play the game out from here.")
        playout.record(table)
        return line
    sides = [seat.number if seat.team is None else seat.team for seat in table.seats]
    # 0 is best. A side with nobody present comes behind even the slowest.
    ranks = dict.fromkeys(sides, 2) | {sides[s.number]: 0 for s in table.seats if s.is_human}
    line = summary = f"{why}: the game is drawn."
    if rule == Overrun.SLOWEST and list(ranks.values()).count(0) > 1:
        taken = {seat.number: _time_taken(table, seat) for seat in table.seats if seat.is_human}
        slowest = [number for number, seconds in taken.items() if seconds == max(taken.values())]
        ranks |= {sides[number]: 1 for number in slowest}
        line = f"{why}: the player whose clock ran longest is placed last."
        summary = f"{line} That is {listed([who(number) for number in slowest])}."
    if 2 in ranks.values():
        summary += " Absent players come behind the rest."
    places = tuple(1 + sum(rank < ranks[side] for rank in ranks.values()) for side in sides)
    endings.end(table, Game.Ending.ADJUDICATED, summary, Result(summary, places, (0,) * len(sides)))
    return line


def _time_taken(table: LockedGame, seat: Seat) -> float:
    """Not by the wall clock: sleep, vacation, pauses and outages are nobody's slowness."""
    timing.stop(table, seat)
    return seat.seconds_on_clock
