"""Answers to mail, and the limits that keep a mail loop or a pest from flooding an inbox."""

from datetime import timedelta

from django.utils import timezone

from games.inbound.dispatch import loops
from games.inbound.models import InboundMail
from games.models import Notice
from games.play import outbox

Outcome = InboundMail.Outcome

# Answers in an hour to one account, for each outcome. Past a limit, mail is still obeyed.
MOST_AN_HOUR: dict[str, int] = {
    Outcome.PLAYED: 20_000,
    Outcome.OBEYED: 200,
    Outcome.REFUSED: 200,
    Outcome.EMPTY: 10,
    Outcome.HELD: 10,
    Outcome.UNREADABLE: 5,
    Outcome.UNADDRESSED: 3,
    Outcome.REVOKED: 3,
    Outcome.FAILED: 3,
}

_LAST_ANSWER = (
    f"This is the last of {loops.MOST_ANSWERS} answers in a row to mail with nothing new in it, in "
    "case it comes from an automatic responder. A move, or any other command, is still answered."
)


def has_room(mail: InboundMail, outcome: str) -> bool:
    """Whether an answer can go as it is, being neither past a limit nor the last of a loop."""
    repeats = loops.answers_so_far(mail, outcome)
    return repeats < loops.MOST_ANSWERS - 1 and within_limit(mail, outcome)


def within_limit(mail: InboundMail, outcome: str) -> bool:
    lately = InboundMail.objects.filter(
        user=mail.user,
        received_at__gt=timezone.now() - timedelta(hours=1),
        outcome=outcome,
        answered=True,
    )
    return lately.count() < MOST_AN_HOUR[outcome]


def answer(mail: InboundMail, outcome: str, headline: str, text: str) -> None:
    """Gives the mail its outcome, and writes to the account's own address, never to the sender."""
    repeats = 0 if outcome == Outcome.FAILED else loops.answers_so_far(mail, outcome)
    mail.outcome = outcome
    mail.answered = repeats < loops.MOST_ANSWERS and within_limit(mail, outcome)
    if mail.answered:
        if repeats == loops.MOST_ANSWERS - 1:
            text += f"\n\n{_LAST_ANSWER}"
        # A mail about a game shows its position, which these two cannot.
        game = None if outcome in (Outcome.REVOKED, Outcome.FAILED) else mail.game
        kind = Notice.Kind.ANSWER
        notice = Notice(user=mail.user, game=game, kind=kind, headline=headline, text=text)
        notice.answers_mail = True
        outbox.post([notice])
