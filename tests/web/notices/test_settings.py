import re
from datetime import timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from games.models import Playgroup
from games.notices.models import Webhook
from games.play.commands import messages
from tests.notices.post import first_turn, forget_mail, mail_to, reply, tell
from tests.notices.receiver import Receiver
from tests.support import tables

pytestmark = pytest.mark.django_db

PAGE = "/settings/notices"


def save(client, **changes):
    form = client.get(PAGE).context["form"]
    values = {field.name: field.value() for field in form} | changes
    return client.post(PAGE, {name: value for name, value in values.items() if value is not False})


def test_saved_choices_take_effect_even_on_what_was_kept_for_the_digest(client):
    client.force_login(ada := tables.player())
    assert save(client, league_email="digest").status_code == 302
    tell(ada)
    assert mail_to(ada) == []
    save(client, league_email="now")
    assert len(mail_to(ada)) == 1


def test_a_bad_choice_saves_nothing(client):
    client.force_login(ada := tables.player())
    assert "nothing was saved" in save(client, league_email="off", digest_hour=24).text
    tell(ada)
    assert len(mail_to(ada)) == 1


def test_one_click_unsubscribes_with_no_cookie_or_redirect_but_opening_the_link_does_not():
    _, user = first_turn()
    [turn] = mail_to(user)
    assert turn["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    [url] = re.fullmatch(r"<(\S+)>", turn["List-Unsubscribe"].strip()).groups()
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.get(url).status_code == 200
    tell(user)
    assert len(mail_to(user)) == 2
    assert stranger.post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    forget_mail()
    tell(user)
    assert mail_to(user) == []
    reply(turn, "status")
    assert len(mail_to(user)) == 1
    stranger.post(url, {"undo": "1"})
    tell(user)
    assert len(mail_to(user)) == 2
    assert stranger.post("/u/" + "a" * 26).status_code == 404


def test_the_calendar_follows_a_deadline_and_its_address_can_be_reset(client):
    game, user = first_turn(name="Tuesdays; BEGIN:VEVENT, é")
    client.force_login(user)
    url = client.get(PAGE).context["calendar_url"]
    [event] = Calendar.from_ical(Client().get(url).content).walk("VEVENT")
    assert event["summary"] == "Move due: Tuesdays; BEGIN:VEVENT, é"
    assert event.start == tables.seen_by(game, user).me.deadline.replace(microsecond=0)
    friend = next(other for other in tables.players(3) if other != user)
    messages.obey(game.pk, friend, ["extend 12h"], "")
    [later] = Calendar.from_ical(Client().get(url).content).walk("VEVENT")
    assert later["uid"] == event["uid"]
    assert abs(later.start - event.start - timedelta(hours=12)) <= timedelta(seconds=1)
    client.post(f"{PAGE}/calendar")
    assert Client().get(url).status_code == 404
    assert Client().get(client.get(PAGE).context["calendar_url"]).status_code == 200


def test_a_webhook_is_added_tested_and_removed_by_its_owner_alone(client, settings):
    ada, ben = tables.players(2)
    client.force_login(ada)
    with Receiver() as receiver:
        hook = {"url": f" {receiver.url}/sesame "}
        assert "private address" in client.post(f"{PAGE}/webhooks", hook, follow=True).text
        settings.ALLOW_PRIVATE_WEBHOOKS = True
        assert "sesame" not in client.post(f"{PAGE}/webhooks", hook, follow=True).text
        path = f"{PAGE}/webhooks/{Webhook.objects.get().pk}"
        assert "test was delivered" in client.post(path, {"do": "test"}, follow=True).text
        receiver.status = 404
        pages = [client.post(path, {"do": "test"}, follow=True).text for _ in range(13)]
    assert "The test failed. It answered 404." in pages[0]
    assert any("tests a minute" in page for page in pages)
    client.force_login(ben)
    assert client.post(path, {"do": "remove"}).status_code == 404
    client.force_login(ada)
    client.post(path, {"do": "remove"})
    assert not Webhook.objects.exists()


def test_only_organisers_reach_a_groups_webhooks(client, settings):
    settings.ALLOW_PRIVATE_WEBHOOKS = True
    group, (ada, ben, cleo) = Playgroup.objects.create(name="Club"), tables.players(3)
    group.memberships.create(user=ada, role="organiser")
    group.memberships.create(user=ben)
    path = f"/groups/{group.pk}/webhooks"
    with Receiver() as receiver:
        for user, status in [(cleo, 404), (ben, 403), (ada, 302)]:
            client.force_login(user)
            assert client.post(path, {"url": receiver.url}).status_code == status
    client.post(f"{path}/{group.webhooks.get().pk}", {"do": "kinds", "kinds": ["over", "league"]})
    assert group.webhooks.get().muted_kinds == ["turn", "table", "moderation"]
    assert "Signing secret" in client.get(path).text


def test_the_delivery_log_shows_the_table_who_was_told_but_nothing_private(client):
    game, user = first_turn(is_public=True)
    reply(mail_to(user)[0], "help")
    mail_to(user)
    path = f"/games/{game.pk}/deliveries"
    client.force_login(next(other for other in tables.players(3) if other != user))
    page = client.get(path, {"player": user.pk})
    assert [(e.kind, e.channel, e.status) for e in page.context["log"]] == [
        ("Your turn", "Email", "sent")
    ]
    assert user.email not in page.text
    client.force_login(user)
    assert "Answers to your mail" in client.get(path).text
    client.force_login(tables.player("Zed"))
    assert client.get(path).status_code == 404
