from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from turnpost import mail_settings


@pytest.fixture
def given(monkeypatch):
    def settings_for(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return mail_settings.sending_settings(Path("data"))

    return settings_for


@pytest.mark.parametrize(
    ("url", "port", "starttls", "ssl"),
    [
        ("smtp://127.0.0.1:2525", 2525, False, False),
        ("smtp://me:pw@localhost", 25, False, False),
        ("smtp://me:pw@mail.example.org:587", 587, True, False),
        ("smtp+tls://me:pw@mail.example.org", 587, True, False),
        ("smtp+tls://me:pw@mail.example.org:465", 465, False, True),
        ("smtps://me:pw@mail.example.org", 465, False, True),
        ("smtps://me:pw@mail.example.org:587", 587, True, False),
        ("smtp+ssl://me:pw@mail.example.org:2465", 2465, False, True),
    ],
)
def test_a_password_never_leaves_the_machine_in_the_clear(given, url, port, starttls, ssl):
    found = given(EMAIL_URL=url)
    assert [found[f"EMAIL_{name}"] for name in ("PORT", "USE_TLS", "USE_SSL")] == [
        port,
        starttls,
        ssl,
    ]


@pytest.mark.parametrize(("provider", "key"), mail_settings._SENDING_KEYS.items())
def test_a_providers_key_chooses_it(given, provider, key):
    backend = given(**{f"ANYMAIL_{provider.upper()}_{key}": "key"})["EMAIL_BACKEND"]
    assert import_string(backend).esp_name.lower().replace(" ", "_") == provider


def test_smtp_wins_over_a_key_which_may_be_there_for_incoming_mail(given):
    found = given(ANYMAIL_RESEND_API_KEY="key", EMAIL_URL="smtp://127.0.0.1")
    assert found["EMAIL_BACKEND"] == "django.core.mail.backends.smtp.EmailBackend"


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"ANYMAIL_RESEND_API_KEY": "a", "ANYMAIL_BREVO_API_KEY": "b"}, "brevo and resend"),
        ({"EMAIL_URL": "smtp://me:hunter2/x@mail.example.org"}, "EMAIL_URL"),
        ({"EMAIL_URL": "mail.example.org"}, "EMAIL_URL"),
        ({"REPLY_TOKEN_IN": "body"}, "REPLY_TOKEN_IN"),
        ({"EMAIL_TIMEOUT": "soon"}, "EMAIL_TIMEOUT"),
        ({"ANYMAIL_REQUESTS_TIMEOUT": "0"}, "ANYMAIL_REQUESTS_TIMEOUT"),
        ({"REPLY_ADDRESS": "play"}, "REPLY_ADDRESS"),
        ({"REPLY_ADDRESS": "a" * 38 + "@example.org"}, "37 characters"),
    ],
)
def test_a_wrong_setting_is_named(given, environment, named):
    with pytest.raises(ImproperlyConfigured, match=named) as refusal:
        given(**environment)
    assert "hunter2" not in str(refusal.value)


def test_a_server_has_the_ten_minutes_of_rfc_5321_unless_the_operator_says_otherwise(given):
    assert (given()["EMAIL_TIMEOUT"], given()["EMAIL_SHORT_TIMEOUT"]) == (600, 25)
    assert given(EMAIL_TIMEOUT="90")["EMAIL_TIMEOUT"] == 90
    assert mail_settings.anymail_settings()["REQUESTS_TIMEOUT"] == 90
    assert given(ANYMAIL_REQUESTS_TIMEOUT="7.5")["EMAIL_SHORT_TIMEOUT"] == 7.5
    assert mail_settings.anymail_settings()["REQUESTS_TIMEOUT"] == 7.5
