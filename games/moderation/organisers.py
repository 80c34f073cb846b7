"""Copies into the audit log what organisers, and a season's own rules, decide."""

from typing import Any

from accounts.mentions import mention
from accounts.models import User
from games.models import Game, Playgroup
from games.moderation import audit
from games.moderation.models import Capacity


def record_decision(
    actor: User | None,
    group: Playgroup,
    action: str,
    text: str,
    game: Game | None,
    subject: User | None,
    **signal: Any,
) -> None:
    """`text` opens with a verb, unless it is the line that a game's players were given."""
    deed = text.removesuffix(".")
    deed = f"decided a game that overran. {deed}" if game else deed[:1].lower() + deed[1:]
    deed += f": {mention(subject)}" if subject else ""
    capacity = Capacity.ORGANISER if actor else Capacity.RULE
    audit.record(actor, capacity, action, deed, subject=subject, game=game, group_id=group.pk)
