"""One tap acts once: a form that arrives twice gets one answer, and a fresh page acts again."""

import re
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import api_tokens, submissions
from accounts.links import sign_in_url
from accounts.models import Submission
from games.models import Playgroup
from games.rules import rules_named
from tests.support.tables import good_move, player, seen_by, start, waiting

pytestmark = pytest.mark.django_db


def browser(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def form_on(client, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def twin_of(client):
    """The same browser, before it has heard any answer."""
    twin = browser()
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


def test_a_repeat_gets_the_first_answer_and_a_fresh_page_acts_again():
    client = browser(player())
    form = form_on(client, "/groups/new", name="Club")
    first, second = (client.post("/groups/new", form) for _ in range(2))
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert Playgroup.objects.count() == 1
    client.post("/groups/new", form_on(client, "/groups/new", name="Club"))
    client.post("/groups/new", form | {"name": "Another"})
    assert Playgroup.objects.count() == 3


def test_a_second_tap_shows_the_success_that_the_browser_threw_away():
    client, day = browser(ada := player()), timezone.localdate() + timedelta(days=3)
    form = form_on(client, "/settings/vacation", first_day=day, last_day=day)
    twin_of(client).post("/settings/vacation", form)
    page = client.post("/settings/vacation", form, follow=True)
    assert [str(message) for message in page.context["messages"]] == ["Your vacation is booked."]
    ada.refresh_from_db()
    assert len(ada.vacations) == 1


def test_a_reload_shows_the_same_token_though_it_is_not_stored(clock):
    client = browser(ada := player())
    form = form_on(client, "/settings/api", name="Bot")
    first = client.post("/settings/api", form)
    token, request = first.context["made"], first.wsgi_request
    assert api_tokens.owner_of(token) == ada
    clock.skip(hours=5)
    assert token in client.post("/settings/api", form).text
    assert ada.api_tokens.count() == 1
    seal = submissions._fingerprint(submissions._form_digest(request), request.COOKIES).seal
    kept = zlib.decompress(seal.decrypt(Submission.objects.get().answer))
    assert b"Your new token" in kept
    assert token[3:].encode() not in kept
    other = browser(player("Ben"))
    other.cookies["csrftoken"] = client.cookies["csrftoken"].value
    assert token not in other.post("/settings/api", form).text
    client.logout()
    assert token not in client.post("/settings/api", form).text


@pytest.mark.parametrize("heard_the_first", [False, True])
def test_a_sign_in_link_that_is_tapped_twice_signs_in(heard_the_first):
    client, link = browser(), sign_in_url(player())
    form = form_on(client, link)
    (client if heard_the_first else twin_of(client)).post(link, form)
    assert client.post(link, form).status_code == 302
    assert client.get("/settings").status_code == 200
    assert browser().post(link, form).status_code == 403


def test_a_program_with_no_page_acts_each_time():
    client = browser(player())
    client.get("/groups/new")
    secret = client.cookies["csrftoken"].value
    for _ in range(2):
        client.post("/groups/new", {"name": "Club"}, headers={"X-CSRFToken": secret})
        client.post("/groups/new", {"name": "Club", "csrfmiddlewaretoken": secret})
    assert (Playgroup.objects.count(), Submission.objects.count()) == (4, 0)


def test_an_upload_is_told_apart_by_its_content_and_still_reaches_the_view():
    client, cards = browser(ada := player()), rules_named("labmayhem").decks.standard_set()
    (name, deck), *_ = rules_named("labmayhem").decks.ready_decks(cards, {}).items()
    form = form_on(client, "/decks/new?rules=labmayhem", rules="labmayhem", name=name, save="1")

    def upload(text):
        file = SimpleUploadedFile("deck.txt", text.encode())
        return client.post("/decks/new", form | {"file": file})

    assert upload(deck)["Location"] == upload(deck)["Location"]
    assert len(ada.decks.get().text) > 100
    assert upload(f"{deck}\n").status_code == 200  # a new wish, refused for its name


def test_what_changed_nothing_is_not_kept_and_the_rest_expires(clock):
    client = browser(player())
    form = form_on(client, "/groups/new", name="")
    assert client.post("/groups/new", form).status_code == 200
    assert not Submission.objects.exists()
    client.post("/groups/new", form | {"name": "Club"})
    clock.skip(minutes=11)
    client.post("/groups/new", form | {"name": "Club"})
    assert (Playgroup.objects.count(), Submission.objects.count()) == (2, 1)


def test_a_first_tap_that_never_finishes_is_waited_for_and_then_given_up(clock, monkeypatch):
    monkeypatch.setattr(submissions, "LONGEST_WAIT", 0.1)
    client = browser(player())
    form = form_on(client, "/groups/new", name="Club")
    client.post("/groups/new", form)
    Playgroup.objects.all().delete()
    Submission.objects.update(answer="", expires_at=timezone.now() + submissions.CLAIM_LASTS)
    assert client.post("/groups/new", form).status_code == 409
    clock.skip(minutes=6)
    assert client.post("/groups/new", form).status_code == 302
    assert Playgroup.objects.count() == 1


def test_a_move_costs_no_query_and_its_second_tap_is_no_error():
    game = start(3)
    client, path = browser(mover := waiting(game)[0]), game.get_absolute_url()
    form = form_on(client, path, line=good_move(game, mover), prompt=seen_by(game, mover).prompt_id)
    with CaptureQueriesContext(connection) as queries:
        client.post(f"{path}/move", form)
    assert not [query for query in queries if "submission" in query["sql"]]
    assert client.post(f"{path}/move", form).status_code == 302
    assert game.moves.filter(user=mover).count() == 1


@pytest.mark.django_db(transaction=True)
def test_taps_that_arrive_together_act_once():
    client, together = browser(player()), threading.Barrier(4)
    form = form_on(client, "/groups/new", name="Club")

    def tap(twin):
        together.wait()
        try:
            return twin.post("/groups/new", form)["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        places = set(pool.map(tap, [twin_of(client) for _ in range(4)]))
    assert places == {Playgroup.objects.get().get_absolute_url()}
