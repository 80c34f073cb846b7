"""Reads the mail that the outbox sent, as a player's mail client would."""

import re
from email import message_from_bytes, policy
from html import unescape
from urllib.parse import parse_qs, unquote, urlsplit

from django.core import mail

from accounts.models import User
from games.models import Notice
from games.notices.email.reply_addresses import find_token
from games.notices.preferences import choose_ways, preferences_of
from games.play import outbox
from games.play.commands import messages
from tests.support import tables
from tests.support.worker import work


def mail_to(user):
    """All of the user's mail so far, after the worker has done its round."""
    work()
    address = getattr(user, "email", user)
    return [
        message_from_bytes(sent.message().as_bytes(), policy=policy.default)
        for sent in mail.outbox
        if sent.to == [address]
    ]


def forget_mail():
    work()
    mail.outbox.clear()


def text_of(message):
    return message.get_body(["plain"]).get_content().replace("\r\n", "\n")


def html_of(message):
    return message.get_body(["html"]).get_content()


def taps_of(message):
    """Each one-tap link as its address, subject and command."""
    links = [urlsplit(unescape(url)) for url in re.findall('"(mailto:[^"]+)"', html_of(message))]
    return [
        (unquote(link.path), *(parse_qs(link.query)[part][0] for part in ("subject", "body")))
        for link in links
    ]


def commands_of(message):
    return [command for _, _, command in taps_of(message)]


def tap(link):
    address, subject, command = link
    token = find_token([address, subject])
    lines = command.splitlines()
    return messages.obey(token.game_id, token.user, lines, token.prompt_id, by_mail=True)


def reply(message, command):
    return tap((message["Reply-To"], message["Subject"], command))


def send_through(smtp, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port


def first_turn(people=3, **terms):
    """A new game, and the player whom it waits for."""
    game = tables.start(people, **terms)
    [user] = tables.waiting(game)
    return game, user


def choose(user, **ways):
    """`choose(ada, turn=Ways("digest"))`."""
    mine = preferences_of(User.objects.get(pk=user.pk))
    choose_ways(mine, ways)
    mine.save()


def tell(user, kind="league", headline="News", **fields):
    outbox.post([Notice(user=user, kind=kind, headline=headline, **fields)])
