"""Each of Anymail's HTTP providers, with its API's address pointed at a loopback fake."""

import json
import time

import pytest

from games.management.checkups.round_trip import round_trip
from games.notices.delivery import health
from games.notices.models import Delivery, Suppression
from tests.notices.post import first_turn, tell
from tests.support import tables
from tests.support.worker import work
from turnpost import mail_settings

ADA = "ada@example.org"
ACCEPTED = {
    "brevo": {"messageId": "1"},
    "mailersend": {},
    "mailgun": {"id": "1", "message": "Queued. Thank you."},
    "mailjet": {"Messages": [{"Status": "success", "To": [{"Email": ADA, "MessageID": 1}]}]},
    "mailtrap": {"success": True, "message_ids": ["1"]},
    "mandrill": [{"email": ADA, "status": "sent", "_id": "1"}],
    "postal": {"status": "success", "data": {"messages": {ADA: {"id": 1}}}},
    "postmark": {"To": ADA, "MessageID": "1", "ErrorCode": 0, "Message": "OK"},
    "resend": {"id": "1"},
    "scaleway": {"emails": [{"mail_rcpt": ADA, "id": "1", "status": "sending"}]},
    "sendgrid": {},
    "sparkpost": {
        "results": {"total_accepted_recipients": 1, "total_rejected_recipients": 0, "id": "1"}
    },
    "unisender_go": {"job_id": "1", "emails": [ADA]},
}
pytestmark = pytest.mark.filterwarnings("ignore::anymail.exceptions.AnymailWarning")


@pytest.fixture
def provider(receiver, settings, clock):
    def answer_as(name, body, status=200):
        settings.EMAIL_BACKEND = f"anymail.backends.{name}.EmailBackend"
        keys = ("API_KEY", "API_TOKEN", "SERVER_TOKEN", "SECRET_KEY", "PROJECT_ID")
        given = dict.fromkeys(keys, "key") | {"API_URL": receiver.url}
        settings.ANYMAIL = settings.ANYMAIL | {f"{name.upper()}_{k}": v for k, v in given.items()}
        receiver.status, receiver.body = status, json.dumps(body).encode()
        receiver.headers = {"Content-Type": "application/json"}
        if body == {}:
            receiver.headers["X-Message-Id"] = "1"
        return receiver

    return answer_as


def mandrill(reason):
    return "mandrill", 200, [{"email": ADA, "status": "rejected", "reject_reason": reason}]


def mailjet(field):
    errors = [{"StatusCode": 400, "ErrorRelatedTo": [field]}]
    return "mailjet", 400, {"Messages": [{"Status": "error", "Errors": errors}]}


def mailersend(reason):
    warning = {"type": "ALL_SUPPRESSED", "recipients": [{"email": ADA, "reasons": [reason]}]}
    return "mailersend", 202, {"warnings": [warning]}


def unisender(reason):
    return "unisender_go", 200, {"emails": [], "failed_emails": {ADA: reason}}


def postmark(code, words):
    return "postmark", 422, {"ErrorCode": code, "Message": words}


def sparkpost():
    counts = {"total_accepted_recipients": 0, "total_rejected_recipients": 1, "id": "1"}
    return "sparkpost", 200, {"results": counts}


@pytest.mark.parametrize("name", mail_settings._SENDING_KEYS)
def test_every_provider_is_retried_until_it_takes_the_mail(provider, clock, name):
    tell(tables.player("Ada"))
    for status in (400, 401, 422, 429, 503):
        provider(name, {"message": "No"}, status)
        clock.run(minutes=2)
        assert Delivery.objects.get().status == "retrying"
        assert health.mail_out_trouble()
    provider(name, ACCEPTED[name])
    clock.run(minutes=2)
    assert Delivery.objects.get().status == "sent"
    assert health.outbox_health().is_well


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (mandrill("unsigned"), "site"),
        (mandrill("invalid-sender"), "site"),
        (mandrill("soft-bounce"), "deferred"),
        (mandrill("rule"), "refused"),
        (mailjet('Headers["Message-ID"]'), "site"),
        (mailjet("To[0].Email"), "refused"),
        (mailersend("blocklisted"), "refused"),
        (("mailersend", 202, {"warnings": []}), "site"),
        (unisender("temporary_unavailable"), "deferred"),
        (postmark(412, "Your account is pending approval"), "site"),
        (postmark(406, "Worded in some new way"), "site"),
        (sparkpost(), "refused"),
        (("scaleway", 200, {"emails": [{"mail_rcpt": ADA, "status": "failed"}]}), "site"),
        (("postal", 200, {"status": "error"}), "site"),
    ],
)
def test_a_mail_that_was_not_taken_is_not_sent_and_suppresses_nobody(provider, answer, fault):
    provider(answer[0], answer[2], answer[1])
    tell(tables.player("Ada"))
    work()
    assert Delivery.objects.values_list("status", "fault").get() == ("retrying", fault)
    assert not Suppression.objects.exists()


@pytest.mark.parametrize(
    "answer",
    [
        mandrill("hard-bounce"),
        mailersend("hard_bounced"),
        unisender("invalid"),
        unisender("permanent_unavailable"),
        postmark(406, f"Found inactive addresses: {ADA}. Inactive recipients have bounced."),
    ],
)
def test_evidence_about_the_address_suppresses_it(provider, answer):
    provider(answer[0], answer[2], answer[1])
    tell(tables.player("Ada"))
    work()
    assert Suppression.objects.get().address == ADA


def header_names(post):
    sent = json.loads(post.body)
    return set(sent["Globals"]["Headers"])


def test_mailjet_gets_no_message_id_and_the_test_mail_has_a_turn_mails_headers(provider):
    fake = provider("mailjet", ACCEPTED["mailjet"])
    next(round_trip(ADA, 0))
    first_turn()
    work()
    test, turn = header_names(fake.posts[0]), header_names(fake.posts[1])
    assert test == turn >= {"List-Unsubscribe", "References", "Auto-Submitted"}
    assert "Message-ID" not in turn
    assert fake.json[0]["Globals"].keys() == fake.json[1]["Globals"].keys()


def test_mailersend_gets_no_headers_even_on_a_sign_in_code(provider, client):
    fake = provider("mailersend", {}, 202)
    first_turn()
    work()
    client.post("/accounts/login/code/", {"email": ADA})
    assert len(fake.posts) == 4
    assert not any({"headers", "in_reply_to"} & sent.keys() for sent in fake.json)


def test_a_test_mail_that_a_provider_quietly_fails_is_a_problem(provider):
    name, status, body = mailjet("From")
    provider(name, body, status)
    [finding] = round_trip(ADA, 0)
    assert finding.level == "PROBLEM"
    assert "Mailjet did not take the mail" in finding.text


def test_a_provider_that_is_slower_than_the_timeout_is_not_asked_again_at_once(
    provider, settings, monkeypatch, clock
):
    monkeypatch.setenv("ANYMAIL_REQUESTS_TIMEOUT", "0.2")
    settings.ANYMAIL = mail_settings.anymail_settings()
    fake = provider("resend", ACCEPTED["resend"])
    fake.before_answering = lambda stream: time.sleep(1)
    tell(tables.player())
    work()
    clock.run(seconds=30)
    assert (len(fake.posts), Delivery.objects.get().status) == (1, "retrying")


def test_a_provider_with_no_key_is_an_outage(clock, settings):
    settings.EMAIL_BACKEND = "anymail.backends.resend.EmailBackend"
    game, user = first_turn()
    work()
    assert "settings" in health.mail_out_trouble()
    assert tables.seen_by(game, user).me.deadline is None
