import base64

import pytest

from games.inbound.reading.message import mime
from games.inbound.reading.message.automatic import why_automatic
from games.inbound.reading.message.headers import VERBATIM, header_text, read_headers, sender_of
from tests.inbound.reading.reader import MOVE, QUOTED_MOVE, as_mail, read_mail
from tests.support.mail_client import compose


def multipart(kind, *parts, boundary=b"b"):
    body = b"".join(b"--%s\n%s\n" % (boundary, part) for part in parts) + b"--%s--\n" % boundary
    return as_mail(body, f"multipart/{kind}; boundary={boundary.decode()}")


def nested(depth):
    raw = as_mail(MOVE)
    for level in range(depth):
        raw = multipart("mixed", raw, boundary=b"level%d-" % level)
    return raw


@pytest.mark.parametrize(
    ("words", "written_in", "label"),
    [
        ("déjà vu", "latin-1", "iso-8859-1"),
        ("“déjà” – vu", "cp1252", "iso-8859-1"),
        ("déjà vu", "utf-8", "unknown-8bit"),
        ("déjà vu", "utf-8", "é"),
        ("déjà vu", "cp1252", "us-ascii"),
        ("déjà vu", "utf-8-sig", "iso-8859-1"),
        ("déjà vu", "utf-8-sig", "utf-8"),
        ("déjà vu", "utf-16", "utf-16"),
        ("déjà vu", "utf-16-be", "UTF-16BE"),
        ("你好", "gbk", "gb2312"),
        ("สวัสดี", "cp874", "windows-874"),
        ("привет", "koi8-r", "koi8-r"),
        ("こんにちは", "iso-2022-jp", "iso-2022-jp"),
        ("안녕", "cp949", "ks_c_5601-1987"),
        ("hello", "ascii", "punycode"),
        ("hello", "ascii", "zlib"),
    ],
)
def test_any_charset(words, written_in, label):
    body = base64.encodebytes(f"say {words}".encode(written_in))
    raw = as_mail(body, f'text/plain; charset="{label}"', "Content-Transfer-Encoding: Base64 ")
    assert read_mail(raw) == [f"say {words}"]


@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_any_line_ending(ending):
    assert read_mail(multipart("mixed", as_mail(MOVE)).replace(b"\n", ending)) == [MOVE]


def test_flowed_lines_are_joined_but_never_across_a_quote_or_into_a_signature():
    body = f"discard \nRubiximab 2 \n> You could \n> {QUOTED_MOVE} \nsay hi \n-- \nend"
    assert read_mail(as_mail(body, "text/plain; format=flowed")) == [MOVE, "say hi"]
    joined = as_mail("discard Rubi \nximab 2", "text/plain; format=Flowed; delsp=yes")
    assert read_mail(joined) == [MOVE]


def test_html_is_read_when_the_plain_part_is_blank():
    assert read_mail(multipart("alternative", as_mail(" "), as_mail(MOVE, "text/html"))) == [MOVE]


def test_text_on_both_sides_of_a_photo_is_read_and_attached_text_is_not():
    raw = multipart(
        "mixed",
        as_mail("say look"),
        as_mail("AAAA", "image/jpeg"),
        as_mail(MOVE),
        as_mail(QUOTED_MOVE, "text/plain", "Content-Disposition: attachment"),
        as_mail(as_mail(QUOTED_MOVE), "message/rfc822"),
    )
    assert read_mail(raw) == ["say look", MOVE]
    message = mime.parse(raw)
    assert mime.drop_attachments(message)
    slim = message.as_bytes(policy=VERBATIM)
    assert read_mail(slim) == ["say look", MOVE]
    assert b"AAAA" not in slim
    assert QUOTED_MOVE.encode() not in slim


def test_deep_nesting_is_read_up_to_the_limit():
    assert read_mail(nested(mime.DEEPEST_NESTING)) == [MOVE]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: nested(mime.DEEPEST_NESTING + 1), "nested more than 20 deep"),
        (lambda: b"Content-Type: message/rfc822\n\n" * 5000, "nested more than 20 deep"),
        (lambda: multipart("mixed", *[b"\nx"] * 201), "more than 200 parts"),
        (lambda: as_mail("x" * mime.LARGEST_MAIL), "larger than 25 MB"),
        (lambda: as_mail("\n" * mime.MOST_LINES), "more than 600,000 lines"),
    ],
)
def test_mail_beyond_the_limits_is_refused(make, reason):
    with pytest.raises(mime.Unreadable, match=reason):
        mime.parse(make())


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        (b"Ada <Ada@Example.org>", "ada@example.org"),
        (b"ada@example.org (Ada)", "ada@example.org"),
        (b"Byron, Ada <ada@example.org>", "ada@example.org"),
        (b"Ad\xe9 <ada@example.org>", "ada@example.org"),
        (b'"<ada@example.org>" <eve@example.org>', "eve@example.org"),
        (b"ada@example.org <eve@example.org>", "eve@example.org"),
        (b"=?utf-8?q?=3Cada=40example.org=3E?= <eve@example.org>", "eve@example.org"),
        (b"ada@example.org, eve@example.org", ""),
        (b"ada@example.org\nFrom: eve@example.org", ""),
        (b"<>", ""),
        (b"(" * 1500, ""),
        (b"a:" * 990 + b"x@y", ""),
        (b"a:" * 900 + b"<ada@example.org>", "ada@example.org"),
        (b"Club: ada@example.org;", "ada@example.org"),
    ],
)
def test_the_sender(header, sender):
    assert sender_of(read_headers(b"From: " + header + b"\n\n")) == sender


def test_a_folded_and_encoded_subject_is_whole_again():
    raw = b"Subject: =?utf-8?q?R=C3=A9:_[ref_abc?=\n =?unknown?b?ZGVm?= \xff]\n\n"
    assert header_text(read_headers(raw), "Subject").startswith("Ré: [ref abcdef")
    mixed = "Subject: Åsa и =?utf-8?q?Zo=C3=AB?=\n\n".encode()
    assert header_text(read_headers(mixed), "Subject") == "Åsa и Zoë"


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied; owner=x"},
        {"Return_Path": "<>"},
        {"Precedence": "Bulk"},
        {"Precedence": "list"},
        {"Precedence": "junk"},
        {"List_Id": "<chat.example.org>"},
        {"X_Autoreply": "yes"},
        {"X_MS_Exchange_Inbox_Rules_Loop": "ada@example.org"},
        {"X_Apple_Action": "VACATION"},
        {"Content_Type": "multipart/report; boundary=b"},
        {"From": "MAILER-DAEMON@example.org"},
        {"Subject": "Automatic reply: Your turn"},
    ],
)
def test_automatic_mail(headers):
    raw = compose("ada@example.org", "play@turnpost.test", MOVE, **headers).as_bytes()
    assert why_automatic(read_headers(raw))


def test_a_persons_mail_is_not_automatic_unless_its_envelope_says_so():
    headers = {"Auto_Submitted": "No", "X_Auto_Response_Suppress": "All"}
    raw = compose("ada@example.org", "play@turnpost.test", MOVE, **headers).as_bytes()
    assert not why_automatic(read_headers(raw))
    assert why_automatic(read_headers(raw), envelope_sender="")


@pytest.mark.parametrize(
    "plain",
    [
        f"{MOVE}say hi\n-------- Original message --------From: Turnpost\n{QUOTED_MOVE}",
        f"{MOVE}say hiSent from my Galaxy",
        f"{MOVE} say hi On Monday, 4 January 2027 at 12:00, Turnpost wrote:",
    ],
)
def test_html_is_read_when_the_plain_part_has_lost_its_line_breaks(plain):
    html = as_mail(f"<div>{MOVE}</div><div>say hi</div><div>Sent from my Galaxy</div>", "text/html")
    assert read_mail(multipart("alternative", as_mail(plain), html)) == [MOVE, "say hi"]


def test_the_plain_part_counts_when_the_two_differ():
    raw = multipart("alternative", as_mail(MOVE), as_mail(QUOTED_MOVE, "text/html"))
    assert read_mail(raw) == [MOVE]
