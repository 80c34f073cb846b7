"""The API, as a program uses it."""

import runpy

import pytest

from accounts import api_tokens
from accounts.models import ApiToken
from games.api import access
from games.play import projection
from tests.api.league import league_of
from tests.support.site import CHECKOUT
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

pytestmark = pytest.mark.django_db


@pytest.fixture
def call(client):
    tokens = {}

    def request(user, path, move=None):
        tokens[user] = tokens.get(user) or api_tokens.issue(user)
        send = client.post if move else client.get
        extra = {"data": move, "content_type": "application/json"} if move else {}
        return send(f"/api/v1/{path}", headers={"Authorization": f"Bearer {tokens[user]}"}, **extra)

    return request


def test_a_token_is_needed_and_only_its_hash_is_kept(client):
    token = api_tokens.issue(player())
    assert token not in str(list(ApiToken.objects.values()))
    for header, status in [("", 401), ("Bearer wrong", 401), (f"Bearer {token}", 200)]:
        assert client.get("/api/v1/me", headers={"Authorization": header}).status_code == status


def test_a_token_is_shown_once_and_can_be_revoked(client):
    client.force_login(ada := player())
    token = client.post("/settings/api", {"name": "<b>bot</b>"}).context["made"]
    page = client.get("/settings/api").text
    assert (token in page, "&lt;b&gt;bot" in page, api_tokens.owner_of(token)) == (False, True, ada)
    client.post("/settings/api", {"revoke": ada.api_tokens.get().pk})
    assert api_tokens.owner_of(token) is None


def test_a_stale_move_is_409_and_an_illegal_one_422(call):
    game = start(2)
    (user,) = waiting(game)
    prompt = call(user, f"games/{game.pk}").json()["prompt"]

    def send(prompt_id, command):
        return call(user, f"games/{game.pk}/moves", {"prompt_id": prompt_id, "commands": [command]})

    illegal = send(prompt["id"], {"verb": "discard", "values": {"card": ["Moon 3"]}})
    assert (illegal.status_code, illegal.json()["detail"][:20]) == (422, "You hold no Moon 3. ")
    assert send("0.old", prompt["default"]).status_code == 409
    assert game.moves.count() == 1
    assert send(prompt["id"], prompt["default"]).json()["played"] == [prompt["default"]]


def test_every_failure_has_a_code(call, client):
    game = start(2)
    (user,) = waiting(game)
    prompt, moves = call(user, f"games/{game.pk}").json()["prompt"], f"games/{game.pk}/moves"
    failures = {
        "unauthorized": client.get("/api/v1/me"),
        "not_found": call(user, "games/nosuchgame"),
        "stale": call(user, moves, {"prompt_id": "0.old", "commands": [prompt["default"]]}),
        "refused": call(user, moves, {"prompt_id": prompt["id"], "commands": ["discard Moon 3"]}),
        "invalid": call(user, "games?limit=0"),
    }
    assert [failure.json()["code"] for failure in failures.values()] == list(failures)


def test_a_private_table_does_not_exist_for_outsiders_and_a_public_one_has_no_hands(call):
    people, zed = players(3), player("Zed")
    private, public = start(people), start(people, is_public=True)
    move = {"prompt_id": "1", "commands": ["discard x"]}
    for path, body in [("", None), ("/events", None), ("/moves", move)]:
        hidden = call(zed, f"games/{private.pk}{path}", body)
        missing = call(zed, f"games/nosuchgame{path}", body)
        assert (hidden.status_code, hidden.content) == (404, missing.content)
    watched = call(zed, f"games/{public.pk}")
    hand = seen_by(public, people[0]).board.private[0].blocks[0].cards
    assert watched.json()["prompt"] is None
    assert not [card for card in hand if card.name != "Syringe" and card.name in watched.text]


def test_lists_are_paged_and_filtered(call):
    people = players(2)
    games = [start(people) for _ in range(5)]
    page = call(people[0], "games?limit=2&offset=1").json()
    assert ([g["id"] for g in page["items"]], page["count"]) == ([games[3].pk, games[2].pk], 5)
    turns = [call(user, "games?your_turn=true").json()["count"] for user in people]
    assert sum(turns) == 5
    assert call(people[0], "games?limit=0").status_code == 422


def test_events_since_a_point_add_up_to_the_readers_own_log(call):
    people = players(3)
    game = play_to_the_end(start(people, options={"rounds": "1"}))
    texts, page = [], {"next": 0, "more": True}
    while page["more"]:
        page = call(people[1], f"games/{game.pk}/events?limit=7&since={page['next']}").json()
        texts += [event["text"] for event in page["items"]]
    assert texts == [line.text for line in projection.log(seen_by(game, people[1]), most=9999)]
    assert len(texts) < game.events.count()


def test_standings_are_for_those_who_may_see_the_league(call, tmp_path):
    people = players(5)
    league_id = league_of(people[:4], tmp_path)
    page = call(people[0], f"leagues/{league_id}/standings?limit=3").json()
    assert (len(page["items"]), page["count"], page["items"][0]["position"]) == (3, 4, 1)
    assert call(people[4], f"leagues/{league_id}/standings").status_code == 404


def test_calls_are_rate_limited(call, clock, monkeypatch):
    monkeypatch.setattr(access, "CALLS_A_MINUTE", 3)
    ada, ben = players(2)
    answers = [call(ada, "me") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert answers[-1].json()["code"] == "throttled"
    assert call(ben, "me").status_code == 200
    clock.skip(seconds=int(answers[-1]["Retry-After"]))
    assert call(ada, "me").status_code == 200


def test_the_example_bot_plays_a_game_to_its_end(live_server):
    ada = player()
    game = start([ada], bots=2, options={"rounds": "1"})
    runpy.run_path(CHECKOUT / "docs/example_bot.py")["play"](live_server.url, api_tokens.issue(ada))
    game.refresh_from_db()
    assert game.ending == "played"


@pytest.mark.parametrize(("rules", "people"), [("antidote", 3), ("labmayhem", 2)])
def test_any_move_sent_again_is_409(call, rules, people):
    game = start(people, rules=rules)
    for _ in range(15):
        user = waiting(game)[0]
        move = {"prompt_id": seen_by(game, user).prompt_id, "commands": [good_move(game, user)]}
        twice = [call(user, f"games/{game.pk}/moves", move).status_code for _ in range(2)]
        assert twice == [200, 409]


def test_a_sealed_card_can_be_changed_under_the_same_prompt(call):
    game = start(3)
    (user,) = waiting(game)
    path = f"games/{game.pk}"
    play(game, user, good_discard := call(user, path).json()["prompt"]["default"])
    assert good_discard.startswith("discard")
    other = waiting(game)[0]
    prompt = call(other, path).json()["prompt"]
    first, second = prompt["ready_moves"][:2]
    sent = [
        call(other, f"{path}/moves", {"prompt_id": prompt["id"], "commands": [move]}).status_code
        for move in (first, second, second, "discard Moon 3")
    ]
    assert sent == [200, 200, 409, 422]


def test_the_commands_of_a_table(call):
    game = start(2)

    def send(*commands, user=game.host):
        return call(user, f"games/{game.pk}/moves", {"commands": list(commands)})

    assert send("say hi", "reclaim").status_code == 422
    assert not game.chat.exists()
    assert send("help", user=player("Zed")).status_code == 404
    assert send({"verb": "say", "values": {"text": ["hi"]}}).json()["answers"] == ["You said: hi"]
    assert "resign confirm" in send("resign").json()["answers"][0]
    assert send("resign confirm").json()["answers"] == ["You have resigned."]
    assert call(game.host, f"games/{game.pk}").json()["status"] == "over"
