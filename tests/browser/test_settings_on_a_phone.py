import pytest
from playwright.sync_api import expect

from tests.support import tables

SMALL_PHONE = {"width": 360, "height": 640}


@pytest.mark.parametrize("path", ["/settings", "/moderation"])
def test_every_tab_is_on_the_screen(browse, path):
    page = browse(tables.player(is_staff=True, is_superuser=True), viewport=SMALL_PHONE)
    page.goto(path)
    tabs = page.locator(".tabs a").all()
    assert len(tabs) > 4
    for tab in tabs:
        expect(tab).to_be_in_viewport(ratio=1)


def test_a_refused_form_shows_its_error_at_once_however_far_down(browse):
    page = browse(tables.player(), viewport=SMALL_PHONE)
    page.goto("/tables/new")
    page.get_by_text("Weekends, vacation and absence").click()
    days = page.locator("[name=vacation_days]")
    days.fill("999")
    days.evaluate("field => (field.form.noValidate = true)")
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)
    expect(days).to_be_focused()
