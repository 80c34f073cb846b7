"""Tables that are listed as open, so that people can take a seat with no invitation."""

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.mentions import mention
from accounts.models import Block, User
from games.engine.names import who
from games.engine.refusals import Refusal
from games.models import Game, Invitation, Membership, Notice, Playgroup, Seat
from games.play.lobby import invitations, lobbies
from games.play.locked import LockedGame

MOST_LISTED = 5  # by one host at a time

NOT_OPEN = "That table is no longer open."


def groups_of(user: User) -> QuerySet[Playgroup]:
    return Playgroup.objects.filter(memberships__user=user).order_by("name", "pk")


def list_table(table: LockedGame, host: User, group: Playgroup | None = None) -> None:
    """To the table's group, which `group` becomes if it has none; or else to the whole site."""
    lobbies.require_host(table, host)
    lobbies.require_lobby(table)
    game = table.game
    if group and game.group_id not in (None, group.pk):
        raise Refusal("This table belongs to another group.")
    group = group or game.group
    if group and not groups_of(host).filter(pk=group.pk).exists():
        raise Refusal("You can only list a table in a group that you belong to.")
    if not (group or settings.OPEN_SIGNUP):
        raise Refusal("On this site, a table can be listed as open only in a group.")
    others = host.hosted.filter(status=Game.Status.LOBBY).exclude(listing="").exclude(pk=game.pk)
    if others.count() >= MOST_LISTED:
        raise Refusal(f"You can have {MOST_LISTED} tables listed as open. Take one off first.")
    listing = Game.Listing.GROUP if group else Game.Listing.SITE
    if (game.listing, game.group) != (listing, group):
        game.listing, game.group = listing, group
        table.changed_in_public()
        seeker = who(table.seat_of(host).number)
        table.tell(None, Notice.Kind.TABLE, f"{seeker} is looking for players")


def unlist(table: LockedGame, host: User) -> None:
    lobbies.require_host(table, host)
    lobbies.require_lobby(table)
    table.game.listing = ""
    table.changed_in_public()


def open_to(user: User | None) -> QuerySet[Game]:
    """The listed tables with a free seat that this user may know of, the longest waiting first."""
    audience = Q(listing=Game.Listing.SITE) if settings.OPEN_SIGNUP else Q(pk__in=[])
    games = Game.objects.filter(status=Game.Status.LOBBY)
    if user:
        hosts_own = Membership.objects.filter(group=OuterRef("group"), user=OuterRef("host"))
        audience |= Q(Exists(hosts_own), listing=Game.Listing.GROUP, group__in=groups_of(user))
        games = games.exclude(_closed_to(user)) if user.may_play else games.none()
    games = games.filter(audience).alias(taken=Count("seats"))
    return games.filter(taken__lt=F("capacity")).order_by("created_at", "pk")


def _closed_to(user: User) -> Q:
    """A block parts two people whichever of them made it, and a host's removal holds."""
    blocked = Q(user__in=Block.objects.filter(user=user).values("blocked"))
    blocking = Q(user__in=Block.objects.filter(blocked=user).values("user"))
    removals = user.invitations.filter(status=Invitation.Status.REMOVED)
    shunned = Seat.objects.filter(blocked | blocking, game=OuterRef("pk"))
    return Q(Exists(shunned)) | Q(pk__in=removals.values("game"))


def join(table: LockedGame, user: User, *, luck: str = "") -> Seat:
    """One answer for every table that is not on the user's list, so that none shows a block."""
    if not (table.find_seat(user) or open_to(user).filter(pk=table.game.pk).exists()):
        raise Refusal(NOT_OPEN)
    seat = invitations.seat_guest(table, user, luck)
    if table.game.host and len(table.seats) < table.game.capacity:
        line = f"{mention(user)} has taken a seat"
        table.tell(table.game.host, Notice.Kind.TABLE, line, f"{line} at your open table.")
    return seat
