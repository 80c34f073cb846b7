"""Which of a season's games a reader's pages may link to without leading to a refusal."""

from accounts.models import User
from games.leagues.models import League, Round
from games.models import Game


def closed_games(league: League, user: User | None, role: str) -> set[str]:
    """Those drawn while an open group was private are still for its members and their players."""
    if role:
        return set()
    games = Game.objects.filter(fixture__round__league=league, is_public=False)
    return set((games.exclude(seats__user=user) if user else games).values_list("pk", flat=True))


def own_games(played_in: Round, user: User) -> set[str]:
    """Where they sit or once sat, and so cannot set the result."""
    games = Game.objects.filter(fixture__round=played_in)
    rows = games.values_list("pk", "seats__user", "former_players")
    return {pk for pk, seated, former in rows if user.pk == seated or user.pk in former}
