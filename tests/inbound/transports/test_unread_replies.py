"""A reply that the site has not read yet costs its player neither the move nor time."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Move, Seat
from games.play.clocks import deadlines
from games.play.clocks import mailbox as waiting
from games.play.clocks.arithmetic import Clock
from tests.inbound.post_room import Turn, mail_for, store
from tests.inbound.test_processing import damage
from tests.support import mail_client, tables
from tests.support.worker import work

PAST_THE_GRACE = {"hours": 61}


def timed_out(game):
    moves = Move.objects.filter(game=game, kind=Move.Kind.TIMEOUT)
    return {move.user for move in moves}


def seat_of(turn):
    return Seat.objects.get(game=turn.game, user=turn.player)


@pytest.fixture
def locked(turn, mailbox, settings):
    """The site has the wrong password. Call this to give it the right one."""
    settings.IMAP_URL = mailbox.url(password="wrong")
    work()
    return lambda: setattr(settings, "IMAP_URL", mailbox.url())


def test_a_reply_sent_in_time_counts_however_late_it_is_read(turn, mailbox, locked, clock):
    mailbox.put(turn.reply())
    clock.run(days=20)
    assert not timed_out(turn.game)
    assert not deadlines.any_due(), "A timeout that waits must not keep the sweep busy."
    locked()
    clock.run(minutes=1)
    assert (turn.moves_played, timed_out(turn.game)) == (1, set())


def test_whoever_sent_nothing_times_out_once_the_mailbox_is_read(turn, locked, clock):
    clock.run(**PAST_THE_GRACE)
    assert not timed_out(turn.game)
    locked()
    clock.run(minutes=1)
    assert timed_out(turn.game) == {turn.player}


def test_a_reply_between_the_last_poll_and_the_timeout_counts(turn, mailbox, settings, clock):
    settings.IMAP_URL = f"{mailbox.url()}?every=3600"
    clock.run_to(seat_of(turn).expires_at - timedelta(minutes=5))
    mailbox.put(*[turn.reply(f"say {n}") for n in range(55)], turn.reply())
    clock.run(minutes=10)
    assert not timed_out(turn.game)
    clock.run(hours=1)
    assert (turn.moves_played, timed_out(turn.game)) == (1, set())


def test_a_mistake_that_lay_unread_can_still_be_corrected(turn, mailbox, locked, clock):
    mailbox.put(turn.reply("discard Nonsense 9"))
    clock.run(**PAST_THE_GRACE)
    locked()
    clock.run(minutes=1)
    assert "Nothing was played" in turn.answer
    assert seat_of(turn).deadline > timezone.now() + timedelta(hours=47)
    clock.run(**PAST_THE_GRACE)
    assert timed_out(turn.game) == {turn.player}


def test_a_bank_pays_only_for_the_time_before_the_mailbox_failed(clock, mailbox, settings):
    game = tables.start(3, clock=Clock("bank", limit=48 * 3600, increment=1))
    clock.run(hours=10)
    player = tables.waiting(game)[0]
    mail = mail_for(player)[-1]
    discard = next(tap for tap in mail_client.taps(mail) if "discard" in tap.command)
    settings.IMAP_URL = mailbox.url(password="wrong")
    mailbox.put(mail_client.reply(mail, "say hello"), mail_client.tapped(mail, discard))
    clock.run(hours=20)
    settings.IMAP_URL = mailbox.url()
    clock.run(minutes=1)
    assert Move.objects.filter(game=game, user=player).exists()
    assert game.seats.get(user=player).time_left / 3600 == pytest.approx(38, abs=0.1)


def test_a_url_that_cannot_be_understood_holds_timeouts_until_it_is_unset(turn, settings, clock):
    settings.IMAP_URL = "imap.example.org"
    clock.run(**PAST_THE_GRACE)
    assert not timed_out(turn.game)
    settings.IMAP_URL = ""
    work()
    assert timed_out(turn.game) == {turn.player}


def test_a_mailbox_that_is_never_mended_does_not_stop_the_table(turn, locked, clock):
    Game.objects.update(absence=Game.Absence.FORFEIT)
    clock.run_to(seat_of(turn).expires_at + waiting.LONGEST_WAIT)
    assert (seat_of(turn).status, timed_out(turn.game)) == (Seat.Status.HELD, set())
    assert turn.player not in tables.waiting(turn.game)


def test_a_stored_reply_is_played_before_its_timeout_with_no_mailbox_too(turn, clock):
    store(turn.reply())
    clock.run(**PAST_THE_GRACE)
    assert (turn.moves_played, timed_out(turn.game)) == (1, set())


def test_a_reply_that_is_being_retried_holds_its_own_game_only(turn, clock):
    other = Turn()
    clock.run_to(seat_of(turn).expires_at - timedelta(seconds=5))
    mend = damage(turn.game)
    store(turn.reply())
    work()
    mend()
    clock.skip(minutes=1)
    deadlines.sweep_deadlines()
    assert (timed_out(turn.game), timed_out(other.game)) == (set(), {other.player})
    work()
    assert (turn.moves_played, timed_out(turn.game)) == (1, set())


@pytest.mark.parametrize("seed", range(3))
def test_whenever_the_mailbox_fails_only_the_silent_time_out(clock, mailbox, settings, seed):
    dice, answering, silent = random.Random(seed), Turn(), Turn()
    answers_at = dice.randrange(6)
    for step in range(9):
        settings.IMAP_URL = dice.choice([mailbox.url(), mailbox.url(password="wrong")])
        if step == answers_at:
            mailbox.put(answering.reply())
        clock.run(hours=9)
    settings.IMAP_URL = mailbox.url()
    clock.run(minutes=1)
    first = Move.objects.filter(user__isnull=False).order_by("number")
    assert first.filter(game=answering.game).first().kind == Move.Kind.PLAYER
    assert first.filter(game=silent.game).first().kind == Move.Kind.TIMEOUT
