"""Sends a batch of due mail over one connection, and settles what became of each."""

import smtplib
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime, timedelta

from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Notice
from games.notices.bounces import suppressions
from games.notices.delivery import health, leases, outcomes, relevance, timetable
from games.notices.delivery.outcomes import Fault, Setback, Status
from games.notices.delivery.presence import Presence
from games.notices.email import render
from games.notices.email.context import Letter, letter_of
from games.notices.email.digest import digest_of
from games.notices.email.errors import DeadAddress, Outage, Unanswered, sorted_out, timed_out
from games.notices.models import Delivery, Suppression
from games.notices.preferences import preferences_of, ways_for

EMAIL = Delivery.Channel.EMAIL

BATCH = 20
LONGEST_DIGEST = 200  # notices
STALE_AFTER = timedelta(minutes=5)
# When a player and their hosts are warned. A refusal "for now" is often only greylisting.
REFUSALS_TO_WARN = 3
DEFERRAL_TO_WARN = timedelta(hours=1)


class _Server:
    """The mail server or provider, for the length of a batch."""

    def __init__(self) -> None:
        self.connection: BaseEmailBackend | None = None
        self.outage: Outage | None = None

    def send(self, message: EmailMessage) -> None:
        """Returns only if the server has taken the mail."""
        reused = self.connection is not None
        try:
            if not self._open().send_messages([message]):
                raise Outage("The mail backend did not send the mail.")
        except (OSError, AnymailAPIError, AnymailRecipientsRefused) as error:
            trouble = Unanswered() if timed_out(error) else sorted_out(error)
            if isinstance(trouble, Outage | Unanswered):
                self.close()
            if isinstance(trouble, Outage):
                if reused and isinstance(error, smtplib.SMTPException):
                    return self.send(message)  # some servers take only a few mails a connection
                self.outage = trouble
            raise trouble from None
        return None

    def _open(self) -> BaseEmailBackend:
        try:
            self.connection = self.connection or get_connection()
            self.connection.open()
        except (ImproperlyConfigured, ImportError):
            self.outage = Outage("The mail settings are incomplete.")
        except (OSError, AnymailAPIError) as error:
            self.outage = Outage(str(sorted_out(error)))
        else:
            return self.connection
        raise self.outage

    def close(self) -> None:
        if self.connection:
            with suppress(OSError):
                self.connection.close()
        self.connection = None


def send_due() -> int:
    with leases.leased(leases.due(EMAIL), BATCH) as batch:
        if not batch:
            return 0
        # What the server would not take for these players goes with their next mail, not after it.
        readers = {delivery.notice.user_id for delivery in batch}
        held_up = health.faulty_mail().filter(
            notice__user__in=readers, status=Status.RETRYING, lease=""
        )
        with leases.leased(held_up, LONGEST_DIGEST) as more, closing(_Server()) as server:
            _send_batch(server, sorted(batch + more, key=lambda d: (d.notice.created_at, d.pk)))
    return len(batch)


def _send_batch(server: _Server, batch: list[Delivery]) -> None:
    digests: dict[User, list[Delivery]] = {}
    for group in _grouped(batch):
        at_once = []
        for user, delivery in _ready(group):
            if delivery.in_digest:
                digests.setdefault(user, []).append(delivery)
            else:
                at_once.append(delivery)
        if at_once:
            _send(server, user, at_once)
    for user, first in digests.items():
        theirs = leases.due(EMAIL).filter(notice__user=user, in_digest=True)
        with leases.leased(theirs, LONGEST_DIGEST) as more:
            _send(server, user, first + [delivery for _, delivery in _ready(more)])


def _grouped(batch: list[Delivery]) -> Iterator[list[Delivery]]:
    """A mail for each notice, but only one for a player's news of a game that was held up."""
    groups: dict[object, list[Delivery]] = {}
    late = {(d.notice.user_id, d.notice.game_id) for d in batch if _is_late(d)}
    for delivery in batch:
        notice = delivery.notice
        thread = (notice.user_id, notice.game_id)
        joins = thread in late and notice.game_id and notice.kind in relevance.GAME_NEWS
        groups.setdefault(thread if joins else delivery.pk, []).append(delivery)
    yield from groups.values()


def _is_late(delivery: Delivery) -> bool:
    return delivery.failures > 0 or timezone.now() - delivery.notice.created_at > STALE_AFTER


def _ready(batch: list[Delivery]) -> Iterator[tuple[User, Delivery]]:
    """Judges each only as its turn comes, since the game may move on meanwhile."""
    for delivery in batch:
        user, ready = delivery.notice.user, False
        assert user is not None
        with outcomes.attempting(delivery):
            ready = _is_ready(delivery, user)
        if ready:
            yield user, delivery


def _is_ready(delivery: Delivery, user: User) -> bool:
    """Drops or postpones what should not go now, judged by the player's present wishes."""
    notice, now = delivery.notice, timezone.now()
    mailing = ways_for(notice, user).email
    outdated = relevance.why_outdated(notice)
    has_news = notice.answers_mail or (notice.text and notice.kind in relevance.CALLS_TO_PLAY)
    if mailing == "off":
        outcomes.finish(delivery, Status.DROPPED, "The player does not get this by mail.")
        return False
    if outdated and not has_news:
        outcomes.finish(delivery, Status.DROPPED, outdated)
        return False
    if _is_late(delivery) and relevance.overtaken_by_the_end(notice):
        outcomes.finish(delivery, Status.DROPPED, "The game had ended.")
        return False
    presence = Presence(notice)
    if needless := presence.why_needless():
        outcomes.finish(delivery, Status.DROPPED, needless)
        return False
    digest = _digest_for(delivery, user) if mailing == "digest" else None
    delivery.in_digest = digest is not None
    if digest and digest > now:
        outcomes.postpone(delivery, digest, "Kept for the daily digest.", in_digest=True)
        return False
    # A mail that has failed has had its wait, and may be holding the clock.
    if not (digest or delivery.failures) and (quiet := presence.quiet_until()) and quiet > now:
        outcomes.postpone(delivery, quiet, "Kept for a few minutes, in case it is not needed.")
        return False
    if not notice.answers_mail and (morning := timetable.once_awake(user, now)) > now:
        outcomes.postpone(
            delivery, morning, "Kept until the player wakes.", in_digest=delivery.in_digest
        )
        return False
    return True


def _digest_for(delivery: Delivery, user: User) -> datetime | None:
    """The digest that should carry this notice; None if its deadline cannot wait for one."""
    notice = delivery.notice
    digest = timetable.next_digest(user, preferences_of(user).digest_hour, notice.created_at)
    outcomes.release_clock(delivery)
    if notice.kind == Notice.Kind.REMINDER and _was_mailed(notice):
        return digest
    return digest if timetable.can_wait_for(digest, relevance.deadline_of(notice)) else None


def _was_mailed(reminder: Notice) -> bool:
    """Whether the player has had the turn by mail, or is about to in a digest."""
    return Delivery.objects.filter(
        Q(status=Status.SENT) | Q(status=Status.WAITING, notice__kind=Notice.Kind.TURN),
        channel=EMAIL,
        notice__user=reminder.user_id,
        notice__game=reminder.game_id,
        notice__decision=reminder.decision,
    ).exists()


def _send(server: _Server, user: User, deliveries: list[Delivery]) -> None:
    """One mail: a single notice, several about one game, or a digest."""
    first, address = deliveries[0], suppressions.reachable_address(user)
    if not address:
        for delivery in deliveries:
            outcomes.finish(delivery, Status.DROPPED, "The player has no working address.")
            if delivery.notice.kind == Notice.Kind.INVITATION:
                suppressions.warn_inviter(delivery.notice, user)
        return
    with outcomes.attempting(*deliveries):
        if server.outage:
            raise server.outage
        for delivery in deliveries:
            outcomes.release_clock(delivery)
        notices = [delivery.notice for delivery in deliveries]
        letter = digest_of(user, notices) if first.in_digest else _joint_letter(user, notices)
        message = render.message_of(letter, address, deliveries[-1].key)
        if not leases.still_mine(first).exists():
            return
        try:
            server.send(message)
        except DeadAddress as refusal:
            for delivery in deliveries:
                outcomes.finish(delivery, Status.BOUNCED, str(refusal), address=address)
            suppressions.suppress(address, Suppression.Reason.BOUNCE)
        except Setback as setback:
            if not server.outage and _has_lasted(first, setback):
                suppressions.warn_unreachable(user, address)
            raise
        else:
            _record_sent(deliveries, address, message)
            health.faulty_mail().filter(notice__user=user).update(fault="")


def _joint_letter(user: User, notices: list[Notice]) -> Letter:
    """The position is shown once, under everything that the notices have to say, in order."""
    if len(notices) == 1:
        return letter_of(notices[0], user)
    letters = {notice: letter_of(notice, user) for notice in notices}
    joint = letters[relevance.weightiest(notices)]
    notes, confirmations = [], []
    for notice, letter in letters.items():
        if letter is not joint and notice.kind not in relevance.CALLS_TO_PLAY:
            notes.append(letter.headline)
        notes += letter.notes
        confirmations += letter.confirmations
    joint.notes, joint.confirmations = list(dict.fromkeys(notes)), confirmations
    return joint


def _has_lasted(delivery: Delivery, setback: Setback) -> bool:
    """Whether this is lasting trouble of one player's, and not a hiccup or the whole site's."""
    now = timezone.now()
    an_hour = now - (delivery.failing_since or now) >= DEFERRAL_TO_WARN
    if setback.fault == Fault.REFUSED:
        # On a quiet site, two blocked players look like an outage. They wait only so long.
        return an_hour or (
            delivery.failures + 1 >= REFUSALS_TO_WARN and not health.mail_out_trouble()
        )
    return an_hour and not health.mail_out_trouble()


def _record_sent(deliveries: list[Delivery], address: str, message: EmailMessage) -> None:
    receipt = getattr(message, "anymail_status", None)
    provider_id = str(receipt.message_id or "")[:200] if receipt else ""
    for delivery in deliveries:
        outcomes.finish(
            delivery,
            Status.SENT,
            "In the daily digest." if delivery.in_digest else "",
            address=address,
            provider_id=provider_id,
            in_digest=delivery.in_digest,
        )


def reconsider(user: User) -> None:
    """Has the player's kept notices looked at again, as their wishes or hours have changed."""
    kept = Delivery.objects.filter(
        Q(status=Status.WAITING) | Q(status=Status.RETRYING, channel=EMAIL),
        notice__user=user,
        lease="",
        due_at__gt=timezone.now(),
    )
    kept.update(due_at=timezone.now())
