"""Signing up and in with a mailed code."""

import re

import pytest
from django.test import Client

from accounts.addresses import account_for, find_account
from accounts.models import User
from tests.support.tables import player

pytestmark = pytest.mark.django_db

SIGN_UP, ASK, CONFIRM = (
    "/accounts/signup/",
    "/accounts/login/code/",
    "/accounts/login/code/confirm/",
)
KNOWN, INVITED, NEW = "ada@example.org", "ben@example.org", "zed@example.org"
PASSWORD = "a long way from home"


@pytest.fixture(autouse=True)
def _accounts(clock, settings):
    settings.OPEN_SIGNUP = True
    player("Ada")
    account_for(INVITED)


def code_in(mail):
    return {"code": re.search(r"\b[A-Z0-9]{4}-[A-Z0-9]{4}\b", mail.body)[0]}


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def is_signed_in(client):
    return client.get("/settings").status_code == 200


@pytest.mark.parametrize("address", [KNOWN, INVITED, NEW, "Zed@Example.org"])
def test_a_password_typed_at_sign_up_is_saved_with_the_code(address, client, mailoutbox):
    asked = client.post(SIGN_UP, {"email": address, "password1": PASSWORD}, follow=True)
    assert "and your password is saved" in asked.text
    assert not find_account(address).check_password(PASSWORD)
    assert "http" not in mailoutbox[-1].body
    assert "password is saved" in client.post(CONFIRM, code_in(mailoutbox[-1]), follow=True).text
    assert is_signed_in(client)
    elsewhere = Client()
    elsewhere.post("/accounts/login/", {"login": address, "password": PASSWORD})
    assert is_signed_in(elsewhere)


def test_sign_up_does_not_reveal_who_has_an_account():
    answers = set()
    for address in (KNOWN, INVITED, NEW):
        page = Client().post(SIGN_UP, {"email": address, "password1": PASSWORD}, follow=True).text
        page += Client().post("/accounts/login/", {"login": address, "password": PASSWORD}).text
        answers.add(re.sub(r"\w{64}|\w+@example.org", "", page))  # less its CSRF token
    assert len(answers) == 1


def test_a_password_from_someone_who_never_had_the_code_is_not_kept(client, mailoutbox):
    client.post(SIGN_UP, {"email": INVITED, "password1": PASSWORD})
    client.post("/accounts/logout/")
    squatted = User(email=NEW)  # as 0.1.0 stored a sign-up
    squatted.set_password(PASSWORD)
    squatted.save()
    for address, browser in [(INVITED, client), (NEW, Client())]:
        browser.post(ASK, {"email": address})
        browser.post(CONFIRM, code_in(mailoutbox[-1]))
        assert not find_account(address).has_usable_password()
    assert is_signed_in(client)


def test_sign_in_does_not_claim_to_have_sent_a_code(client, mailoutbox):
    page = client.post(ASK, {"email": NEW}, follow=True).text
    assert not mailoutbox
    assert "has been sent" not in page
    assert "create an account" in page


def test_a_code_spends_the_links_that_its_browser_asked_for(client, mailoutbox):
    client.post(ASK, {"email": KNOWN})
    client.post(ASK, {"email": KNOWN})
    client.post(CONFIRM, code_in(mailoutbox[-1]))
    assert is_signed_in(client)
    assert [Client().post(link_in(mail)).status_code for mail in mailoutbox] == [410, 410]


def test_a_link_spends_its_code(client, mailoutbox):
    client.post(ASK, {"email": KNOWN})
    assert Client().post(link_in(mailoutbox[-1])).status_code == 302
    assert "has been used" in client.post(CONFIRM, code_in(mailoutbox[-1])).text
    assert not is_signed_in(client)


def test_behind_a_proxy_each_visitor_has_a_limit_of_their_own(settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}

    def is_refused(forwarded_for):
        answer = Client().post("/accounts/login/", headers={"X-Forwarded-For": forwarded_for})
        return answer.status_code == 429

    assert not is_refused("192.0.2.1")
    assert not is_refused("192.0.2.2")
    assert is_refused("198.51.100.9, 192.0.2.1")  # all but the last is the visitor's own claim
