import json
from datetime import timedelta

import pytest
from anymail.signals import AnymailTrackingEvent, tracking
from anymail.webhooks.brevo import BrevoTrackingWebhookView
from anymail.webhooks.postmark import PostmarkTrackingWebhookView
from django.test import RequestFactory
from django.utils import timezone

from games.notices.bounces import suppressions
from games.notices.delivery import health
from games.notices.models import Delivery
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.notices.post import first_turn, forget_mail, mail_to, tell, text_of
from tests.support import tables
from tests.support.worker import work

pytestmark = pytest.mark.django_db


def hear(view, event):
    headers = {"Authorization": "Basic aG9vazpzZWNyZXQ="}
    request = RequestFactory().post("/", json.dumps(event), "application/json", headers=headers)
    assert view.as_view()(request).status_code == 200


def postmark(address, kind, id="id"):
    record = "SpamComplaint" if kind == "SpamComplaint" else "Bounce"
    event = {"RecordType": record, "Type": kind, "Email": address, "MessageID": id, "ID": 1}
    hear(PostmarkTrackingWebhookView, event)


def brevo(address, kind):
    hear(BrevoTrackingWebhookView, {"event": kind, "email": address})


def amazon(address, kind):
    """By the signal alone, as Amazon's view needs boto3."""
    raw = {"eventType": "Bounce", "bounce": {"bounceType": kind}}
    event = AnymailTrackingEvent(event_type="bounced", recipient=address, esp_event=raw)
    tracking.send(None, event=event, esp_name="Amazon SES")


@pytest.mark.parametrize(
    ("provider", "kind", "stops"),
    [
        (postmark, "HardBounce", True),
        (postmark, "SpamComplaint", True),
        (postmark, "SoftBounce", False),
        (postmark, "Transient", False),
        (postmark, "DnsError", False),
        (postmark, "AutoResponder", False),
        (amazon, "Permanent", True),
        (amazon, "Transient", False),
        (brevo, "hard_bounce", True),
        (brevo, "soft_bounce", False),
    ],
)
def test_hard_bounces_and_complaints_stop_mail_and_soft_bounces_do_not(provider, kind, stops):
    ada = tables.player()
    provider("ADA@example.org", kind)
    tell(ada)
    assert len(mail_to(ada)) == (0 if stops else 1)
    assert [found.address for found in health.bouncing_addresses()] == [ada.email] * stops


@pytest.mark.parametrize("kind", ["SoftBounce", "Blocked"])
def test_a_turn_that_bounces_softly_is_sent_again_and_costs_no_time(clock, kind):
    game, user = first_turn()
    work()
    tell(user)  # the report names neither mail
    work()
    clock.run(hours=2)
    postmark(user.email, kind)
    postmark(user.email, kind)
    assert tables.seen_by(game, user).me.deadline is None
    clock.run(hours=7)
    first, again = (mail for mail in mail_to(user) if "Your hand" in text_of(mail))
    assert again["Message-ID"] != first["Message-ID"]
    assert tables.seen_by(game, user).me.deadline > timezone.now() + timedelta(hours=47)


def test_a_mailbox_that_stays_full_gets_a_few_copies_and_does_not_stop_the_table(clock):
    game, user = first_turn()
    began = timezone.now()
    for _ in range(10):
        suppressions.report(mail_to(user)[-1]["Message-ID"], hard=False)
        if again := Delivery.objects.filter(status="retrying").first():
            clock.run_to(again.due_at)
    assert len(mail_to(user)) == 7
    assert timezone.now() - began < timedelta(days=3)
    assert tables.seen_by(game, user).me.deadline is not None


def test_a_turn_that_has_been_played_is_not_sent_again():
    game, user = first_turn()
    [turn] = mail_to(user)
    tables.play(game, user, tables.good_move(game, user))
    suppressions.report(turn["Message-ID"], hard=False)
    assert not Delivery.objects.filter(status="retrying").exists()


def test_the_host_is_told_once_and_the_player_sees_a_banner(client):
    game = tables.start(3)
    host, ben, _ = tables.players(3)
    forget_mail()
    postmark(ben.email, "HardBounce")
    postmark(ben.email, "HardBounce")
    [warning] = mail_to(host)
    assert "not reaching Ben" in text_of(warning)
    assert ben.email not in text_of(warning)
    assert Delivery.objects.get(notice__user=ben, notice__game=game).status == "bounced"
    client.force_login(ben)
    for path in ("/", "/settings/notices"):
        assert client.get(path).text.count(f"stopped writing to {ben.email}") == 1


def test_the_sender_of_an_invitation_hears_that_it_bounced():
    host = tables.player()
    for _ in range(2):  # the second time, the address is already suppressed
        game = lobbies.create_table(host, lobbies.Terms(rules="antidote", capacity=3))
        with locked_game(game.pk) as table:
            invitations.invite(table, host, "typo@example.org")
        [only] = mail_to("typo@example.org")
        suppressions.report(only["Message-ID"], hard=True)
    warned = ["not reaching typo@example.org" in text_of(message) for message in mail_to(host)]
    assert warned == [True, True]


def test_a_report_about_a_mail_that_we_never_sent_is_ignored():
    tell(tables.player())
    work()
    suppressions.report(f"<{'a' * 26}@turnpost.test>", hard=True)
    suppressions.report("", hard=True)
    postmark("stranger@example.org", "HardBounce")
    assert health.bouncing_addresses() == []


def test_a_bounced_turn_goes_to_the_players_other_verified_address():
    _, user = first_turn()
    user.emailaddress_set.create(email="spare@example.org", verified=True)
    user.emailaddress_set.create(email="a-claim@example.org", verified=False)
    forget_mail()
    postmark(user.email, "HardBounce")
    assert sum("Your hand" in text_of(message) for message in mail_to("spare@example.org")) == 1
    assert mail_to(user) == mail_to("a-claim@example.org") == []


def test_trying_an_address_again_sends_the_waiting_turn(client):
    _, user = first_turn()
    postmark(user.email, "HardBounce")
    assert mail_to(user) == []
    client.force_login(user)
    client.post("/settings/notices/resume", {"address": user.email})
    [turn] = mail_to(user)
    assert "Your hand" in text_of(turn)


def test_a_new_primary_address_gets_the_waiting_turn_with_the_same_reply_address(client):
    _, user = first_turn()
    [before] = mail_to(user)
    user.emailaddress_set.create(email="new@example.org", verified=True)
    client.force_login(user)
    client.post("/accounts/email/", {"email": "new@example.org", "action_primary": ""})
    [after] = mail_to("new@example.org")
    assert after["Reply-To"] == before["Reply-To"]


def test_mail_goes_through_a_provider_whose_bounce_reaches_the_log(receiver, settings):
    settings.EMAIL_BACKEND = "anymail.backends.postmark.EmailBackend"
    settings.ANYMAIL = settings.ANYMAIL | {
        "POSTMARK_SERVER_TOKEN": "token",
        "POSTMARK_API_URL": receiver.url,
    }
    ada, receiver.status = tables.player(), 503
    tell(ada)
    work()
    assert Delivery.objects.get().status == "retrying"
    accepted = {"To": ada.email, "MessageID": "pm-1", "ErrorCode": 0, "Message": "OK"}
    receiver.status, receiver.body = 200, json.dumps(accepted).encode()
    ada.save()
    work()
    sent = receiver.json[-1]
    assert (sent["To"], sent["Subject"]) == (ada.email, "[Turnpost] News")
    assert sent["ReplyTo"].startswith("play+")
    assert {"List-Unsubscribe", "Auto-Submitted"} <= {header["Name"] for header in sent["Headers"]}
    postmark(ada.email, "SoftBounce", "pm-1")
    assert [d.status for d in Delivery.objects.order_by("id")] == ["bounced", "retrying"]
