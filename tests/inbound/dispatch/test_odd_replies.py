"""Replies that mail programs send in odd ways: in the subject, signed, encrypted, misaddressed."""

from datetime import UTC, datetime
from email import message_from_bytes
from urllib.parse import quote

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7

from games.inbound.models import InboundMail
from games.models import Game
from tests.inbound.post_room import deliver, mail_for
from tests.support import tables
from tests.support.worker import work

Outcome = InboundMail.Outcome


@pytest.fixture(scope="module")
def signer():
    key = rsa.generate_private_key(65537, 2048)
    name, day = x509.Name.from_rfc4514_string("CN=Ada"), datetime(2020, 1, 1, tzinfo=UTC)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, day, day)
    return unsigned.sign(key, hashes.SHA256()), key


def wrapped(turn, der):
    message = turn.reply("", "bare")
    message.set_content(der, "application", "pkcs7-mime", filename="smime.p7m")
    return message


def misaddressed(turn, **more):
    message = turn.reply(**more)
    message.replace_header("To", turn.mail["From"])
    return message


@pytest.mark.parametrize("form", ["{move}", "Re: {move}", "AW: {ours} {move}", "{move} {ours}"])
def test_a_move_in_the_subject_plays(turn, form):
    message = turn.reply("")
    message.replace_header("Subject", form.format(move=turn.move, ours=turn.mail["Subject"]))
    assert (deliver(message).outcome, turn.moves_played) == (Outcome.PLAYED, 1)


def test_a_tables_name_is_never_a_move(turn):
    Game.objects.update(name=turn.move)
    for subject in (f"Re: [Turnpost] {turn.move} (Antidote)", f"Re: {turn.move}"):
        message = turn.reply("")
        message.replace_header("Subject", subject)
        assert deliver(message).outcome == Outcome.EMPTY


def test_a_link_left_escaped_plays(turn):
    deliver(turn.reply(quote(f"{turn.move};\r\nsay hi")))
    assert (turn.moves_played, turn.game.chat.get().text) == (1, "hi")


def test_an_opaquely_signed_reply_plays(turn, signer):
    inner = f"Content-Type: text/plain; charset=utf-8\r\n\r\n{turn.move}\r\nsay Grüße".encode()
    builder = pkcs7.PKCS7SignatureBuilder().set_data(inner).add_signer(*signer, hashes.SHA256())
    signed = builder.sign(Encoding.DER, [])
    deliver(wrapped(turn, signed[:100]))
    assert "signature is damaged" in turn.answer
    deliver(wrapped(turn, signed))
    assert (turn.moves_played, turn.game.chat.get().text) == (1, "Grüße")


def test_an_encrypted_reply_is_told_why_it_cannot_be_read(turn, signer):
    sealed = pkcs7.PKCS7EnvelopeBuilder().set_data(b"x").add_recipient(signer[0])
    armoured = turn.reply("-----BEGIN PGP MESSAGE-----\n\nhQEMA", "bare")
    for message in (wrapped(turn, sealed.encrypt(Encoding.DER, [])), armoured):
        assert deliver(message).answered
        assert "The mail is encrypted" in turn.answer


def test_an_emoji_reaction_gets_no_answer(turn):
    message, before = turn.reply("👍"), len(mail_for(turn.player))
    message.add_alternative('{"emoji":"👍","version":1}', "vnd.google.email-reaction+json")
    assert deliver(message).outcome == Outcome.AUTOMATIC
    assert len(mail_for(turn.player)) == before


def test_a_reply_that_ignores_reply_to_plays_through_the_sites_own_mailbox(turn, mailbox):
    forwarded = turn.reply("say forwarded")
    forwarded.replace_header("To", "friend@example.org")
    mailbox.put(message_from_bytes(turn.mail.as_bytes()), forwarded, misaddressed(turn))
    work()
    assert (turn.moves_played, turn.game.chat.count()) == (1, 0)


def test_only_the_player_whom_we_wrote_to_is_known_by_the_thread(turn):
    other = turn.game.seats.exclude(user=turn.player)[0].user
    for sender in (other.email, "stranger@example.org"):
        assert deliver(misaddressed(turn, sender=sender)).game is None


def test_a_misaddressed_reply_to_an_old_mail_is_stale(turn):
    tables.play(turn.game, turn.player, turn.move)
    for user in tables.waiting(turn.game):
        tables.play(turn.game, user, tables.good_move(turn.game, user))
    work()
    deliver(misaddressed(turn, words=turn.discards[1]))
    assert "earlier position" in turn.answer


def test_two_meanings_are_offered(turn):
    card = turn.move.removeprefix("discard ")
    deliver(turn.reply(card))
    assert turn.moves_played == 0
    assert f"“discard {card}”, “pass left {card}”, “pass right {card}”" in turn.answer
