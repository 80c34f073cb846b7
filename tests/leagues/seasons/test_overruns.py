from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.refusals import Refusal
from games.leagues.models import League
from games.leagues.seasons import entries, overruns
from games.leagues.seasons.plan import Format, Overrun
from games.models import AuditEntry, Game
from games.play.clocks import mailbox, vacations
from games.play.clocks.durations import DAY
from tests.leagues.season import (
    fresh,
    game_of,
    live_games,
    news_for,
    people_at,
    points_of,
    start_season,
    sweep,
)
from tests.support.tables import good_move, log_of, play, player, players, waiting


def one_week(people, rule, **plan):
    return start_season(people, **{"rounds": 1} | plan, overrun=rule, round_length=7 * DAY)


def wait(clock, **length):
    clock.skip(**length)
    sweep()


def last_audited():
    entry = AuditEntry.objects.latest("pk")
    return entry.actor, entry.action


def test_players_are_warned_once_and_then_bots_play_the_game_out(clock):
    league = one_week(4, Overrun.BOTS)
    (game,) = live_games(league)
    wait(clock, days=6)
    wait(clock, hours=12)
    warnings = [n for n in news_for(league.organiser) if "closes soon" in n.headline]
    assert len(warnings) == 1
    assert "Bots play out" in warnings[0].text
    wait(clock, hours=13)
    game.refresh_from_db()
    assert game.ending == Game.Ending.PLAYED
    assert "bots play the game out" in log_of(game)
    assert sum(points_of(league).values()) == 6
    assert last_audited() == (None, "overrun")


def test_the_slowest_player_can_be_placed_last(clock):
    league = one_week(4, Overrun.SLOWEST)
    (slow,) = waiting(live_games(league)[0])
    wait(clock, days=8)
    points = points_of(league)
    assert points.pop(slow.name) == 0
    assert set(points.values()) == {2}


def test_time_on_vacation_makes_nobody_the_slowest(clock):
    league = one_week(2, Overrun.SLOWEST, rules="labmayhem", format=Format.SWISS)
    (game,) = live_games(league)
    away = waiting(game)[0]
    while away in waiting(game):
        play(game, away, good_move(game, away))
    (slow,) = set(people_at(game)) - {away}
    vacations.take(away, timedelta(days=10))
    clock.skip(days=1)
    while slow in waiting(game):
        play(game, slow, good_move(game, slow))
    wait(clock, days=7)
    assert points_of(league) == {away.name: 1, slow.name: 0}


def test_an_unfinished_game_can_be_a_draw(clock):
    league = one_week(4, Overrun.DRAW)
    wait(clock, days=8)
    assert set(points_of(league).values()) == {1.5}


def test_an_organiser_decides_but_not_early_nor_in_their_own_favour(clock):
    ada, ben, *_ = people = players(4)
    league = one_week(people, Overrun.ORGANISER, format=Format.SWISS)
    own = game_of(league, ada)
    (other,) = set(live_games(league)) - {own}
    with pytest.raises(Refusal, match="still has time"):
        overruns.decide(league.pk, ada, other.pk, Overrun.DRAW, "Slow")
    wait(clock, days=8)
    assert "needs your decision" in news_for(ada)[-1].headline
    with pytest.raises(Refusal, match="Only an organiser"):
        overruns.decide(league.pk, ben, other.pk, Overrun.DRAW, "Slow")
    with pytest.raises(Refusal, match="your own game"):
        overruns.decide(league.pk, ada, own.pk, Overrun.SLOWEST, "Slow")
    overruns.decide(league.pk, ada, other.pk, Overrun.DRAW, "Both {p0} were away")
    assert last_audited() == (ada, "decide")
    assert "(Both (p0) were away)" in log_of(other)
    sweep()
    assert live_games(league) == [own]
    wait(clock, days=3)
    assert fresh(league).status == League.Status.FINISHED


def test_a_round_can_be_extended(clock):
    league = one_week(4, Overrun.DRAW)
    overruns.extend(league.pk, league.organiser, 3 * DAY)
    wait(clock, days=9)
    assert live_games(league)
    wait(clock, days=2)
    assert not live_games(league)


def test_time_that_the_service_was_down_is_given_back(clock):
    league = one_week(4, Overrun.DRAW)
    clock.outage(days=10)
    wait(clock, days=6)
    assert live_games(league)
    wait(clock, days=2)
    assert not live_games(league)


def test_waiting_for_an_organiser_costs_the_season_no_round(clock):
    league = one_week(4, Overrun.ORGANISER, rounds=3, ends_at=timezone.now() + timedelta(days=6))
    for _ in range(3):
        wait(clock, days=2, minutes=1)
        wait(clock, days=3)
    assert (fresh(league).status, league.rounds.count()) == (League.Status.FINISHED, 3)


def test_whoever_left_a_team_gets_nothing_from_its_draw_and_no_warning(clock):
    league, leaver = one_week(9, Overrun.DRAW, table_size=9), player("Ben")
    entries.withdraw(league.pk, leaver)
    wait(clock, days=6)
    assert not [n for n in news_for(leaver) if "closes soon" in n.headline]
    wait(clock, days=2)
    points = points_of(league)
    assert (points.pop("Ben"), set(points.values())) == (0, {1})


def test_a_game_that_cannot_be_opened_is_drawn_and_the_season_goes_on(clock):
    league = one_week(4, Overrun.BOTS, rounds=2)
    Game.objects.update(state=b"spoilt")
    wait(clock, days=8)
    assert (league.rounds.count(), set(points_of(league).values())) == (2, {1.5})


def test_a_round_does_not_close_while_replies_lie_unread(clock, settings):
    league = one_week(4, Overrun.BOTS)
    settings.IMAP_URL = "imap://play:secret@127.0.0.1"  # which `sweep` does not poll
    wait(clock, days=8)
    assert live_games(league)
    mailbox.note_read(timezone.now())
    wait(clock, minutes=2)
    assert not live_games(league)
