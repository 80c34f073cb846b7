"""`turnpost receive`, and the exit codes by which a mail server keeps or returns a mail."""

from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from games.inbound.reading.message import mime
from tests.inbound.reading.test_mime import nested
from tests.support import mail_client
from tests.support.site import Site


@pytest.fixture
def receive(db, monkeypatch):
    def run(raw, *arguments):
        monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(raw)))
        call_command("receive", *arguments, stdout=(out := StringIO()))
        return out.getvalue()

    return run


@pytest.mark.parametrize(
    "start", [b"", b"From ada@example.org Mon Jan  4 12:00:00 2027\n", b"\xef\xbb\xbf", b"\r\n"]
)
def test_a_piped_mail_plays_at_once_and_only_once(turn, receive, start):
    raw = start + turn.reply().as_bytes()
    assert receive(raw) == "Played.\n"
    assert turn.moves_played == 1
    assert receive(raw) == "This mail was received before.\n"


def test_the_envelope_can_be_given(turn, receive):
    assert "Automatic" in receive(turn.reply().as_bytes(), "--sender", "")
    hidden = turn.reply(To="friends:;").as_bytes()
    assert receive(hidden, "--recipient", turn.mail["Reply-To"]) == "Played.\n"


def test_a_strangers_mail_is_taken_so_that_the_server_sends_no_bounce(receive):
    spam = mail_client.compose("spam@elsewhere.example", "play@turnpost.test", "Buy")
    assert receive(spam.as_bytes()) == "No known reply address.\n"


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "holds no mail"),
        (lambda: b"discard Rubiximab 2", "holds no mail"),
        (lambda: nested(30), "nested more than 20 deep"),
        (lambda: nested(0) + bytes(mime.LARGEST_MAIL), "larger than 25 MB"),
    ],
)
def test_what_is_no_readable_mail_is_returned(receive, make, reason):
    with pytest.raises(CommandError, match=reason) as refused:
        receive(make())
    assert refused.value.returncode == 65


def test_the_server_is_asked_to_keep_the_mail_while_the_database_is_out_of_reach(tmp_path):
    with Site(tmp_path, DATABASE_URL=f"sqlite:///{tmp_path}/missing/site.sqlite3") as site:
        assert site.run("receive", stdin=nested(0), check=False).returncode == 75
