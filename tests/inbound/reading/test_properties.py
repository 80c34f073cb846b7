"""Seeded property tests of the reply reader."""

from contextlib import suppress
from email.message import EmailMessage
from html import escape

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.refusals import Refusal
from games.inbound.reading.message import mime
from games.inbound.reading.message.automatic import why_automatic
from games.inbound.reading.message.headers import VERBATIM, header_text, read_headers, sender_of
from tests.inbound.reading.reader import MOVE, QUOTED_MOVE, as_mail, read_mail, read_text
from tests.inbound.reading.test_command_lines import SMALL_TALK
from tests.inbound.reading.test_own_words import INTRODUCTIONS, OUR_MAIL

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)

talk = st.lists(st.sampled_from([*SMALL_TALK, ""]), max_size=4).map("\n\n".join)
originals = st.lists(
    st.sampled_from([QUOTED_MOVE, "resign confirm", "", "-- ", *INTRODUCTIONS])
    | st.text(st.characters(categories=("L", "N", "P", "Zs")), max_size=30),
    max_size=6,
).map("\n".join)
MAIL_PIECES = [
    *(b"\n", b"\r\n", b"\n\n", b"--b\n", b"--b--\n", b"\0", b"\xff", b'"', b"<", b">", b";", b" "),
    *(b"Content-Type: ", b"multipart/mixed; boundary=b", b"text/html", b"message/rfc822"),
    *(b"text/plain; charset=", b"; charset*=", b"; boundary*0*=", b"utf-7", b"+2AA-", b"''"),
    *(b"Content-Transfer-Encoding: base64\n", b"Content-Transfer-Encoding: x-uuencode\n"),
    *(b"From: ", b"Subject: ", b"=?utf-8?b?", b"?=", b"&#", b"9" * 5000, MOVE.encode(), b"say "),
]


@seeded
@given(talk, talk, st.sampled_from(INTRODUCTIONS), originals, st.booleans())
def test_only_the_move_plays_whatever_a_marked_quotation_holds(above, below, intro, original, top):
    quoted = f"{intro}\n" + "".join(f"> {line}\n" for line in original.split("\n"))
    words = f"{above}\n\n{MOVE}\n\n{below}\n"
    assert read_text(f"{words}\n{quoted}" if top else f"{quoted}\n{words}") == [MOVE]


@seeded
@given(talk, st.sampled_from(INTRODUCTIONS), originals)
def test_only_the_move_plays_whatever_an_unmarked_original_holds(above, intro, original):
    assert read_text(f"{above}\n\n{MOVE}\n\n{intro}\n\nHello\n{original}\n{OUR_MAIL}") == [MOVE]


@seeded
@given(
    talk,
    st.sampled_from(["utf-8", "utf-16", "gb18030"]),
    st.sampled_from(["base64", "quoted-printable"]),
    st.booleans(),
)
def test_the_encoding_makes_no_difference(words, charset, transfer, as_html):
    text = f"{words}\n\n{MOVE}\n\nsay déjà vu < 3"
    body = escape(text).replace("\n", "<br>") if as_html else text
    message = EmailMessage()
    kind = "html" if as_html else "plain"
    message.set_content(body.encode(charset), "text", kind, transfer, params={"charset": charset})
    assert read_mail(message.as_bytes()) == read_text(text) == [MOVE, "say déjà vu < 3"]


@seeded
@given(st.lists(st.sampled_from(MAIL_PIECES) | st.binary(max_size=6), max_size=30).map(b"".join))
def test_any_bytes_are_read_or_refused_and_give_text_that_a_database_takes(raw):
    headers = read_headers(raw)
    found = [sender_of(headers), header_text(headers, "Subject"), why_automatic(headers)]
    for mail in (raw, as_mail(raw, "text/html")):
        with suppress(Refusal):
            found += read_mail(mail)
            message = mime.parse(mail)
            mime.drop_attachments(message)
            message.as_bytes(policy=VERBATIM)
    assert b"\0" not in "".join(found).encode()
