import json
import re

from tests.support.mail_client import text_of
from tests.support.servers import wait_for
from tests.support.site import Site
from tests.support.tables import NAMES


def test_rounds_start_and_close_exactly_once_and_never_deadlock_on_postgresql(postgres, tmp_path):
    settings = {
        "DATABASE_URL": postgres.new_database(),
        "DJANGO_SETTINGS_MODULE": "turnpost.settings",
    }
    with Site(tmp_path, **settings) as site:
        assert site.spawn("-m", "tests.leagues.racing_workers").wait(timeout=300) == 0
        *complaints, tally = site.log.read_text().splitlines()
        assert not [line for line in complaints if "ERROR" in line or "Traceback" in line]
        assert json.loads(tally) == {
            "died": [9],
            "games_after_death": 1,
            "exit_codes": [0],
            "status": "finished",
            "rounds": 3,
            "games": 4 + 4 + 3,
            "notices_sent_twice": 0,
            "round_mails": 8 + 1,
            "ratings": 2 * (4 + 4 + 3),
            "declare": ["finished", {"Ada": 3, "Ben": 0}],
            "void": ["finished", {"Ada": 0, "Ben": 0}],
            "finish_and_correct": ["finished", {"Ada": 0, "Ben": 3}],
        }


def test_two_workers_run_a_knockout_and_mail_a_withdrawal_and_a_late_void(
    postgres, redis, smtp, tmp_path
):
    settings = {
        "DATABASE_URL": postgres.new_database(),
        "DJANGO_SETTINGS_MODULE": "turnpost.settings",
        "REDIS_URL": redis.url,
        "EMAIL_URL": smtp.url,
        "REPLY_ADDRESS": "play@turnpost.test",
    }

    def mail_of(name):
        received = smtp.mail_to(f"{name.lower()}@example.org")
        words = (word for mail in received for word in text_of(mail).split())
        return " ".join(word for word in words if word != "|")  # the mark of our own lines

    with Site(tmp_path, **settings) as site:
        site.run("migrate")
        site.worker(), site.worker(), site.beat()
        assert site.spawn("-m", "tests.leagues.season_on_workers").wait(timeout=300) == 0
        printed = next(line for line in site.log.read_text().splitlines() if line.startswith('["'))
        final, winner, champion, leaver = json.loads(printed)
        stayers = set(NAMES[:5]) - {leaver}

        def all_read(words):
            wait_for(lambda: all(words in mail_of(name) for name in stayers), words)

        all_read(f"Final: {champion} v {winner}: {winner} won")
        site.run("moderate", final, "void", "--reason", "Dealt wrongly")
        all_read(news := f"The title goes to {champion}.")
        for name in stayers:
            received = smtp.mail_to(f"{name.lower()}@example.org")
            assert sum("after a correction" in mail["Subject"] for mail in received) == 1
            after = mail_of(name).rpartition(news)[2]
            assert f"Final: {champion} v {winner}: {champion} won on seeding" in after
            assert re.search(rf"1\. {champion}: [^:]*\(won the knockout\)", after)
            assert re.search(rf"{leaver}: [^:]*\(semi-finals, withdrawn\)", after)
        assert news not in mail_of(leaver)
        assert "Traceback" not in site.log.read_text()
