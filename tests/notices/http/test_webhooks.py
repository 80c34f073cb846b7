import base64
import hmac
import re
import threading
from datetime import time

import pytest
from django.urls import reverse

from games.models import Notice, Playgroup
from games.notices import routing
from games.notices.email import send
from games.notices.http import send as posting
from games.notices.http import webhooks
from games.notices.models import Delivery, Webhook
from games.notices.preferences import Ways
from games.play.commands import messages
from tests.notices.post import choose, first_turn, tell
from tests.notices.receiver import Receiver
from tests.support import tables
from tests.support.worker import work

pytestmark = pytest.mark.django_db

NASTY = "@everyone <!here> <@U1> **x** [a](https://evil.example) `y`"


def test_a_json_webhook_is_signed_and_holds_public_facts_only(receiver):
    game, user = first_turn()
    secret = webhooks.signing_secret(webhooks.add(user, f"{receiver.url}/hook?a=é"))
    tell(user, "timeout", "You ran out of time", text="The safe move was: discard Secret 3")
    work()
    assert [set(sent) for sent in receiver.json] == 2 * [
        {"id", "kind", "headline", "url", "created_at", "game_id", "game_name", "deadline"}
    ]
    assert (receiver.json[0]["headline"], receiver.json[0]["game_id"]) == ("Your turn", game.pk)
    for post in receiver.posts:
        signed = f"{post.headers['webhook-id']}.{post.headers['webhook-timestamp']}.".encode()
        digest = hmac.digest(base64.b64decode(secret[6:]), signed + post.body, "sha256")
        assert post.headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"
        assert post.path == "/hook?a=%C3%A9"
        assert b"Secret" not in post.body


def test_players_text_cannot_mention_link_or_format(receiver):
    _, user = first_turn(name=NASTY)
    webhooks.add(user, f"{receiver.url}/discord", "discord")
    webhooks.add(user, f"{receiver.url}/slack", "slack")
    work()
    sent = {post.path: body for post, body in zip(receiver.posts, receiver.json, strict=True)}
    theirs = sent["/discord"]["content"].partition(", by <t:")[0]
    assert sent["/discord"]["allowed_mentions"] == {"parse": []}
    assert not re.search(r"(?<!\\)[*`<>\[\]]|@\w|://", theirs)
    assert sent["/slack"]["blocks"][0]["text"]["type"] == "plain_text"
    assert not re.search(r"[<>]|@\w|://|evil\.example", sent["/slack"]["text"])


def test_a_group_hears_of_its_games_but_not_of_what_it_has_muted(receiver):
    group, people = Playgroup.objects.create(name="Club"), tables.players(2)
    webhook = webhooks.add(group, receiver.url)
    game, user = first_turn(people, group=group)
    work()
    assert [sent["headline"] for sent in receiver.json] == [f"Waiting for {user.name}"]
    Webhook.objects.filter(pk=webhook.pk).update(muted_kinds=["turn"])
    tables.play(game, user, "pass left " + tables.seen_by(game, user).view.me.hand[0].name)
    messages.obey(game.pk, user, ["say psst", "resign confirm"], "")
    work()
    assert [sent["kind"] for sent in receiver.json] == ["turn", "over"]


def test_a_busy_receiver_is_retried_when_it_asks_with_the_same_id(clock, receiver):
    webhooks.add(ada := tables.player(), receiver.url)
    receiver.status, receiver.headers = 429, {"Retry-After": "60"}
    tell(ada, "over")
    work()
    assert Webhook.objects.get().trouble == "It answered 429."
    receiver.status = 204
    clock.run(seconds=30)
    assert len(receiver.posts) == 1
    clock.run(seconds=31)
    assert len(receiver.posts) == 2
    assert receiver.json[0] == receiver.json[1]
    assert Webhook.objects.get().trouble == ""


@pytest.mark.parametrize(("email", "held"), [("now", False), ("off", True)])
def test_a_failing_webhook_holds_the_clock_only_as_the_sole_way(clock, receiver, email, held):
    game, user = first_turn()
    choose(user, turn=Ways(email), table=Ways(email))
    webhooks.add(user, receiver.url)
    receiver.status = 500
    work()
    assert (tables.seen_by(game, user).me.deadline is None) == held
    clock.run(hours=6, minutes=1)
    assert Delivery.objects.get(channel="webhook").status == "failed"
    assert tables.seen_by(game, user).me.deadline is not None


def test_a_players_webhook_keeps_their_sleep_hours(clock, receiver):
    ada = tables.player(sleep_from=time(11), sleep_until=time(13))
    webhooks.add(ada, receiver.url)
    tell(ada, "over")
    work()
    assert receiver.posts == []
    clock.run(hours=1)
    assert len(receiver.posts) == 1


def test_a_slow_webhook_holds_up_neither_mail_nor_other_webhooks(receiver, mailoutbox):
    ada, quick_one_came, in_time = tables.player(), threading.Event(), []
    with Receiver() as quick:
        receiver.before_answering = lambda _: in_time.append(quick_one_came.wait(4))
        quick.before_answering = lambda _: quick_one_came.set()
        webhooks.add(ada, receiver.url)
        webhooks.add(ada, quick.url)
        tell(ada, "over")
        routing.route()
        send.send_due()
        assert (len(mailoutbox), receiver.posts) == (1, [])
        posting.send_due("webhook")
    assert in_time == [True]


@pytest.mark.parametrize(
    ("url", "style"),
    [
        ("https://discord.com/api/webhooks/1/x", "discord"),
        ("https://canary.discordapp.com/api/webhooks/1/x", "discord"),
        ("https://hooks.slack.com/services/T/B/x", "slack"),
        ("https://discord.com.example.org/x", "json"),
    ],
)
def test_the_format_is_told_from_the_url(url, style):
    assert webhooks.style_of(url) == style


@pytest.mark.parametrize(
    ("style", "status", "posts"),
    [
        ("discord", 404, 1),
        ("discord", 401, 1),
        ("slack", 404, 1),
        ("slack", 403, 1),
        ("slack", 410, 1),
        ("json", 410, 1),
        ("json", 404, 2),
        ("discord", 400, 2),
    ],
)
def test_a_webhook_that_is_gone_is_not_posted_to_again(clock, receiver, style, status, posts):
    webhooks.add(ada := tables.player(), receiver.url, style)
    receiver.status = status
    for _ in range(2):
        tell(ada, "over")
        clock.run(hours=1)
    assert len(receiver.posts) == posts
    assert ada.notices.filter(kind="account").count() == (posts == 1)


def test_a_test_that_goes_through_revives_a_webhook(client, receiver):
    webhook = webhooks.add(ada := tables.player(), receiver.url, "slack")
    receiver.status = 410
    tell(ada, "over")
    work()
    client.force_login(ada)
    assert "Nothing more is posted" in client.get(reverse("notice_settings")).text
    receiver.status = 200
    client.post(reverse("change_webhook", args=[webhook.pk]), {"do": "test"})
    tell(ada, "over")
    work()
    assert len(receiver.posts) == 3


def test_organisers_hear_that_their_groups_webhook_is_gone(receiver):
    group, (ada, ben) = Playgroup.objects.create(name="Club"), tables.players(2)
    group.memberships.create(user=ada, role="organiser")
    group.memberships.create(user=ben)
    webhooks.add(group, receiver.url, "discord")
    receiver.status = 404
    first_turn([ada, ben], group=group)
    work()
    assert [notice.user for notice in Notice.objects.filter(kind="account")] == [ada]
