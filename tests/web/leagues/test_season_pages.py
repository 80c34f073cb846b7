"""A season's pages: paging, namesakes, and links that all lead somewhere."""

import re

import pytest

from accounts.models import User
from games.leagues.seasons import entries, lifecycle
from games.leagues.seasons.entry_links import entry_path
from games.leagues.seasons.plan import Format
from games.leagues.seasons.record import distinct_names
from games.models import Game, Playgroup
from games.web.leagues import standings
from tests.leagues.season import (
    declare,
    finish_season,
    game_of,
    group_of,
    live_games,
    open_season,
    start_season,
    table_of,
    void,
)
from tests.support.moderators import staff
from tests.support.tables import player, players, start
from tests.web.leagues.reading import browser, words

pytestmark = pytest.mark.usefixtures("clock")


def rows_on(page):
    return [int(pk) for pk in re.findall(r'<details id="row-(\d+)"', page.text)]


def test_standings_are_paged_and_the_readers_row_is_on_every_page(monkeypatch):
    monkeypatch.setattr(standings, "PAGE_SIZE", 2)
    league = finish_season(start_season(5, format=Format.ROUND_ROBIN))
    order, ada, path = (
        [r.user_id for r in table_of(league)],
        browser(player()),
        f"/leagues/{league.pk}",
    )
    assert rows_on(ada.get(path)) == order[:2]
    assert rows_on(ada.get(f"{path}?page=2")) == [order[0], *order[2:4]]
    opened = ada.get(f"{path}?player={order[4]}")
    assert rows_on(opened) == [order[0], order[4]]
    assert words(opened).count("round by round") == 1
    assert "round by round" not in words(ada.get(f"{path}?player=²&page=x"))


def test_the_standings_page_shows_every_change_at_once():
    ada, ben = players(2)
    league, reader = start_season([ada, ben], rounds=2), browser(ada)
    (game,) = live_games(league)
    seen = [words(reader.get(league.get_absolute_url()))]
    for change in (
        lambda: declare(game),
        lambda: void(game),
        lambda: User.objects.filter(pk=ben.pk).update(name="Benno"),
        lambda: entries.withdraw(league.pk, ben),
    ):
        change()
        seen.append(words(reader.get(league.get_absolute_url())))
    assert "1 Ada (you) 1 played" in seen[1]
    assert "1= Ada (you) 0 played" in seen[2]
    assert "Benno" in seen[3]
    assert "2 Benno Withdrawn" in seen[4]


def test_a_cancelled_seasons_link_says_so():
    ada, ben = people = players(2)
    league = open_season(people)
    lifecycle.cancel(league.pk, ada)
    page = browser().get(entry_path(league, ben))
    assert (page.status_code, "This season was cancelled" in page.text) == (410, True)
    assert "You are in" not in words(browser(ben).post(f"/leagues/{league.pk}/enter", follow=True))


def test_namesakes_are_told_apart_where_one_is_withdrawn_or_removed():
    ada, ben, cleo = people = players(3)
    User.objects.filter(pk=cleo.pk).update(name="ben")
    league = open_season(people)
    for path in (f"/leagues/{league.pk}/organise", f"/groups/{league.group_id}/members"):
        shown = words(browser(ada).get(path))
        assert re.search(rf"Account {ben.pk}, joined [^“]*“Ben” in Winter", shown)
        assert re.search(rf"Account {cleo.pk}, joined [^“]*“ben \(2\)” in Winter", shown)
        assert f"Account {ada.pk}," not in shown
    assert len(set(distinct_names(enumerate(["Sam", "Sam", "Sam (2)"])).values())) == 3


def test_choosing_another_game_keeps_what_was_typed():
    path = f"/groups/{group_of([player()]).pk}/leagues/new"
    typed = {"rules": "labmayhem", "name": "Spring cup", "starts_on": "2027-03-01"}
    form = browser(player()).get(path, typed).context["form"]
    assert (form["name"].value(), form["playing"].value()) == ("Spring cup", False)


def check_links_open(reader, path):
    links = set(re.findall(r'href="(/(?:games|moderation/games)/[^"]+)"', reader.get(path).text))
    assert dict.fromkeys(links, 200) == {link: reader.get(link).status_code for link in links}
    return links


def test_nobody_is_offered_a_game_that_they_cannot_open_or_correct():
    ada, *_ = people = players(4)
    league = start_season(people, format=Format.SWISS, rounds=1, knockout=2)
    own = game_of(league, ada)
    (other,) = set(live_games(league)) - {own}
    finish_season(league)
    offered = browser(ada).get(f"/leagues/{league.pk}/rounds?round=1").text
    assert re.findall(r'/moderation/games/(\w+)"', offered) == [other.pk]
    Playgroup.objects.update(is_open=True)
    Game.objects.filter(pk=other.pk).update(is_public=True)
    for page in ("/rounds?round=1", "/crosstable"):
        assert check_links_open(browser(), f"/leagues/{league.pk}{page}") == {f"/games/{other.pk}"}
    assert not check_links_open(browser(), f"/leagues/{league.pk}?player={ada.pk}")


def test_a_private_games_delivery_log_has_no_dead_link_to_it_or_from_it():
    game, host = start(2), player("Zed")
    Game.objects.update(host=host)
    log = f"/games/{game.pk}/deliveries"
    assert f"/moderation/games/{game.pk}" in check_links_open(browser(staff()), log)
    assert log not in browser(host).get(f"/moderation/games/{game.pk}").text
