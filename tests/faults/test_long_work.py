"""Work on many games neither deadlocks nor stays half done."""

from datetime import timedelta

import pytest

from games.leagues import ratings
from games.leagues.models import Rating
from games.models import Notice, PendingDeletion, Seat
from games.moderation import departures, sanctions
from games.moderation.models import Loss
from games.play.bots import Playout
from games.play.clocks import vacations
from games.play.transaction import locked_game
from games.privacy import erasure
from tests.leagues.season import declare, sweep, void
from tests.support.site import Site
from tests.support.tables import good_move, play, players, start, waiting
from tests.support.worker import work


def test_deleting_and_leaving_do_not_deadlock_with_moves_and_vacations(postgres, tmp_path):
    settings = {
        "DATABASE_URL": postgres.new_database(),
        "DJANGO_SETTINGS_MODULE": "turnpost.settings",
    }
    with Site(tmp_path, **settings) as site:
        code = site.spawn("-m", "tests.faults.crossing_locks").wait(timeout=300)
        assert code == 0, site.log.read_text()
        assert "deadlock" not in site.log.read_text()


def test_a_duty_finishes_a_deletion_whose_process_died(clock):
    ada, ben = players(2)
    game = start([ada, ben], name="Ask ada@example.org")
    erasure.close_account(ada)
    clock.run(minutes=2)
    game.refresh_from_db()
    assert game.name == "Ask Deleted player"
    assert ada.seats.get().status == Seat.Status.HELD
    assert not ada.notices.exists()
    assert not PendingDeletion.objects.exists()


def test_a_duty_takes_a_vacation_to_the_other_tables_once(clock, monkeypatch):
    monkeypatch.setattr(vacations, "TABLES_AT_ONCE", 1)
    ada, ben = players(2)
    games = [start([ada, ben]) for _ in range(3)]
    for game in games:
        while ada not in waiting(game):
            play(game, ben, good_move(game, ben))
    before = dict(ada.seats.values_list("pk", "deadline"))
    news = Notice.objects.filter(user=ben, headline__contains="vacation")
    vacations.take(ada, timedelta(days=3))
    assert news.count() == 1
    work()
    assert news.count() == 3
    assert all(seat.deadline > before[seat.pk] + timedelta(days=2) for seat in ada.seats.all())


def test_a_duty_takes_a_suspended_player_from_the_other_tables(clock, monkeypatch):
    monkeypatch.setattr(departures, "GAMES_AT_ONCE", 1)
    ada, ben = players(2)
    for _ in range(3):
        start([ada, ben])
    held = ada.seats.filter(status=Seat.Status.HELD)
    sanction = sanctions.impose(None, ada, sanctions.Kind.SUSPENSION, "Abuse.", 86400)
    assert held.count() == 1
    work()
    assert held.count() == 3
    assert Loss.objects.filter(sanction=sanction, what="seat").count() == 3


def test_ratings_replayed_in_stretches_survive_a_death_and_match_one_replay(clock, monkeypatch):
    people = players(3)
    games = [start([people[n % 3], people[(n + 1) % 3]]) for n in range(7)]
    for game in games:
        declare(game)
    sweep()

    def history():
        return list(Rating.objects.order_by("pk").values_list("user", "game", "mu", "games"))

    def dies_after_one(stretches):
        yield next(stretches)
        raise SystemExit

    void(games[0])
    with monkeypatch.context() as patch:
        patch.setattr(ratings, "GAMES_AT_ONCE", 2)
        with monkeypatch.context() as dying:
            dying.setattr(ratings, "giving_way", dies_after_one)
            with pytest.raises(SystemExit):
                ratings.rate_new_results()
        sweep()
    in_stretches = history()
    void(games[0])
    sweep()
    assert len(in_stretches) == 12
    assert in_stretches == history()


def test_a_playout_never_overwrites_a_move_made_while_it_was_worked_out(clock):
    game = start(2)
    playout, mover = Playout(game.pk), waiting(game)[0]
    with locked_game(game.pk) as table:
        assert playout.fits(table)
    play(game, mover, good_move(game, mover))
    with locked_game(game.pk) as table:
        assert not playout.fits(table)
