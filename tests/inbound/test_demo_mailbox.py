"""The demo's mailbox page."""

import pytest
from django.utils.html import escape

from games.inbound.demo import mailbox, views
from games.models import Move
from tests.support import tables
from tests.support.worker import work
from turnpost.mail_settings import FILE_BACKEND


@pytest.fixture
def game(db, settings, tmp_path, monkeypatch):
    settings.DEMO, settings.EMAIL_BACKEND, settings.EMAIL_FILE_PATH = True, FILE_BACKEND, tmp_path
    monkeypatch.setattr(views, "WAIT_FOR_AN_ANSWER", 0)
    game = tables.start(2, name="<script>alert(1)</script>")
    work()
    return game


@pytest.fixture
def letter(game, client):
    user = tables.waiting(game)[0]
    client.force_login(user)
    return next(mailbox.letters_to(user))


def test_a_tap_plays_through_the_real_inbound_path(game, client, letter):
    assert f'value="{escape(letter.taps[0])}"' in client.get("/mailbox").text
    client.post(f"/mailbox/{letter.name}/reply", {"words": letter.taps[0]})
    work()
    assert Move.objects.filter(kind=Move.Kind.PLAYER).count() == 1
    assert game.inbound_mail.get().way == "demo"
    assert escape(f"You played: {letter.taps[0]}") in client.get("/mailbox?text").text


def test_the_html_part_can_run_nothing_and_its_links_only_fill_in_the_reply(client, letter):
    part = client.get(f"/mailbox/{letter.name}/html")
    assert "default-src 'none'" in part["Content-Security-Policy"]
    assert "allow-scripts" not in part["Content-Security-Policy"]
    assert "mailto:" not in part.text
    assert f"/mailbox/{letter.name}?write=discard" in part.text
    for page in (part, client.get("/mailbox?text&write=<script>alert(1)</script>")):
        assert "<script>alert" not in page.text


def test_the_list_shows_a_mails_whole_preview(letter):
    assert letter.headline.startswith("Your turn, by ")
    assert letter.headline.endswith("one action.")


def test_anothers_mail_is_out_of_reach(client, letter):
    client.force_login(tables.player("Kit"))
    assert "No mail yet" in client.get("/mailbox").text
    assert client.get(f"/mailbox/{letter.name}").status_code == 404
    assert client.get(f"/mailbox/{letter.name}/html").status_code == 404
    assert client.post(f"/mailbox/{letter.name}/reply", {"words": "help"}).status_code == 404
    client.logout()
    assert client.get("/mailbox").status_code == 302


def test_outside_the_demo_there_is_no_such_page(client, letter, settings):
    settings.DEMO = False
    assert client.get("/mailbox").status_code == 404
    assert client.post(f"/mailbox/{letter.name}/reply", {"words": "help"}).status_code == 404


def test_the_demos_visitor_can_be_the_other_player_and_nobody_else_can(game, client, settings):
    ada, ben = (seat.user for seat in game.seats.all())
    client.force_login(ada)
    assert "Be Ben" in client.get("/demo/players").text
    assert (
        "You are now Ben" in client.post("/demo/players", {"address": ben.email}, follow=True).text
    )
    assert f"The mail to Ben, {ben.email}" in client.get("/mailbox").text
    settings.DEMO = False
    assert client.post("/demo/players", {"address": ada.email}).status_code == 404
