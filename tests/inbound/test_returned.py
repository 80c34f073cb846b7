import random

import pytest
from anymail.signals import AnymailTrackingEvent, tracking

from games.inbound.arrivals import Envelope, receive
from games.inbound.models import InboundMail
from games.notices.bounces import suppressions
from games.notices.delivery import health
from games.notices.models import Delivery
from tests.notices.post import forget_mail, mail_to, tell, text_of
from tests.support import mail_client, tables

pytestmark = pytest.mark.django_db

DEAD, FULL = "550 No such user here", "552 Mailbox full"


def arrive(raw):
    return receive(raw, Envelope(InboundMail.Way.PIPE))[0]


def in_prose(mail, words, address=None, sender="MAILER-DAEMON@example.org"):
    return (
        f"From: {sender}\nSubject: About your message\n\nWe could not deliver your message.\n\n"
        f"<{address or mail['To']}>:\n{words}\n\n--- A copy follows.\n\n{mail.as_string()}"
    ).encode()


def next_mail(user):
    tell(user)
    return mail_to(user)[-1]


@pytest.fixture
def ada():
    return tables.player()


@pytest.mark.parametrize("sender", ["MAILER-DAEMON", "postmaster@example.org"])
@pytest.mark.parametrize(
    ("words", "stops"),
    [
        (DEAD, True),
        ("Sorry, no mailbox here by that name.", True),
        (FULL, False),
        ("550 5.1.1 Rejected as spam", False),
        ("SMTP error after MAIL FROM:<club@example.org>:\n550 No such user", False),
        (">>> DATA\n<<< 550 Unknown user", False),
    ],
)
def test_a_bounce_in_prose_is_heard(ada, sender, words, stops):
    arrive(in_prose(next_mail(ada), words, sender=sender))
    assert Delivery.objects.filter(status="bounced").count() == 1
    assert ada.suppressions.exists() == stops


def test_a_warning_of_delay_is_no_bounce(ada):
    arrive(in_prose(next_mail(ada), "This is a warning only. Host not found."))
    assert Delivery.objects.get().status == "sent"


def test_our_own_text_is_not_taken_for_the_servers(ada):
    mail = next_mail(ada)
    mail.replace_header("Subject", "550 5.1.1 User unknown")
    arrive(in_prose(mail, "It did not work.") + b"\n\nAction: failed\nStatus: 5.1.1\n")
    assert not ada.suppressions.exists()


def test_a_dead_address_that_the_player_forwards_to_does_not_stop_their_own(ada):
    arrive(in_prose(next_mail(ada), DEAD, address="old@example.net"))
    assert Delivery.objects.filter(status="bounced").exists()
    assert not ada.suppressions.exists()


def test_the_reply_address_serves_where_a_provider_replaced_the_message_id(ada):
    mail = next_mail(ada)
    mail.replace_header("Message-ID", "<0100@provider.example>")
    arrive(in_prose(mail, DEAD))
    assert ada.suppressions.exists()


def test_the_secrets_of_ones_own_mail_stop_nobody_elses(ada):
    next_mail(ada)
    forged = next_mail(tables.player("Eve"))
    forged.replace_header("To", ada.email)
    arrive(mail_client.bounce(forged))
    forged.replace_header("Message-ID", f"<{'a' * 26}@turnpost.test>")
    arrive(mail_client.bounce(forged))
    assert not ada.suppressions.exists()


def test_someone_copied_in_on_a_reply_cannot_stop_its_sender():
    tables.start(2)
    ada = tables.player()
    mail = mail_to(ada)[-1]
    arrive(f"From: {ada.email}\nTo: {mail['Reply-To']}\n\nstatus\n".encode())
    arrive(mail_client.bounce(mail))
    assert not ada.suppressions.exists()


def test_an_old_bounce_or_a_copy_of_one_does_nothing(ada, clock):
    old = next_mail(ada)
    clock.skip(days=15)
    arrive(mail_client.bounce(old))
    assert not ada.suppressions.exists()
    arrive(report := mail_client.bounce(next_mail(ada)))
    assert ada.suppressions.exists()
    suppressions.lift(ada, ada.email)
    arrive(report)
    assert not ada.suppressions.exists()


def test_a_postmaster_can_play():
    user = tables.player()
    mail = next_mail(user)
    head = f"From: postmaster@example.org\nTo: {mail['Reply-To']}\n"
    arrive(f"{head}In-Reply-To: {mail['Message-ID']}\n\nstatus\n".encode())
    assert Delivery.objects.get().status == "sent"


def test_three_bounces_in_a_row_warn_the_player_and_the_host_once(client, clock):
    tables.start(3)
    host, ben, _ = tables.players(3)
    forget_mail()
    client.force_login(ben)
    warned = []
    for words in (FULL, FULL, None, FULL, "554 5.7.1 Spam", "550 No", FULL):
        clock.skip(minutes=1)
        mail = next_mail(ben)
        if words:
            arrive(in_prose(mail, words))
        warned.append(sum("not reaching Ben" in text_of(one) for one in mail_to(host)))
    assert warned == [0, 0, 0, 0, 0, 1, 1]
    assert ben.notices.filter(headline="Mail is not reaching you").count() == 1
    for path in ("/", "/settings/notices"):
        assert client.get(path).text.count("Mail is not reaching you") == 1
    assert [(found.name, found.stopped) for found in health.bouncing_addresses()] == [
        ("Ben", False)
    ]
    next_mail(ben)
    assert health.bouncing_addresses()  # that one may yet come back
    clock.skip(hours=25)
    assert health.bouncing_addresses() == []


@pytest.mark.parametrize(
    ("provider", "facts", "stops"),
    [
        ("Mailgun", {"mta_response": "550 5.1.1 User unknown"}, True),
        ("Mailgun", {"mta_response": "554 5.7.1 Spam"}, False),
        ("Mailgun", {"mta_response": "550 Rejected"}, False),
        ("SendGrid", {"mta_response": "552 5.2.2 Over quota"}, False),
        ("Mailjet", {"esp_event": {"error": "quota exceeded", "hard_bounce": True}}, False),
        ("Unisender Go", {"reject_reason": "spam"}, False),
        ("Postmark", {"event_type": "complained", "esp_event": {"Type": "SpamNotification"},
                      "reject_reason": "spam"}, False),
        ("Postal", {"event_type": "failed", "mta_response": "550 No such user"}, True),
    ],
)  # fmt: skip
def test_a_providers_report_is_judged_by_the_same_rules(ada, provider, facts, stops):
    next_mail(ada)
    event = AnymailTrackingEvent(**{"event_type": "bounced", "recipient": ada.email} | facts)
    tracking.send(None, event=event, esp_name=provider)
    assert Delivery.objects.filter(status="bounced").count() == 1
    assert ada.suppressions.exists() == stops


def test_a_damaged_report_of_a_full_mailbox_is_stored_and_stops_nothing(ada):
    dice, lines = random.Random(1), mail_client.bounce(next_mail(ada), status="5.2.2").split(b"\n")
    for _ in range(60):
        kept = [line[: dice.choice([9, 999, 999, 999])] for line in lines if dice.random() < 0.9]
        assert arrive(b"\n".join(kept)).pk
        Delivery.objects.update(status="sent")
    assert not ada.suppressions.exists()
