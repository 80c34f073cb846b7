"""What push and webhooks carry of a notice: public facts, and never its text."""

from datetime import datetime

from django.conf import settings
from django.utils import timezone
from msgspec import Struct

from games.models import Game
from games.models.codes import secret_code
from games.notices.delivery import relevance
from games.notices.models import Delivery


class Bulletin(Struct, frozen=True, kw_only=True):
    """Also the body of a JSON webhook, so its fields are a public format."""

    id: str  # the same on every attempt
    kind: str
    headline: str
    url: str
    created_at: datetime
    game_id: str | None = None
    game_name: str | None = None
    deadline: datetime | None = None


def bulletin_of(delivery: Delivery, kind: str = "") -> Bulletin:
    """`kind` picks one part of a merged notice."""
    notice = delivery.notice
    kind = kind or notice.kind
    return Bulletin(
        id=delivery.key,
        kind=kind,
        headline=notice.headlines[kind],
        url=settings.SITE_URL + (notice.path or "/inbox"),
        created_at=notice.created_at,
        game_id=notice.game_id,
        game_name=Game.objects.filter(pk=notice.game_id).values_list("name", flat=True).first(),
        deadline=relevance.deadline_of(notice),
    )


def trial_bulletin() -> Bulletin:
    return Bulletin(
        id=secret_code(),
        kind="test",
        headline=f"This is a test from {settings.SITE_NAME}",
        url=settings.SITE_URL,
        created_at=timezone.now(),
    )
