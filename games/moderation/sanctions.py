"""What a moderator can do about a person: hide a message, warn, mute, suspend, ban, and undo it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.models import Permission
from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts.mentions import mention
from accounts.models import User
from games.audit import audit_log
from games.engine.refusals import Refusal
from games.models import ChatMessage, Game, Notice, Seat
from games.moderation import departures, powers
from games.moderation.actions import standing_or_forbidden
from games.moderation.models import FOREVER, Sanction
from games.moderation.powers import Authority, Forbidden
from games.play import outbox
from games.play.clocks.arithmetic import local_time
from games.play.clocks.durations import DAY, MINUTE, in_words
from games.play.locked import LockedGame
from games.play.transaction import locked_game

Kind = Sanction.Kind

STANDING_PATH = "/standing"
LONGEST = 366 * DAY  # beyond that, ban
MOST_A_DAY_AT_A_TABLE = 5  # warnings and mutes for one player, each of which is a mail

_RECLAIM = "send “reclaim” at any table where a bot holds your seat."
_VERBS = {Kind.WARNING: "warn", Kind.MUTE: "mute", Kind.SUSPENSION: "suspend", Kind.BAN: "ban"}
_DEEDS = {
    Kind.HIDDEN: "hid a message by",
    Kind.WARNING: "warned",
    Kind.MUTE: "muted",
    Kind.SUSPENSION: "suspended",
    Kind.BAN: "banned",
}
_HEADLINES = {
    Kind.HIDDEN: "A moderator hid one of your messages",
    Kind.WARNING: "A moderator has warned you",
    Kind.MUTE: "You are muted",
    Kind.SUSPENSION: "Your account is suspended",
    Kind.BAN: "Your account is banned",
}


@transaction.atomic
def impose(
    moderator: User | None, user: User, kind: Kind, reason: str, seconds: int | None = None
) -> Sanction:
    """A sanction that reaches the whole site, which is for staff alone."""
    standing = powers.require_staff(moderator)
    _lock(user)
    _require_power_over(moderator, user)
    if moderator and kind in Sanction.CLOSING:
        _require_no_gain(moderator, user)
    if kind == Kind.BAN and user.suspended_until == FOREVER:
        raise Refusal(f"{user.name} is already banned.")
    sanction = _record(standing, Sanction(user=user, kind=kind), reason, seconds)
    _apply(user)
    if kind in Sanction.CLOSING:
        departures.leave_tables(user)
    return sanction


def impose_at_table(
    moderator: User | None,
    game_id: str,
    seat_number: int,
    kind: Kind,
    reason: str,
    seconds: int | None = None,
) -> Sanction:
    """`impose_in_game`, for whoever sits in this seat."""
    seated = User.objects.filter(seats__game=game_id, seats__number=seat_number).first()
    return impose_in_game(moderator, game_id, seated, kind, reason, seconds)


def people_of(game: Game) -> QuerySet[User]:
    """Whoever sits, sat or spoke at a table, as its chat outlives their seat."""
    seated, spoke = game.seats.values("user"), game.chat.values("author")
    there = Q(pk__in=seated) | Q(pk__in=spoke) | Q(pk__in=game.former_players)
    return User.objects.filter(there, is_active=True).order_by("name", "pk")


def impose_in_game(
    moderator: User | None,
    game_id: str,
    user: User | None,
    kind: Kind,
    reason: str,
    seconds: int | None = None,
) -> Sanction:
    """A warning, or a mute that reaches this table only."""
    with locked_game(game_id) as table:
        standing = _moderator_at(table, moderator)
        if kind not in (Kind.WARNING, Kind.MUTE):
            raise Forbidden("At a table a player can be warned or muted, and no more.")
        if user is None or user == moderator or user not in people_of(table.game):
            raise Refusal("Choose another person at this table.")
        lately = user.sanctions.filter(game=game_id, message=None)
        if lately.filter(imposed_at__gt=table.now - timedelta(days=1))[MOST_A_DAY_AT_A_TABLE - 1 :]:
            raise Refusal(f"That is enough for one day. Report {user.name} to the site's staff.")
        draft = Sanction(user=user, kind=kind, game=table.game)
        sanction = _record(standing, draft, reason, seconds)
        _apply_at_table(table, user)
        return sanction


def hide(moderator: User | None, message: ChatMessage, reason: str) -> Sanction:
    with locked_game(message.game_id) as table:
        standing = _moderator_at(table, moderator)
        author = message.author
        if author and not author.is_active:
            raise Refusal("That message was deleted with its author's account.")
        showing = ChatMessage.objects.filter(pk=message.pk, hidden=False)
        if author is None or not showing.update(hidden=True):
            raise Refusal("That message is already hidden.")
        table.changed_in_public()
        draft = Sanction(user=author, kind=Kind.HIDDEN, game=table.game, message=message)
        return _record(standing, draft, reason, None)


@transaction.atomic
def lift(
    moderator: User | None, sanction: Sanction, reason: str, *, on_appeal: bool = False
) -> None:
    """Ends a sanction early, or withdraws it from the record."""
    user = sanction.user
    if moderator == user:
        raise Forbidden("Another moderator must lift a sanction of yours.")
    if sanction.game_id is None:
        standing = powers.require_staff(moderator)
        _lock(user)
        _mark_lifted(standing, sanction, reason, on_appeal)
        _apply(user)
        return
    with locked_game(sanction.game_id) as table:
        standing = _moderator_at(table, moderator)
        by_staff = sanction.by is None or sanction.by.is_staff
        if by_staff and moderator and not powers.is_staff(moderator):
            raise Forbidden("The site's staff decided that, so only they can undo it.")
        _mark_lifted(standing, sanction, reason, on_appeal)
        _apply_at_table(table, user)
        if sanction.message_id and user.is_active:
            table.game.chat.filter(pk=sanction.message_id).update(hidden=False)
            table.changed_in_public()


@transaction.atomic
def trust_with_hands(granter: User | None, user: User, trusted: bool, reason: str) -> None:
    """Gives or takes the permission to reveal hands, in the games that the user moderates."""
    standing = powers.require_staff(granter)
    if granter and not granter.is_superuser:
        raise Forbidden("Only a superuser can give or take that permission.")
    reason = audit_log.clean_reason(reason)
    app, _, codename = powers.REVEAL_HANDS.partition(".")
    permission = Permission.objects.get(content_type__app_label=app, codename=codename)
    (user.user_permissions.add if trusted else user.user_permissions.remove)(permission)
    deed = f"{'allowed' if trusted else 'no longer allows'} {mention(user)} to reveal hands"
    action = "trust" if trusted else "distrust"
    audit_log.record(granter, standing.capacity, action, deed, reason, subject=user)


def _lock(user: User) -> None:
    user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))


def _moderator_at(table: LockedGame, moderator: User | None) -> Authority:
    standing = standing_or_forbidden(table, moderator)
    if not standing.is_moderator:
        raise Forbidden("That is for moderators. As the host you can report it.")
    return standing


def _require_power_over(moderator: User | None, user: User) -> None:
    if not user.is_active:
        raise Refusal("That account has been deleted.")
    if moderator == user:
        raise Forbidden("You cannot sanction yourself.")
    if moderator and (user.is_staff or user.is_superuser) and not moderator.is_superuser:
        raise Forbidden("Only a superuser or the operator can sanction a member of staff.")


def _require_no_gain(moderator: User, user: User) -> None:
    """Making a rival forfeit would be adjudicating one's own game."""
    at_stake = user.seats.filter(
        status=Seat.Status.HUMAN,
        game__status=Game.Status.PLAYING,
        game__absence=Game.Absence.FORFEIT,
        game__seats__user=moderator,
    )
    if at_stake.exists():
        raise Forbidden(
            f"{user.name} would forfeit a game that you are playing, so another moderator or the"
            " operator must do that. You can mute them meanwhile."
        )


def _end_of(kind: str, seconds: int | None) -> datetime | None:
    if kind not in (Kind.MUTE, Kind.SUSPENSION):
        if seconds is not None:
            raise Refusal(f"A {kind} has no end. Only a mute or a suspension takes a length.")
        return FOREVER if kind == Kind.BAN else None
    if seconds is None or not MINUTE <= seconds <= LONGEST:
        raise Refusal(f"Say for how long, from 1 minute to {in_words(LONGEST)}.")
    return timezone.now() + timedelta(seconds=seconds)


def _record(standing: Authority, sanction: Sanction, reason: str, seconds: int | None) -> Sanction:
    user, kind, game = sanction.user, Kind(sanction.kind), sanction.game
    sanction.reason, sanction.by = audit_log.clean_reason(reason), standing.user
    sanction.until = _end_of(kind, seconds)
    sanction.save(force_insert=True)
    length = f" for {in_words(seconds or 0)}" if sanction.ends_at else ""
    deed = f"{_DEEDS[kind]} {mention(user)}{length}"
    action = _VERBS.get(kind, "hide")
    audit_log.record(
        standing.user, standing.capacity, action, deed, sanction.reason, subject=user, game=game
    )
    ends = f" until {local_time(sanction.ends_at, user.time_zone)}" if sanction.ends_at else ""
    paragraphs = [f"Reason: {sanction.reason}"]
    if kind == Kind.SUSPENSION:
        paragraphs.append(f"When it ends, {_RECLAIM}")
    paragraphs.append(f"You can appeal at {settings.SITE_URL}{STANDING_PATH}")
    tell(user, f"{_HEADLINES[kind]}{_at(game)}{ends}", "\n\n".join(paragraphs))
    return sanction


def _mark_lifted(standing: Authority, sanction: Sanction, reason: str, on_appeal: bool) -> None:
    reason, user, game = audit_log.clean_reason(reason), sanction.user, sanction.game
    sanction.lifted_at = timezone.now()
    if not user.sanctions.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now()):
        raise Refusal("That has already been lifted.")
    what = "message" if sanction.message_id else sanction.get_kind_display().lower()
    undid = "restored" if sanction.message_id else "lifted"
    deed = f"{undid} the {what} of {mention(user)}"
    audit_log.record(
        standing.user, standing.capacity, "lift", deed, reason, subject=user, game=game
    )
    advice = _after_lifting(user, on_appeal) if sanction.kind in Sanction.CLOSING else ""
    text = f"Reason: {reason}\n\n{advice}".strip()
    tell(user, f"A moderator has {undid} your {what}{_at(game)}", text)


def _after_lifting(user: User, on_appeal: bool) -> str:
    if other := departures.standing_sanction(user):
        ends = f" until {local_time(other.ends_at, user.time_zone)}" if other.ends_at else ""
        return f"Your account stays closed{ends}, because a separate {other.kind} still stands."
    held = user.seats.filter(status=Seat.Status.HELD, game__status=Game.Status.PLAYING)
    return f"To play on, {_RECLAIM}" if held.exists() and not on_appeal else ""


def _at(game: Game | None) -> str:
    return f" at “{game.name}”" if game else ""


def _latest_end(user: User, game: Game | None, *kinds: str) -> datetime | None:
    standing = user.sanctions.filter(game=game, kind__in=kinds, lifted_at=None)
    latest: datetime | None = standing.aggregate(latest=Max("until"))["latest"]
    return latest


def _apply(user: User) -> None:
    """Works from every sanction, so that a short one never cuts a long one short."""
    user.muted_until = _latest_end(user, None, Kind.MUTE)
    user.suspended_until = _latest_end(user, None, *Sanction.CLOSING)
    user.save(update_fields=["muted_until", "suspended_until"])


def _apply_at_table(table: LockedGame, user: User) -> None:
    if seat := table.find_seat(user):
        seat.muted_until = _latest_end(user, table.game, Kind.MUTE)


def tell(user: User, headline: str, text: str, path: str = STANDING_PATH) -> None:
    """A notice with no game, so that no table's delivery log shows who got it."""
    if user.is_active:
        kind = Notice.Kind.MODERATION
        outbox.post([Notice(user=user, kind=kind, headline=headline, text=text, path=path)])
