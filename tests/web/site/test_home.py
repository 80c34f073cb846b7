"""The front page and the lists of games."""

import pytest
from django.utils import timezone

from games.models import Game, Seat
from games.play.clocks.arithmetic import Clock
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from games.rules import registered
from tests.support.tables import play_to_the_end, start, waiting


def names(page, section):
    tables = page.context["tables"] if section == "tables" else page.context["parts"][section].rows
    return [table.name for table in tables]


def finished_games(user, count, **fields):
    for number in range(count):
        game = Game.objects.create(
            rules="antidote",
            name=f"Old {number}",
            capacity=1,
            status="over",
            ended_at=timezone.now(),
            **fields,
        )
        game.seats.create(number=0, user=user, place=1)


def test_a_visitor_is_welcomed_and_offered_sign_up_only_where_it_is_open(client, db, settings):
    page = client.get("/").text
    assert all(rules.title in page for rules in registered().values())
    assert "Create an account" not in page
    settings.OPEN_SIGNUP = True
    assert "Create an account" in client.get("/").text


def test_your_turns_come_first_by_deadline(ada, visit):
    start([ada], bots=1, name="Relaxed", clock=Clock("relaxed"))
    start([ada], bots=1, name="Later", clock=Clock(limit=90_000))
    start([ada], bots=1, name="Soon", clock=Clock(limit=3600))
    page = visit(ada).get("/")
    assert names(page, "turns") == ["Soon", "Later", "Relaxed"]


def test_a_game_that_waits_for_another_says_for_whom(ada, ben, visit):
    game = start([ada, ben])
    mover = waiting(game)[0]
    page = visit(ben if mover == ada else ada).get("/")
    assert (names(page, "turns"), names(page, "waiting")) == ([], [game.name])
    assert f"Waiting for {mover.name}" in page.text


def test_a_seat_that_a_bot_holds_is_pointed_out(ada, ben, visit):
    start([ada, ben])
    ada.seats.update(status=Seat.Status.HELD, decision="")
    assert "Take your seat back" in visit(ada).get("/").text


def test_a_deadline_is_in_the_readers_zone(clock, ada, visit):
    ada.time_zone = "Asia/Tokyo"
    ada.save()
    start([ada], bots=1, clock=Clock(limit=3600))
    assert "Mon 4 Jan, 22:00</time>" in visit(ada).get("/").text


def test_the_dashboard_takes_at_most_eight_queries(ada, ben, visit, django_assert_max_num_queries):
    terms = lobbies.Terms(rules="antidote", capacity=2)
    for _ in range(4):
        start([ada, ben])
        lobbies.create_table(ada, terms)
        with locked_game(lobbies.create_table(ben, terms).pk) as table:
            invitations.invite(table, ben, ada)
    finished_games(ada, 7)
    client = visit(ada)
    with django_assert_max_num_queries(8):
        page = client.get("/")
    assert names(page, "results") == ["Old 6", "Old 5", "Old 4", "Old 3", "Old 2"]
    totals = {section: part.total for section, part in page.context["parts"].items()}
    assert (totals["offers"], totals["lobbies"], totals["turns"] + totals["waiting"]) == (4, 4, 4)


def test_an_open_dashboard_refreshes_its_lists_until_its_reader_signs_out(game, ada, visit, client):
    assert "Fumes" in visit(ada).get("/home/refresh").text
    assert client.get("/home/refresh")["HX-Refresh"] == "true"


@pytest.mark.parametrize("slug", registered())
def test_one_tap_starts_a_practice_game(ada, visit, slug):
    client = visit(ada)
    assert "No games yet" in client.get("/").text
    assert client.get("/practice", {"rules": slug}).status_code == 405
    onward = client.post("/practice", {"rules": slug}).url
    assert onward == Game.objects.get(rules=slug, is_practice=True).get_absolute_url()


def test_an_unknown_practice_game_is_refused(ada, visit):
    assert "There is no game" in visit(ada).post("/practice", {"rules": "go"}, follow=True).text


def test_only_public_games_are_listed_to_watch(ada, client):
    start([ada], bots=1, name="Secret")
    game = start([ada], bots=1, name="Open", is_public=True, options={"rounds": "1"})
    assert names(client.get("/watch"), "tables") == ["Open"]
    play_to_the_end(game)
    finished_games(ada, 1)
    assert names(client.get("/watch"), "tables") == []
    assert names(client.get("/watch/finished"), "tables") == ["Open"]


def test_finished_games_are_paged_latest_first(ada, ben, visit):
    finished_games(ada, 22)
    client = visit(ada)
    assert names(client.get("/finished?page=2"), "tables") == ["Old 1", "Old 0"]
    assert names(client.get("/finished?page=x"), "tables")[0] == "Old 21"
    assert "No finished games" in visit(ben).get("/finished").text
