"""Works through stored mail: each once, each player's in order, and none blocking another's."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.inbound.dispatch import handlers
from games.inbound.dispatch.answers import answer
from games.inbound.models import InboundMail
from games.play import faults

RETRY_AFTER = [timedelta(seconds=s) for s in (2, 10, 60, 300, 1800, *[3600] * 24)]
TELL_AFTER_FAILURES = 4

_BATCH = 20
_PROGRESS = ["outcome", "detail", "answered", "gist", "confirmation", "due_at", "failures"]


def _due() -> QuerySet[InboundMail]:
    return InboundMail.objects.filter(due_at__lte=timezone.now())


def any_due() -> bool:
    return _due().exists()


def process_due() -> int:
    return next((done for done in range(_BATCH) if not process_next()), _BATCH)


def process_next(**narrowed: object) -> bool:
    """False when there is nothing that this worker can do now."""
    # A second reply may change the card that the first one sealed, so it must not overtake it.
    earlier = _due().filter(user=OuterRef("user"), pk__lt=OuterRef("pk"), failures=0)
    ready = _due().filter(~Exists(earlier), **narrowed).order_by("due_at", "pk")
    if not ready.exists():
        return False  # without taking SQLite's write lock
    mail = None
    try:
        with transaction.atomic():
            if mail := ready.select_for_update(skip_locked=True).first():
                handlers.obey(mail)
                mail.due_at = None
                if mail.failures and mail.outcome != InboundMail.Outcome.UNREADABLE:
                    mail.detail = ""
                mail.save(update_fields=_PROGRESS)
    except Exception as error:
        if mail is None:
            raise
        _set_aside(mail.pk, error)
    return mail is not None


@transaction.atomic
def _set_aside(mail_id: int, error: Exception) -> None:
    mail = _due().select_for_update().filter(pk=mail_id).first()
    if mail is None:
        return  # another worker has been at it since
    mail.detail = faults.report(f"Mail {mail.pk}", error)[:200]
    mail.failures += 1
    if mail.failures <= len(RETRY_AFTER):
        mail.due_at = timezone.now() + RETRY_AFTER[mail.failures - 1]
    else:
        mail.outcome, mail.due_at = InboundMail.Outcome.FAILED, None
    if mail.failures == TELL_AFTER_FAILURES and mail.outcome == InboundMail.Outcome.WAITING:
        text = (
            "A reply of yours arrived, but a fault on our side has kept it from being played. It "
            "will be tried again for a day. To be safe, make your move on the game's page."
        )
        answer(mail, InboundMail.Outcome.FAILED, "Your message is delayed", text)
        mail.outcome = InboundMail.Outcome.WAITING
    mail.save(update_fields=_PROGRESS)
