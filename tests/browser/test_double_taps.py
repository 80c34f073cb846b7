"""In Chromium: a reload acts once, and a page that is kept up by script can still repeat itself."""

from playwright.sync_api import expect

from tests.browser.one_screen import dismiss, open_drawer
from tests.support.tables import player, start


def test_a_reload_makes_no_second_token_but_the_same_remark_can_be_made_twice(browse):
    game, page = start(2), browse(ada := player())
    page.goto("/settings/api")
    page.get_by_role("button", name="Make a token").click()
    token = page.locator("#token").input_value()
    page.reload()
    assert (page.locator("#token").input_value(), ada.api_tokens.count()) == (token, 1)

    page.goto(game.get_absolute_url())
    dismiss(page)
    open_drawer(page, "chat")
    for _ in range(2):
        page.fill("#chat-text", "ok")
        page.press("#chat-text", "Enter")
        expect(page.locator("#chat-text")).to_have_value("", timeout=30_000)
    assert game.chat.count() == 2
