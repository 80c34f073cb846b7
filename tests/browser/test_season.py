"""A season's pages where they need a script."""

from playwright.sync_api import expect

from games.leagues.models import League
from games.leagues.seasons.plan import Format
from tests.leagues.season import finish_round, start_season
from tests.support.tables import player


def test_a_row_fetches_its_arithmetic_and_a_new_season_keeps_its_name(browse):
    league = start_season(4, format=Format.SWISS, rounds=1, knockout=4)
    finish_round(league)
    page = browse(player())
    page.goto(league.get_absolute_url())
    expect(page.get_by_role("region", name="Bracket")).to_contain_text("To be drawn")
    page.locator(".standings .mine summary").click()
    expect(page.locator(".standings .mine .working")).to_contain_text("1st of 2")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(f"/groups/{league.group_id}/leagues/new")
    # Each change asks for the expected length, and would abort a request that was still out.
    with page.expect_request_finished(lambda request: "starts_on" in request.url):
        page.get_by_label("I am playing too").uncheck()
    page.get_by_label("Name of the league").fill("Spring cup")
    page.get_by_role("link", name="Lab Mayhem").click()
    expect(page.get_by_text("Options for Lab Mayhem")).to_be_visible()
    page.get_by_role("button", name="Open the season").click()
    expect(page.get_by_role("heading", name="0 entered")).to_be_visible()
    assert League.objects.get(name="Spring cup").rules == "labmayhem"
