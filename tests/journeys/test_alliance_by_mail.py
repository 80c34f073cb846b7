"""Nine players finish Lab Alliance with nothing but their mail."""

import random
import re

from tests.journeys.mail_players import (
    assert_no_faults,
    mail_site,
    moves_of,
    play_until_game_over,
    words_of,
)
from tests.support import mail_client

ADDRESSES = [f"player{number}@example.org" for number in range(1, 10)]


def play(site, smtp, *, piped=()):
    """`piped` are the numbers of the replies that go through `receive` instead of the webhook."""
    site.seeded_newgame("antidote", *ADDRESSES, "--option", "rounds=1")
    dice, sent = random.Random(9), {}

    def answer(address, mail):
        if mail["Reply-To"] in sent:
            return
        taps = [tap for tap in moves_of(mail) if ";" not in tap.command]
        tap = dice.choice([tap for tap in taps if tap.command.startswith("discard")] or taps)
        style = dice.choice([*mail_client.STYLES, "tap"])
        if style == "tap":
            message = mail_client.tapped(mail, tap)
        else:
            message = mail_client.reply(mail, f"Hi all,\n\n{tap.command}\n\nThanks!", style)
        sent[mail["Reply-To"]] = (address, tap.command)
        if len(sent) in piped:
            site.run("receive", stdin=message.as_bytes())
        else:
            mail_client.post_to_webhook(site, message)
        if len(sent) % 5 == 0:
            mail_client.post_to_webhook(site, message)  # as a provider does when in doubt

    endings = play_until_game_over(smtp, ADDRESSES, answer)
    assert len(sent) >= 18
    for address in ADDRESSES:
        assert "== Result ==" in words_of(endings[address])
        read = " ".join(map(words_of, smtp.mail_to(address)))
        moves = [command for sender, command in sent.values() if sender == address]
        assert sorted(re.findall(r"You played: (.*?)\.", read)) == sorted(moves)
        assert "refused" not in read
    assert_no_faults(site)


def test_on_sqlite_in_one_process(tmp_path, smtp):
    with mail_site(tmp_path, smtp) as site:
        site.serve()
        play(site, smtp)


def test_on_postgresql_and_redis_with_a_separate_worker_and_beat(tmp_path, smtp, postgres, redis):
    servers = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with mail_site(tmp_path, smtp, **servers) as site:
        site.run("migrate")
        site.gunicorn()
        site.worker()
        site.beat()
        site.wait_until_healthy()
        play(site, smtp, piped=(1, 10))
