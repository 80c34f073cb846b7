"""Makes a message of a letter: both parts, the headers, and a size that no client clips."""

import re
import textwrap
from collections.abc import Iterator
from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone
from msgspec.structs import replace

from accounts.plain_text import one_line
from games.engine.boards.document import Cards, Section
from games.notices.delivery.relevance import beyond_headline
from games.notices.email import own_text
from games.notices.email.context import Letter

LARGEST_MAIL = 72_000  # bytes, which leaves room under 80 KB for what SMTP and servers add
PREVIEW_COLUMNS = 64


def message_of(letter: Letter, address: str, key: str) -> EmailMultiAlternatives:
    for draft in _ever_shorter(letter):
        message = _message(draft, address, key)
        if len(message.message().as_bytes()) <= LARGEST_MAIL:
            break
    return message


def _ever_shorter(letter: Letter) -> Iterator[Letter]:
    """The web has whatever is left out. The question and at least one move always stay."""
    yield letter
    for most in (24, 8, 3, 1):
        keeps_offer = most > 1
        offered = letter.taps if keeps_offer or not letter.offer else letter.small_moves
        yield replace(
            letter,
            notes=_clipped(letter.notes, 600 * most),
            log=letter.log[-most:],
            log_is_cut=letter.log_is_cut or len(letter.log) > most,
            chat=letter.chat[-max(most // 3, 1) :],
            offer=letter.offer if keeps_offer else (),
            taps=offered[: 2 * most - 1] + offered[2 * most - 1 :][-1:],
            hints=letter.hints[: 2 * most],
            sections=letter.sections if keeps_offer else _hand_alone(letter),
            entries=[
                replace(
                    entry,
                    news=_clipped(entry.news, 100 * most),
                    taps=(entry.taps if most > 8 else entry.small_moves + entry.taps)[:most],
                    hand=entry.hand if most > 8 else (),
                )
                for entry in letter.entries[: 15 * most]
            ],
        )


def _hand_alone(letter: Letter) -> tuple[Section, ...]:
    """Or the result, once there is no hand."""
    with_cards = (s for s in letter.offer if any(isinstance(b, Cards) for b in s.blocks))
    return (*with_cards, *letter.sections)[:1]


def _clipped(paragraphs: list[str], length: int) -> list[str]:
    text = "\n\n".join(paragraphs)
    if len(text) <= length:
        return paragraphs
    return [*f"{text[:length]}…".split("\n\n"), "The rest is in your inbox on the site."]


def _message(letter: Letter, address: str, key: str) -> EmailMultiAlternatives:
    name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    domain = sender.rpartition("@")[2].encode("idna").decode()
    headers = {
        "Message-ID": f"<{key}@{domain}>",
        "Auto-Submitted": "auto-replied" if letter.is_answer else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "List-Unsubscribe": f"<{letter.unsubscribe_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    if letter.game_id:
        headers["References"] = headers["In-Reply-To"] = f"<game.{letter.game_id}@{domain}>"
    text, html = parts_of(letter)
    message = EmailMultiAlternatives(
        subject=one_line(letter.reply.subject).replace("=?", "= ?"),  # else clients decode it
        body=text,
        from_email=formataddr(
            (name or settings.SITE_NAME, f"{sender.rpartition('@')[0]}@{domain}")
        ),
        to=[address],
        reply_to=[letter.reply.address] if letter.reply.address else [],
        headers=headers,
    )
    if not letter.is_brief:
        message.attach_alternative(html, "text/html")
    return message


def parts_of(letter: Letter) -> tuple[str, str]:
    """The text part and the HTML part."""
    context = {
        "letter": letter,
        "site_name": settings.SITE_NAME,
        "settings_url": f"{settings.SITE_URL}/settings/notices",
    }
    with timezone.override(letter.reader.zone):
        text = own_text.unframed(render_to_string("mail/letter.txt", context))
        body = own_text.unframed(render_to_string("mail/letter.html", context))
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    body = own_text.marked_lines(re.sub(r"\n\s+", "\n", body))
    frame = {"opening": own_text.OPENING, "closing": own_text.CLOSING, "name": own_text.HTML_CLASS}
    preview = _preview(letter)
    html = render_to_string("mail/frame.html", frame | {"body": body, "preview": preview})
    # Above the opening line only its mark says that a line is ours, so no client may wrap one.
    top = own_text.marked(textwrap.fill(preview, PREVIEW_COLUMNS))
    return f"{top}\n{own_text.OPENING}\n\n{text}\n\n{own_text.CLOSING}\n", html


def _preview(letter: Letter) -> str:
    """What an inbox shows beside the subject, which is the same for a whole game."""
    headline, call = letter.headline.rstrip("."), letter.call
    if call and call.deadline:
        headline += f", by {call.deadline}" if letter.call_first else f". Answer by {call.deadline}"
    gist = call.question if call else next(iter([*letter.news, *letter.notes]), letter.state)
    gist = letter.state if letter.is_receipt else beyond_headline(letter.headline, gist)
    stop = "" if headline.endswith(("?", "!")) else "."
    return own_text.unframed(one_line(f"{headline}{stop} {gist}")[:160])
