"""The host's role passes to someone who is present."""

import pytest

from games.models import Game
from games.moderation.actions import act
from games.moderation.handlers import Particulars
from games.play.clocks import deadlines
from games.play.clocks.arithmetic import Clock
from games.play.commands.messages import obey
from tests.support.tables import good_move, log_of, play, player, players, start, waiting


def host_of(game):
    return Game.objects.get(pk=game.pk).host


@pytest.mark.parametrize(("kind", "days"), [("fixed", 4), ("relaxed", 9)])
def test_when_the_host_vanishes_another_can_invite_a_substitute(clock, kind, days):
    game, (ada, ben) = start(3, clock=Clock(kind=kind)), players(2)
    for _ in range(days):
        while others := [user for user in waiting(game) if user != ada]:
            play(game, others[0], good_move(game, others[0]))
        if host_of(game) == ada:
            clock.skip(days=1, minutes=1)
            deadlines.sweep_deadlines()
    assert host_of(game) == ben
    assert "Ben is now the host." in log_of(game)
    assert ben.notices.filter(text__contains="invite a substitute").count() == 1
    act(game.pk, ben, "replace", "Gone.", Particulars(seat=0, substitute=player("Zed")))
    assert player("Zed").invitations.get().seat == 0


def test_a_host_who_resigns_is_followed_by_someone_who_still_plays(db):
    game, (ada, ben, cleo) = start(4), players(3)
    for user in (ben, ada):
        assert host_of(game) == ada
        obey(game.pk, user, ["resign confirm"], "")
    assert host_of(game) == cleo
