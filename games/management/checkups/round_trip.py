"""Sends a test mail, and waits for it or its reply to come back the way that a move would."""

import time
from collections.abc import Iterator

from django.conf import settings
from django.urls import reverse

from accounts.models import User
from games.inbound import probes
from games.inbound.models import InboundMail
from games.inbound.transports import imap
from games.management.checkups.findings import Finding, fine, problem, warning
from games.management.checkups.mail import SENDING_ERRORS, cannot_send
from games.models.codes import secret_code
from games.notices.email.context import Letter
from games.notices.email.render import message_of
from games.notices.email.reply_addresses import ReplyTo, reply_to_token
from turnpost.mail_settings import FILE_BACKEND


class _TestLetter(Letter):
    """Its reader has no account, and so no preferences."""

    @property
    def is_brief(self) -> bool:
        return False

    @property
    def unsubscribe_url(self) -> str:
        return settings.SITE_URL + reverse("notice_settings")


def _test_letter(back: ReplyTo) -> Letter:
    """With a turn mail's parts and headers, so that a server which refuses those refuses this."""
    return _TestLetter(
        reader=User(),
        reply=back,
        headline="Mail from your site arrives",
        notes=["To test the way back, reply to this with any words."],
        url=settings.SITE_URL,
        game_id=secret_code(),
    )


def round_trip(address: str, seconds: float) -> Iterator[Finding]:
    """With no `address` the mail goes to the reply address itself, and needs nobody to answer."""
    if settings.EMAIL_BACKEND == FILE_BACKEND or not (address or settings.REPLY_ADDRESS):
        yield problem("There is no way to send the test mail.", "Set EMAIL_URL and REPLY_ADDRESS.")
        return
    name, token = probes.new_probe()
    back = reply_to_token(token, f"A test of {settings.SITE_NAME}'s mail")
    message = message_of(_test_letter(back), address or back.address, secret_code())
    try:
        message.send()
    except SENDING_ERRORS as error:
        yield cannot_send(error)
        return
    if not back.address:
        yield warning(f"Sent to {address}, but no reply can come back.", "Set REPLY_ADDRESS.")
        return
    asked = "Reply to it now. " if address else ""
    yield fine(f"Sent to {message.to[0]}. {asked}Waiting up to {seconds:.0f} s.")
    yield _await_return(
        name, seconds, _where_to_look(token in back.address), from_a_person=bool(address)
    )


def _await_return(name: str, seconds: float, remedy: str, *, from_a_person: bool) -> Finding:
    # If the person owns the polled mailbox, the test mail itself turns up there before their reply.
    awaited = [InboundMail.Outcome.TEST] + [InboundMail.Outcome.TEST_COPY] * (not from_a_person)
    back = InboundMail.objects.filter(outcome__in=awaited, detail=name)
    began = time.monotonic()
    while not (mail := back.first()):
        if time.monotonic() - began > seconds:
            return problem(f"Nothing came back within {seconds:.0f} s.", remedy)
        if imap.is_due():
            imap.poll()
        time.sleep(0.1)
    return fine(f"It came back by {mail.get_way_display()} after {time.monotonic() - began:.0f} s.")


def _where_to_look(plus_addressed: bool) -> str:
    if settings.IMAP_URL:
        place = "Look for it in the mailbox: it must be in the folder of IMAP_URL, not in spam."
    elif settings.ANYMAIL.get("WEBHOOK_SECRET"):
        place = "Check the domain's MX record, and the webhook's address in the provider's log."
    else:
        place = "Check in your mail server's log that it pipes the address to `turnpost receive`."
    if not plus_addressed:
        return place
    return f"{place} If an address with a + in it bounces, set REPLY_TOKEN_IN=subject."
