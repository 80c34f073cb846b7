"""`serve` on SQLite, killed and starved of its mail server while games go on."""

from tests.faults.crowd import Crowd
from tests.support.mail_client import WEBHOOK_SECRET
from tests.support.site import Site


def test_no_fault_loses_a_move_or_a_notice(tmp_path, smtp):
    mail = {"EMAIL_URL": smtp.url, "REPLY_ADDRESS": "play@turnpost.test"}
    mail["TURN_MAIL_WAIT_MINUTES"] = "0"  # or mail to those who play online waits five minutes
    with Site(tmp_path, ANYMAIL_WEBHOOK_SECRET=WEBHOOK_SECRET, **mail) as site:
        server = site.serve()
        with Crowd(site, smtp) as crowd:
            crowd.plays_on()

            with crowd.in_the_middle_of_a_mail():
                site.kill(server)
            site.serve()
            crowd.plays_on()

            smtp.stop()
            crowd.plays_on("nine", "duel")
            site.run("backup", tmp_path / "while-running.zip")
            smtp.start()
            crowd.plays_on()
        crowd.check_nothing_was_lost()
