"""gunicorn, PostgreSQL, Redis, two workers and beat, each broken in turn while games go on."""

import signal

from redis import Redis as RedisClient

from tests.faults.crowd import Crowd
from tests.support.mail_client import WEBHOOK_SECRET
from tests.support.servers import Postgres
from tests.support.site import Site


def test_no_fault_loses_a_move_or_a_notice(tmp_path, redis, smtp):
    mail = {"EMAIL_URL": smtp.url, "REPLY_ADDRESS": "play@turnpost.test"}
    with (
        Postgres() as postgres,
        Site(
            tmp_path,
            DATABASE_URL=postgres.new_database(),
            REDIS_URL=redis.url,
            ANYMAIL_WEBHOOK_SECRET=WEBHOOK_SECRET,
            TURN_MAIL_WAIT_MINUTES="0",  # so that moves by the API keep mail in flight
            **mail,
        ) as site,
    ):
        site.run("migrate")
        crowd = Crowd(site, smtp)
        web, workers = site.gunicorn("--threads", "9"), [site.worker(), site.worker()]
        site.beat()
        site.beat()
        site.wait_until_healthy()
        with crowd:
            crowd.plays_on()

            site.kill(web)
            site.gunicorn("--threads", "9")
            crowd.plays_on()

            with crowd.in_the_middle_of_a_mail():
                for worker in workers:
                    site.kill(worker)
            workers = [site.worker(), site.worker()]
            crowd.plays_on()

            with crowd.in_the_middle_of_a_mail():
                redis.process.send_signal(signal.SIGSTOP)
                crowd.plays_on("nine", "duel")
            redis.process.send_signal(signal.SIGCONT)
            crowd.plays_on()

            RedisClient.from_url(redis.url).flushall()
            crowd.plays_on()

            with crowd.in_the_middle_of_a_mail():
                redis.stop()
                crowd.plays_on("nine", "duel")
            redis.start()
            crowd.plays_on()
            assert [worker.poll() for worker in workers] == [None, None]

            postgres.stop()
            postgres.start()
            crowd.plays_on()

            smtp.refusal = "451 Try again later"
            crowd.plays_on("nine", "duel")
            smtp.refusal = ""
            crowd.plays_on()
        crowd.check_nothing_was_lost()
        tokens = [token for (token,) in crowd.rows("SELECT token FROM notices_replytoken")]
        log = site.log.read_text()
        assert not [s for s in (*tokens, *crowd.cast["tokens"], "Rubiximab", "hook:") if s in log]
