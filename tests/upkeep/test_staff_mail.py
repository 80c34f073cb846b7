"""What staff hear of the site's health."""

import pytest

from games.models import Game
from games.moderation import reports
from tests.inbound.post_room import last_text_for, mail_for
from tests.support.moderators import staff
from tests.support.tables import player, start
from tests.support.worker import work


@pytest.fixture
def mo(clock, settings):
    settings.HEALTH_MAIL = True
    user = staff()
    work()
    return user


def test_one_mail_a_week_says_whether_anything_needs_them(mo, clock):
    clock.run(days=6)
    assert not mail_for(mo)
    clock.run(days=1)
    assert "all is well" in mail_for(mo)[0]["Subject"]
    reports.file(player("Ada"), player("Ben"), reports.Report.Category.values[0], "Rude.")
    work()
    assert "A report is waiting" in mail_for(mo)[1]["Subject"]
    clock.run(days=7)
    assert len(mail_for(mo)) == 3
    assert "something needs you" in mail_for(mo)[2]["Subject"]
    assert "wait for an answer: 1." in last_text_for(mo)
    assert not mail_for(player("Ada"))


def test_a_game_that_is_set_aside_is_told_of_once(mo, clock):
    game = start(2)
    work()
    Game.objects.filter(pk=game.pk).update(state=b"{}")
    game.seats.exclude(due_at=None).update(due_at=game.created_at)
    for _ in range(3):
        clock.run(minutes=16)
    assert len(mail_for(mo)) == 1
    assert f"/moderation/games/{game.pk}" in last_text_for(mo)
