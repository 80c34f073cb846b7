"""A responder with no marker headers is soon left unanswered, and a person never is."""

import pytest

from games.inbound.models import InboundMail
from games.play.clocks import absence
from games.play.transaction import locked_game
from tests.inbound.post_room import deliver, mail_for
from tests.support import mail_client
from tests.support.worker import work

Outcome = InboundMail.Outcome

RESPONDERS = {
    "away": lambda n: "I am away until Monday.",
    "helpdesk": lambda n: f"We got your mail.\nTicket: {n}\nStatus: Open\nPriority: Low",
    "changing": lambda n: ["Status: Open", "Help desk hours", "Status: Closed", "Bye"][n % 4],
    "command": lambda n: "help",
    "chat": lambda n: f"Thanks for writing.\n\nSay ticket {n} when you call.",
    "refused": lambda n: f"Pass code: {'abcdefgh'[n] * 4}",
    "reference": lambda n: f"discard reference 7f3a{n}",
}


def answer_the_last_mail(turn, words, **more):
    return deliver(mail_client.reply(mail_for(turn.player)[-1], words, **more))


def answers_drawn(turn, responder, clock=None, **more):
    before = len(mail_for(turn.player))
    for n in range(8):
        if not answer_the_last_mail(turn, responder(n), **more).answered:
            break
        if clock:
            clock.skip(hours=2)
    return len(mail_for(turn.player)) - before


def hold_the_seat(turn):
    with locked_game(turn.game.pk) as table:
        absence.hold(table, table.seat_of(turn.player), "Away.")
    work()


def seat_status(turn):
    return turn.game.seats.get(user=turn.player).status


@pytest.mark.parametrize("name", RESPONDERS)
def test_a_loop_stops_after_five_answers_and_the_last_says_so(turn, name):
    assert answers_drawn(turn, RESPONDERS[name]) == 5
    assert "in case it comes from an automatic responder" in turn.answer


def test_a_slow_loop_stops_too(turn, clock):
    assert answers_drawn(turn, RESPONDERS["helpdesk"], clock) == 5


def test_a_loop_through_a_forwarding_address_stops_too(turn):
    assert answers_drawn(turn, RESPONDERS["helpdesk"], sender="desk@elsewhere.example") == 5


def test_the_player_is_answered_while_their_responder_is_not(turn):
    answers_drawn(turn, RESPONDERS["helpdesk"])
    assert answer_the_last_mail(turn, "status").answered
    assert answers_drawn(turn, RESPONDERS["helpdesk"]) == 0
    deliver(turn.reply())
    assert f"You played: {turn.move}." in turn.answer


def test_a_person_who_sends_many_commands_gets_every_answer(turn):
    commands = ["status", "help", "games"] * 3 + [f"say hello {n}" for n in range(7)]
    commands += [f"discard Nothing {n}" for n in range(7)]
    assert all(answer_the_last_mail(turn, command).answered for command in commands)


def test_a_move_that_works_at_last_is_echoed(turn):
    for _ in range(5):
        deliver(turn.reply(sender="me@elsewhere.example"))
    assert deliver(turn.reply()).answered


@pytest.mark.parametrize("name", RESPONDERS)
def test_a_responder_does_not_reclaim_a_seat(turn, name):
    hold_the_seat(turn)
    answer_the_last_mail(turn, RESPONDERS[name](0))
    assert seat_status(turn) == "held"
    assert "Send “reclaim” to take it back" in turn.answer


@pytest.mark.parametrize("words", ["reclaim", "I'm back!\nReclaim, please.", None])
def test_reclaim_or_a_move_takes_the_seat_back(turn, words):
    hold_the_seat(turn)
    answers_drawn(turn, RESPONDERS["away"])
    answer_the_last_mail(turn, words or turn.discards[-1])
    assert seat_status(turn) == "human"
