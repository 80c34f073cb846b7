"""Puts notices in the outbox. Call it inside the transaction that makes them true."""

from collections.abc import Iterable

from accounts.mentions import to_stored
from accounts.plain_text import one_line
from games.models import Notice
from games.play.wakeups import wake

DELIVER = "notices.deliver"  # the duty that empties the outbox
_BY_WEIGHT = Notice.Kind.values


def post(notices: Iterable[Notice]) -> None:
    Notice.objects.write(new=to_save(notices))


def to_save(notices: Iterable[Notice]) -> list[Notice]:
    """Cleans them, and has a worker woken at the commit. The caller must insert them."""
    if batch := list(notices):
        for notice in batch:
            notice.headline = one_line(notice.headline)
            notice.text = notice.text.encode(errors="replace").decode().replace("\0", "")
        wake(DELIVER)
    return batch


def merged(notices: Iterable[Notice]) -> list[Notice]:
    """One notice for each reader, so that one event never sends a player several mails."""
    by_reader: dict[int | None, list[Notice]] = {}
    for notice in notices:
        by_reader.setdefault(notice.user_id, []).append(notice)
    return [_as_one(same) for same in by_reader.values()]


def _as_one(notices: list[Notice]) -> Notice:
    # A kind takes a public headline if it has one, since that may go to a webhook.
    weightiest, *lighter = sorted(
        notices, key=lambda n: (_BY_WEIGHT.index(n.kind), bool(n.private_kinds))
    )
    parts: dict[str, str] = {}
    for notice in lighter:
        if notice.kind != weightiest.kind and not (notice.private_kinds and notice.kind in parts):
            parts[notice.kind] = to_stored(one_line(notice.headline))
    weightiest.parts = list(parts.items())
    weightiest.text = "\n\n".join(dict.fromkeys(n.text for n in notices if n.text))
    weightiest.answers_mail = any(notice.answers_mail for notice in notices)
    weightiest.is_receipt = any(notice.is_receipt for notice in notices)
    public = {notice.kind for notice in notices if not notice.private_kinds}
    weightiest.private_kinds = sorted({notice.kind for notice in notices} - public)
    weightiest.decision = next((n.decision for n in reversed(notices) if n.decision), "")
    return weightiest
