"""The deck builder and the card browser, with script."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.models import CardSet
from tests.support.tables import player
from tests.web.decks.samples import SMALL_DECK, SMALL_SET


def test_a_deck_is_pasted_mended_by_tapping_and_saved(browse, db):
    ada = player()
    cards = CardSet.objects.create(rules="labmayhem", name="Kitchen", text=SMALL_SET, owner=ada)
    page = browse(ada)
    page.goto(f"/decks/new?set={cards.pk}")
    page.get_by_role("link", name="The deck").click()
    page.get_by_text("Paste, upload or copy").click()
    page.get_by_label("The list", exact=True).fill(
        SMALL_DECK.replace("4 Goblin Kilo", "1 Goblin Kilo")
    )
    expect(page.locator("#tally")).to_contain_text("41 of 44 Not legal yet")

    page.get_by_role("link", name="Add cards").click()
    page.get_by_label("Search the cards").fill("kilo")
    expect(page.locator("#shelf .face")).to_have_count(1)
    page.get_by_role("button", name="Add Goblin Kilo").click(click_count=3)
    expect(page.locator("#tally")).to_contain_text("44 of 44 Legal")
    expect(page.locator("#shelf .stepper b")).to_have_text("4")

    with page.expect_download() as exported:
        page.get_by_role("button", name="Export").click()
    assert exported.value.path().read_text() == SMALL_DECK
    expect(page.get_by_text("Unsaved changes")).to_be_visible()

    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Pots and pans")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h1")).to_have_text("Pots and pans")
    expect(page.get_by_text("Unsaved changes")).to_be_hidden()
    assert ada.decks.get().text == SMALL_DECK
    page.set_viewport_size({"width": 1280, "height": 800})
    found = Axe().run(page, context="main", options={"preload": False}).response["violations"]
    assert [(it["id"], it["nodes"][0]["html"]) for it in found] == []

    page.goto(f"/cards/labmayhem?set={cards.pk}")
    page.get_by_label("Search the cards").fill("echo")
    expect(page.locator("#found .face-name")).to_have_text(["Goblin Echo"])
