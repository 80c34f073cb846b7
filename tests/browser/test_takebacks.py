"""Asking for a takeback and allowing it, on two phones."""

from playwright.sync_api import expect

from games.engine.parsing.hints import hints
from tests.browser.one_screen import SMALL_PHONE, open_drawer
from tests.support.tables import play, seen_by, start, waiting


def test_a_call_is_taken_back_by_two_taps(browse, db):
    game = start(2)
    (caller,) = waiting(game)
    calls = (h.examples[0] for h in hints(seen_by(game, caller).prompt) if "discard" in h.usage)
    play(game, caller, next(calls))
    (other,) = waiting(game)
    asking, asked = (browse(user, viewport=SMALL_PHONE) for user in (caller, other))
    asking.goto(game.get_absolute_url())
    asking.get_by_role("button", name="Take back").click()
    asking.wait_for_selector("#takeback-asked")
    expect(asking.locator("#takeback-asked")).to_contain_text("once everyone agrees")

    asked.goto(game.get_absolute_url())
    expect(asked.get_by_role("button", name="Refuse")).to_be_in_viewport()
    asked.get_by_role("button", name="Allow").click()
    asked.wait_for_selector("#takeback-asked", state="detached")
    open_drawer(asked, "log")
    expect(asked.locator("#log s")).to_have_text(f"{caller.name} calls a discard.")
    assert waiting(game) == [caller]
