import pytest
from django.test import Client

from accounts import adapter
from tests.notices.post import send_through
from tests.support import tables

pytestmark = pytest.mark.django_db


def ask_for_code(address):
    return Client().post("/accounts/login/code/", {"email": address}, follow=True)


def test_with_the_mail_server_down_signing_in_says_so_and_works_once_it_is_back(smtp, settings):
    send_through(smtp, settings)
    ada = tables.player()
    smtp.stop()
    assert "could not send the mail" in ask_for_code(ada.email).text
    smtp.start()
    ask_for_code(ada.email)
    [code] = smtp.mail_to(ada.email)
    assert code["Auto-Submitted"] == "auto-generated"


def test_one_address_cannot_be_flooded_however_patiently(clock, mailoutbox):
    ada = tables.player()
    for _ in range(adapter.MOST_AN_HOUR + 1):
        page = ask_for_code(ada.email)
        clock.skip(minutes=2)
    assert len(mailoutbox) == adapter.MOST_AN_HOUR
    assert "Too much mail" in page.text
    clock.skip(hours=1)
    ask_for_code(ada.email)
    assert len(mailoutbox) == adapter.MOST_AN_HOUR + 1


def test_adding_addresses_is_no_way_to_mail_strangers(clock, client, mailoutbox, monkeypatch):
    monkeypatch.setattr(adapter, "MOST_FOR_ONE_ASKER", 2)
    client.force_login(tables.player())
    for number in range(3):
        added = {"email": f"stranger{number}@example.org", "action_add": ""}
        page = client.post("/accounts/email/", added, follow=True)
    assert len(mailoutbox) == 2
    assert "Too much mail" in page.text


@pytest.mark.parametrize(("onward", "kept"), [("/games/abc", True), ("//evil.example", False)])
def test_the_link_leads_on_to_the_page_that_was_wanted(client, mailoutbox, onward, kept):
    client.post("/accounts/login/code/", {"email": tables.player().email, "next": onward})
    assert (f"?next={onward}" in mailoutbox[0].body) == kept
