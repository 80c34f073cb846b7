"""Listing a table as open, and finding and joining one, by web and by mail."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Playgroup
from games.play.commands.messages import obey, obey_without_a_game
from games.play.lobby import open_tables
from tests.journeys.test_club_by_mail import Player
from tests.support.tables import player, start
from tests.support.worker import work


@pytest.fixture
def club(ada, ben):
    group = Playgroup.objects.create(name="Chess Club")
    for user in (ada, ben):
        group.memberships.create(user=user)
    return group


@pytest.fixture
def listed(game, ada, club, act):
    assert "Listed as open" in act(ada, "list", group=club.pk).text
    return game


def sends(user, line):
    return str(obey_without_a_game(user, [line]))


def is_closed_to(user, game, visit):
    client, path = visit(user), f"/tables/open/{game.pk}"
    seen = client.get("/tables").text + client.get(path).text + sends(user, "tables")
    client.post(path)
    sends(user, f"sit {game.pk}")
    return game.name not in seen and not game.seats.filter(user=user).exists()


def test_a_member_finds_a_table_and_sits_down_and_the_host_is_told(listed, ada, ben, visit):
    client, path = visit(ben), f"/tables/open/{listed.pk}"
    assert path in client.get("/tables").text
    assert path in client.get(listed.get_absolute_url()).text
    assert "Ada is looking for players" in client.get(path).text
    assert client.post(path, follow=True).redirect_chain[-1][0] == listed.get_absolute_url()
    assert ada.notices.get().headline == "Ben has taken a seat"


def test_a_groups_table_stays_its_own_even_on_an_open_site(listed, club, visit, client, settings):
    settings.OPEN_SIGNUP = True
    assert is_closed_to(player("Cleo"), listed, visit)
    assert "Fumes" not in client.get("/tables").text
    club.delete()
    assert is_closed_to(player("Cleo"), listed, visit)


def test_only_an_open_site_lists_a_table_to_anyone(game, ada, ben, act, visit, client, settings):
    assert "only in a group" in act(ada, "list").text
    settings.OPEN_SIGNUP = True
    act(ada, "list")
    assert "Fumes" in client.get("/tables").text
    assert client.post(f"/tables/open/{game.pk}").url.startswith("/accounts/signup/?next=")
    assert f"“sit {game.pk}”" in sends(ben, "tables")
    settings.OPEN_SIGNUP = False
    assert is_closed_to(ben, game, visit)


@pytest.mark.parametrize(
    "why", ["blocks", "blocked", "suspended", "removed", "unlisted", "host left", "full", "begun"]
)
def test_a_table_is_closed(why, listed, ada, ben, club, act, visit):
    if why == "blocks":
        ben.blocks.create(blocked=ada)
    elif why == "blocked":
        club.memberships.create(user=(cleo := player("Cleo")))
        sends(cleo, f"sit {listed.pk}")
        cleo.blocks.create(blocked=ben)
    elif why == "suspended":
        ben = player("Ben", suspended_until=timezone.now() + timedelta(days=1))
    elif why == "removed":
        sends(ben, f"sit {listed.pk}")
        act(ada, "remove", player=ben.pk)
    elif why == "unlisted":
        obey(listed.pk, ada, ["unlist"], "")
    elif why == "host left":
        club.memberships.filter(user=ada).delete()
    else:
        act(ada, "add-bot")
        act(ada, "add-bot" if why == "full" else "start")
    assert is_closed_to(ben, listed, visit)


def test_only_the_host_lists_and_only_in_their_own_group(game, ada, ben, club, act):
    others = Playgroup.objects.create(name="Others")
    assert "a group that you belong to" in act(ada, "list", group=others.pk).text
    assert "host can do that" in str(obey(game.pk, ben, ["open"], ""))
    assert not Game.objects.exclude(listing="").exists()


def test_a_host_cannot_flood_the_list(ada, club):
    for _ in range(open_tables.MOST_LISTED):
        assert "Members of “Chess Club” can now find" in sends(ada, "new antidote, open")
    assert "Take one off first" in sends(ada, "new antidote, open")
    assert Game.objects.count() == open_tables.MOST_LISTED


def test_two_groups_or_two_tables_of_one_name_are_offered_as_a_choice(ada, ben, club):
    Playgroup.objects.create(name="Go").memberships.create(user=ada)
    assert "“open in Chess Club” or “open in Go”" in sends(ada, "new antidote, open")
    for _ in range(2):
        sends(ada, "new antidote called Fumes, open in chess club, 3 players")
    assert "Several open tables have that name" in sends(ben, "sit at fumes")
    assert "No table is open" in sends(ben, "tables lab mayhem")
    assert not ben.seats.exists()


def test_a_table_is_listed_found_and_filled_by_mail_alone(clock, ada, ben, club):
    start([ada, ben])
    work()
    host, guest = Player(ada.email), Player(ben.email)
    host.writes("new antidote called Fumes")
    assert "can now find your table" in host.writes("Open", to="Your table is open")
    assert "Fumes (Antidote), with Ada; 1 of 2 seats taken" in guest.writes("Tables please")
    guest.taps("sit ")
    assert Game.objects.get(name="Fumes").status == "playing"
