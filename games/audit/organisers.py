"""Writes in the audit log what organisers, and a season's own rules, decide."""

from accounts.mentions import mention
from accounts.models import User
from games.audit import audit_log
from games.models import Capacity, Game, Playgroup


def record_decision(
    actor: User | None,
    group: Playgroup,
    action: str,
    text: str,
    *,
    game: Game | None = None,
    subject: User | None = None,
) -> None:
    """With no actor it was a season's own rule.

    `text` opens with a verb, unless it is the line that a game's players were given.
    """
    deed = text.removesuffix(".")
    deed = f"decided a game that overran. {deed}" if game else deed[:1].lower() + deed[1:]
    deed += f": {mention(subject)}" if subject else ""
    capacity = Capacity.ORGANISER if actor else Capacity.RULE
    audit_log.record(actor, capacity, action, deed, subject=subject, game=game, group_id=group.pk)
