"""Tells staff, by every channel that still works, when mail in or out stops and starts again."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.inbound.health import mail_in_trouble, poll_fault
from games.inbound.models import MailOutage
from games.models import Notice
from games.notices.delivery.health import mail_out_trouble
from games.notices.models import Delivery
from games.play import outbox
from games.play.clocks import mailbox
from games.play.clocks.arithmetic import local_time

logger = logging.getLogger(__name__)

Direction = MailOutage.Direction

TELL_AFTER = timedelta(minutes=1)  # a shorter outage is not worth anyone's attention

_TROUBLE: dict[Direction, Callable[[], str]] = {
    Direction.IN: mail_in_trouble,
    Direction.OUT: mail_out_trouble,
}
_DOWN = {Direction.IN: "Mail is not coming in", Direction.OUT: "Mail is not going out"}
_BACK = {Direction.IN: "Mail is coming in again", Direction.OUT: "Mail is going out again"}
_MEANWHILE = {
    Direction.IN: "No reply is lost, and timeouts wait until the replies have been read.",
    Direction.OUT: "Mail is kept, and the clocks of players who have not been told stand still.",
}


def _changes() -> Iterator[tuple[Direction, str]]:
    """Each direction whose record is out of date, with its present trouble."""
    recorded = {outage.direction: outage for outage in MailOutage.objects.all()}
    for direction, look in _TROUBLE.items():
        trouble, outage = look(), recorded.get(direction)
        if bool(trouble) != bool(outage) or (outage and _is_time_to_tell(outage)):
            yield direction, trouble


def _is_time_to_tell(outage: MailOutage) -> bool:
    return not outage.staff_told and timezone.now() - outage.began_at >= TELL_AFTER


def any_change() -> bool:
    return any(_changes())


def alert_staff() -> int:
    changes = list(_changes())
    for direction, trouble in changes:
        with transaction.atomic():
            if trouble:
                _note_outage(direction, trouble)
            else:
                _note_recovery(direction)
    return len(changes)


def _note_outage(direction: Direction, trouble: str) -> None:
    outages = MailOutage.objects.select_for_update()
    outage = outages.get_or_create(direction=direction, defaults={"began_at": _start(direction)})[0]
    if _is_time_to_tell(outage):
        outage.staff_told = True
        outage.save()
        logger.warning("%s. %s", _DOWN[direction], trouble)
        text = f"{trouble} {_MEANWHILE[direction]} Run turnpost doctor to see how to mend it."
        for user in _staff():
            notice = _notice(user, _DOWN[direction], text)
            if direction == Direction.OUT:
                _post_without_mail(notice, user)
            else:
                outbox.post([notice])


def _post_without_mail(notice: Notice, user: User) -> None:
    """By mail it could arrive only once it was no longer true."""
    notice.routed = True
    notice.save()
    for device in user.push_devices.all():
        notice.deliveries.create(channel=Delivery.Channel.PUSH, device=device)
    for webhook in user.webhooks.all():
        notice.deliveries.create(channel=Delivery.Channel.WEBHOOK, webhook=webhook)


def _start(direction: Direction) -> datetime:
    """A poll that is merely overdue, as when the site has just started, gets its minute."""
    has_failed = direction == Direction.IN and poll_fault()
    return (mailbox.last_read() if has_failed else None) or timezone.now()


def _note_recovery(direction: Direction) -> None:
    outage = MailOutage.objects.select_for_update().filter(direction=direction).first()
    if outage is None:
        return  # another worker has seen to it
    outage.delete()
    if outage.staff_told:
        for user in _staff():
            text = f"It had been down since {local_time(outage.began_at, user.time_zone)}."
            outbox.post([_notice(user, _BACK[direction], text)])


def tell_staff(headline: str, text: str) -> None:
    """Of any other trouble that cannot wait."""
    outbox.post(_notice(user, headline, text) for user in _staff())


def _staff() -> list[User]:
    return [user for user in User.objects.filter(is_staff=True) if user.may_play]


def _notice(user: User, headline: str, text: str) -> Notice:
    path = reverse("moderation")
    return Notice(user=user, kind=Notice.Kind.OUTAGE, headline=headline, text=text, path=path)
