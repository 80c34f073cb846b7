"""A reply plays its move, once, and gets one answer."""

import pytest

from games.inbound.models import InboundMail
from games.inbound.reading.message import mime
from tests.inbound.post_room import Turn, deliver, mail_for, store
from tests.support import mail_client, tables
from tests.support.worker import work

Outcome = InboundMail.Outcome


@pytest.mark.parametrize("style", mail_client.STYLES)
def test_a_reply_from_any_client_plays_and_is_echoed_in_one_mail(turn, style):
    before = len(mail_for(turn.player))
    stored = deliver(turn.reply(f"Hi all,\n\n{turn.move}\n\nPass on my regards,\nFrank", style))
    assert (stored.outcome, turn.moves_played) == (Outcome.PLAYED, 1)
    assert f"You played: {turn.move}." in turn.answer
    assert len(mail_for(turn.player)) == before + 1


@pytest.mark.parametrize("style", mail_client.STYLES)
def test_our_own_mail_sent_back_plays_nothing(turn, style):
    assert deliver(turn.reply("", style)).outcome == Outcome.EMPTY
    assert turn.moves_played == 0
    assert "no command in your message" in turn.answer


def test_a_one_tap_move_plays(turn):
    deliver(mail_client.tapped(turn.mail, mail_client.taps(turn.mail)[0]))
    assert turn.moves_played == 1


def test_a_slip_is_refused_with_a_suggestion(turn):
    deliver(turn.reply(turn.move.replace("discard", "dsicard")))
    assert turn.moves_played == 0
    assert "Did you mean discard?" in turn.answer


def test_a_move_for_an_old_prompt_is_refused_but_chat_still_works(turn):
    tables.play(turn.game, turn.player, turn.move)
    for user in tables.waiting(turn.game):
        tables.play(turn.game, user, tables.good_move(turn.game, user))
    deliver(turn.reply(f"{turn.discards[1]}\nsay late again"))
    assert turn.moves_played == 3
    assert "earlier position" in turn.answer
    assert turn.game.chat.get().text == "late again"


def test_a_mail_delivered_twice_plays_once_even_after_it_is_pruned(turn, clock):
    message = turn.reply("say hello")
    first = deliver(message)
    message["Received"] = "by another route"
    assert deliver(message).pk == first.pk
    clock.run(days=15)
    again = deliver(message)
    assert (again.pk, again.raw, again.envelope_recipient) == (first.pk, None, "")
    assert turn.game.chat.count() == 1


def test_a_new_message_is_no_copy_for_having_the_same_words_or_the_same_id(turn):
    deliver(turn.reply("say one", Message_ID="<same@example.org>"))
    deliver(turn.reply("say two", Message_ID="<same@example.org>"))
    deliver(turn.reply("say two"))
    assert turn.game.chat.count() == 3


def test_two_replies_are_obeyed_in_the_order_that_they_came(turn):
    for number in range(3):
        store(turn.reply(f"say {number}"))
    work()
    assert [said.text for said in turn.game.chat.order_by("pk")] == ["0", "1", "2"]


def test_the_token_is_found_in_any_case_and_in_the_envelope_alone(turn):
    message = turn.reply()
    address = message["To"]
    message.replace_header("To", "undisclosed-recipients:;")
    deliver(message, recipient=address.upper())
    assert turn.moves_played == 1


def test_the_token_works_in_the_subject(clock, settings):
    settings.REPLY_TOKEN_IN = "subject"
    turn = Turn()
    assert turn.reply()["To"] == "play@turnpost.test"
    deliver(turn.reply())
    assert turn.moves_played == 1


def test_an_out_of_office_reply_is_neither_obeyed_nor_answered(turn):
    before = len(mail_for(turn.player))
    assert deliver(turn.reply(Auto_Submitted="auto-replied")).outcome == Outcome.AUTOMATIC
    assert deliver(turn.reply(), sender="").outcome == Outcome.AUTOMATIC
    assert (turn.moves_played, len(mail_for(turn.player))) == (0, before)


def test_a_photo_is_dropped_and_the_move_plays(turn):
    message = turn.reply()
    message.add_attachment(bytes(500_000), "image", "jpeg", filename="cat.jpg")
    assert len(deliver(message).raw) < 20_000
    assert turn.moves_played == 1


def test_a_mail_that_is_too_large_is_refused_and_its_sender_told(turn):
    stored = deliver(turn.reply().as_bytes() + b"x" * mime.LARGEST_MAIL)
    assert (stored.outcome, turn.moves_played) == (Outcome.UNREADABLE, 0)
    assert "larger than 25 MB" in turn.answer
