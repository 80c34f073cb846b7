"""Work on many games neither deadlocks nor stays half done."""

from datetime import timedelta
from itertools import count

import pytest

from games.leagues import ratings
from games.leagues.models import League, Rating
from games.leagues.pairing import swiss
from games.leagues.seasons import entries, lifecycle, rounds
from games.leagues.seasons.plan import Format
from games.models import Game, Notice, PendingDeletion, Seat
from games.moderation import departures, identities, reports, sanctions
from games.moderation.models import Loss
from games.play.bots import Playout
from games.play.clocks import vacations
from games.play.commands import messages
from games.play.lobby import lobbies
from games.play.locked import LockedGame
from games.play.transaction import locked_game
from games.privacy import erasure
from tests.leagues.season import (
    declare,
    finish_round,
    group_of,
    live_games,
    news_for,
    open_season,
    points_of,
    start_season,
    sweep,
    void,
)
from tests.support.copies import lobby_of
from tests.support.moderators import staff
from tests.support.site import Site
from tests.support.tables import good_move, log_of, play, players, start, waiting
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


def dying_at(number, function):
    """The process dies, with that call's transaction open."""
    calls = count(1)

    def dying(*args, **kwargs):
        result = function(*args, **kwargs)
        if next(calls) == number:
            raise SystemExit
        return result

    return dying


def half_dealt(monkeypatch, league, step):
    with monkeypatch.context() as patch:
        patch.setattr(lobbies, "start_at_once", dying_at(2, lobbies.start_at_once))
        with pytest.raises(SystemExit):
            step()
    assert len(live_games(league)) == 1


def half_started(monkeypatch, people):
    league = open_season(people, format=Format.SWISS, rounds=2)
    half_dealt(monkeypatch, league, lambda: rounds.start_now(league.pk, league.organiser))
    return league


def test_a_round_whose_dealer_dies_has_each_table_dealt_and_each_player_told_once(
    clock, client, monkeypatch
):
    people = players(6)
    league = half_started(monkeypatch, people)
    client.force_login(people[0])
    for page in ("", "/crosstable", "/standings.csv", "/organise", f"?player={people[0].pk}"):
        assert client.get(league.get_absolute_url() + page).status_code == 200
    assert "Table 3" in client.get(f"{league.get_absolute_url()}/rounds").text
    sweep()
    for game in live_games(league):
        declare(game)
    half_dealt(monkeypatch, league, sweep)
    sweep()
    assert sorted(Game.objects.values_list("name", flat=True)) == [
        f"Winter: round {number}, table {table}" for number in (1, 2) for table in (1, 2, 3)
    ]
    for user in people:
        assert user.notices.filter(text__contains="The game has begun").count() == 2
        began, after_one = (n for n in news_for(user) if "will you play" not in n.headline)
        assert "In round 1 you play with" in began.text
        assert "In round 2 you play with" in after_one.text


def test_whoever_withdraws_between_the_draw_and_the_deal_forfeits(clock, monkeypatch):
    people = players(4)
    league = half_started(monkeypatch, people)
    leaver = next(user for user in people if not user.seats.exists())
    entries.withdraw(league.pk, leaver)
    sweep()
    assert leaver.seats.get().status == Seat.Status.FORFEITED
    assert sum(points_of(league).values()) == 1


def test_a_season_cancelled_between_the_draw_and_the_deal_deals_no_more(clock, monkeypatch):
    league = half_started(monkeypatch, 4)
    lifecycle.cancel(league.pk, league.organiser)
    sweep()
    assert Game.objects.count() == league.rounds.get().fixtures.count() == 1


def test_a_table_that_a_fault_kept_back_gets_a_whole_round(clock, monkeypatch):
    league = half_started(monkeypatch, 4)
    closes_at = league.rounds.get().closes_at
    League.objects.update(fault="Set aside.")
    clock.skip(days=2)
    sweep()
    assert round((league.rounds.get().closes_at - closes_at) / timedelta(days=1)) == 2


def test_a_draw_is_made_again_if_somebody_enters_while_it_is_worked_out(clock, monkeypatch):
    *people, late = players(4)
    league = start_season(people, format=Format.SWISS, rounds=2, group=group_of([*people, late]))
    pair = swiss.pair

    def slow_pairing(*args, **kwargs):
        entries.enter(league.pk, late)
        return pair(*args, **kwargs)

    monkeypatch.setattr(swiss, "pair", slow_pairing)
    finish_round(league)
    assert len(live_games(league)) == 2


def test_a_duty_tells_the_tables_of_a_new_address_if_its_process_died(clock, monkeypatch):
    ada, ben = players(2)
    games = [start([ada, ben]) for _ in range(3)]
    with monkeypatch.context() as patch:
        patch.setattr(LockedGame, "save", dying_at(2, LockedGame.save))
        with pytest.raises(SystemExit):
            identities.change_address(None, ada, "ada@example.net", "Asked for.")
    work()
    assert [log_of(game).count("changed the mail address of Ada") for game in games] == [1, 1, 1]
    assert ben.notices.filter(kind=Notice.Kind.MODERATION).count() == 3


def test_a_broken_table_hears_of_a_new_address_once_it_is_mended(clock):
    game = start(2)
    Game.objects.update(state=b"broken")
    assert "is broken" in identities.change_address(None, game.host, "a@example.net", "Asked for.")
    Game.objects.update(state=game.state)
    clock.skip(minutes=16)
    work()
    assert "changed the mail address of Ada" in log_of(game)


def test_duties_finish_a_ban_in_many_lobbies_and_its_undoing(clock, monkeypatch):
    monkeypatch.setattr(departures, "GAMES_AT_ONCE", 1)
    ada, ben = players(2)
    for _ in range(3):
        start([ada, ben])
        lobby_of(ada)
    sanction = sanctions.impose(None, ada, sanctions.Kind.BAN, "Abuse.")
    work()
    assert Game.objects.filter(status=Game.Status.CANCELLED).count() == 3
    reports.close(staff(), reports.appeal(ada, sanction, "Not me."), "upheld", "Sorry.")
    assert Loss.objects.values("game").distinct().count() == 5
    work()
    assert Game.objects.filter(status=Game.Status.LOBBY, host=ada).count() == 3
    assert ada.seats.filter(status=Seat.Status.HUMAN).count() == 6
    assert not Loss.objects.exists()


def test_a_costly_command_is_obeyed_only_a_few_times_in_one_message(clock):
    game = start(2)
    answer = str(messages.obey(game.pk, game.host, ["log; help; " * 49 + "say Hello"], ""))
    assert (answer.count("The story so far"), answer.count("You can send:")) == (3, 3)
    assert answer.count("A message can hold “log” 3 times") == 1
    assert game.chat.get().text == "Hello"
