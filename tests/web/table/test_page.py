"""Who sees what on the game page, and what it costs."""

import gzip
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from games.models import ChatMessage, Membership, Playgroup, Seat
from games.play.clocks import vacations
from games.play.clocks.arithmetic import Clock
from games.play.lobby import lobbies
from games.play.lobby.practice import start_practice
from games.rules import registered, rules_named
from games.web.table import context, looks
from tests.support.tables import (
    good_move,
    play,
    play_to_the_end,
    player,
    players,
    seen_by,
    start,
    waiting,
)
from tests.web.table.pages import client_of, page_of

pytestmark = pytest.mark.django_db

GETS = ["", "/log", "/replay", "/deal", "/export.json", "/live?token=1"]
POSTS = ["/move", "/command", "/chat", "/table", "/notes"]


def token_in(html):
    return re.search(r'data-token="(\w+)"', html)[1]


def queries(request, *arguments):
    with CaptureQueriesContext(connection) as captured:
        response = request(*arguments)
    return response, len([q for q in captured if "SAVEPOINT" not in q["sql"]])


def test_a_player_sees_their_hand_and_a_spectator_none():
    game = start(3, is_public=True)
    user = waiting(game)[0]
    card = escape(seen_by(game, user).view.me.hand[0].name)
    assert f'name="held" value="{card}"' in " ".join(page_of(game, user).split())
    for spectator in (None, player("Zed")):
        html = page_of(game, spectator)
        assert f"Waiting for {user.name}." in html
        assert card not in html
        assert "/move" not in html


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_private_table_is_to_an_outsider_like_none(signed_in):
    game, client = start(3), client_of(player("Zed") if signed_in else None)
    data = {"line": "discard x", "text": "help", "do": "pause", "notes": "hm"}

    def answers(game_id):
        path = f"/games/{game_id}"
        responses = [client.get(path + end) for end in GETS]
        responses += [client.post(path + end, data) for end in POSTS]
        tidy = re.compile(rf'{game_id}|csrfmiddlewaretoken" value="\w+')
        return [(r.status_code, tidy.sub("", r.text + r.get("Location", ""))) for r in responses]

    found = answers(game.pk)
    assert found == answers("z" * len(game.pk))
    assert {status for status, _ in found[: len(GETS)]} == {404}
    assert signed_in or "sign in" in found[0][1]


def test_a_table_that_has_not_started_shows_its_lobby():
    game = lobbies.create_table(player(), lobbies.Terms(rules="antidote", capacity=3))
    assert f"/games/{game.pk}/lobby" in page_of(game, player())
    assert client_of(player()).get(f"/games/{game.pk}/replay").url == f"/games/{game.pk}"


@pytest.mark.parametrize("slug", registered())
def test_a_game_with_no_table_of_its_own_gets_the_plain_board(slug, monkeypatch):
    monkeypatch.setattr(context, "look_of", lambda slug: looks.look_of("newcomer"))
    game = start(2, rules=slug)
    html, board = page_of(game, player()), seen_by(game, player()).board
    assert html.count("plain-board") == 2
    assert all(f"<h2>{section.title}</h2>" in html for section in board.private)


def test_the_page_and_a_move_cost_the_same_few_queries_for_three_players_as_for_nine():
    costs, group = [], Playgroup.objects.create(name="Club")
    for size in (3, 9):
        game = start(size, group=group)
        user = waiting(game)[0]
        game.host = next(other for other in players(size) if other != user)
        game.save(update_fields=["host"])
        client, seen = client_of(user), seen_by(game, user)
        move = {"line": f"discard {seen.view.me.hand[0].name}", "prompt": seen.prompt_id}
        shown, for_page = queries(client.get, seen.table.path)
        moved, for_move = queries(client.post, f"{seen.table.path}/move", move)
        assert (shown.status_code, moved.status_code) == (200, 302)
        costs.append((for_page, for_move))
    assert costs[0] == costs[1]
    assert costs[0][0] <= 10
    assert costs[0][1] <= 15


def test_a_poll_is_empty_and_cheap_until_something_changes_for_its_reader():
    game = start(3)
    mover = waiting(game)[0]
    reader = next(user for user in players(3) if user != mover)
    client, live = client_of(reader), f"/games/{game.pk}/live"
    poll = {"token": token_in(page_of(game, reader))}
    play(game, mover, "decline all trades")
    response, cost = queries(client.get, live, poll)
    assert (response.status_code, cost) == (204, 3)
    assert client_of(player("Zed")).get(live, poll).status_code == 404
    play(game, mover, good_move(game, mover))
    assert token_in(client.get(live, poll).text) != poll["token"]


def test_a_nine_player_page_with_all_that_it_loads_is_under_150_kb_compressed():
    game = start(9)
    html = page_of(game, waiting(game)[0])
    names = set(re.findall(r'"/static/([^"?]+)', html))
    names |= {f"table/{name}.js" for name in ("live", "morph", "forms", "screen")} | {
        "antidote/cards.css"
    }
    files = [Path(finders.find(name)).read_bytes() for name in names]
    assert sum(len(gzip.compress(body)) for body in [html.encode(), *files]) < 150_000


def test_names_chat_and_notes_stay_text():
    nasty = "<img src=x onerror=alert(1)>\"'{{7}}"
    users = players(2)
    users[0].name = nasty
    users[0].save()
    game = start(users, name=nasty, is_public=True, options={"rounds": "1"})
    client_of(users[0]).post(f"/games/{game.pk}/chat", {"text": nasty})
    client_of(users[0]).post(f"/games/{game.pk}/notes", {"notes": f"</textarea>{nasty}"})
    paths = ["", "/log", "/replay?step=2", "/deal"]
    shown = [page_of(game, user, path) for user in (*users, None) for path in paths]
    play_to_the_end(game)
    shown += [page_of(game, users[0], path) for path in paths]
    for html in shown:
        assert "&lt;img src=x" in html
        assert "<img src=x" not in html
        assert "\"'{{7}}" not in html


def test_chat_offers_a_report_link_for_others_words_and_hides_what_a_moderator_hid():
    game = start(2)
    client_of(player("Ben")).post(f"/games/{game.pk}/chat", {"text": "rude words"})
    report = f"/report?message={ChatMessage.objects.get().pk}"
    assert report in page_of(game, player("Ada"))
    assert report not in page_of(game, player("Ben"))
    ChatMessage.objects.update(hidden=True)
    assert "rude words" not in page_of(game, player("Ada"))


def test_what_happened_since_the_last_look_is_marked_until_it_is_read():
    game = start(3)
    mover = waiting(game)[0]
    client = client_of(next(user for user in players(3) if user != mover))
    path = game.get_absolute_url()
    first = client.get(path).context
    play(game, mover, f"discard {seen_by(game, mover).view.me.hand[0].name}")
    assert not Seat.objects.filter(seen_at__isnull=False).exists()
    client.post(f"{path}/read", {"until": first["latest"]})
    second = client.get(path).context
    assert [line.text for line in second["news"]] == [f"{mover.name} calls a discard."]
    client.post(f"{path}/read", {"until": second["latest"]})
    client.post(f"{path}/read", {"until": first["latest"]})
    assert client.get(path).context["news"] == []
    assert client.get(f"{path}/live", {"since": second["since"]}).context["news"] == second["news"]


def test_after_a_move_the_next_game_is_the_one_with_the_nearest_deadline():
    ada = player()
    slow, quick = (start([ada], bots=2, clock=Clock(limit=limit)) for limit in (90_000, 4_000))
    game = start([ada, player("Ben")])
    while ada in waiting(game):
        play(game, ada, good_move(game, ada))
    assert f'href="/games/{quick.pk}">Next game (2)' in page_of(game, ada)
    assert slow.pk not in page_of(game, ada)


def test_clocks_show_the_bank_a_vacation_and_lateness_in_the_readers_zone(clock):
    users = [player("Ada", time_zone="Asia/Tokyo"), player("Ben"), player("Cleo")]
    game = start(users, clock=Clock("bank", limit=7200, increment=60))
    vacations.take(next(u for u in users if u not in waiting(game)), timedelta(days=3))
    html = page_of(game, users[0])
    assert re.search(r"By <time[^>]+>Mon 4 Jan, 23:00<", html)
    assert html.count("2 hours in the bank") == 2
    assert "On vacation until" in html
    clock.skip(hours=2, minutes=1)
    assert "Late: the time runs out" in page_of(game, users[0])


def test_only_the_host_organisers_and_staff_get_the_link_to_moderation():
    group = Playgroup.objects.create(name="Club")
    game = start(2, group=group, is_public=True)
    group.memberships.create(user=player("Org"), role=Membership.Role.ORGANISER)
    readers = [player("Ada"), player("Org"), player("Sam", is_staff=True), player("Ben"), None]
    link = f"/moderation/games/{game.pk}"
    assert [link in page_of(game, user) for user in readers] == [True, True, True, False, False]


@pytest.mark.parametrize("slug", registered())
def test_the_coach_speaks_in_practice_games_only(slug):
    assert "Coach:" in page_of(start_practice(player(), rules_named(slug)), player())
    real = start(2, rules=slug)
    assert "Coach:" not in page_of(real, waiting(real)[0])


def test_a_teams_score_is_shown_once_and_each_member_has_their_own():
    game = start(1, bots=8, options={"rounds": "1"}, easy_bots=True)
    while waiting(game):
        play(game, player(), seen_by(game, player()).prompt.default)
    html, seats = page_of(game, player()), seen_by(game, player()).view.seats
    shared = re.findall(r"(-?\d+) pts?\s+<small>as a team", html)
    assert list(map(int, shared)) == sorted((seat.total for seat in seats[:3]), reverse=True)
    own = re.findall(r"Own points </span>(.\d*)", html.replace("−", "-"))
    assert sorted(map(int, own)) == sorted(seat.points[0] for seat in seats)
