"""A player with very many games is shown the most pressing, true counts, and a way to the rest."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Seat
from games.notices.email import digest
from games.play.commands import messages
from games.web.site.views.home import LIVE_ROWS
from tests.inbound.post_room import deliver, last_text_for, mail_for
from tests.support import mail_client
from tests.support.copies import game_awaiting, lobby_of, multiply
from tests.support.tables import start
from tests.support.worker import work

MANY = 47


def rows(page):
    return re.findall(r'id="table-(\w+)"', page.text)


def held_game(user, other):
    game = game_awaiting(user, other, awaited=False)
    game.seats.filter(user=user).update(status=Seat.Status.HELD)
    return game


KINDS = {
    "turns": game_awaiting,
    "held": held_game,
    "offers": lambda user, other: lobby_of(other, user),
    "waiting": lambda user, other: game_awaiting(user, other, awaited=False),
    "lobbies": lambda user, other: lobby_of(user),
}


@pytest.mark.parametrize("section", KINDS)
def test_every_game_is_reached_from_the_dashboard_once(section, ada, ben, visit):
    ids, client = multiply(KINDS[section](ada, ben), MANY), visit(ada)
    page = client.get("/")
    first_rows, found = rows(page), []
    assert len(first_rows) == LIVE_ROWS
    path = re.search(rf'href="([^"]+)">See all {MANY}<', page.text)[1]
    query = ""
    while query is not None:
        page = client.get(path + query)
        found += rows(page)
        onward = re.search(r'rel="next"\s+href="([^"]+)"', page.text)
        query = onward and onward[1]
    assert (sorted(found), found[:LIVE_ROWS]) == (sorted(ids), first_rows)
    if section == "turns":
        assert found == ids  # by deadline


def test_no_section_crowds_another_out_and_the_queries_stay_the_same(ada, ben, visit):
    games, client = [make(ada, ben) for make in KINDS.values()], visit(ada)
    with CaptureQueriesContext(connection) as few:
        assert "See all" not in client.get("/").text
    count = len(few)
    for game in games:
        multiply(game, MANY)
    with CaptureQueriesContext(connection) as many:
        page = client.get("/")
    assert len(many) == count
    parts = page.context["parts"]
    assert [(len(parts[name].rows), parts[name].total) for name in KINDS] == [(2, MANY)] * 5
    assert f'<span class="count">{MANY}</span>' in page.text


def test_a_paused_game_is_no_turn_and_an_empty_or_unknown_section_says_so(ada, ben, visit):
    Game.objects.filter(pk=game_awaiting(ada, ben).pk).update(pause=Game.Pause.AGREED)
    client = visit(ada)
    assert "No games." in client.get("/your-games/turns?page=9").text
    assert "Paused" in client.get("/your-games/waiting").text
    assert client.get("/your-games/other").status_code == 404


def test_the_games_command_is_paged_with_turns_first(ada, ben):
    others = multiply(game_awaiting(ada, ben, awaited=False), 3)
    turns = multiply(game_awaiting(ada, ben), 30)
    first, second = (
        str(messages.obey_without_a_game(ada, [line])) for line in ("games", "games 2")
    )
    listed = re.findall(r"/games/(\w+)", first + "\n" + second)
    assert (listed[:30], sorted(listed[30:])) == (turns, sorted(others))
    assert first.startswith("Your games, 1 to 25 of 33:")
    assert first.endswith("Send “games 2” for more.")
    assert "for more" not in second


def test_the_next_page_can_be_asked_for_by_mail(clock, ada, ben):
    game = start([ada, ben])
    work()
    multiply(game, 30, [Seat])
    deliver(mail_client.reply(mail_for(ada)[-1], "Games 2 please"))
    assert "Your games, 26 to 30 of 30" in last_text_for(ada)


def test_a_digest_holds_the_most_pressing_and_counts_them_all(ada, ben):
    ids = multiply(game_awaiting(ada, ben), MANY)
    letter = digest.digest_of(ada, [])
    assert letter.headline == f"{MANY} games wait for you"
    assert [entry.url.rpartition("/")[2] for entry in letter.entries] == ids[: digest.MOST_GAMES]
    assert "send “games”" in letter.notes[0]
