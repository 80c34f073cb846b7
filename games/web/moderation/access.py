"""Who gets into which part of the console. What is not theirs looks as if it did not exist."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.models import User
from games.leagues import profiles
from games.models import Game, Seat
from games.moderation import powers
from games.moderation.powers import Authority
from games.play import projection
from games.web.access import signed_in


def moderator(request: HttpRequest) -> User:
    if not powers.has_console(user := signed_in(request)):
        raise PermissionDenied
    return user


def staff(request: HttpRequest) -> User:
    if not powers.is_staff(user := signed_in(request)):
        raise PermissionDenied
    return user


def managed_table(request: HttpRequest, game_id: str) -> tuple[Game, list[Seat], Authority]:
    """For its host too."""
    game = get_object_or_404(Game, pk=game_id)
    seats = projection.seats_of(game)
    standing = powers.standing_at(game, seats, signed_in(request))
    if standing is None:
        raise Http404
    return game, seats, standing


def moderated_table(request: HttpRequest, game_id: str) -> tuple[Game, list[Seat], Authority]:
    game, seats, standing = managed_table(request, game_id)
    if not standing.is_moderator:
        raise PermissionDenied
    return game, seats, standing


def acquaintance(request: HttpRequest, user_id: int) -> User:
    """Someone whose name the visitor has had a way to see, so that ids give no list of names."""
    me, other = signed_in(request), get_object_or_404(User, pk=user_id, is_active=True)
    if not (
        profiles.may_see_profile(other, me)
        or other.chat.filter(game__in=profiles.games_seen_by(me)).exists()
    ):
        raise Http404
    return other
