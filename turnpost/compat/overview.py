"""Sorting a player's tables, which the database now does."""

from collections.abc import Iterable

from accounts.models import User
from games.play import overview
from games.play.projection import TableFacts


def by_urgency(tables: Iterable[TableFacts], user: User) -> list[TableFacts]:
    rank = {game_id: n for n, game_id in enumerate(overview.live_ids(user))}
    return sorted(tables, key=lambda t: (rank.get(t.id, len(rank)), -t.active_at.timestamp()))
