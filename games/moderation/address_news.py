"""Tells a player's tables that staff changed their address: a transaction each, none missed."""

from django.db.models import QuerySet
from django.utils import timezone

from accounts.mentions import mention
from games.models import Capacity, Notice
from games.moderation import departures
from games.moderation.models import PendingAddressNews
from games.moderation.powers import Authority
from games.play.clocks.deadlines import RETRY_SET_ASIDE
from games.play.pacing import giving_way
from games.play.transaction import locked_game


def _due() -> QuerySet[PendingAddressNews]:
    return PendingAddressNews.objects.exclude(retry_at__gt=timezone.now())


def any_due() -> bool:
    return _due().exists()


def tell_tables() -> int:
    """Hold no lock. Whoever made the change calls it, and a duty does if they die."""
    game_ids = set(_due().values_list("game", flat=True))
    for game_id in giving_way(game_ids):
        _tell(game_id)
    return len(game_ids)


def _tell(game_id: str) -> None:
    pending = PendingAddressNews.objects.filter(game=game_id)
    with departures.unless_broken(game_id, "Telling of a new address"):
        with locked_game(game_id) as table:
            for news in pending.select_related("user", "by"):
                line = (
                    f"{Authority(news.by, Capacity.STAFF).mention} changed the mail address of"
                    f" {mention(news.user)}. Whoever reads the new mailbox can see that seat's"
                    " cards and play them."
                )
                table.tell_players(Notice.Kind.MODERATION, line, but=news.user)
                news.delete()
        return
    pending.update(retry_at=timezone.now() + RETRY_SET_ASIDE)  # the game is broken
