import json

import pytest
from playwright.sync_api import expect

from tests.notices.post import first_turn, html_of, mail_to, tell
from tests.support import tables
from tests.support.servers import wait_for


def test_the_count_is_live_on_the_bell_in_the_title_and_in_the_list(browse):
    page = browse(ada := tables.player())
    page.clock.install()
    page.goto("/inbox")
    expect(page.locator("#inbox-count")).to_be_hidden()
    tell(ada, headline="Round 2 is paired")
    page.clock.fast_forward(16_000)
    expect(page).to_have_title("(1) Inbox · Turnpost", timeout=30_000)
    expect(page.locator("#inbox-count")).to_have_text("1 new")
    expect(page.get_by_text("Round 2 is paired")).to_be_visible(timeout=30_000)
    page.get_by_role("button", name="Mark all as read").click()
    expect(page).to_have_title("Inbox · Turnpost", timeout=30_000)


@pytest.mark.parametrize("chromium", ["chromium"], indirect=True)  # the shell shows none
def test_a_push_becomes_a_notification(browse, live_server):
    page = browse(tables.player(), permissions=["notifications"])
    page.goto("/settings/notices")
    expect(page.get_by_role("button", name="Turn on for this device")).to_be_visible()
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_for(lambda: page.title() and workers, "the service worker")
    pushed = {"id": "1", "headline": "Your turn", "game_name": "Duel", "url": live_server.url}
    to = {"origin": live_server.url, "registrationId": workers[0]["registrationId"]}
    shown = """navigator.serviceWorker.ready.then((worker) => worker.getNotifications())
        .then((all) => all.map((one) => [one.title, one.body]))"""

    def push():
        # Chromium drops a push while the worker is activating. A repeat replaces its own tag.
        tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(pushed)})
        page.wait_for_timeout(300)
        return page.evaluate(shown)

    assert wait_for(push, "a notification") == [["Your turn", "Duel"]]


def test_a_turn_mail_fits_a_small_phone_whatever_the_table_is_called(browse):
    _, user = first_turn(9, name="W" * 80)
    page = browse(viewport={"width": 360, "height": 640})
    page.set_content(html_of(mail_to(user)[0]))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
