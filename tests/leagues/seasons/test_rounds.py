from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.refusals import Refusal
from games.leagues.groups import playgroups
from games.leagues.models import League
from games.leagues.seasons import entries, lifecycle, rounds
from games.leagues.seasons.plan import Format
from games.leagues.seasons.record import Record
from games.models import Game, Notice, PinnedCardSet
from tests.leagues.season import (
    declare,
    finish_round,
    finish_season,
    fresh,
    game_of,
    live_games,
    meetings,
    news_for,
    open_season,
    people_at,
    points_of,
    start_season,
    sweep,
    table_of,
    void,
)
from tests.support.tables import player, players

pytestmark = pytest.mark.usefixtures("clock")


def test_a_season_starts_by_itself_and_each_round_follows_the_last(clock):
    league = open_season(8, rounds=2)
    clock.skip(days=2)
    sweep()
    assert not live_games(league)
    clock.skip(days=1, minutes=1)
    sweep()
    first, second = live_games(league)
    declare(first)
    sweep()
    assert live_games(league) == [second]
    finish_round(league)
    assert [game.name for game in live_games(league)] == [
        "Winter: round 2, table 1",
        "Winter: round 2, table 2",
    ]
    finish_round(league)
    assert (fresh(league).status, fresh(league).due_at) == (League.Status.FINISHED, None)
    assert sum(points_of(league).values()) == 4 * (3 + 2 + 1)


def test_everyone_gets_one_mail_after_each_round_and_the_group_hears_too():
    ada, ben = players(2)
    league = finish_season(start_season([ada, ben], format=Format.DOUBLE_ROUND_ROBIN))
    assert [notice.headline.removeprefix("Winter: ") for notice in news_for(ben)] == [
        "will you play?",
        "the season has begun",
        "standings after round 1",
        "Ada wins",
    ]
    assert news_for(ben)[2].text.startswith(
        "Round 1: 2nd of 2. That gives you 0 points. You are 2nd of 2.\n\n"
        "1. Ada: 1 point\n2. Ben: 0 points\n\nIn round 2 you play with Ada. It closes by Mon 1 Feb"
    )
    assert league.group.notices.filter(kind=Notice.Kind.LEAGUE).count() == 4


def test_with_too_few_players_it_waits_and_starts_a_day_after_there_are_enough(clock):
    league, ben = open_season(1), player("Ben")
    clock.skip(days=4)
    sweep()
    assert "waiting for players" in news_for(league.organiser)[-1].headline
    playgroups.join(league.group_id, ben, league.group.join_code)
    entries.enter(league.pk, ben)
    clock.skip(hours=25)
    sweep()
    assert len(live_games(league)) == 1


def test_an_odd_round_robin_rests_everyone_once():
    league = finish_season(start_season(5, format=Format.ROUND_ROBIN))
    assert league.rounds.count() == 5
    assert len({tuple(pair) for pair in meetings(league)}) == len(meetings(league)) == 10
    assert points_of(league) == {"Ada": 4, "Ben": 3, "Cleo": 2, "Dev": 1, "Esme": 0}


def test_voiding_or_correcting_a_game_corrects_the_standings_even_after_the_season():
    ada, ben, cleo = players(3)
    league = finish_season(start_season([ada, ben, cleo], format=Format.ROUND_ROBIN))
    of_ada = Game.objects.filter(seats__user=ada)
    void(of_ada.get(seats__user=ben))
    assert points_of(league) == {"Ada": 1, "Ben": 1, "Cleo": 0}
    corrected = of_ada.get(seats__user=cleo)
    declare(corrected, [1 if user == cleo else 2 for user in people_at(corrected)])
    sweep()
    assert [(row.player, row.points) for row in table_of(league)] == [
        ("Ben", 1),
        ("Cleo", 1),
        ("Ada", 0),
    ]
    assert league.rounds.count() == 3


def test_a_knockout_follows_the_league_and_decides_the_title():
    league = start_season(5, format=Format.ROUND_ROBIN, knockout=4)
    for _ in range(5):
        finish_round(league)
    semis = live_games(league)
    assert [[user.name for user in people_at(game)] for game in semis] == [
        ["Ada", "Dev"],
        ["Ben", "Cleo"],
    ]
    declare(semis[0], [2, 1])
    declare(semis[1], [1, 1])
    sweep()
    assert live_games(league)[0].name == "Winter: final, table 1"
    finish_round(league, lambda final: declare(final, [2, 1]))
    assert [row.player for row in table_of(league)] == ["Dev", "Ben", "Ada", "Cleo", "Esme"]
    assert news_for(league.organiser)[-1].headline == "Winter: Dev wins"


def test_a_finalist_whose_opponent_has_withdrawn_wins_by_walkover():
    ada, *_ = people = players(4)
    league = start_season(people, format=Format.ROUND_ROBIN, knockout=4)
    for _ in range(3):
        finish_round(league)
    declare(game_of(league, ada))
    entries.withdraw(league.pk, ada)
    finish_round(league)
    assert fresh(league).status == League.Status.FINISHED
    assert [row.player for row in table_of(league)][:2] == ["Ben", "Ada"]


def test_promotion_and_relegation_carry_into_a_season_that_opens_by_itself(clock):
    people = players(6)
    league = start_season(people, format=Format.ROUND_ROBIN, divisions=2, promoted=1, renews=True)
    before = [row.player for row in table_of(finish_season(league))]
    relegated = next(user for user in people if user.name == before[2])
    assert any("You are relegated to division 2" in notice.text for notice in news_for(relegated))
    sequel = league.sequels.get()
    assert not sequel.entrants.exists()
    assert news_for(people[0])[-1].headline == "Winter, season 2: will you play?"
    for user in people:
        entries.enter(sequel.pk, user)
    clock.skip(days=3, minutes=1)
    sweep()
    top = {row.player for row in table_of(sequel) if row.division == 1}
    assert top == {before[0], before[1], before[3]}
    assert lifecycle.next_season(league.pk, people[0]) == sequel


def test_a_team_season_credits_each_player_with_their_teams_result():
    league = start_season(10, table_size=9, rounds=2)

    def by_team(game):
        declare(game, [seat.team + 1 for seat in game.seats.all()])

    seats = live_games(league)[0].seats.all()
    finish_round(league, by_team)
    earned = {row.player: row.season[0].points for row in Record(fresh(league)).standings[1]}
    by_user = {e.user_id: earned[e.pk] for e in league.entrants.all()}
    assert [by_user[seat.user_id] for seat in seats] == [2, 1, 0] * 3
    assert sum(points_of(finish_season(league, by_team)).values()) == 2 * (9 + 1)
    assert sorted(row.played for row in table_of(league)) == [1, 1] + [2] * 8


def test_rounds_share_the_time_to_the_end_date(clock):
    end = timezone.now() + timedelta(days=12)
    league = start_season(4, format=Format.ROUND_ROBIN, knockout=2, ends_at=end)
    first = league.rounds.get()
    assert round((first.closes_at - first.started_at) / timedelta(hours=1)) == 72
    for _ in range(4):
        clock.skip(days=3, seconds=1)
        sweep()
    assert (fresh(league).status, league.rounds.count()) == (League.Status.FINISHED, 4)


def test_a_cancelled_season_draws_no_more_rounds():
    league = start_season(4)
    with pytest.raises(Refusal, match="Only an organiser"):
        lifecycle.cancel(league.pk, player("Ben"))
    lifecycle.cancel(league.pk, league.organiser)
    finish_round(league)
    assert league.rounds.count() == 1


def test_a_season_that_throws_is_set_aside_whole_and_the_others_go_on(clock):
    broken = open_season(4, "labmayhem", format=Format.SWISS)
    sound = open_season(4, group=broken.group)
    spoilt = PinnedCardSet.objects.create(digest="spoilt", text="not a card set")
    League.objects.filter(pk=broken.pk).update(card_set=spoilt)
    clock.skip(days=4)
    rounds.sweep_seasons()
    assert fresh(broken).fault
    assert (broken.rounds.count(), sound.rounds.count()) == (0, 1)
    League.objects.filter(pk=broken.pk).update(card_set=broken.card_set)
    clock.skip(minutes=16)
    sweep()
    assert broken.rounds.count() == 1


def test_waiting_for_players_takes_no_time_from_the_rounds(clock):
    league, ben = open_season(1, ends_at=timezone.now() + timedelta(days=33)), player("Ben")
    clock.skip(days=31)
    sweep()
    playgroups.join(league.group_id, ben, league.group.join_code)
    entries.enter(league.pk, ben)
    clock.skip(hours=25)
    sweep()
    first = league.rounds.get()
    assert round((first.closes_at - first.started_at) / timedelta(hours=1)) == 240


def test_a_season_ends_even_if_the_next_cannot_open():
    league = start_season(2, rounds=1, renews=True)
    League.objects.update(stored_terms=league.stored_terms | {"options": {"withdrawn": "on"}})
    assert finish_season(league).status == League.Status.FINISHED
    assert not league.sequels.exists()
