"""An invited friend's first minute, on a phone."""

import re

from playwright.sync_api import expect

from accounts.addresses import find_account
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.browser.one_screen import SMALL_PHONE
from tests.support.tables import player
from tests.support.worker import work


def test_the_mails_link_seats_a_friend_in_their_own_zone_with_one_tap(browse, mailoutbox):
    ada = player()
    game = lobbies.create_table(ada, lobbies.Terms(rules="antidote", capacity=3, name="Fumes"))
    with locked_game(game.pk) as table:
        invitations.invite(table, ada, "Noor <noor@example.org>")
    work()
    page = browse(viewport=SMALL_PHONE, timezone_id="Asia/Tokyo")
    page.goto(re.search(r"http\S+/invitation/\S+", mailoutbox[-1].body)[0])
    expect(page.get_by_text("Ada invites you")).to_be_visible()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    expect(page.get_by_role("button", name="Take a seat")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_text("2 of 3 taken")).to_be_visible()
    noor = find_account("noor@example.org")
    assert (noor.name, noor.time_zone, noor.sleep_minutes) == ("Noor", "Asia/Tokyo", (1380, 420))
