"""Writes and reads the audit log."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet
from msgspec import Struct

from accounts.mentions import as_stored, read_stored
from accounts.models import User
from accounts.plain_text import one_line
from games.audit import known_names
from games.engine.refusals import Refusal
from games.models import AuditEntry, Capacity, Game

LONGEST_REASON = 1000


class AuditLine(Struct, frozen=True):
    at: datetime
    actor: str
    capacity: str
    action: str
    deed: str  # what follows the actor's name, such as “paused the game”
    reason: str
    subject_id: int | None
    game_id: str | None
    game: str


def clean_reason(typed: str) -> str:
    reason = one_line(typed[: LONGEST_REASON * 4])
    if not reason:
        raise Refusal("Give a reason. The people concerned will read it.")
    if len(reason) > LONGEST_REASON or len(typed) > LONGEST_REASON * 4:
        raise Refusal(f"A reason can be at most {LONGEST_REASON} characters.")
    return reason


def record(
    actor: User | None,
    capacity: str,
    action: str,
    deed: str,
    reason: str = "",
    *,
    subject: User | None = None,
    game: Game | None = None,
    group_id: str | None = None,
) -> AuditEntry:
    """An entry with a group, or with a game of that group, can be read by all its members.

    `deed` names people with `mention`.
    """
    group_id = game.group_id if game else group_id
    return AuditEntry.objects.create(
        actor=actor,
        capacity=capacity,
        action=action,
        subject=subject,
        game=game,
        group_id=group_id,
        deed=known_names.with_addresses_mentioned(one_line(deed)),
        reason=known_names.with_addresses_mentioned(one_line(reason)),
    )


def entries() -> QuerySet[AuditEntry]:
    related = AuditEntry.objects.select_related("actor", "game")
    return related.defer("game__state", "deed", "reason").order_by("-id")


def matching(found: QuerySet[AuditEntry], words: str) -> QuerySet[AuditEntry]:
    fields = ("actor__name", "subject__name", "game__name", "deed", "reason")
    for word in words.split():
        found = found.filter(Q(*((f"{f}__icontains", word) for f in fields), _connector=Q.OR))
    return found


def lines(found: Iterable[AuditEntry]) -> list[AuditLine]:
    rows = list(found)
    written = AuditEntry.objects.only("id").annotate(
        what=as_stored("deed"), why=as_stored("reason")
    )
    stored = written.in_bulk([row.pk for row in rows])
    texts = read_stored(text for row in rows for text in (stored[row.pk].what, stored[row.pk].why))
    return [
        AuditLine(
            at=row.at,
            actor=row.actor.name if row.actor else f"The {Capacity(row.capacity).label.lower()}",
            capacity=Capacity(row.capacity).label.lower() if row.actor else "",
            action=row.action,
            deed=deed,
            reason=reason,
            subject_id=row.subject_id,
            game_id=row.game.pk if row.game else None,
            game=row.game.name if row.game else "",
        )
        for row, deed, reason in zip(rows, texts[::2], texts[1::2], strict=True)
    ]
