"""Settings, mail choices and seasons, in reply to any mail of ours or in a fresh one."""

from datetime import time

import pytest

from accounts.models import User
from games.models import Notice
from games.notices import choices
from games.notices.preferences import preferences_of
from games.play import projection
from games.play.commands.messages import obey
from tests.inbound.post_room import deliver, last_text_for, mail_for
from tests.support import mail_client, tables

pytestmark = pytest.mark.django_db


def send(turn, words):
    deliver(turn.reply(words))
    return User.objects.get(pk=turn.player.pk)


def test_a_profile_is_set_beside_a_move(turn):
    user = send(turn, f"Hi,\n\nName: Zoë Roth.\nTime zone: munich\nsleep 11pm to 6:30\n{turn.move}")
    assert (user.name, user.time_zone, turn.moves_played) == ("Zoë Roth", "Europe/Berlin", 1)
    assert (user.sleep_from, user.sleep_until) == (time(23), time(6, 30))
    assert send(turn, "sleep off\nsettings").sleep_from is None
    assert "Others see you as Zoë Roth" in turn.answer


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("zone IST", "“zone Asia/Kolkata”"),
        ("zone Berlim", "“zone Europe/Berlin”"),
        ("name YOUR NAME", "Put your own name"),
        ("sleep 8-23", "at most 10 hours"),
        ("sleep 25-7", "Write the hours as"),
        ("digest 99", "a whole hour"),
    ],
)
def test_a_doubtful_setting_changes_nothing(turn, words, answer):
    user = send(turn, words)
    assert answer in turn.answer
    assert (user.name, user.time_zone, user.sleep_from) == (turn.player.name, "UTC", None)


@pytest.mark.parametrize(
    ("do", "undo", "is_set"),
    [
        ("receipts off", "Receipts on.", lambda user, game: not preferences_of(user).receipts),
        ("brief on", "brief off", lambda user, game: preferences_of(user).brief),
        ("digest 7pm", "digest off", lambda user, game: choices.digest_hour_of(user) == 19),
        ("mute", "unmute", lambda user, game: choices.is_muted(user, game.pk)),
        ("STOP", "subscribe", lambda user, game: preferences_of(user).unsubscribed),
        ("Unsubscribe me, please", "resubscribe", lambda u, g: preferences_of(u).unsubscribed),
    ],
)
def test_each_mail_choice_has_its_opposite(turn, do, undo, is_set):
    assert is_set(send(turn, do), turn.game)
    assert not is_set(send(turn, undo), turn.game)


@pytest.mark.parametrize(
    "talk",
    [
        "Stop by tomorrow!\nSleep well\nName your price\nTime flies\nNew York is cold",
        "Log in later\nRules are rules\nBrief question, sorry",
        "Thanks,\nAda\nName: Front Desk\nUnsubscribe",
    ],
)
def test_talk_that_begins_with_an_everyday_verb_is_no_command(turn, talk):
    user = send(turn, f"{turn.move}\n\n{talk}")
    assert (turn.moves_played, user.name) == (1, turn.player.name)
    assert not preferences_of(user).unsubscribed
    assert user.notices.filter(answers_mail=True).get().is_receipt


def test_the_log_is_the_readers_own_and_the_rules_come_whole(turn):
    send(turn, f"{turn.move}\nrules")
    assert "Antidote" in turn.answer
    assert len(turn.answer) > 2000
    for seat in turn.game.seats.all():
        own = projection.log(tables.seen_by(turn.game, seat.user))
        told = str(obey(turn.game.pk, seat.user, ["log"], "")).splitlines()[1:]
        assert told == [f"· {line.text}" for line in own]
    assert obey(turn.game.pk, tables.player("Zed"), ["log"], "").refused
    assert not Notice.objects.filter(is_receipt=True).exists()


def test_a_long_command_survives_wrapping_and_initials(turn):
    guests = "Dr. Ann Lee <ann.lee@example.org>, ben.okri@example.org,\ncy@example.org and 2 bots"
    user = send(turn, f"name J. R. Weiss\n\nnew antidote with {guests[:34]}\n{guests[35:]}\nThanks")
    assert (user.name, user.hosted.get(status="lobby").capacity) == ("J. R. Weiss", 6)


def fresh(user, words):
    return deliver(mail_client.compose(user.email, "play@turnpost.test", words, subject="Hello"))


def test_a_fresh_mail_gets_help(turn):
    fresh(turn.player, "help")
    assert "new GAME with" in turn.answer


def test_a_fresh_mail_is_obeyed_after_one_tap_and_only_once(turn):
    ada = turn.player
    fresh(ada, "new antidote with 2 bots")
    asking, before = mail_for(ada)[-1], ada.seats.count()
    (tap,) = (tap for tap in mail_client.taps(asking) if tap.command.startswith("confirm"))
    fresh(ada, "confirm")
    assert ada.seats.count() == before == 1
    for _ in range(2):
        deliver(mail_client.tapped(asking, tap))
    assert ada.seats.count() == 2
    assert "No reply of yours is waiting" in last_text_for(ada)
