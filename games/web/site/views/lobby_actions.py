"""What the buttons of a lobby do. Each form names its action in the field `do`."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from accounts.models import User
from games.engine.refusals import Refusal, listed
from games.models import Game
from games.play import chat
from games.play.lobby import invitations, lobbies, open_tables
from games.play.locked import LockedGame
from games.play.transaction import locked_game
from games.web.access import position_or_404, signed_in
from games.web.site.forms.pasted import MOST_ADDRESSES, read_addresses
from games.web.site.views.lobby import lobby_page


def _numbers(posted: QueryDict, name: str) -> list[int]:
    values = posted.getlist(name)
    return [int(value) for value in values if value.isdecimal() and len(value) < 19]


def _accept(table: LockedGame, user: User, posted: QueryDict) -> str:
    invitations.accept(table, user, luck=posted.get("luck", ""))
    return "You have a seat."


def _decline(table: LockedGame, user: User, posted: QueryDict) -> str:
    invitations.decline(table, user)
    if table.is_playing:
        return "You have declined."
    return "You have declined. If that was a slip, open the invitation again from your inbox."


def _leave(table: LockedGame, user: User, posted: QueryDict) -> str:
    lobbies.free_seat(table, user, table.seat_of(user).number)
    return "You have left the table."


def _remove(table: LockedGame, user: User, posted: QueryDict) -> str:
    """By who sits there, since seat numbers shift when someone leaves. No player means a bot."""
    lobbies.require_host(table, user)
    player = next(iter(_numbers(posted, "player")), 0) if "player" in posted else None
    seats = [seat for seat in table.seats if seat.user_id == player]
    if not seats:
        raise Refusal("That seat is already free.")
    lobbies.free_seat(table, user, seats[-1].number)
    return ""


def _add_bot(table: LockedGame, user: User, posted: QueryDict) -> str:
    lobbies.add_bot(table, user)
    lobbies.start_if_ready(table)
    return ""


def _withdraw(table: LockedGame, user: User, posted: QueryDict) -> str:
    invitations.withdraw(table, user, next(iter(_numbers(posted, "invitation")), 0))
    return "The invitation is withdrawn."


def _invite_again(table: LockedGame, user: User, posted: QueryDict) -> str:
    sent = invitations.invite_again(table, user, next(iter(_numbers(posted, "invitation")), 0))
    return f"You invited {sent.label} again."


def _list(table: LockedGame, user: User, posted: QueryDict) -> str:
    groups = {group.pk: group for group in open_tables.groups_of(user)}
    if (chosen := posted.get("group", "")) and chosen not in groups:
        raise Refusal("You can only list a table in a group that you belong to.")
    open_tables.list_table(table, user, groups.get(chosen))
    return "The table is listed as open."


def _unlist(table: LockedGame, user: User, posted: QueryDict) -> str:
    open_tables.unlist(table, user)
    return "The table is no longer listed."


def _renew_link(table: LockedGame, user: User, posted: QueryDict) -> str:
    invitations.renew_link(table, user)
    return "The table has a new link, and the old one no longer works."


def _set_luck(table: LockedGame, user: User, posted: QueryDict) -> str:
    lobbies.set_luck(table, table.seat_of(user), posted.get("luck", ""))
    return "Your value will be mixed into the shuffle."


def _say(table: LockedGame, user: User, posted: QueryDict) -> str:
    if posted.get("text", "").strip():
        chat.say(table, table.seat_of(user), posted.get("text", ""))
    return ""


def _start(table: LockedGame, user: User, posted: QueryDict) -> str:
    lobbies.start(table, user)
    return ""


def _cancel(table: LockedGame, user: User, posted: QueryDict) -> str:
    lobbies.cancel(table, user)
    return ""


_ACTIONS: dict[str, Callable[[LockedGame, User, QueryDict], str]] = {
    "accept": _accept,
    "decline": _decline,
    "leave": _leave,
    "remove": _remove,
    "add-bot": _add_bot,
    "withdraw": _withdraw,
    "invite-again": _invite_again,
    "list": _list,
    "unlist": _unlist,
    "renew-link": _renew_link,
    "luck": _set_luck,
    "say": _say,
    "start": _start,
    "cancel": _cancel,
}
_DEPARTURES = ("decline", "leave")


@login_required
def act(request: HttpRequest, game_id: str) -> HttpResponse:
    user, action = signed_in(request), request.POST.get("do", "")
    try:
        path = position_or_404(request, game_id).table.path
    except Http404:
        if action not in ("accept", *_DEPARTURES):
            raise
        # A private table vanishes with the invitation. The answer is the same if it never was.
        messages.error(request, "That invitation or seat is no longer open to you.")
        return redirect("home")
    if request.method != "POST":
        return redirect(path)
    if action == "invite":
        return _back_to_the_lobby(request, game_id, _invite(request, game_id))
    if action not in _ACTIONS:
        raise BadRequest
    try:
        with locked_game(game_id) as table:
            done = _ACTIONS[action](table, user, request.POST)
            if table.is_playing and (seat := table.find_seat(user)):  # they are at the deal
                seat.moved_online_at = table.now
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _back_to_the_lobby(request, game_id, request.POST.get("text", ""))
    if done:
        messages.success(request, done)
    if action in _DEPARTURES:
        return redirect("home")
    return redirect(f"{path}#chat" if action == "say" else path)


def _back_to_the_lobby(request: HttpRequest, game_id: str, refused_text: str) -> HttpResponse:
    position = position_or_404(request, game_id)
    if refused_text and position.table.status == Game.Status.LOBBY:
        return lobby_page(request, position, typed=refused_text)
    return redirect(position.table.path)


def _invite(request: HttpRequest, game_id: str) -> str:
    """Invites everyone who can be, and returns the text that still needs mending."""
    host, typed = signed_in(request), request.POST.get("addresses", "")
    try:
        with locked_game(game_id) as table:
            lobbies.require_host(table, host)
            lobbies.require_lobby(table)
        pasted = read_addresses(typed)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return typed
    members = User.objects.filter(
        pk__in=_numbers(request.POST, "member")[:MOST_ADDRESSES],
        memberships__group__in=host.memberships.filter(group=table.game.group_id).values("group"),
    )
    guests: list[str | User] = [*members, *(pasted.as_given.get(a, a) for a in pasted.addresses)]
    invited, left = [], list(pasted.unread)
    faults = [f"“{part[:80]}” is not an email address." for part in pasted.unread]
    for guest in guests:
        try:
            with locked_game(game_id) as table:
                invited.append(invitations.invite(table, host, guest).label)
        except Refusal as refusal:
            faults.append(str(refusal))
            left += [guest] if isinstance(guest, str) else []
    if invited:
        messages.success(request, f"You invited {listed(invited)}.")
    if faults or not invited:
        problem = "\n".join(dict.fromkeys(faults)) or "Give an email address to invite."
        messages.error(request, problem)
    return "\n".join(left)
