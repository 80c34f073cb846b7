"""People who never open the site, and never type, play both games to the end."""

import pytest

from tests.journeys.mail_players import (
    assert_no_faults,
    mail_site,
    moves_of,
    play_until_game_over,
    words_of,
)
from tests.support import mail_client

ADDRESSES = ["ada@example.org", "ben@example.org"]
ON_ANDROID = ADDRESSES[1]  # where Gmail turns a link's line breaks into spaces


@pytest.mark.parametrize(
    ("rules", "options"), [("antidote", ["--option", "rounds=1"]), ("labmayhem", [])]
)
def test_a_game_is_played_by_taps_alone(tmp_path, smtp, rules, options):
    tapped = {}

    def answer(address, mail):
        if mail["Reply-To"] in tapped:
            return
        taps = moves_of(mail)
        # The longest is a whole turn or an answer with an order; the first is the plain move.
        tap = max(taps, key=lambda tap: tap.command.count("\n"))
        tapped[mail["Reply-To"]] = tap.command
        if address == ON_ANDROID:
            tap = tap._replace(command=tap.command.replace("\r\n", " "))
        mail_client.post_to_webhook(site, mail_client.tapped(mail, tap))

    with mail_site(tmp_path, smtp) as site:
        site.serve()
        site.seeded_newgame(rules, *ADDRESSES, *options)
        endings = play_until_game_over(smtp, ADDRESSES, answer)
        assert_no_faults(site)
    assert all("== Result ==" in words_of(mail) for mail in endings.values())
    assert not any("Nothing was played" in words_of(mail) for _, mail in smtp.received)
    assert any("\n" in command for command in tapped.values())
