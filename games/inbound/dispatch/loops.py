"""Stops a mail loop with a responder that has no marker headers.

Whatever its text, a responder asks for the same thing each time, or for nothing. A person who
sends many commands asks for something new.
"""

import re
from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.inbound.models import InboundMail
from games.inbound.reading.classify import Likeness, as_command
from games.inbound.reading.vocabulary import Vocabulary, first_word

MOST_ANSWERS = 5  # in a row, to mail with nothing new in it
REMEMBERED_FOR = timedelta(days=1)

Outcome = InboundMail.Outcome

_REFERENCE = re.compile(r"\S{4,}|#\S+")  # with a digit in it: a ticket's number, a date, a time


def requests_in(commands: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """Leaves out what only looks like a command, such as “Status: Open”, and a label's value."""
    return [
        command if first_word(command) == "say" else command.partition(":")[0]
        for command in commands
        if first_word(command) in vocabulary.move_verbs
        or as_command(command, vocabulary)[1] >= Likeness.LIKELY
    ]


def gist_of(mail: InboundMail, requests: Sequence[str], own_lines: Sequence[str]) -> str:
    """The same for two mails that differ only as a responder's do."""
    if not requests:
        return ""
    # Amid other text, even a small number may be a counter.
    amid_text = sum(1 for line in own_lines if line.strip()) > len(requests)
    words = [
        word
        for word in " ".join(requests).lower().split()
        if not (re.search(r"\d", word) and (amid_text or _REFERENCE.fullmatch(word)))
    ]
    said = f"{mail.game_id} {mail.prompt_id} {' '.join(words)}"
    return salted_hmac("games.inbound.dispatch.loops", said, algorithm="sha256").hexdigest()[:16]


def answers_so_far(mail: InboundMail, outcome: str) -> int:
    """How many answers in a row have gone to mail like this. None have, if it brings news."""
    answered = InboundMail.objects.filter(
        user=mail.user, answered=True, received_at__gt=timezone.now() - REMEMBERED_FOR
    )
    latest = answered.exclude(pk=mail.pk).order_by("-received_at", "-pk")
    gists: set[str] = set()
    outcomes: list[str] = []
    for gist, its_outcome in latest.values_list("gist", "outcome")[:MOST_ANSWERS]:
        if len({*gists, gist, mail.gist} - {""}) > 1:
            break
        gists.add(gist)
        outcomes.append(its_outcome)
    asks_anew = mail.gist and mail.gist not in gists
    works_at_last = outcome == Outcome.PLAYED and outcome not in outcomes
    return 0 if asks_anew or works_at_last else len(outcomes)
