from email.message import EmailMessage

import pytest

from games.inbound.arrivals import Envelope, receive
from games.inbound.models import InboundMail
from tests.notices.post import commands_of, first_turn, html_of, mail_to, text_of


@pytest.mark.parametrize("subtype", ["plain", "html"])
@pytest.mark.parametrize("with_a_move", [False, True])
def test_our_whole_mail_sent_back_unquoted_plays_only_what_is_added(db, subtype, with_a_move):
    game, user = first_turn()
    [turn] = mail_to(user)
    move = commands_of(turn)[0] * with_a_move
    back = EmailMessage()
    back["From"], back["To"], back["Subject"] = user.email, turn["Reply-To"], turn["Subject"]
    if subtype == "html":
        back.set_content(html_of(turn).replace("</body>", f"<p>{move}</p></body>"), subtype)
    else:
        back.set_content(text_of(turn) + move)
    receive(back.as_bytes(), Envelope(InboundMail.Way.PIPE))
    answer = text_of(mail_to(user)[1])
    assert game.moves.filter(kind="player").count() == with_a_move
    assert (f"You played: {move}." if move else "no command") in answer
