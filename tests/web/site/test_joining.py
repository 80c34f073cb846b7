"""A table's join link."""

import re

from games.models import Game


def test_opening_the_link_seats_nobody_and_the_button_does(game, ben, visit):
    client, link = visit(ben), f"/join/{game.join_code}"
    assert "Ada invites you" in client.get(link).text
    assert game.seats.count() == 1
    arrived = client.post(link, {"luck": "mine"}, follow=True)
    assert arrived.redirect_chain[-1][0] == game.get_absolute_url()
    assert game.seats.get(user=ben).luck == "mine"


def test_the_link_lets_a_newcomer_sign_up_and_brings_them_back(game, client, mailoutbox):
    link = f"/join/{game.join_code}"
    client.get(link)
    assert "by invitation" in client.get("/accounts/signup/").text
    signup = client.post(link).url
    verify = client.post(signup, {"email": "new@example.org"}).url
    code = re.search(r"^\s*([A-Z0-9]{3,}-?[A-Z0-9]{3,})$", mailoutbox[-1].body, re.M)[1]
    assert client.post(verify, {"code": code}).url == link
    assert "Asleep from" in client.get(link).text
    client.post(link, {"name": "Noor", "time_zone": "Asia/Tokyo"})
    noor = game.seats.last().user
    assert (noor.email, noor.name, noor.time_zone) == ("new@example.org", "Noor", "Asia/Tokyo")


def test_a_full_or_cancelled_table_admits_nobody(game, client):
    for change, said in [({"capacity": 1}, "is full"), ({"status": "cancelled"}, "was cancelled")]:
        Game.objects.update(**change)
        answer = client.post(f"/join/{game.join_code}")
        assert (answer.status_code, said in answer.text) == (410, True)
    assert "by invitation" in client.get("/accounts/signup/").text


def test_a_link_survives_a_full_stop_but_not_its_replacement(game, ada, act, client):
    assert client.get(f"/join/{game.join_code.upper()}.").status_code == 200
    act(ada, "renew-link")
    for code in (game.join_code, "%00"):
        assert client.get(f"/join/{code}").status_code == 404


def test_a_guest_who_was_invited_by_address_and_signs_up_is_brought_back(
    game, ada, act, client, mailoutbox
):
    act(ada, "invite", addresses="new@example.org")
    signup = client.post(f"/join/{game.join_code}").url
    client.post(signup, {"email": "new@example.org"})
    back = client.post(re.search(r"http\S+", mailoutbox[-1].body)[0]).url
    assert back == f"/join/{game.join_code}"
