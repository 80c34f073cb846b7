"""Staff start mail again to addresses that were suppressed."""

from django.db import transaction

from accounts.mentions import mention
from accounts.models import User
from games.audit import audit_log
from games.engine.refusals import Refusal
from games.moderation import powers
from games.notices.bounces import suppressions
from games.notices.models import Suppression


@transaction.atomic
def lift(moderator: User | None, address: str, reason: str) -> str:
    """Returns what was done, in words."""
    standing, reason = powers.require_staff(moderator), audit_log.clean_reason(reason)
    found = Suppression.objects.filter(address=address.lower()).select_for_update().first()
    if found is None:
        raise Refusal(f"Mail to {address} is not stopped.")
    _lift(standing, found, reason)
    return f"Mail to {found.address} is on again."


@transaction.atomic
def lift_all(moderator: User | None, reason: str) -> str:
    """Leaves out complaints: those people asked us to stop, which no outage explains."""
    standing, reason = powers.require_staff(moderator), audit_log.clean_reason(reason)
    bounced = Suppression.objects.filter(reason=Suppression.Reason.BOUNCE)
    found = list(bounced.select_for_update().order_by("id"))
    if not found:
        raise Refusal("No address is stopped because of a bounce.")
    for suppression in found:
        _lift(standing, suppression, reason)
    done = f"Mail is on again for {len(found)} {'address' if len(found) == 1 else 'addresses'}."
    if left := Suppression.objects.count():
        return f"{done} It stays stopped for {left} that marked our mail as spam."
    return done


def _lift(standing: powers.Authority, suppression: Suppression, reason: str) -> None:
    user = suppression.user
    suppressions.lift(user, suppression.address)
    deed = f"started mail to {mention(user)} again"
    audit_log.record(standing.user, standing.capacity, "unsuppress", deed, reason, subject=user)
