"""An SMTP server that refuses the site, refuses one player, or is slow."""

import asyncio
import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Game, Seat
from games.notices import routing
from games.notices.delivery import health, outcomes
from games.notices.email import send
from games.notices.models import Delivery, Suppression
from tests.notices.post import first_turn, send_through, tell, text_of
from tests.support import tables
from tests.support.servers import wait_for
from tests.support.worker import work


@pytest.fixture
def server(smtp, settings):
    """`answers` holds what it says at RCPT, for one address or for `None`, which is all."""

    async def handle_RCPT(server, session, envelope, address, options):
        if answer := smtp.answers.get(address) or smtp.answers.get(None):
            return answer
        envelope.rcpt_tos.append(address)
        return "250 OK"

    smtp.answers, smtp.handle_RCPT = {}, handle_RCPT
    send_through(smtp, settings)
    return smtp


@pytest.mark.parametrize(
    "answer",
    [
        '550 Outgoing mail from "play@turnpost.test" has been suspended.',
        "550 Requested action not taken: mailbox unavailable. Please try again later",
        "550 5.4.5 Daily user sending limit exceeded",
        "530 5.7.0 Authentication required",
        "550 Nope",
    ],
)
def test_a_server_that_refuses_everyone_is_an_outage(clock, server, answer):
    server.answers[None] = answer
    game, user = first_turn()
    work()
    for _ in range(5):
        clock.run(hours=13)
    assert not Suppression.objects.exists()
    assert tables.seen_by(game, user).me.deadline is None
    assert answer[:3] in health.mail_out_trouble()
    server.answers.clear()
    clock.run(minutes=2)
    assert sum("Your turn" in text_of(mail) for mail in server.mail_to(user.email)) == 1
    assert tables.seen_by(game, user).me.deadline > timezone.now() + timedelta(hours=47)
    assert health.outbox_health().is_well
    assert not health.mail_out_trouble()


def test_a_refusal_that_sounds_like_ours_but_meets_one_player_holds_up_no_other(clock, server):
    ada, zed = tables.player("Ada"), tables.player("Zed")
    server.answers[ada.email] = "550 5.7.1 Relaying denied"
    tell(ada)
    work()
    clock.skip(seconds=5)
    tell(zed)
    work()
    assert len(server.mail_to(zed.email)) == 1
    assert not health.mail_out_trouble()


def test_a_block_on_one_player_is_shown_until_mail_reaches_them_again(clock, server, client):
    game, user = first_turn()
    host = next(seat.user for seat in game.seats.all() if seat.user != user)
    Game.objects.update(host=host)
    server.answers[user.email] = "554 5.7.1 Message rejected"
    for _ in range(4):
        clock.run(seconds=5)
    assert sum("not reaching" in text_of(mail) for mail in server.mail_to(host.email)) == 1
    assert not Suppression.objects.exists()
    assert not health.mail_out_trouble()
    client.force_login(user)
    assert "not reaching you" in client.get("/", follow=True).text
    clock.run(days=3)
    clock.run(days=1)
    assert tables.seen_by(game, user).me.deadline is not None
    assert not health.outbox_health().is_well
    server.answers.clear()
    clock.run(minutes=2)
    assert any("Your turn" in text_of(mail) for mail in server.mail_to(user.email))
    assert health.outbox_health().is_well
    assert "not reaching you.</b>" not in client.get("/", follow=True).text


def test_giving_up_on_a_mail_does_not_turn_the_console_green(clock, server):
    ada = tables.player()
    server.answers[ada.email] = "452 4.2.2 Mailbox full"
    tell(ada)
    work()
    for _ in range(2):
        clock.run(days=3, minutes=1)
    assert set(Delivery.objects.values_list("status", flat=True)) == {"failed"}
    assert not health.outbox_health().is_well
    server.answers.clear()
    tell(ada)
    work()
    assert health.outbox_health().is_well


def test_after_an_outage_a_finished_game_is_one_mail(clock, server):
    server.stop()
    game, _ = first_turn()
    while Game.objects.get().status != Game.Status.OVER:
        clock.run(days=2)
    server.start()
    clock.run(minutes=2)
    for seat in game.seats.all():
        [mail] = server.mail_to(seat.user.email)
        assert "Game over" in text_of(mail)
        assert "Your turn" not in text_of(mail)


def test_after_an_outage_a_live_game_is_one_mail_that_loses_no_news(clock, server):
    server.stop()
    game, user = first_turn()
    for kind, text in [("table", "The first news."), ("answer", "You hold no such card.")]:
        tell(user, kind, game=game, text=text)
        clock.run(minutes=1)
    server.start()
    clock.run(minutes=2)
    [text] = map(text_of, server.mail_to(user.email))
    assert text.index("Your turn") < text.index("The first news.") < text.index("You hold no such")


def test_a_mail_that_gets_no_answer_is_not_repeated_at_once_and_stops_no_other(
    clock, server, settings
):
    ada, zed, yan = (tables.player(name) for name in ("Ada", "Zed", "Yan"))
    settings.EMAIL_TIMEOUT, accept = 1, server.handle_DATA

    async def silent_for_zed(smtp, session, envelope):
        answer = await accept(smtp, session, envelope)
        await asyncio.sleep(30 if envelope.rcpt_tos == [zed.email] else 0)
        return answer

    server.handle_DATA = silent_for_zed
    for user in (ada, zed, yan):
        tell(user)
    work()
    clock.run(seconds=30)
    assert [address for address, _ in server.received] == [ada.email, zed.email, yan.email]
    assert Delivery.objects.get(notice__user=zed).status == "retrying"


def test_the_clock_stands_still_while_a_slow_server_has_the_turn_mail(
    transactional_db, server, monkeypatch
):
    def as_a_worker():
        send.send_due()
        connection.close()

    _, user = first_turn()
    routing.route()
    assert outcomes.hold_slow_clocks() == 0
    server.stalling = True
    worker = threading.Thread(target=as_a_worker)
    worker.start()
    try:
        wait_for(lambda: server.stalled, "the server to stall")
        monkeypatch.setattr(outcomes, "SLOW_AFTER", timedelta())
        assert outcomes.hold_slow_clocks() == 1
        assert Seat.objects.get(user=user).deadline is None
    finally:
        server.stalling = False
        worker.join()
    assert Seat.objects.get(user=user).deadline is not None
    [mail] = server.mail_to(user.email)
    assert " UTC" in text_of(mail)
    assert len(server.received) == 3
