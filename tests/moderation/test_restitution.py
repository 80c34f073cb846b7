"""A suspension ends no game that could wait, and an upheld appeal gives back what it took."""

import pytest

from games.engine.refusals import Refusal
from games.models import Game
from games.moderation import departures, reports, sanctions
from games.moderation.actions import act
from games.moderation.handlers import Particulars
from games.play.clocks.durations import DAY, MINUTE
from games.play.commands.messages import obey
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from games.privacy.erasure import delete_account
from tests.support.moderators import staff
from tests.support.tables import play_to_the_end, player, players, start, waiting

pytestmark = pytest.mark.django_db

TERMS = lobbies.Terms(rules="antidote", capacity=4)


def suspend(user, seconds=DAY):
    return sanctions.impose(None, user, "suspension", "Abuse.", seconds)


def uphold(sanction):
    appeal = reports.appeal(sanction.user, sanction, "It was not me.")
    reports.close(staff(), appeal, "upheld", "Sorry.")


def now(game):
    return Game.objects.get(pk=game.pk)


@pytest.mark.parametrize(("bots", "policy"), [(2, "standin"), (2, "forfeit"), (1, "forfeit")])
@pytest.mark.parametrize("seconds", [MINUTE, 40 * DAY])
def test_a_game_against_bots_waits_out_a_suspension(clock, bots, policy, seconds):
    game, ada = start(1, bots=bots, absence=policy), player()
    assert "last person" in departures.forecast(ada)[0]
    suspend(ada, seconds)
    clock.skip(seconds=seconds - 30)
    assert (now(game).status, now(game).pause) == ("playing", "suspension")
    assert not departures.any_stranded()
    assert not game.seats.exclude(due_at=None)
    with pytest.raises(Refusal, match="Nobody at this table"):
        act(game.pk, None, "resume", "Go on.")
    told = ada.notices.filter(kind="turn").count()
    clock.skip(minutes=1)
    assert (departures.clear_stranded(), departures.any_stranded()) == (1, False)
    assert (now(game).pause, now(game).move_count) == ("", game.move_count)
    assert waiting(game) == [ada]
    assert ada.notices.filter(kind="turn").count() == told + 1


def test_it_also_waits_when_the_others_leave_later_but_not_for_a_deleted_account():
    game, (ada, ben) = start(2, bots=1), players(2)
    suspend(ada)
    obey(game.pk, ben, ["resign confirm"], "")
    assert now(game).pause == "suspension"
    delete_account(ada)
    assert now(game).ending == "abandoned"


def test_a_waiting_game_goes_on_for_whoever_is_back_first(clock):
    game, (ada, ben) = start(2, bots=1), players(2)
    suspend(ada, MINUTE)
    suspend(ben)
    clock.skip(minutes=2)
    obey(game.pk, ada, ["reclaim"], "")
    departures.clear_stranded()
    assert (waiting(game), now(game).host) == ([ada], ada)
    assert game.seats.get(user=ben).status == "held"


@pytest.mark.parametrize("policy", ["standin", "forfeit"])
def test_an_upheld_appeal_gives_back_the_seat_and_the_hosts_role(policy):
    game, (ada, ben) = start(3, absence=policy), players(2)
    sanction = suspend(ada)
    assert now(game).host == ben
    uphold(sanction)
    assert (now(game).host, game.seats.get(user=ada).status) == (ada, "human")


def test_it_gives_back_lobbies_and_invitations():
    ada, ben, cleo = players(3)
    alone, shared, invited = (lobbies.create_table(host, TERMS) for host in (ada, ada, ben))
    with locked_game(alone.pk) as table:
        invitations.invite(table, ada, cleo)
    with locked_game(shared.pk) as table:
        lobbies.take_seat(table, ben)
        table.seat_of(ada).deck = "Her deck"
    with locked_game(invited.pk) as table:
        invitations.invite(table, ben, ada)
    uphold(sanctions.impose(None, ada, "ban", "Spam."))
    assert (now(alone).status, cleo.invitations.get().status) == ("lobby", "open")
    assert (now(shared).host, shared.seats.get(user=ada).deck) == (ada, "Her deck")
    assert ada.invitations.get().status == "open"


def test_it_strikes_a_forfeit_from_a_game_that_is_over():
    ada = player()
    duel = start(2, absence="forfeit")
    large = start(2, bots=1, absence="forfeit", options={"rounds": "1"})
    assert "cannot be reopened" in " ".join(departures.forecast(ada))
    sanction = suspend(ada)
    assert "Placed last for leaving" in play_to_the_end(large).summary
    uphold(sanction)
    assert now(duel).ending == "void"
    assert (now(large).ending, "Placed last" in now(large).summary) == ("played", False)


def test_it_takes_nothing_from_a_substitute():
    game, ada, zed = start(3), player(), player("Zed")
    sanction = suspend(ada)
    act(game.pk, None, "replace", "Gone.", Particulars(seat=0, substitute=zed))
    with locked_game(game.pk) as table:
        invitations.accept(table, zed)
    uphold(sanction)
    assert (game.seats.get(number=0).user, now(game).host) == (zed, player("Ben"))


def test_with_two_suspensions_the_first_appeal_says_so_and_the_second_gives_back():
    game, ada = start(3), player()
    first, second = suspend(ada), suspend(ada, 2 * DAY)
    uphold(first)
    assert "a separate suspension still stands" in ada.notices.latest("id").text
    assert game.seats.get(user=ada).status == "held"
    uphold(second)
    assert (now(game).host, game.seats.get(user=ada).status) == (ada, "human")
