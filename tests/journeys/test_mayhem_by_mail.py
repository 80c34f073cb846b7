"""A game of Lab Mayhem played to its end by mail, a whole turn to a message."""

import re

from tests.journeys.mail_players import (
    assert_no_faults,
    mail_site,
    moves_of,
    play_until_game_over,
    words_of,
)
from tests.support import mail_client

ADDRESSES = ["ada@example.org", "ben@example.org"]


def test_a_game_is_played_to_its_end(tmp_path, smtp):
    answered = set()

    def answer(address, mail):
        assert "Nothing was played" not in words_of(mail)
        if mail["Reply-To"] in answered:
            return
        answered.add(mail["Reply-To"])
        typed = moves_of(mail)[0].command.replace(";\r\n", "\n")  # the draft, typed out
        style = mail_client.STYLES[len(answered) % len(mail_client.STYLES)]
        mail_client.post_to_webhook(site, mail_client.reply(mail, typed, style))

    with mail_site(tmp_path, smtp) as site:
        site.serve()
        site.seeded_newgame("labmayhem", *ADDRESSES)
        endings = play_until_game_over(smtp, ADDRESSES, answer)
        assert_no_faults(site)
    assert all("== Result ==" in words_of(mail) for mail in endings.values())
    echoes = [re.search(r"You played: .*?\. ", words_of(mail)) for _, mail in smtp.received]
    whole = [echo[0] for echo in echoes if echo and re.search("discard .*; .*; end", echo[0])]
    assert len(whole) >= 5
