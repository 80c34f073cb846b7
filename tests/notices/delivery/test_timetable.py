from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import User
from games.notices.delivery import timetable
from games.notices.preferences import Ways
from games.play.clocks.arithmetic import Clock
from games.play.commands import messages
from tests.notices.post import (
    choose,
    first_turn,
    forget_mail,
    mail_to,
    reply,
    tap,
    taps_of,
    tell,
    text_of,
)
from tests.support import tables

ASLEEP_AT_NOON_UTC = {
    "time_zone": "Pacific/Auckland",
    "sleep_from": time(23),
    "sleep_until": time(7),
}
DIGEST = dict.fromkeys(["turn", "reminder", "table", "league"], Ways("digest"))


def digest_readers(count):
    people = tables.players(count)
    for user in people:
        choose(user, **DIGEST)
    return people


def test_nothing_is_mailed_in_a_players_sleep(clock):
    _, user = first_turn([tables.player(name, **ASLEEP_AT_NOON_UTC) for name in ("Ada", "Ben")])
    assert mail_to(user) == []
    clock.skip(hours=5, minutes=59)
    assert mail_to(user) == []
    clock.skip(minutes=1)
    assert "Your turn" in text_of(mail_to(user)[0])


def test_only_an_answer_breaks_a_players_sleep_and_it_skips_the_digest(clock):
    game, user = first_turn([tables.player(name, **ASLEEP_AT_NOON_UTC) for name in ("Ada", "Ben")])
    choose(user, **DIGEST)
    tell(user, "moderation")
    messages.obey(game.pk, user, ["status"], "", by_mail=True)
    [answer] = mail_to(user)
    assert "Your message arrived" in text_of(answer)


def test_changing_sleep_hours_releases_what_was_kept(clock):
    tell(ada := tables.player(**ASLEEP_AT_NOON_UTC))
    assert mail_to(ada) == []
    ada.time_zone = "UTC"
    ada.save(update_fields=["time_zone"])
    assert len(mail_to(ada)) == 1


def test_a_digest_is_one_mail_from_which_every_game_can_be_played(clock):
    ada, ben = digest_readers(2)
    games = [tables.start([ada, ben], name=f"Table {n}") for n in range(3)]
    reader = max((ada, ben), key=lambda user: sum(user in tables.waiting(g) for g in games))
    for number in range(30):  # more than a batch
        tell(reader, headline=f"Round {number} is paired")
    assert mail_to(reader) == []
    clock.skip(hours=20)
    [digest] = mail_to(reader)
    assert all(name in text_of(digest) for name in ("Table 0", "Table 2", "Round 0 ", "Round 29"))
    one_for_each_game = {link[0]: link for link in taps_of(digest)}
    assert len(one_for_each_game) == sum(reader in tables.waiting(game) for game in games) >= 2
    assert not any(tap(link).refused for link in one_for_each_game.values())


def test_a_deadline_before_the_digest_is_mailed_at_once(clock):
    _, user = first_turn(digest_readers(2), clock=Clock(limit=12 * 3600))
    [message] = mail_to(user)
    assert "How to answer" in text_of(message)


def test_a_reminder_and_a_timeout_are_mailed_and_a_reply_takes_a_held_seat_back(clock):
    game, user = first_turn()
    forget_mail()
    clock.run_to(user.seats.get().remind_at)
    [reminder] = mail_to(user)
    assert "Still your turn" in text_of(reminder)
    assert taps_of(reminder)
    user.seats.update(missed_in_a_row=2)
    clock.run_to(user.seats.get().expires_at)
    timeout = mail_to(user)[-1]
    assert "the safe move was played for you" in text_of(timeout)
    [reclaim] = taps_of(timeout)
    tap(reclaim)
    assert tables.seen_by(game, user).me.status == "human"


def test_chat_is_mailed_only_to_those_who_ask_and_otherwise_comes_with_the_turn(clock):
    game, user = first_turn()
    turn = mail_to(user)[0]
    talker, listener = (other for other in tables.players(3) if other != user)
    choose(listener, chat=Ways())
    forget_mail()
    messages.obey(game.pk, talker, ["say good luck"], "")
    assert "“good luck”" in text_of(mail_to(listener)[0])
    assert mail_to(user) == []
    reply(turn, "status")
    assert "“good luck”" in text_of(mail_to(user)[0])


@pytest.mark.parametrize("state", ["suspended_until", "is_active"])
def test_a_suspended_or_deleted_player_hears_only_of_moderation_and_their_account(clock, state):
    value = state == "suspended_until" and timezone.now() + timedelta(days=1)
    ada = tables.player(**{state: value})
    for kind in ("league", "moderation", "account", "over"):
        tell(ada, kind, kind)
    assert [m["Subject"] for m in mail_to(ada)] == ["[Turnpost] moderation", "[Turnpost] account"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    zone=st.sampled_from(["UTC", "Europe/London", "America/St_Johns", "Australia/Lord_Howe"]),
    hour=st.integers(0, 23),
    bedtime=st.integers(0, 23),
    sleeps=st.integers(0, 10),
    minutes=st.integers(0, 366 * 24 * 60),
)
def test_a_digest_comes_daily_and_never_in_sleep(zone, hour, bedtime, sleeps, minutes):
    user = User(time_zone=zone, sleep_from=time(bedtime), sleep_until=time((bedtime + sleeps) % 24))
    now = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)
    digest = timetable.next_digest(user, hour, now)
    assert timedelta() < digest - now <= timedelta(hours=25)
    assert timetable.once_awake(user, digest) == digest
    assert timetable.next_digest(user, hour, digest - timedelta(seconds=1)) == digest
    assert timetable.next_digest(user, hour, digest) - digest >= timedelta(hours=22)
