"""How tall turn mail is on a phone, how far down its first tap lies, and how long a receipt is."""

import os
import re
from statistics import median
from typing import NamedTuple

from django.core import mail
from django.test import override_settings
from playwright.sync_api import sync_playwright

from games.engine.boards.taps import draft_for
from games.models import Game
from games.play import matches, projection
from games.play.commands import messages
from tests.support import mail_client, tables
from tests.support.servers import program
from tests.support.worker import work

GAMES = {
    "Antidote, 4 players": ("antidote", 4, {"rounds": "2"}),
    "Lab Mayhem": ("labmayhem", 2, {}),
}
_MEASURE = """() => [
  document.querySelector('a[href^="mailto:"]').getBoundingClientRect().bottom,
  document.body.getBoundingClientRect().height,
  document.documentElement.scrollWidth,
]"""


class Size(NamedTuple):
    first_tap: float  # its lower edge
    height: float
    width: float


def mail_of_a_game(rules, players, options):
    """Its turn mails and its receipts. Everyone answers by mail, as the bot would."""
    mail.outbox = []
    game = tables.start(players, rules=rules, options=options)
    while True:
        work()
        if not (waiting := tables.waiting(game)):
            break
        game, user = Game.objects.get(pk=game.pk), waiting[0]
        seen = projection.position(game, user)
        lines = draft_for(matches.open_match(game, seen.table.names), seen.me.number)
        lines = lines or [tables.good_move(game, user)]
        messages.obey(game.pk, user, lines, seen.prompt_id, by_mail=True)
    sent = [mail_client.as_received(message) for message in mail.outbox]
    turns = [message for message in sent if "\n| Answer by " in mail_client.text_of(message)]
    return turns, [message for message in sent if "“receipts off”" in mail_client.text_of(message)]


def size_of(page, message):
    page.set_content(mail_client.html_of(message))
    return Size(*page.evaluate(_MEASURE))


def words_in(message):
    """In the text part, where a link counts as a word."""
    return sum(bool(re.search(r"\w", word)) for word in mail_client.text_of(message).split())


def run() -> list[str]:
    with override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend"):
        games = {name: mail_of_a_game(*table) for name, table in GAMES.items()}
    lines = []
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or program("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        page = browser.new_page(viewport={"width": 390, "height": 844})
        for name, (turns, receipts) in games.items():
            taps, heights, _ = zip(*(size_of(page, turn) for turn in turns), strict=True)
            lines += [
                f"{name}, {len(turns)} turn mails: first tap {_spread(taps)} px, "
                f"height {_spread(heights)} px",
                f"{name}, {len(receipts)} receipts: {_spread([*map(words_in, receipts)])} words",
            ]
    return lines


def _spread(values):
    return f"{median(values):.0f} (at most {max(values):.0f})" if values else "no"
