"""Vacation: time that stops a player's clocks at every table, drawn from a yearly allowance."""

from datetime import UTC, datetime, timedelta

import msgspec
from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from accounts.models import User
from accounts.rates import within_rate
from games.engine.names import who, with_names
from games.engine.refusals import Refusal
from games.models import Game, Notice, PendingVacation, Seat
from games.play import faults
from games.play.clocks import timing
from games.play.clocks.arithmetic import Clock, Span, allowed_vacation, local_time
from games.play.clocks.durations import DAY, in_words
from games.play.locked import LockedGame
from games.play.pacing import giving_way
from games.play.transaction import locked_game
from games.play.wakeups import wake

FURTHEST_AHEAD = timedelta(days=366)
SHORTEST = timedelta(hours=1)
MOST_NEWS_A_DAY = 6  # to one table, so that booking and cancelling cannot flood opponents
CATCH_UP = "games.vacations"  # a duty
TABLES_AT_ONCE = 12  # the duty visits the rest
BATCH = 200


def allowance_left(user: User, year: int) -> timedelta:
    """What the user has not yet taken or booked of one calendar year, in their own zone."""
    return timedelta(days=settings.VACATION_DAYS_A_YEAR) - _within(user, user.vacation_spans, year)


def allowances_left(user: User) -> dict[int, str]:
    """In words, for the user's present year and the next."""
    this = timezone.now().astimezone(user.zone).year
    return {year: _left_in_words(user, year) for year in (this, this + 1)}


def allowance_in_words(user: User) -> str:
    (this, left), (following, then) = allowances_left(user).items()
    return f"You have {left} of vacation left in {this}, and {then} in {following}."


def _left_in_words(user: User, year: int) -> str:
    return in_words(max(allowance_left(user, year).total_seconds(), 0))


def _within(user: User, spans: list[Span], year: int) -> timedelta:
    """By the user's wall clock, so that a day is a day even when the clocks go back."""
    first, last = (datetime(y, 1, 1, tzinfo=user.zone) for y in (year, year + 1))
    local = ((begins.astimezone(user.zone), ends.astimezone(user.zone)) for begins, ends in spans)
    overlaps = (min(ends, last) - max(begins, first) for begins, ends in local)
    return sum((max(overlap, timedelta()) for overlap in overlaps), timedelta())


def upcoming(user: User) -> list[Span]:
    """The vacation that the user is on, and those that they have booked."""
    return [span for span in user.vacation_spans if span[1] > timezone.now()]


def unstopped_clocks(user: User, span: Span) -> list[str]:
    """A sentence for each of the user's tables whose clock runs during some of this vacation."""
    now, lines = timezone.now(), []
    seats = user.seats.filter(game__status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    seats = seats.exclude(status__in=Seat.GONE).select_related("game").order_by("id")
    # Little is loaded, as a mailed vacation asks this under the write lock.
    of_game = ("game__name", "game__clock", "game__absence", "game__started_at")
    for seat in seats.only("user", "deadline", *of_game):
        game, clock = seat.game, msgspec.convert(seat.game.clock, Clock)
        stops_until = _honoured_until(user, game, clock, span)
        if clock.kind == "relaxed" or stops_until == span[1]:
            continue
        if stops_until and stops_until > now:
            line = f"stops your clock only until {local_time(stops_until, user.time_zone)}"
        elif clock.vacation_days:
            line = "allows you no more vacation, so your clock there keeps running"
        else:
            line = "allows no vacation, so your clock there keeps running"
        line = f"{game.name} {line}."
        if seat.deadline and seat.deadline > span[0]:
            line += f" Your move is due by {local_time(seat.deadline, user.time_zone)}."
        if game.absence == Game.Absence.FORFEIT:
            line += " Running out of time there forfeits the game."
        lines.append(line)
    return lines


def _honoured_until(user: User, game: Game, clock: Clock, span: Span) -> datetime | None:
    """How far into this vacation the game stops the user's clock, if at all."""
    since = game.started_at or timezone.now()
    honoured = allowed_vacation(user.vacation_spans, since, clock.vacation_days)
    return next((ends for _, ends in honoured if span[0] < ends <= span[1]), None)


def summary(user: User, span: Span) -> str:
    """What to tell someone who has just taken this vacation."""
    taken = f"You are on vacation {_dates(span, user)}."
    if not (running := unstopped_clocks(user, span)):
        return taken
    return "\n".join([f"{taken} It does not stop every clock:", *(f"· {line}" for line in running)])


def _dates(span: Span, reader: User) -> str:
    begins, ends = (local_time(moment, reader.time_zone) for moment in span)
    return f"from {begins} until {ends}" if span[0] > timezone.now() else f"until {ends}"


@transaction.atomic
def take(user: User, length: timedelta, begins: datetime | None = None) -> Span:
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    now = timezone.now()
    begins = (begins or now).astimezone(UTC)
    # Time that has already passed cannot be taken, or it would refill running clocks.
    span = (max(begins, now), begins + min(length, FURTHEST_AHEAD))
    if span[1] - span[0] < SHORTEST or begins > now + FURTHEST_AHEAD:
        raise Refusal("A vacation lasts at least an hour, and begins within a year.")
    for other in user.vacation_spans:
        if other[0] < span[1] and span[0] < other[1]:
            until = local_time(other[1], user.time_zone)
            raise Refusal(f"That overlaps your vacation until {until}. End that one first.")
    first, last = (moment.astimezone(user.zone).year for moment in span)
    for year in range(first, last + 1):
        if _within(user, [span], year) > max(allowance_left(user, year), timedelta()):
            raise Refusal(f"You have {_left_in_words(user, year)} of vacation left in {year}.")
    _save(user, [*user.vacation_spans, span], span)
    return span


@transaction.atomic
def end(user: User, begins: datetime | None = None) -> None:
    """Ends or cancels the vacation that begins then, or the earliest. Unused time goes back."""
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
    ended = next((span for span in upcoming(user) if begins in (None, span[0])), None)
    if ended is None and begins:
        raise Refusal("That vacation is already over.")
    if ended is None:
        raise Refusal("You are not on vacation and have none booked.")
    now, spans = timezone.now(), [span for span in user.vacation_spans if span != ended]
    _save(user, spans + ([(ended[0], now)] if ended[0] < now else []), ended)


def _save(user: User, spans: list[Span], changed: Span) -> None:
    user.vacations = [[begins.isoformat(), ends.isoformat()] for begins, ends in sorted(spans)]
    user.save(update_fields=["vacations"])
    live = user.seats.filter(game__status=Game.Status.PLAYING).order_by("game_id")
    game_ids = list(live.values_list("game_id", flat=True))
    PendingVacation.objects.bulk_create(
        PendingVacation(user=user, game_id=game_id, begins=changed[0], ends=changed[1])
        for game_id in game_ids
    )
    for game_id in game_ids[:TABLES_AT_ONCE]:
        _visit(game_id)
    if game_ids[TABLES_AT_ONCE:]:
        wake(CATCH_UP)


def any_pending() -> bool:
    return PendingVacation.objects.exists()


def catch_up() -> int:
    """No table times out meanwhile: the sweep works a deadline out again before acting on it."""
    game_ids = set(PendingVacation.objects.order_by("pk").values_list("game", flat=True)[:BATCH])
    for game_id in giving_way(game_ids):
        _visit(game_id)
    return len(game_ids)


def _visit(game_id: str) -> None:
    pending = PendingVacation.objects.filter(game=game_id)
    try:
        with locked_game(game_id) as table:
            changes = list(pending.order_by("pk"))
            pending.filter(pk__in=[change.pk for change in changes]).delete()
            for user_id, span in dict.fromkeys((c.user_id, (c.begins, c.ends)) for c in changes):
                _apply(table, user_id, span)
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the game
    except Exception as error:
        # One broken game must not keep a vacation from the others.
        faults.report(f"A vacation in game {game_id}", error)
        pending.delete()


def _apply(table: LockedGame, user_id: int, changed: Span) -> None:
    seat = next((seat for seat in table.seats if seat.user_id == user_id), None)
    if not (table.is_playing and seat and seat.user and seat.user.is_active):
        return
    before = seat.deadline
    timing.reschedule(table, seat, "Your vacation has changed.")
    if seat.deadline != before:
        table.announce(f"The deadline of {who(seat.number)} moves with their vacation.")
    if seat.is_human:
        _tell_opponents(table, seat, seat.user, changed)


def _tell_opponents(table: LockedGame, seat: Seat, user: User, span: Span) -> None:
    """Of a vacation that was taken, ended or cancelled. Spectators do not learn its dates."""
    if not within_rate(f"vacation-news:{seat.pk}", MOST_NEWS_A_DAY, DAY):
        return
    name, is_taken = with_names(who(seat.number), table.mentions), span in user.vacation_spans
    if is_taken:
        headline = f"{name} is taking a vacation"
    elif span[0] < table.now:
        headline = f"{name} is back from vacation"
    else:
        headline = f"{name} has cancelled a vacation"
    stops_until = _honoured_until(user, table.game, table.clock, span)
    for reader in (other.user for other in table.players if other.user and other is not seat):
        text = f"{name} is on vacation {_dates(span, reader)}." if is_taken else ""
        if is_taken and stops_until is None:
            text += " Their clock at this table keeps running."
        elif is_taken and stops_until:
            until = local_time(stops_until, reader.time_zone)
            text += f" Their clock stops until {'then' if stops_until == span[1] else until}."
        table.tell(reader, Notice.Kind.TABLE, headline, text, private=True)
