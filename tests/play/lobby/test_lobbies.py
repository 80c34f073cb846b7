"""Tables before their game, invitations and rematches."""

import pytest

from accounts.addresses import verified_addresses
from accounts.models import User
from games.engine.refusals import Refusal
from games.models import Game
from games.play.clocks.arithmetic import Clock
from games.play.commands.messages import obey
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.support.tables import play_to_the_end, player, players, start, waiting

pytestmark = pytest.mark.django_db


def table_of(host, capacity=3, **terms):
    return lobbies.create_table(host, lobbies.Terms(rules="antidote", capacity=capacity, **terms))


def invite(game, host, guest):
    with locked_game(game.pk) as table:
        return invitations.invite(table, host, guest)


def test_an_invitation_seats_nobody_until_it_is_accepted():
    ada = player()
    game = table_of(ada)
    invitation = invite(game, ada, "New Friend <Friend@Example.org>")
    guest = User.objects.get(email="friend@example.org")
    assert (game.seats.count(), invitation.label) == (1, "friend@example.org")
    assert (guest.notices.get().kind, verified_addresses(guest)) == ("invitation", set())
    obey(game.pk, guest, ["Accept"], "")
    assert game.seats.count() == 2
    assert obey(game.pk, guest, ["start"], "").refused
    obey(game.pk, ada, ["start"], "")
    assert len(waiting(game)) == 1


def test_declining_tells_the_host_and_cannot_be_nagged():
    ada, ben = players(2)
    game = table_of(ada)
    invite(game, ada, ben.email)
    obey(game.pk, ben, ["decline"], "")
    assert "has declined" in ada.notices.get().text
    assert invite(game, ada, ben.email).status == "open"  # it may have been a slip
    obey(game.pk, ben, ["decline"], "")
    with pytest.raises(Refusal, match="has declined twice"):
        invite(game, ada, ben.email)


def test_a_blocked_host_reaches_nobody():
    ada, ben = players(2)
    ben.blocks.create(blocked=ada)
    assert invite(table_of(ada), ada, ben.email).status == "declined"
    assert not ben.notices.exists()


def test_invitations_cannot_be_used_to_spam():
    ada = player()
    for _ in range(invitations.MOST_UNANSWERED_A_DAY):
        invite(table_of(ada), ada, "victim@example.org")
    game = table_of(ada)
    with pytest.raises(Refusal, match="too often"):
        invite(game, ada, "victim@example.org")
    for number in range(invitations.MOST_SENT_A_DAY - invitations.MOST_UNANSWERED_A_DAY):
        invite(game, ada, f"stranger{number}@example.org")
    with pytest.raises(Refusal, match="invitations a day"):
        invite(game, ada, "one.more@example.org")


def test_a_link_seats_players_until_the_table_is_full_and_starts_it():
    ada, ben, cleo = players(3)
    game = table_of(ada, 2, starts_when_full=True)
    with pytest.raises(Refusal, match="not for this table"), locked_game(game.pk) as table:
        invitations.join_by_link(table, ben, "wrong")
    with locked_game(game.pk) as table:
        invitations.join_by_link(table, ben, game.join_code)
    with pytest.raises(Refusal, match="already started"), locked_game(game.pk) as table:
        invitations.join_by_link(table, cleo, game.join_code)


def test_seats_close_up_when_one_is_freed_and_a_cancelled_table_stays_shut():
    ada, ben = players(2)
    game = table_of(ada)
    with locked_game(game.pk) as table:
        lobbies.add_bot(table, ada)
        invitations.join_by_link(table, ben, game.join_code)
        lobbies.free_seat(table, ada, 1)
    assert list(game.seats.values_list("number", "user")) == [(0, ada.pk), (1, ben.pk)]
    with locked_game(game.pk) as table:
        lobbies.cancel(table, ada)
    assert "cancelled" in ben.notices.get().text
    assert "cancelled" in str(obey(game.pk, ada, ["start"], ""))


@pytest.mark.parametrize(
    ("terms", "says"),
    [
        ({"capacity": 10}, "2 to 9 players"),
        ({"options": {"rounds": "9"}}, "rounds can be"),
        ({"options": {"colour": "red"}}, "no option"),
        ({"clock": Clock(limit=0)}, "turn limit"),
        ({"clock": Clock("bank")}, "increment"),
        ({"name": "x" * 81}, "80 characters"),
    ],
)
def test_bad_terms_are_refused(terms, says):
    with pytest.raises(Refusal, match=says):
        table_of(player(), **terms)
    assert not Game.objects.exists()


def test_a_rematch_keeps_the_terms_and_begins_when_everyone_has_asked():
    ada, ben = players(2)
    game = play_to_the_end(start([ada, ben], bots=1, options={"rounds": "1"}))
    obey(game.pk, ben, ["rematch"], "")
    again = Game.objects.get(pk=game.pk).rematch
    assert (again.status, again.seats.count(), again.options) == ("lobby", 2, game.options)
    obey(game.pk, ada, ["rematch"], "")
    assert Game.objects.get(pk=again.pk).status == "playing"
