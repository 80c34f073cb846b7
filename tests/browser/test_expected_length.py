"""The expected length follows a form's answers as they change."""

import pytest
from playwright.sync_api import expect

from tests.leagues.season import group_of
from tests.support.tables import players

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_season_warns_of_a_short_round_as_soon_as_it_is_chosen(browse):
    people = players(2)
    page = browse(people[0])
    page.goto(f"/groups/{group_of(people).pk}/leagues/new?rules=antidote")
    length = page.locator("#expected-length")
    expect(length).to_contain_text("A round lasts at most")
    page.get_by_text("Length of a round").click()
    page.select_option("[name=round_length]", label="7 days")
    expect(length).to_contain_text("7 days is too short")
    page.select_option("[name=round_length]", label="42 days")
    expect(length).not_to_contain_text("too short")
