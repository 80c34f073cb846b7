import json
import os
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from games.notices.http import push
from games.notices.models import PushDevice
from tests.notices.post import first_turn, tell
from tests.notices.receiver import Receiver
from tests.support import tables
from tests.support.worker import work

pytestmark = pytest.mark.django_db


class Browser:
    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": point, "auth": self.auth}
        self.subscription = {"endpoint": endpoint, "label": "Firefox on Linux"} | {
            name: urlsafe_b64encode(raw).decode().rstrip("=") for name, raw in keys.items()
        }

    def subscribe(self, client, user, **changes):
        client.force_login(user)
        return client.post("/settings/notices/push", self.subscription | changes, follow=True).text

    def read(self, post):
        return json.loads(http_ece.decrypt(post.body, private_key=self.key, auth_secret=self.auth))


def test_a_turn_is_pushed_encrypted_for_the_browser_and_signed_by_the_site(client, receiver):
    game, user = first_turn()
    browser = Browser(f"{receiver.url}/push/1")
    assert "Push is on" in browser.subscribe(client, user)
    work()
    [post] = receiver.posts
    shown = browser.read(post)
    assert (shown["headline"], shown["url"]) == ("Your turn", f"http://testserver/games/{game.pk}")
    assert post.headers["Content-Encoding"] == "aes128gcm"
    assert int(post.headers["TTL"]) > 0
    authorization = post.headers["Authorization"]
    assert Vapid.verify(authorization)
    assert authorization.endswith(f"k={push.public_key()}")
    claims = json.loads(urlsafe_b64decode(authorization.split(".")[1] + "=="))
    assert (claims["aud"], claims["sub"]) == (receiver.url, "mailto:play@turnpost.test")


def test_a_browser_that_has_unsubscribed_is_forgotten(client, receiver):
    Browser(receiver.url).subscribe(client, ada := tables.player())
    receiver.status = 410
    tell(ada, "over")
    work()
    assert not PushDevice.objects.exists()


def test_a_shared_browser_gets_the_notices_of_its_latest_user_only(client, receiver):
    browser, (ada, ben) = Browser(receiver.url), tables.players(2)
    for user in (ada, ben):
        browser.subscribe(client, user)
    tell(ada, "over", "For Ada")
    tell(ben, "over", "For Ben")
    work()
    assert [browser.read(post)["headline"] for post in receiver.posts] == ["For Ben"]


@pytest.mark.parametrize(
    "wrong", [{"p256dh": ""}, {"p256dh": "A" * 87}, {"p256dh": "é"}, {"auth": "short"}]
)
def test_unreadable_keys_are_refused(client, receiver, wrong):
    assert "cannot be read" in Browser(receiver.url).subscribe(client, tables.player(), **wrong)


def test_a_private_push_service_is_refused(client, receiver, settings):
    settings.ALLOW_PRIVATE_WEBHOOKS = False
    assert "private address" in Browser(receiver.url).subscribe(client, tables.player())


def test_a_push_service_gets_one_token_until_it_is_renewed(client, clock, receiver):
    ada = tables.player()
    with Receiver() as other:
        for endpoint in (f"{receiver.url}/1", f"{receiver.url}/2", other.url):
            Browser(endpoint).subscribe(client, ada)
        for hours in (0, 1, 23):
            clock.skip(hours=hours)
            tell(ada, "over")
            work()
            token = receiver.posts[-1].headers["Authorization"]
            claims = json.loads(urlsafe_b64decode(token.split(".")[1] + "=="))
            assert Vapid.verify(token)
            assert 3600 < claims["exp"] - time.time() < 24 * 3600
    tokens = [post.headers["Authorization"] for post in receiver.posts]
    assert (len(tokens), len(set(tokens[:4])), len(set(tokens))) == (6, 1, 2)
    assert other.posts[0].headers["Authorization"] not in tokens
