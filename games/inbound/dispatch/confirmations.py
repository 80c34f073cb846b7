"""Holds a reply that may not be from its player, until the player confirms it."""

import re
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from games.engine.refusals import Refusal, listed
from games.inbound.dispatch.answers import answer
from games.inbound.models import InboundMail
from games.inbound.reading.vocabulary import words_of
from games.models.codes import short_id

HELD_FOR = timedelta(days=7)

Outcome = InboundMail.Outcome

_MOST_SHOWN = 30


def hold(mail: InboundMail, commands: list[str], *, failed_dmarc: bool = False) -> None:
    sender = mail.sender or "an unknown address"
    if failed_dmarc:
        mail.detail = "Its From address failed the DMARC check"
        doubt = f"says that it is from {sender}, but failed that domain's check of senders (DMARC)"
        advice = "If your own replies fail it, send them through your mail provider's own server."
    else:
        doubt = f"came from {sender}, which is not a verified address of your account"
        addresses = settings.SITE_URL + reverse("account_email")
        advice = f"To play from another address of yours, add it at {addresses}"
    paragraphs = [f"A reply to your mail {doubt}, so nothing was played."]
    if commands:
        paragraphs.append(_ask_to_confirm(mail, commands))
    paragraphs.append(advice)
    answer(mail, Outcome.HELD, "Was this reply from you?", "\n\n".join(paragraphs))


def hold_fresh(mail: InboundMail, commands: list[str]) -> None:
    """For a mail that answers none of ours."""
    mail.detail = "It went to no reply address"
    doubt = "A mail came in your name. Anyone can forge a sender, so nothing is done yet."
    advice = "A reply to any mail of ours needs no confirming."
    text = "\n\n".join([doubt, _ask_to_confirm(mail, commands), advice])
    answer(mail, Outcome.HELD, "Was this mail from you?", text)


def _ask_to_confirm(mail: InboundMail, commands: list[str]) -> str:
    mail.confirmation = short_id()
    # Without its quotation marks, a stranger's text cannot become one of our buttons.
    shown = [f"“{re.sub('[“”]', '', _shortened(command))}”" for command in commands[:_MOST_SHOWN]]
    if len(commands) > _MOST_SHOWN:
        shown.append(f"{len(commands) - _MOST_SHOWN} more lines")
    return (
        f"It said {listed(shown)}. If that was you, send “confirm {mail.confirmation}” and "
        "it will be played. If not, do nothing."
    )


def _shortened(command: str) -> str:
    return command if len(command) <= 200 else f"{command[:200]}…"


def is_confirmation(command: str) -> bool:
    words = words_of(command)
    return words[:1] == ["confirm"] and words[1:2] not in (["resign"], ["resignation"])


def confirmed_by(mail: InboundMail, command: str, *, verified: bool) -> InboundMail:
    """The held mail that this one confirms.

    The code went only to the account's own address. So it counts even from the held address, as
    it must for a player whose mail is forwarded to the mailbox that they answer from.
    """
    held = InboundMail.objects.select_for_update().filter(
        user=mail.user,
        outcome=Outcome.HELD,
        received_at__gt=timezone.now() - HELD_FOR,
        raw__isnull=False,
        answered=True,  # nobody can confirm what they were never shown
    )
    held = held.exclude(confirmation="") if verified else held.filter(sender=mail.sender)
    codes = [word for word in words_of(command)[1:] if word and word not in ("please", "thanks")]
    if found := held.filter(confirmation__in=codes).first():
        return found
    if verified and not codes:
        candidates = list(held.filter(game=mail.game)[:2])
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            raise Refusal("Several replies are held. Send “confirm” with the code of yours.")
    raise Refusal("No reply of yours is waiting for that confirmation, so nothing was played.")
