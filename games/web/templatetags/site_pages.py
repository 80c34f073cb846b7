"""Tags for pages that list or introduce tables."""

import re
from functools import cache
from typing import Any

from django import template
from django.contrib.staticfiles import finders
from django.template import Context
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html

from accounts.models import User
from games.engine.refusals import listed
from games.models import Game, Invitation
from games.play.lobby import invitation_links
from games.play.projection import SeatFacts, TableFacts
from games.web.access import visitor
from games.web.site.views.home import offer

register = template.Library()

_MOST_NAMES = 3


@register.simple_tag
@cache
def stamp(slug: str, size: str = "") -> str:
    """A game's postage stamp: the static file `stamps/SLUG.svg`, or else a plain one."""
    path = f"stamps/{slug}.svg"
    source = static(path if finders.find(path) else "stamps/plain.svg")
    return format_html('<img class="postage {}" src="{}" alt="">', size, source)


@register.filter
def seat_of(table: TableFacts, user: object) -> SeatFacts | None:
    return table.seat_of(user) if isinstance(user, User) else None


@register.filter
def invitation_path(table: TableFacts, guest: User) -> str:
    return invitation_links.path_for(table.id, guest)


@register.filter
def seat_names(seats: list[SeatFacts], reader: SeatFacts | None = None) -> str:
    """`Ada, Ben and 4 others`, leaving out the reader."""
    seats = [seat for seat in seats if seat is not reader]
    names = [seat.name for seat in seats if seat.user_id]
    bots = len(seats) - len(names)
    if len(names) > _MOST_NAMES + 1:
        names[_MOST_NAMES:] = [f"{len(names) - _MOST_NAMES} others"]
    return listed(names + ([f"{bots} bots" if bots > 1 else "a bot"] if bots else []))


@register.filter
def is_overdue(seat: SeatFacts) -> bool:
    return seat.deadline is not None and seat.deadline < timezone.now()


@register.filter
def player_counts(counts: range) -> str:
    return f"{counts[0]} to {counts[-1]} players" if len(counts) > 1 else f"{counts[0]} players"


@register.filter
def hex_colour(colour: str) -> str:
    return colour if re.fullmatch(r"#[0-9a-fA-F]{6}", colour) else "gray"


@register.inclusion_tag("site/substitute_offer.html", takes_context=True)
def substitute_offer(context: Context, table: TableFacts) -> dict[str, Any]:
    """A banner for a spectator who is invited to take over a seat. Others cost no query."""
    user = visitor(context["request"])
    if user is None or table.status != Game.Status.PLAYING or table.seat_of(user):
        return {}
    invited = user.invitations.filter(game=table.id, status=Invitation.Status.OPEN)
    found = invited.values_list("sender__name", "seat").first()
    return {"offer": offer(table, *found)} if found else {}
