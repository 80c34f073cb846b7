import pytest

from games.notices.email.own_text import CLOSING, OPENING
from tests.inbound.reading.reader import MOVE, QUOTED_MOVE, as_mail, read_mail, read_text

INTRODUCTIONS = [
    "On Mon, 4 Jan 2027 at 12:00, Turnpost <play@turnpost.test> wrote:",
    "On Mon, Jan 4, 2027 at 12:00 PM Turnpost at the Kitchen Table <\nplay@turnpost.test> wrote:",
    "Am 04.01.27 um 12:00 schrieb Turnpost:",
    "Turnpost <play@turnpost.test> schrieb am Mo., 4. Jan.\n2027, 12:00:",
    "Le lun. 4 janv. 2027 à 12:00, Turnpost\n<play@turnpost.test> a écrit\xa0:",
    "ma 4. tammik. 2027 klo 12.00 Turnpost (play@turnpost.test) kirjoitti:",
    "пн, 4 янв. 2027 г. в 12:00, Turnpost <play@turnpost.test\n>:",
    "2027年1月4日(月) 12:00 Turnpost <play@turnpost.test>:",
    "---- On Mon, 04 Jan 2027 12:00:00 +0000 Turnpost wrote ----",
    "Turnpost wrote:",
    "-----Original Message-----",
    "---------- Forwarded message ---------",
    "________________________________\nFrom: Turnpost\nSent: Monday\nTo: Ada\nSubject: Your turn",
    "*Von:* Turnpost\n*Gesendet:* Montag\n*Betreff:* Your turn",
    "De : Turnpost <play@turnpost.test>\nEnvoyé : lundi 4 janvier 2027 12:00\nObjet : Your turn",
    "Feladó: Turnpost <play@turnpost.test>\nElküldve: hétfő\nCímzett: Ada\nTárgy: Your turn",
    "差出人: Turnpost <play@turnpost.test>\n送信日時: 2027年1月4日\n宛先: Ada",
]
OUR_MAIL = f"{OPENING}\nYou could\n{QUOTED_MOVE}\n{CLOSING}"


@pytest.mark.parametrize("introduction", INTRODUCTIONS)
def test_a_quoted_move_never_plays_and_the_senders_does(introduction):
    for above, expected in [(f"{MOVE}\n", [MOVE]), (f"{MOVE}\n\n", [MOVE]), ("", [])]:
        for original in (f"Hello\n{QUOTED_MOVE}", f"> {QUOTED_MOVE}", OUR_MAIL):
            assert read_text(f"{above}{introduction}\n\n{original}\n") == expected


@pytest.mark.parametrize("introduction", INTRODUCTIONS)
@pytest.mark.parametrize("original", [f"> {QUOTED_MOVE}", OUR_MAIL])
def test_a_move_below_the_original_plays(introduction, original):
    assert read_text(f"{introduction}\n\n{original}\n\n{MOVE}\n") == [MOVE]


def test_our_mail_is_known_with_no_introduction_and_when_it_is_cut_short():
    assert read_text(f"{MOVE}\n{OUR_MAIL}") == [MOVE]
    assert read_text(f"{OPENING}\n{QUOTED_MOVE}") == []
    assert read_text(f"| {QUOTED_MOVE}") == []


def test_answers_between_quoted_lines_play():
    typed = f"> {OPENING}\n> Choose.\n{MOVE}\n> Ben said hello.\n\nsay hello\n\n> {CLOSING}"
    assert read_text(typed) == [MOVE, "say hello"]


def test_an_earlier_move_that_stood_below_our_mail_does_not_play_again():
    mine, ours = "From: Ada\nSent: Tuesday\n", INTRODUCTIONS[0]
    assert read_text(f"say oops\n\n{mine}\n{ours}\n{OUR_MAIL}\n{QUOTED_MOVE}") == ["say oops"]


def test_the_end_of_a_quoted_line_that_lost_its_mark_does_not_play():
    long = "> Your time ran out on Monday evening, so the safe move was played, which was"
    assert read_text(f"{long}\n{QUOTED_MOVE}\n> Next") == []


@pytest.mark.parametrize("signature", ["-- ", "--", "Sent from my iPhone", "Get Outlook for iOS"])
def test_nothing_in_a_signature_plays(signature):
    assert read_text(f"{MOVE}\n\n{signature}\n{QUOTED_MOVE}") == [MOVE]


def test_a_move_typed_below_a_phones_signature_plays():
    assert read_text(f"\nSent from my iPhone\n{MOVE}\n\n> {QUOTED_MOVE}") == [MOVE]


def test_chat_that_looks_like_an_introduction_is_chat():
    said = "say On 4 Jan 2027 at 12:00 Ben wrote:"
    assert read_text(f"{said}\n\n{MOVE}") == [said, MOVE]


@pytest.mark.parametrize(
    "html",
    [
        "<div>{move}</div><blockquote><div>{quoted}</div></blockquote>",
        "<blockquote>a<blockquote>b</blockquote>{quoted}</blockquote><p>{move}</p>",
        "<head><title>{quoted}</title><style>p{{}}</style></head><p>{move}<!-- \n{quoted} --></p>",
        '<div>{move}</div><div class="ydp1yahoo_quoted"><div>{quoted}</div></div>',
        '{move}<hr><div id="x_divRplyFwdMsg"></div>{quoted}',
        '{move}<div class="gmail_signature">{quoted}</div>',
        "<p class=MsoNormal><span>discard\n<b>Rubi</b>ximab&nbsp;&#50;<o:p></o:p></span></p>",
        "<pre>Hello\n{move}\n&gt; {quoted}</pre>",
        "{move}<div>On 4 Jan 2027, Ben <ben@example.org> wrote:</div>{quoted}",
        "{move}<blockquote>{quoted}",
    ],
)
def test_html_only_mail(html):
    assert read_mail(as_mail(html.format(move=MOVE, quoted=QUOTED_MOVE), "text/html")) == [MOVE]
