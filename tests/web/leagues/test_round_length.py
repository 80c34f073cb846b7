"""The expected length on the forms, and the length of a round that follows from it."""

from datetime import timedelta

import pytest

from games.leagues.models import League
from games.models import Game
from games.play.clocks.durations import DAY
from games.rules import rules_named
from tests.leagues.season import group_of
from tests.support.tables import players
from tests.web.leagues.test_pages import browser, untouched, words

pytestmark = pytest.mark.usefixtures("clock")


def days(size, rounds):
    return round(rules_named("antidote").expected_days(size, {"rounds": rounds}))


@pytest.fixture
def organiser():
    ada, ben = players(2)
    return browser(ada), f"/groups/{group_of([ada, ben]).pk}/leagues/new?rules=antidote"


def open_season(organiser, **changes):
    client, path = organiser
    posted = untouched(client.get(path).context["form"]) | changes
    return words(client.post(path, posted, follow=True))


def test_a_new_table_offers_one_round_and_says_how_long_each_choice_takes(organiser):
    client, path = organiser[0], "/tables/new?rules=antidote"
    page = client.get(path)
    assert f"about {days(4, '1')} days" in words(page)
    longer = client.get(f"{path}&capacity=6&option_rounds=standard")
    assert f"about {days(6, '3')} days" in words(longer)
    assert " hours if everyone" in words(client.get(f"{path}&limit=600"))
    client.post(path, untouched(page.context["form"]))
    assert Game.objects.get().options["rounds"] == "short"


def test_nonsense_in_the_address_leaves_the_usual_figure(organiser):
    client, season = organiser
    nonsense = "capacity=99&option_rounds=x&clock=x&limit=x&format=x&rounds=-1&ends_on=x"
    for path in (season, "/tables/new?rules=antidote"):
        assert f"about {days(4, '1')} days" in words(client.get(f"{path}&{nonsense}"))


@pytest.mark.parametrize("rounds", ["short", "standard"])
def test_a_round_is_twice_the_game_in_whole_weeks(organiser, rounds):
    assert "too short" not in open_season(organiser, option_rounds=rounds)
    length = League.objects.get().plan.round_length / DAY
    assert length % 7 == 0
    assert 0 <= length - 2 * days(4, rounds) < 7


def test_a_short_round_is_warned_of_before_and_after_saving_and_kept(organiser):
    client, path = organiser
    assert "too short" not in words(client.get(path))
    assert "7 days is too short" in words(client.get(f"{path}&round_length={7 * DAY}"))
    assert "7 days is too short" in open_season(organiser, round_length=7 * DAY)
    league = League.objects.get()
    assert league.plan.round_length == 7 * DAY
    terms = f"{league.get_absolute_url()}/terms"
    assert "too short" in words(client.get(terms))
    assert "too short" not in words(client.get(f"{terms}?round_length=0"))


def test_an_early_end_date_is_warned_of_too(organiser):
    client, path = organiser
    end = client.get(path).context["form"]["starts_on"].value() + timedelta(days=20)
    assert "A round of 7 days is too short" in words(client.get(f"{path}&ends_on={end}"))
