"""Whose mail is obeyed, and who is answered."""

import re
from datetime import timedelta

import pytest
from django.core import mail as django_mail
from django.utils import timezone

from accounts.addresses import find_account, mark_verified, verified_addresses
from games.inbound.dispatch import answers
from games.inbound.models import InboundMail
from games.inbound.refused import refused_mail
from games.play.clocks import absence
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.inbound.post_room import deliver, mail_for
from tests.support import mail_client, tables
from tests.support.worker import work

Outcome = InboundMail.Outcome
ELSEWHERE = "someone@elsewhere.example"


def answer_the_last_mail(turn, words, **more):
    return deliver(mail_client.reply(mail_for(turn.player)[-1], words, **more))


def code_asked_for(turn):
    return re.search(r"confirm [a-z2-7]{10}", turn.answer)[0]


def test_a_second_address_plays_only_once_it_is_verified(turn):
    turn.player.emailaddress_set.create(email=ELSEWHERE)
    assert deliver(turn.reply(sender=ELSEWHERE)).outcome == Outcome.HELD
    mark_verified(turn.player, ELSEWHERE)
    assert deliver(turn.reply(sender=f"Me <{ELSEWHERE.upper()}>")).outcome == Outcome.PLAYED


def test_another_player_cannot_use_the_token(turn):
    other = next(seat.user for seat in turn.game.seats.all() if seat.user != turn.player)
    before = len(mail_for(other))
    deliver(turn.reply(f"{turn.move}\nstatus", sender=other.email))
    assert (turn.moves_played, len(mail_for(other))) == (0, before)


def test_a_held_move_is_played_by_one_tap_in_the_mail_to_the_accounts_own_address(turn):
    deliver(turn.reply(sender=ELSEWHERE))
    assert turn.moves_played == 0
    assert not any(ELSEWHERE in " ".join(sent.recipients()) for sent in django_mail.outbox)
    question = mail_for(turn.player)[-1]
    tap = next(tap for tap in mail_client.taps(question) if tap.command.startswith("confirm"))
    deliver(mail_client.tapped(question, tap))
    assert f"You played: {turn.move}." in turn.answer
    deliver(mail_client.tapped(question, tap))
    assert turn.moves_played == 1
    assert "No reply of yours is waiting" in turn.answer


def test_a_bare_confirm_works_only_while_one_reply_is_held(turn):
    deliver(turn.reply("say one", sender=ELSEWHERE))
    answer_the_last_mail(turn, "Confirm.")
    assert turn.game.chat.get().text == "one"
    deliver(turn.reply("say two", sender=ELSEWHERE))
    deliver(turn.reply("resign confirm", sender="eve@elsewhere.example"))
    answer_the_last_mail(turn, "confirm")
    assert "Several replies are held" in turn.answer


def test_the_held_address_can_confirm_only_with_the_code(turn):
    deliver(turn.reply(sender=ELSEWHERE))
    code = code_asked_for(turn)
    deliver(turn.reply("confirm", sender=ELSEWHERE))
    deliver(turn.reply("confirm aaaaaaaaaa", sender=ELSEWHERE))
    deliver(turn.reply(code, sender="eve@elsewhere.example"))
    assert turn.moves_played == 0
    deliver(turn.reply(code, sender=ELSEWHERE))
    assert turn.moves_played == 1
    assert verified_addresses(turn.player) == {turn.player.email}


def test_a_held_move_answers_the_prompt_that_it_was_written_for(turn, clock):
    deliver(turn.reply(sender=ELSEWHERE))
    code = code_asked_for(turn)
    for _ in range(3):
        user = tables.waiting(turn.game)[0]
        tables.play(turn.game, user, turn.discards[1] if user == turn.player else good(turn, user))
    answer_the_last_mail(turn, code)
    assert "earlier position" in turn.answer


def good(turn, user):
    return tables.good_move(turn.game, user)


def test_an_invited_guest_proves_their_address_by_answering_from_it(clock):
    host = tables.player()
    game = lobbies.create_table(host, lobbies.Terms(rules="antidote", capacity=3))
    with locked_game(game.pk) as table:
        invitations.invite(table, host, "guest@example.org")
    work()
    guest = find_account("guest@example.org")
    invitation = mail_for(guest)[-1]
    deliver(mail_client.reply(invitation, "join", sender=ELSEWHERE))
    assert not verified_addresses(guest)
    deliver(mail_client.reply(invitation, "Yes, count me in!"))
    assert verified_addresses(guest) == {"guest@example.org"}
    assert game.seats.filter(user=guest).exists()


@pytest.mark.parametrize("to", ["play@turnpost.test", f"play+{'a' * 26}@turnpost.test"])
def test_a_stranger_gets_no_answer_and_their_words_are_not_kept(turn, to):
    before = len(django_mail.outbox)
    stored = deliver(mail_client.compose(ELSEWHERE, to, "help"))
    assert (stored.outcome, stored.raw) == (Outcome.UNADDRESSED, None)
    assert len(django_mail.outbox) == before


def test_without_a_token_a_player_is_asked_to_confirm_or_told_where_to_write(turn):
    deliver(mail_client.compose(turn.player.email, "play@turnpost.test", "vacation 5d"))
    turn.player.refresh_from_db()
    assert turn.player.away_until is None
    assert "Was this mail from you?" in turn.answer
    deliver(mail_client.compose(turn.player.email, "play@turnpost.test", turn.move))
    assert "did not go to the reply address of a game" in turn.answer
    answer_the_last_mail(turn, "games")
    assert turn.game.name in turn.answer


def test_a_replaced_players_token_is_dead(turn):
    with locked_game(turn.game.pk) as table:
        absence.hand_over(table, table.seat_of(turn.player), tables.player("Kit"))
    assert deliver(turn.reply(f"{turn.move}\nstatus")).outcome == Outcome.REVOKED
    assert turn.moves_played == 0
    assert "gone to another player" in turn.answer


@pytest.mark.parametrize("change", ["suspended", "deleted"])
def test_a_suspended_or_deleted_players_token_is_dead(turn, change):
    if change == "suspended":
        turn.player.suspended_until = timezone.now() + timedelta(days=1)
    turn.player.is_active = change != "deleted"
    turn.player.save()
    assert deliver(turn.reply()).outcome == Outcome.REVOKED
    assert turn.moves_played == 0


def test_a_responder_that_hides_its_nature_is_soon_left_unanswered(turn, clock, monkeypatch):
    monkeypatch.setitem(answers.MOST_AN_HOUR, Outcome.EMPTY, 3)
    before = len(mail_for(turn.player))
    for _ in range(5):
        deliver(turn.reply("I am away until Monday.", "bare"))
    assert len(mail_for(turn.player)) == before + answers.MOST_AN_HOUR[Outcome.EMPTY]
    clock.skip(minutes=61)
    assert deliver(turn.reply("Hello?", "bare")).answered


@pytest.mark.parametrize(("outcome", "words"), [("refused", "discard it"), ("obeyed", "status")])
def test_past_a_limit_a_move_is_still_played_and_echoed(turn, monkeypatch, outcome, words):
    monkeypatch.setitem(answers.MOST_AN_HOUR, outcome, 2)
    answered = [deliver(turn.reply(words, "bare")).answered for _ in range(3)]
    assert answered == [True, True, False]
    deliver(turn.reply())
    assert turn.moves_played == 1
    assert f"You played: {turn.move}." in turn.answer


def test_moderators_see_that_mail_was_turned_away_and_nothing_of_its_content(turn):
    message = turn.reply(sender=ELSEWHERE)
    deliver(message)
    code = code_asked_for(turn).split()[1]
    deliver(turn.reply())
    (shown,) = refused_mail(game_id=turn.game.pk)
    assert (shown.sender, shown.user_id) == (ELSEWHERE, turn.player.pk)
    for secret in (turn.move, message["To"][5:31], code):
        assert secret not in repr(shown)


def test_a_held_reply_that_its_player_was_never_shown_cannot_be_confirmed(turn, monkeypatch):
    monkeypatch.setitem(answers.MOST_AN_HOUR, Outcome.HELD, 0)
    deliver(turn.reply(sender=ELSEWHERE))
    deliver(turn.reply("confirm"))
    assert turn.moves_played == 0


def test_a_sentence_that_begins_with_confirm_does_not_wreck_a_move(turn):
    deliver(turn.reply(f"{turn.move}\n\nPlease confirm receipt.\nConfirm that you got this"))
    assert turn.moves_played == 1
