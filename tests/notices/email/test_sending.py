import smtplib
import threading
from datetime import time, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Seat
from games.notices import routing
from games.notices.delivery import health, leases
from games.notices.delivery.outcomes import Setback
from games.notices.email import send
from games.notices.email.errors import DeadAddress, Outage, sorted_out
from games.notices.models import Delivery
from games.play.clocks.arithmetic import local_time
from tests.notices.post import first_turn, mail_to, send_through, tell, text_of
from tests.support import tables
from tests.support.servers import wait_for
from tests.support.worker import work
from turnpost.mail_settings import FILE_BACKEND


@pytest.fixture
def server(smtp, settings):
    send_through(smtp, settings)
    return smtp


def test_a_batch_shares_one_connection(db, server):
    peers, accept = set(), server.handle_DATA

    async def note_peer(smtp, session, envelope):
        peers.add(session.peer)
        return await accept(smtp, session, envelope)

    server.handle_DATA = note_peer
    tables.start(5)
    work()
    assert (len(server.received), len(peers)) == (5, 1)


def test_a_server_that_takes_one_mail_a_connection_still_gets_them_all_at_once(db, server):
    peers, accept = set(), server.handle_DATA

    async def only_one(smtp, session, envelope):
        if session.peer in peers:
            return "421 Too many messages"
        peers.add(session.peer)
        return await accept(smtp, session, envelope)

    server.handle_DATA = only_one
    tables.start(3)
    work()
    assert len(server.received) == 3


def test_an_outage_loses_nothing_and_costs_the_player_no_time(clock, server):
    server.stop()
    game, user = first_turn()
    work()
    assert tables.seen_by(game, user).me.deadline is None
    for _ in range(5):
        clock.run(hours=13)
    assert not health.outbox_health().is_well
    assert "ran out of time" not in tables.log_of(game)
    server.start()
    clock.run(minutes=2)
    [message] = server.mail_to(user.email)
    deadline = tables.seen_by(game, user).me.deadline
    assert deadline - timezone.now() > timedelta(hours=47, minutes=59)
    assert local_time(deadline, "UTC") in text_of(message)
    assert len(server.received) == 3
    assert health.outbox_health().is_well


def test_retries_back_off_and_keep_their_message_id(clock, server):
    server.refusal = "451 4.3.0 Try later"
    tell(tables.player())
    waits = []
    work()
    for _ in range(20):
        due = Delivery.objects.get().due_at
        waits.append((due - timezone.now()).total_seconds())
        clock.run_to(due)
    assert waits[0] <= 1 < waits[5] < waits[10] < waits[-1] <= 900
    server.refusal = ""
    clock.run(minutes=15)
    [(_, message)] = server.received
    assert message["Message-ID"] == f"<{Delivery.objects.get().key}@turnpost.test>"


@pytest.mark.parametrize(("refusal", "status"), [("452 Full", "failed"), ("421 Off", "retrying")])
def test_mail_that_never_goes_does_not_stop_a_table_for_good(clock, server, refusal, status):
    server.refusal = refusal
    game, user = first_turn()
    work()
    clock.run(days=3, minutes=1)
    assert Delivery.objects.get(notice__user=user).status == status
    assert tables.seen_by(game, user).me.deadline is not None


def test_a_mailbox_that_does_not_exist_is_suppressed_at_once(clock, server):
    server.refusal = "550 5.1.1 <someone>: no such user"
    _, user = first_turn()
    work()
    assert user.suppressions.get().address == user.email
    assert not Seat.objects.filter(untold=True).exists()


@pytest.mark.parametrize(
    ("code", "words", "kind"),
    [
        (550, "5.1.1 The email account that you tried to reach does not exist", DeadAddress),
        (550, "5.1.1 Recipient address rejected: User unknown in relay table", DeadAddress),
        (550, "Requested action not taken: mailbox unavailable", DeadAddress),
        (553, "sorry", Setback),
        (550, "5.7.1 Relaying denied", Setback),
        (550, "relay not permitted", Setback),
        (553, "5.1.8 Sender address rejected: Domain not found", Setback),
        (550, "5.4.5 Daily sending quota exceeded", Setback),
        (552, "5.2.2 Mailbox full", Setback),
        (450, "4.1.1 User unknown", Setback),
        (421, "Closing", Outage),
    ],
)
def test_only_a_refusal_of_the_mailbox_itself_is_a_hard_bounce(code, words, kind):
    refusal = smtplib.SMTPRecipientsRefused({"ada@example.org": (code, words.encode())})
    assert type(sorted_out(refusal)) is kind


def test_a_dead_workers_deliveries_are_taken_up_within_15_seconds(clock):
    tell(ada := tables.player())
    routing.route()
    with leases.leased(leases.due("email"), 10) as batch:
        assert len(batch) == 1  # and here the worker dies
    assert mail_to(ada) == []
    clock.skip(seconds=13)
    assert len(mail_to(ada)) == 1


def test_one_mail_that_cannot_be_made_holds_up_no_other(clock):
    broken, stuck = first_turn()
    type(broken).objects.update(state=b"not a game")
    tell(tables.player("Yan", time_zone="Nowhere/Land", sleep_from=time(1), sleep_until=time(2)))
    tell(zed := tables.player("Zed"))
    assert len(mail_to(zed)) == 1
    assert Delivery.objects.get(notice__user=stuck).status == "retrying"


def as_a_worker():
    try:
        while routing.route() + send.send_due():
            pass
    finally:
        connection.close()


def test_workers_share_the_outbox_and_send_nothing_twice(transactional_db, server):
    ada = tables.player()
    for number in range(60):
        tell(ada, headline=f"News {number}")
    workers = [threading.Thread(target=as_a_worker) for _ in range(4)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    subjects = [message["Subject"] for _, message in server.received]
    assert len(subjects) == len(set(subjects)) == 60


def test_a_slow_server_keeps_the_lease_alive_and_the_database_free(
    transactional_db, server, monkeypatch
):
    monkeypatch.setattr(leases, "RENEW_EVERY", 0.02)
    talking, go_on, accept = threading.Event(), threading.Event(), server.handle_DATA

    async def slowly(*arguments):
        talking.set()
        go_on.wait(30)
        return await accept(*arguments)

    server.handle_DATA = slowly
    tell(tables.player())
    worker = threading.Thread(target=as_a_worker)
    worker.start()
    assert talking.wait(30)
    # This write would wait for a lock, if the worker held one.
    Delivery.objects.update(due_at=timezone.now())
    wait_for(lambda: not leases.due("email").exists(), "the lease to be renewed", 8)
    assert send.send_due() == 0
    go_on.set()
    worker.join()
    assert len(server.received) == 1


def test_with_no_mail_server_each_mail_is_a_file(db, settings, tmp_path):
    settings.EMAIL_BACKEND, settings.EMAIL_FILE_PATH = FILE_BACKEND, tmp_path / "mail"
    tables.start(3)
    work()
    assert [path.suffix for path in (tmp_path / "mail").iterdir()] == [".eml"] * 3
