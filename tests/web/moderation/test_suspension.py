"""A suspension closes every door at once. Each is first shown to be open."""

import pytest

from accounts import api_tokens
from accounts.links import sign_in_url
from accounts.models import User
from games.moderation import sanctions
from games.notices.preferences import preferences_of
from games.play.clocks.durations import DAY
from games.privacy import erasure
from tests.inbound.post_room import Turn, deliver, mail_for
from tests.support import mail_client
from tests.support.tables import seen_by
from tests.support.worker import work


@pytest.fixture
def turn(clock):
    return Turn()


def suspend(user):
    sanctions.impose(None, user, "suspension", "Abuse in the chat.", DAY)


def web(turn, client):
    client.force_login(turn.player)
    path = f"/games/{turn.game.pk}"
    return lambda: (
        client.post(f"{path}/chat", {"text": "Hello"}).get("Location", "").startswith(path)
    )


def mail(turn, client):
    def got_through():
        before = turn.game.chat.count()
        deliver(turn.reply("say Hello"))
        return turn.game.chat.count() > before

    return got_through


def api(turn, client):
    bearer = {"Authorization": f"Bearer {api_tokens.issue(turn.player)}"}
    return lambda: client.get(f"/api/v1/games/{turn.game.pk}", headers=bearer).status_code == 200


def sign_in_link(turn, client):
    links = [sign_in_url(turn.player) for _ in range(2)]

    def got_through():
        client.logout()
        client.post(links.pop())
        return client.get(f"/games/{turn.game.pk}").status_code == 200

    return got_through


def calendar(turn, client):
    feed = f"/calendar/{preferences_of(turn.player).calendar_code}.ics"
    return lambda: turn.game.pk in client.get(feed).text


@pytest.mark.parametrize("close", [suspend, erasure.delete_account])
@pytest.mark.parametrize("door", [web, mail, api, sign_in_link, calendar])
def test_the_door_shuts(turn, client, door, close):
    opens = door(turn, client)
    assert opens()
    close(turn.player)
    assert not opens()


def test_a_one_tap_move_neither_plays_nor_reclaims_the_seat(turn):
    suspend(turn.player)
    deliver(mail_client.tapped(turn.mail, mail_client.taps(turn.mail)[0]))
    assert turn.moves_played == 0
    assert turn.game.seats.get(user=turn.player).status == "held"
    assert seen_by(turn.game, User.objects.get(pk=turn.player.pk)).board.private == ()


def test_the_reason_arrives_by_mail(turn):
    suspend(turn.player)
    work()
    assert "Reason: Abuse in the chat." in mail_client.text_of(mail_for(turn.player)[-1])


def test_a_suspended_player_can_read_why_appeal_export_and_delete(turn, client):
    suspend(turn.player)
    client.force_login(turn.player)
    assert "Abuse in the chat." in client.get("/", follow=True).text
    assert client.get("/inbox/count", headers={"HX-Request": "true"})["HX-Redirect"] == "/standing"
    appeal = f"/standing/{turn.player.sanctions.get().pk}/appeal"
    assert "Appeal waiting" in client.post(appeal, {"text": "Sorry."}, follow=True).text
    assert client.get("/settings/privacy/export").json()["sanctions"][0]["kind"] == "suspension"
    assert "Nothing was deleted" in client.post("/settings/privacy/delete", {"address": "x"}).text
    client.post("/settings/privacy/delete", {"address": f" {turn.player.email.upper()} "})
    assert not User.objects.get(pk=turn.player.pk).is_active
    assert "_auth_user_id" not in client.session


def test_the_doors_open_again_by_themselves(turn, client, clock):
    suspend(turn.player)
    clock.skip(days=1, minutes=1)
    assert all(door(turn, client)() for door in (web, api, mail))
