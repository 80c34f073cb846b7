"""What a moderator can do to a game. Each action needs a reason, tells the table and is audited."""

from collections.abc import Callable
from datetime import timedelta
from typing import Literal

from django.db import DatabaseError
from msgspec import Struct

from accounts.mentions import in_words, literal
from accounts.models import User
from games.audit import audit_log
from games.engine.names import with_names
from games.engine.refusals import Refusal, listed
from games.models import AuditEntry, Capacity, Game, Notice, Seat
from games.moderation import handlers, powers
from games.moderation.handlers import ActionTaken, Hand, Particulars
from games.moderation.powers import Authority, Forbidden
from games.play import faults
from games.play.lobby import invitations
from games.play.locked import LockedGame
from games.play.transaction import locked_game

MOST_A_DAY_BY_A_HOST = 10  # at one table, as each is a mail to every player


class Done(Struct, frozen=True):
    line: str  # as the table was told, without the reason
    warning: str
    hands: tuple[Hand, ...]


class ModeratorAction(Struct, frozen=True):
    title: str
    needs: Literal["host", "moderator", "impartial", "reveal"]
    do: Callable[[LockedGame, Authority, Particulars], ActionTaken]
    reads: tuple[str, ...] = ()  # the fields of `Order` that it takes


def refusal_for(standing: Authority, name: str) -> str:
    """Why this person may not take this action at this table; empty if they may."""
    needs = ACTIONS[name].needs
    if needs != "host" and not standing.is_moderator:
        return "A host can nudge, extend, and replace an absent player. The rest is for moderators."
    if needs in ("impartial", "reveal") and standing.seated:
        return "You have played in this game, so another moderator must do that."
    if needs == "reveal" and not standing.may_reveal:
        return "Revealing hands needs a separate permission, which you do not have."
    return ""


def seats_on_offer(game: Game, seats: list[Seat], standing: Authority, name: str) -> list[Seat]:
    """The seats that a form should offer. `act` judges again, under the lock."""
    table = LockedGame(game, seats)
    own = table.find_seat(standing.user) if standing.user else None
    in_reach = [s for s in seats if standing.is_impartial or invitations.is_absent(table, s)]
    waiting = [seat for seat in seats if seat.decision]
    match name:
        case "nudge" | "extend":
            return [seat for seat in waiting if seat is not own]
        case "default":
            return [seat for seat in waiting if seat is not own and seat in in_reach]
        case "replace":
            return [seat for seat in seats if seat is own or seat in in_reach]
        case "withdraw":
            invited = set(handlers.withdrawable(table, standing).values_list("seat", flat=True))
            return [seat for seat in seats if seat.number in invited]
        case "resend":
            return waiting if table.is_playing else [seat for seat in seats if seat.user]
    return seats


def act(
    game_id: str, moderator: User | None, name: str, reason: str, order: Particulars | None = None
) -> Done:
    """Takes one of `ACTIONS`, or raises `Refusal` and changes nothing. None is the operator."""
    if name not in ACTIONS:
        raise Refusal(f"There is no such action. Choose {listed(list(ACTIONS), 'or')}.")
    try:
        with locked_game(game_id) as table:
            return _act(table, moderator, name, reason, order or Particulars())
    except (Refusal, DatabaseError, Game.DoesNotExist):
        raise
    except Exception as error:
        fault = faults.report(f"Moderating game {game_id}", error)
        raise Refusal(
            f"The game's rules failed ({fault}), so nothing was changed."
            " Rewind it to before the fault, adjudicate it or void it."
        ) from None


def standing_or_forbidden(table: LockedGame, moderator: User | None) -> Authority:
    standing = powers.standing_at(table.game, table.seats, moderator)
    if standing is None:
        raise Forbidden("You do not moderate this game.")
    if moderator and not standing.seated and moderator.pk not in table.game.moderated_by:
        table.game.moderated_by = [*table.game.moderated_by, moderator.pk]
    return standing


def _require_a_voice(table: LockedGame, standing: Authority) -> None:
    """A reason is a message to the table, so it must be no way round a mute or the chat's limit."""
    if (user := standing.user) is None or standing.is_impartial:
        return
    if table.is_muted(user):
        raise Refusal("You are muted, so you cannot give the table a reason. Report the game.")
    today = AuditEntry.objects.filter(
        game=table.game, capacity=Capacity.HOST, at__gt=table.now - timedelta(days=1)
    )
    if not standing.is_moderator and today.count() >= MOST_A_DAY_BY_A_HOST:
        raise Refusal(f"A host can take {MOST_A_DAY_BY_A_HOST} actions a day at one table.")


def _act(
    table: LockedGame, moderator: User | None, name: str, reason: str, order: Particulars
) -> Done:
    standing = standing_or_forbidden(table, moderator)
    if why_not := refusal_for(standing, name):
        raise Forbidden(why_not)
    _require_a_voice(table, standing)
    reason = audit_log.clean_reason(reason)
    if order.stamp is not None and order.stamp != table.game.stamp:
        raise Refusal("The game has moved on since you opened this page. Check it, and try again.")
    readers = [seat.user for seat in table.seats if seat.user]
    deed = ACTIONS[name].do(table, standing, order)
    words = with_names(deed.words, table.mentions)
    line = f"{standing.mention} {words}."
    rest = f"Reason: {reason} {deed.warning}".strip()
    table.announce(f"{line} {literal(rest)}")
    # Ahead of whatever the action itself has to say, since the two reach a player as one notice.
    consequences, table.notices = table.notices, []
    for reader in (*readers, None):
        text = "\n\n".join(filter(None, (line, f"Reason: {reason}", deed.warning)))
        table.tell(reader, Notice.Kind.MODERATION, line, text if reader else "")
    table.notices += consequences
    audit_log.record(
        moderator, standing.capacity, name, words, reason, subject=deed.subject, game=table.game
    )
    return Done(in_words(line), deed.warning, deed.hands)


ACTIONS = {
    "nudge": ModeratorAction("Nudge", "host", handlers.nudge, ("seat",)),
    "extend": ModeratorAction("Give more time", "host", handlers.extend, ("seat", "seconds")),
    "replace": ModeratorAction(
        "Replace a player", "host", handlers.replace, ("seat", "substitute")
    ),
    "withdraw": ModeratorAction("Withdraw an invitation", "host", handlers.withdraw, ("seat",)),
    "pause": ModeratorAction("Pause", "moderator", handlers.pause),
    "resume": ModeratorAction("Resume", "moderator", handlers.resume),
    "resend": ModeratorAction("Resend a notice", "moderator", handlers.resend, ("seat",)),
    "default": ModeratorAction("Play the safe move", "moderator", handlers.default, ("seat",)),
    "retry": ModeratorAction("Try again now", "moderator", handlers.retry),
    "rewind": ModeratorAction("Rewind", "impartial", handlers.rewind, ("point",)),
    "adjudicate": ModeratorAction(
        "Adjudicate", "impartial", handlers.adjudicate, ("places", "scores")
    ),
    "correct": ModeratorAction(
        "Correct the result", "impartial", handlers.correct, ("places", "scores")
    ),
    "void": ModeratorAction("Void", "impartial", handlers.void),
    "reveal": ModeratorAction("Reveal hands", "reveal", handlers.reveal, ("seat",)),
}
