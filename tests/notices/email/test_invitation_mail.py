import pytest

from games.play.clocks import absence
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.notices.post import (
    commands_of,
    first_turn,
    forget_mail,
    html_of,
    mail_to,
    reply,
    tap,
    taps_of,
    tell,
    text_of,
)
from tests.support import tables

pytestmark = pytest.mark.django_db

GUEST = "guest@example.org"


def invited(rules="antidote"):
    host = tables.player()
    game = lobbies.create_table(host, lobbies.Terms(rules=rules, capacity=2))
    with locked_game(game.pk) as table:
        return game, host, invitations.invite(table, host, GUEST)


def test_a_guest_joins_and_the_host_starts_with_a_tap_each():
    game, host, _ = invited()
    [invitation] = mail_to(GUEST)
    assert commands_of(invitation) == ["join", "decline", "name YOUR NAME", "zone Europe/Berlin"]
    assert "2 days" in text_of(invitation)
    tap(taps_of(invitation)[0])
    [start] = taps_of(mail_to(host)[0])
    tap(start)
    assert tables.seen_by(game, host).table.status == "playing"


def test_one_tap_joins_and_chooses_a_deck():
    game, _, invitation = invited("labmayhem")
    assert not tap(taps_of(mail_to(GUEST)[0])[1]).refused
    assert tables.seen_by(game, invitation.user).me.has_deck


def test_a_withdrawn_invitation_is_not_mailed():
    game, host, invitation = invited()
    with locked_game(game.pk) as table:
        invitations.withdraw(table, host, invitation.pk)
    assert mail_to(GUEST) == []


def test_a_replaced_player_is_shown_no_more_of_a_private_table():
    game, user = first_turn()
    turn = mail_to(user)[0]
    forget_mail()
    with locked_game(game.pk) as table:
        absence.hand_over(table, table.seat_of(user), tables.player("Zed"))
    reply(turn, "status")
    assert len(mail_to(user)) == 2
    for message in mail_to(user):
        assert "Your hand" not in text_of(message)
        assert "Workstations" not in text_of(message)


def test_resigning_is_confirmed_with_a_tap():
    game, user = first_turn()
    reply(mail_to(user)[0], "resign")
    tap(taps_of(mail_to(user)[-1])[0])
    assert tables.seen_by(game, user).me.status == "resigned"


def test_a_notice_with_no_game_links_to_this_site_and_to_no_other():
    text = "See http://testserver/leagues/7. Not http://testserver.example/x or https://example.org"
    tell(ada := tables.player(), headline="Round 2 is paired", text=text, path="/leagues/7")
    [message] = mail_to(ada)
    assert message["Subject"] == "[Turnpost] Round 2 is paired"
    assert html_of(message).count('href="http://testserver/leagues/7"') == 2
    assert 'href="http://testserver.' not in html_of(message)
    assert 'href="https:' not in html_of(message)
