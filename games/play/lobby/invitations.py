"""Invitations to a table, a rematch or a substitute's seat. Nobody is seated until they accept."""

from contextlib import suppress
from datetime import timedelta
from hmac import compare_digest

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from msgspec.structs import replace

from accounts.addresses import account_for, clean_address
from accounts.mentions import literal, mention
from accounts.models import User
from accounts.plain_text import is_address
from games.engine.names import who
from games.engine.refusals import Refusal
from games.models import Game, Invitation, Notice, Seat
from games.models.codes import secret_code
from games.play.clocks import absence
from games.play.lobby import deck_choice, invitation_links, lobbies
from games.play.locked import LockedGame
from games.play.transaction import locked_game

MOST_SENT_A_DAY = 60
MOST_UNANSWERED_A_DAY = 10  # to one person, from everyone together


def invite(table: LockedGame, host: User, guest: str | User) -> Invitation:
    """`guest` is an address, or a user whom the host already knows by name."""
    lobbies.require_host(table, host)
    lobbies.require_lobby(table)
    user, label = _guest(table, host, guest)
    if table.find_seat(user):
        raise Refusal(f"{label} already has a seat here.")
    offer = f"to play {table.rules.title} at “{literal(table.game.name)}”"
    if card_set := deck_choice.custom_set_name(table.game):
        offer += f", with the card set “{literal(card_set)}”"
    return _send(table, host, user, label, offer)


def invite_substitute(
    table: LockedGame, sender: User | None, seat: Seat, guest: str | User
) -> Invitation:
    """The caller decides whether `sender` may. The seat changes hands when the guest accepts."""
    table.require_playing()
    user, label = _guest(table, sender, guest)
    absence.check_substitute(table, user)
    offer = f"to take over from {table.mentions[seat.number]} in a game of {table.rules.title}"
    invitation = _send(table, sender, user, label, offer, seat)
    table.announce(f"A substitute has been invited for {who(seat.number)}.")
    return invitation


def open_to_substitutes(game: Game) -> QuerySet[Invitation]:
    return game.invitations.filter(status=Invitation.Status.OPEN).exclude(seat=None)


def is_absent(table: LockedGame, seat: Seat) -> bool:
    """Whether a host may hand the seat on: its player has left, or is late or missing."""
    overdue = seat.deadline is not None and seat.deadline < table.now
    reminded = table.clock.kind == "relaxed" and seat.reminded_at is not None
    return not seat.is_human or seat.missed_in_a_row > 0 or overdue or reminded


def _guest(table: LockedGame, sender: User | None, guest: str | User) -> tuple[User, str]:
    sent = Invitation.objects.filter(sender=sender, sent_at__gt=table.now - timedelta(days=1))
    if sender and sent.count() >= MOST_SENT_A_DAY:
        raise Refusal(f"You can send {MOST_SENT_A_DAY} invitations a day. Share the link instead.")
    if isinstance(guest, User):
        return guest, guest.name
    try:
        return account_for(guest), clean_address(guest)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None


def _send(
    table: LockedGame,
    sender: User | None,
    user: User,
    label: str,
    offer: str,
    seat: Seat | None = None,
) -> Invitation:
    earlier = table.game.invitations.filter(user=user).first()
    declined = earlier is not None and earlier.status == Invitation.Status.DECLINED
    if earlier and earlier.status == Invitation.Status.OPEN:
        raise Refusal(f"{label} is already invited.")
    if earlier and declined and earlier.asked_again:
        raise Refusal(f"{label} has declined twice.")
    lately = user.invitations.filter(sent_at__gt=table.now - timedelta(days=1))
    pestered = lately.exclude(status=Invitation.Status.ACCEPTED).count() >= MOST_UNANSWERED_A_DAY
    just_asked = earlier and earlier.sent_at > table.now - timedelta(minutes=10)
    if pestered or (just_asked and not declined):
        raise Refusal(f"{label} has been invited too often lately. Try again later.")
    blocked = user.blocks.filter(blocked=sender).exists() or not user.may_play
    invitation = table.game.invitations.update_or_create(
        user=user,
        defaults={
            "sender": sender,
            "label": label,
            "seat": seat.number if seat else None,
            "while_absent": seat is not None and is_absent(table, seat),
            # A block looks like any other refusal, so that it starts no quarrel.
            "status": Invitation.Status.DECLINED if blocked else Invitation.Status.OPEN,
            "asked_again": declined or bool(earlier and earlier.asked_again),
            "sent_at": table.now,
        },
    )[0]
    if not blocked:
        line = f"{mention(sender) if sender else 'A moderator'} invites you {offer}"
        table.tell(user, Notice.Kind.INVITATION, line, f"{line}. The clock: {table.clock}.")
    table.changed_in_public()
    return invitation


def invite_again(table: LockedGame, host: User, invitation_id: int) -> Invitation:
    lobbies.require_host(table, host)
    earlier = table.game.invitations.filter(pk=invitation_id).first()
    if earlier is None:
        raise Refusal("There is no such invitation.")
    return invite(table, host, earlier.label if is_address(earlier.label) else earlier.user)


def can_be_accepted(invitation: Invitation) -> bool:
    """A guest who declined may think again until the deal. A substitute must be asked again."""
    if invitation.status == Invitation.Status.DECLINED:
        return invitation.seat is None and invitation.game.status == Game.Status.LOBBY
    return invitation.status == Invitation.Status.OPEN


def _open_invitation(table: LockedGame, user: User) -> Invitation:
    invitation = invitation_links.received(table.game.pk, user)
    if invitation is None or not can_be_accepted(invitation):
        if table.find_seat(user):
            raise Refusal("You already have a seat at this table.")
        lobbies.require_lobby(table)
        raise Refusal("You have no open invitation to this table.")
    return invitation


def accept(table: LockedGame, user: User, *, luck: str = "") -> Seat:
    invitation = _open_invitation(table, user)
    if invitation.seat is None:
        return seat_guest(table, user, luck)
    seat = table.seats[invitation.seat]
    # A pause or more time puts the deadline off, and does not bring the player back.
    stirred = any(at and at > invitation.sent_at for at in (seat.asked_at, seat.acted_at))
    unanswered = bool(seat.decision) and not stirred
    if invitation.while_absent and not (unanswered or is_absent(table, seat)):
        raise Refusal(f"{table.names[seat.number]} is back, so no substitute is needed.")
    absence.hand_over(table, seat, user)
    table.withdraw_invitations(seat=seat.number)
    invitation.status = Invitation.Status.ACCEPTED
    invitation.save(update_fields=["status"])
    return seat


def renew_link(table: LockedGame, host: User) -> None:
    """Kills a join link that has spread too far."""
    lobbies.require_host(table, host)
    lobbies.require_lobby(table)
    table.game.join_code = secret_code()
    table.changed_in_public()


def join_by_link(table: LockedGame, user: User, code: str, *, luck: str = "") -> Seat:
    if not compare_digest(code.encode(), table.game.join_code.encode()):
        raise Refusal("That link is not for this table.")
    return seat_guest(table, user, luck)


def seat_guest(table: LockedGame, user: User, luck: str) -> Seat:
    """The caller has checked that they are welcome."""
    seat = lobbies.take_seat(table, user)
    if luck:
        lobbies.set_luck(table, seat, luck)
    table.game.invitations.filter(user=user).update(status=Invitation.Status.ACCEPTED)
    lobbies.start_if_ready(table)
    if not table.is_playing and len(table.seats) == table.game.capacity and table.game.host:
        text = f"{mention(user)} has joined, and the table is full. Send “start” to begin."
        table.tell(table.game.host, Notice.Kind.TABLE, "Your table is full", text)
    return seat


def decline(table: LockedGame, user: User) -> None:
    invitation = _open_invitation(table, user)
    if invitation.status == Invitation.Status.DECLINED:
        raise Refusal("You have declined already.")
    invitation.status = Invitation.Status.DECLINED
    invitation.save(update_fields=["status"])
    table.changed_in_public()
    if invitation.sender:
        text = f"{invitation.mention} has declined your invitation."
        table.tell(invitation.sender, Notice.Kind.TABLE, "An invitation was declined", text)


def withdraw(table: LockedGame, host: User, invitation_id: int) -> None:
    lobbies.require_host(table, host)
    if not table.withdraw_invitations(pk=invitation_id):
        raise Refusal("That invitation is no longer open.")
    table.changed_in_public()


def rematch(table: LockedGame, seat: Seat) -> Game:
    """Opens the same table again and invites the others; or joins it, if another has already."""
    game, user = table.game, seat.user
    assert user is not None
    if game.status != Game.Status.OVER:
        raise Refusal("You can ask for a rematch once the game is over.")
    if game.rematch and game.rematch.status != Game.Status.CANCELLED:
        with locked_game(game.rematch.pk) as again:
            if not again.find_seat(user):
                _bring_deck(again, accept(again, user), seat)
        return again.game
    terms = replace(lobbies.terms_of(game), capacity=len(table.seats), starts_when_full=True)
    group = game.group if user.memberships.filter(group=game.group).exists() else None
    with locked_game(lobbies.create_table(user, terms, group=group).pk) as again:
        for other in table.seats:
            if other.user is None:
                lobbies.take_seat(again, None)
            elif other is not seat:
                # One guest who cannot be invited today must not stop the rest.
                with suppress(Refusal):
                    invite(again, user, other.user)
        _bring_deck(again, again.seat_of(user), seat)
    game.rematch = again.game
    table.announce(f"{who(seat.number)} offers a rematch.")
    return again.game


def _bring_deck(table: LockedGame, seat: Seat, earlier: Seat) -> None:
    if table.game.status == Game.Status.LOBBY:
        seat.deck = earlier.deck
        lobbies.start_if_ready(table)
