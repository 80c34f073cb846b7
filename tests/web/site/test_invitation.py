"""The link in an invitation's mail."""

import re

import pytest
from django.test import Client

from accounts.addresses import find_account, verified_addresses
from games.models import Game, Notice
from games.play.commands.messages import obey
from games.play.lobby import invitation_links, invitations
from games.play.transaction import locked_game
from tests.support.tables import player, start
from tests.support.worker import work

NEW = "noor@example.org"
PROFILE = {"name": "Noor", "time_zone": "Asia/Tokyo", "sleep_from": "23:00", "sleep_until": "07:00"}


@pytest.fixture
def mailed_link(mailoutbox):
    def newest(address):
        work()
        mail = [mail for mail in mailoutbox if address in mail.to[0]][-1]
        return re.search(r"Open the invitation: \S+?(/invitation/\S+)", mail.body)[1]

    return newest


@pytest.fixture
def link(ada, act, mailed_link):
    act(ada, "invite", addresses=NEW)
    return mailed_link(NEW)


def test_a_newcomer_is_seated_introduced_and_signed_in_by_one_button(game, link, client):
    Game.objects.update(starts_when_full=True, capacity=2)
    page = client.get(f"{link}.").text
    assert all(words in page for words in ("Ada invites you", "Fumes", "Antidote", "Asleep from"))
    assert (game.seats.count(), verified_addresses(find_account(NEW))) == (1, set())
    arrived = client.post(link, PROFILE, follow=True)
    assert (arrived.redirect_chain[-1][0], arrived.status_code) == (game.get_absolute_url(), 200)
    noor = game.seats.last().user
    assert (noor.name, noor.time_zone, noor.sleep_minutes) == ("Noor", "Asia/Tokyo", (1380, 420))
    assert verified_addresses(noor) == {NEW}
    assert Client().post(link, follow=True).wsgi_request.user.is_anonymous  # it signs in once


def test_bad_sleep_hours_seat_nobody_and_keep_what_was_typed(game, link, client):
    page = client.post(link, PROFILE | {"sleep_until": "12:00"}).text
    assert "at most 10 hours" in page
    assert 'value="Noor"' in page
    assert game.seats.count() == 1


def test_a_refused_seat_changes_nothing(game, link, client):
    Game.objects.update(capacity=1)
    assert "full for now" in client.post(link, PROFILE, follow=True).text
    assert (find_account(NEW).name, verified_addresses(find_account(NEW))) == ("noor", set())
    assert "_auth_user_id" not in client.session


def test_a_forwarded_link_never_opens_an_account_in_use(game, ada, ben, act, mailed_link, client):
    act(ada, "invite", addresses=ben.email)
    page = client.post(mailed_link(ben.email), PROFILE, follow=True).text
    assert "You have a seat" in page
    assert f'value="{ben.email}"' in page
    assert game.seats.last().user.name == "Ben"
    assert "_auth_user_id" not in client.session


def test_an_old_link_seats_but_does_not_sign_in(clock, game, link, client):
    clock.skip(days=15)
    client.post(link, PROFILE)
    assert (game.seats.count(), "_auth_user_id" in client.session) == (2, False)


def test_the_link_is_in_no_notice_and_cannot_be_made_up(game, ada, link, client):
    assert {notice.path for notice in Notice.objects.all()} == {game.get_absolute_url()}
    guest = find_account(NEW)
    for wrong in (link[:-1], link.replace(f"-{guest.pk}-", f"-{ada.pk}-"), "/invitation/%00"):
        assert client.get(wrong).status_code == 404


@pytest.mark.parametrize(
    ("action", "told", "shown"),
    [
        ("start", "has begun without you", "The game began without you"),
        ("cancel", "has been cancelled", "This table was cancelled"),
    ],
)
def test_a_guest_who_is_too_late_is_told(
    action, told, shown, ada, act, link, mailed_link, game, client, visit, mailoutbox
):
    act(ada, "add-bot")
    act(ada, action)
    assert mailed_link(NEW) == link
    assert any(told in " ".join(mail.body.replace("|", "").split()) for mail in mailoutbox)
    assert shown in client.get(link).text
    assert shown in client.post(link, PROFILE, follow=True).text
    assert "_auth_user_id" not in client.session
    assert shown in visit(find_account(NEW)).get(game.get_absolute_url()).text


def test_a_slip_on_decline_is_mended_by_the_guest(game, link, client):
    assert "If that was a slip" in client.post(link, {"decline": ""}, follow=True).text
    assert game.invitations.get().status == "declined"
    client.post(link, PROFILE)
    assert game.seats.count() == 2


def test_a_slip_on_decline_is_mended_by_mail_and_a_newcomer_is_asked_their_hours(game, link):
    guest = find_account(NEW)
    assert "send “join”" in str(obey(game.pk, guest, ["decline"], ""))
    assert "sleep 23-7" in str(obey(game.pk, guest, ["join"], ""))
    assert game.seats.count() == 2


@pytest.mark.parametrize("blocks", [False, True])
def test_the_host_may_ask_once_more_and_cannot_tell_a_block(blocks, game, ada, ben, act, visit):
    if blocks:
        ben.blocks.create(blocked=ada)
    act(ada, "invite", addresses=ben.email)
    again = {"invitation": game.invitations.get().pk}
    for said in (f"You invited {ben.email} again.", "has declined twice"):
        act(ben, "decline")
        assert said in act(ada, "invite-again", **again).text
    assert ben.notices.count() == (0 if blocks else 2)
    assert ("Fumes" in visit(ben).get(game.get_absolute_url()).text) is not blocks


def test_a_substitute_takes_the_seat_by_the_link_but_not_after_declining(ada, ben, client):
    game, cleo = start([ada, ben]), player("Cleo")
    link = invitation_links.path_for(game.pk, cleo)
    for answer, seated in [({"decline": ""}, ben), ({}, cleo)]:
        with locked_game(game.pk) as table:
            invitations.invite_substitute(table, ada, table.seat_of(ben), cleo)
        assert "take over from <b>Ben</b>" in client.get(link).text
        client.post(link, answer)
        client.post(link)
        assert game.seats.get(number=1).user == seated
