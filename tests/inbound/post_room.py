"""Sends replies through the real inbound path, in the test's own thread."""

from django.core import mail as django_mail

from games.inbound.arrivals import Envelope, receive
from games.inbound.models import InboundMail
from games.models import Move
from tests.support import mail_client, tables
from tests.support.worker import work


def newest_first(user):
    """Each is parsed only when it is reached."""
    sent = [each for each in django_mail.outbox if user.email in " ".join(each.to)]
    return map(mail_client.as_received, reversed(sent))


def mail_for(user):
    return list(newest_first(user))[::-1]


def last_text_for(user):
    """Without the wrapping and the marks."""
    return " ".join(mail_client.text_of(next(newest_first(user))).replace("|", " ").split())


def store(message, **envelope):
    raw = message if isinstance(message, bytes) else message.as_bytes()
    return receive(raw, Envelope(InboundMail.Way.PIPE, **envelope))[0]


def deliver(message, **envelope):
    stored = store(message, **envelope)
    work()
    return InboundMail.objects.get(pk=stored.pk)


class Turn:
    """A new game, as the player who is first to move finds it in their inbox."""

    def __init__(self, people=3):
        self.game = tables.start(people)
        work()
        self.player = tables.waiting(self.game)[0]
        *_, self.mail = (m for m in mail_for(self.player) if self.game.name in m["Subject"])
        self.discards = [t.command for t in mail_client.taps(self.mail) if "discard" in t.command]
        self.move = self.discards[0]

    def reply(self, words=None, style="gmail", **more):
        return mail_client.reply(self.mail, self.move if words is None else words, style, **more)

    @property
    def moves_played(self):
        return Move.objects.filter(game=self.game, kind=Move.Kind.PLAYER).count()

    @property
    def answer(self):
        return last_text_for(self.player)
