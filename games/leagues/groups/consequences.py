"""What leaving a group, removing a member or handing the group over would do, said beforehand."""

from accounts.models import User
from games.engine.refusals import listed
from games.leagues.groups import invitations
from games.leagues.models import Entrant, Fixture, League
from games.models import Game, Playgroup, Seat


def of_leaving(group: Playgroup, user: User) -> list[str]:
    if group.memberships.count() > 1:
        lines = _of_parting(group, user, "You", "your")
        if not group.is_open:
            lines.append("To return you need an invitation or the group's link.")
        return lines
    lines = [
        "You are its last member, so the group closes for good. Its link stops working, and"
        " nobody can join it or open its seasons again, not even you. Save any standings first.",
        *_of_seasons(group, user, "You", "your"),
    ]
    if waiting := invitations.waiting().filter(group=group).count():
        lines.append(_withdrawn(waiting, "to the group"))
    return lines


def of_removal(group: Playgroup, member: User) -> list[str]:
    return [
        *_of_parting(group, member, "They", "their"),
        "They are told, and can return only by invitation.",
    ]


def of_handing_over(heir: User) -> list[str]:
    return [
        f"{heir.name} becomes the owner, and you become an organiser.",
        "Only the owner can name organisers, make the group open or private, or delete it.",
        f"You cannot take it back: only {heir.name} can hand it on, and they can remove you.",
    ]


def _of_parting(group: Playgroup, user: User, they: str, their: str) -> list[str]:
    lines = _of_seasons(group, user, they, their)
    if sent := invitations.waiting().filter(group=group, sender=user).count():
        lines.append(_withdrawn(sent, f"that {they.lower()} sent"))
    return lines


def _of_seasons(group: Playgroup, user: User, they: str, their: str) -> list[str]:
    live = user.entries.filter(
        league__group=group, league__status__in=League.LIVE, withdrawn_at=None
    )
    entries = list(live.select_related("league").order_by("league__created_at"))
    lines = [
        f"{they} forfeit {their} game in progress, “{game}”. That cannot be undone."
        for entrant in entries
        for game in _games_at_stake(entrant)
    ]
    if entries:
        seasons = listed([f"“{entrant.league}”" for entrant in entries])
        lines.append(f"{they} are withdrawn from {seasons}. Any results so far stand.")
    return lines


def _games_at_stake(entrant: Entrant) -> list[str]:
    fixtures = Fixture.objects.filter(
        round__league=entrant.league_id, game__status=Game.Status.PLAYING
    )
    seats = Seat.objects.filter(user=entrant.user_id, game__fixture__in=fixtures)
    held = seats.exclude(status__in=Seat.GONE).values_list(
        "game__name", "number", "game__fixture__entrants"
    )
    # A seat that they hold as somebody's substitute is not forfeited.
    return [name for name, number, drawn in held if drawn[number] == entrant.pk]


def _withdrawn(count: int, which: str) -> str:
    if count == 1:
        return f"1 open invitation {which} is withdrawn, and its link stops working."
    return f"{count} open invitations {which} are withdrawn, and their links stop working."
