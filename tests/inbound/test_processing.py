"""A mail that throws is set aside and tried again, and holds up no other."""

import pytest

from games.inbound import processing
from games.inbound.models import InboundMail
from games.inbound.pruning import forget_account
from games.inbound.refused import refused_mail
from games.models import Game
from tests.inbound.post_room import Turn, deliver, mail_for, store
from tests.support import mail_client
from tests.support.worker import work


def damage(game):
    """Returns the function that mends it."""
    row = Game.objects.filter(pk=game.pk)
    state = row.get().state
    row.update(state=b"not a game")
    return lambda: row.update(state=state)


def test_a_mail_that_throws_blocks_no_other_and_plays_once_the_fault_is_mended(turn, clock):
    other = Turn()
    mend = damage(turn.game)
    stored = store(turn.reply(f"say hello\n{turn.move}"))
    deliver(other.reply())
    stored.refresh_from_db()
    assert (other.moves_played, stored.failures, turn.game.chat.count()) == (1, 1, 0)
    assert "Set aside" in refused_mail()[0].reason
    mend()
    clock.run(seconds=3)
    assert (turn.moves_played, turn.game.chat.count(), refused_mail()) == (1, 1, [])


def test_the_sender_is_told_of_a_lasting_fault_and_the_tries_end(turn, clock, monkeypatch):
    monkeypatch.setattr(processing, "RETRY_AFTER", processing.RETRY_AFTER[:5])
    stored = store(turn.reply())
    damage(turn.game)
    work()
    for wait in processing.RETRY_AFTER:
        clock.run(seconds=wait.total_seconds() + 1)
    stored.refresh_from_db()
    assert (stored.outcome, stored.due_at) == (InboundMail.Outcome.FAILED, None)
    assert "a fault on our side" in turn.answer


def test_junk_is_forgotten_altogether(turn, clock):
    deliver(mail_client.compose("spam@elsewhere.example", "play@turnpost.test", "Buy"))
    clock.run(days=13)
    assert InboundMail.objects.exists()
    clock.run(days=2)
    assert not InboundMail.objects.exists()


def test_an_erased_account_leaves_no_mail_and_no_quotation_of_its_name(turn):
    other = next(seat.user for seat in turn.game.seats.all() if seat.user != turn.player)
    theirs = deliver(turn.reply())
    deliver(mail_client.reply(mail_for(other)[-1], "status"))
    forget_account(other, {other.email}, {turn.game.pk})
    assert list(InboundMail.objects.values_list("pk", "raw")) == [(theirs.pk, None)]


@pytest.mark.parametrize(
    ("action", "status", "suppressed"),
    [("failed", "5.1.1", True), ("failed", "5.2.2", False), ("delayed", "4.4.1", False)],
)
def test_a_report_that_there_is_no_such_address_stops_mail_to_it(turn, action, status, suppressed):
    assert deliver(mail_client.bounce(turn.mail, action, status)).outcome == "automatic"
    assert turn.player.suppressions.exists() == suppressed
