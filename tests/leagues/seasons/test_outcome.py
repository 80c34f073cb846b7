"""One account of a season: its pages, CSV and mail agree, however it went."""

import pytest

from games.engine.refusals import Refusal
from games.leagues.groups import playgroups
from games.leagues.models import League
from games.leagues.scoring.tie_breaks import TieBreak
from games.leagues.seasons import entries, lifecycle, published, rounds
from games.leagues.seasons.plan import Format
from games.models import Game
from games.play import endings
from tests.leagues.accounts_agree import check_accounts_agree
from tests.leagues.season import (
    declare,
    finish_round,
    finish_season,
    fresh,
    game_of,
    live_games,
    news_for,
    open_season,
    people_at,
    start_season,
    sweep,
    table_of,
    void,
)
from tests.support.tables import player, players
from tests.web.leagues.reading import browser, words

pytestmark = pytest.mark.usefixtures("clock")


def page(league, path=""):
    return words(browser(player()).get(league.get_absolute_url() + path))


def at_the_semi_finals():
    """Ada meets Dev, and Ben meets Cleo."""
    league = start_season(4, format=Format.ROUND_ROBIN, knockout=4)
    for _ in range(3):
        finish_round(league)
    return league


def test_a_semi_finals_winner_who_withdraws_has_not_won_the_knockout():
    league = at_the_semi_finals()
    declare(game_of(league, player("Ada")))
    entries.withdraw(league.pk, player("Ada"))
    finish_round(league)
    shown = page(league)
    assert shown.count("Won the knockout") == 1
    assert "1 Ben Won the knockout" in shown
    assert "Ada won, then withdrew" in shown
    check_accounts_agree(league)


def test_voiding_a_semi_final_after_the_final_leaves_one_winner():
    league = at_the_semi_finals()
    semi = game_of(league, player("Dev"))
    declare(semi, [2, 1])
    finish_round(league)
    finish_round(league, lambda final: declare(final, [2, 1]))
    told = len(news_for(player("Ada")))
    void(semi)
    sweep()
    shown = page(league)
    assert shown.count("Won the knockout") == 1
    assert "1 Dev Won the knockout" in shown
    assert "Dev went through before the game was voided" in shown
    assert len(news_for(player("Ada"))) == told
    check_accounts_agree(league)


@pytest.mark.parametrize("finished_by_an_old_release", [False, True])
def test_everyone_is_told_once_when_a_void_changes_the_champion(finished_by_an_old_release):
    league = at_the_semi_finals()
    finish_round(league)
    (final,) = live_games(league)
    finish_round(league, lambda game: declare(game, [2, 1]))
    assert news_for(player("Dev"))[-1].headline == "Winter: Ben wins"
    if finished_by_an_old_release:
        League.objects.update(announced=[])
    void(final)
    sweep()
    endings.post_result(final)
    sweep()
    for user in players(4):
        *_, before, last = news_for(user)
        assert before.headline == "Winter: Ben wins"
        assert last.headline == "Winter: after a correction, Ada wins"
        assert "Final:\nAda v Ben: Ada won on seeding" in last.text
    assert league.group.notices.filter(headline__contains="after a correction").count() == 1
    check_accounts_agree(league)


def test_a_correction_that_spares_the_title_is_told_only_to_those_it_moves():
    league = finish_season(start_season(4, format=Format.ROUND_ROBIN))
    last = Game.objects.filter(seats__user__name="Cleo").get(seats__user__name="Dev")
    declare(last, [1 if user.name == "Dev" else 2 for user in people_at(last)])
    sweep()
    told = [user.name for user in players(4) if "corrected" in news_for(user)[-1].headline]
    assert told == ["Cleo", "Dev"]
    check_accounts_agree(league)


def test_when_the_leader_withdraws_the_title_and_first_place_go_together():
    ada, ben, *_ = people = players(4)
    league = start_season(people, format=Format.DOUBLE_ROUND_ROBIN)
    for _ in range(5):
        finish_round(league)
    declare(game_of(league, ada))
    entries.withdraw(league.pk, ada)
    finish_season(league)
    first, second, *_ = table_of(league)
    assert (first.player, first.points, second.player, second.points) == ("Ben", 4, "Ada", 6)
    assert news_for(ben)[-1].headline == "Winter: Ben wins"
    assert "You are 1st of 4." in news_for(ben)[-1].text
    check_accounts_agree(league)


def test_newcomers_reprieve_nobody_and_everyone_is_told_their_division():
    people = players(8)
    league = start_season(people[:6], format=Format.ROUND_ROBIN, divisions=2, promoted=1)
    assert "Going" not in page(league)
    finish_round(league)
    assert "Going up" in page(league)
    before = [row.player for row in table_of(finish_season(league))]
    sequel = lifecycle.next_season(league.pk, people[0])
    for user in people:
        playgroups.join(league.group_id, user, league.group.join_code)
        entries.enter(sequel.pk, user)
    rounds.start_now(sequel.pk, people[0])
    divisions = {row.player: row.division for row in table_of(sequel)}
    assert [divisions[name] for name in before] == [1, 1, 2, 1, 1, 2]
    for user in people:
        assert f"You play in division {divisions[user.name]} of 2." in news_for(user)[-1].text
    assert "You were due in division 2" in news_for(player(before[4]))[-1].text
    assert live_games(sequel)[0].name == "Winter, season 2: round 1, table 1"

    bottom = Game.objects.filter(seats__user__name=before[2], fixture__round__league=league)
    for game in bottom:
        declare(game, [1 if user.name == before[2] else 2 for user in people_at(game)])
    sweep()
    assert "its divisions stand" in news_for(player(before[2]))[-1].text
    assert {row.player: row.next_division for row in table_of(league)}[before[2]] == 2


def test_byes_and_the_knockout_are_in_the_crosstable_and_the_mail():
    league = finish_season(start_season(3, format=Format.SWISS, rounds=3, knockout=2))
    grid = page(league, "/crosstable")
    assert (
        "Games Byes Points Knockout 1 Ada W W 2 1 3 W2 2 Ben L W 1 1 2 L1 3 Cleo L L 0 1 1" in grid
    )
    text = news_for(player("Ben"))[-1].text
    assert text.startswith("Final: lost. You are 2nd of 3.")
    assert "1. Ada: 3 points, 1 from byes or walkovers (won the knockout)" in text
    assert "Final:\nAda v Ben: Ada won" in text


def test_a_player_whom_an_organiser_withdrew_stays_out_until_let_back():
    ada, ben, _ = people = players(3)
    league = open_season(people)
    entries.withdraw(league.pk, ben, by=ada)
    with pytest.raises(Refusal, match="only one can let you back"):
        entries.enter(league.pk, ben)
    assert "Will you play" not in words(browser(ben).get(league.get_absolute_url()))
    assert "Let back Ben" in page(league, "/organise")
    browser(ada).post(f"/leagues/{league.pk}/organise", {"act": "readmit", "player": ben.pk})
    assert news_for(ben)[-1].headline == "Winter: you can enter again"
    entries.enter(league.pk, ben)
    entries.withdraw(league.pk, ben)
    assert entries.enter(league.pk, ben)


def test_the_csv_has_one_wins_column():
    league = start_season(2, tie_breaks=(TieBreak.WINS, TieBreak.SCORE), rounds=1)
    header, first, _ = published.as_csv(published.standings_of(finish_season(league))).split()
    assert header == "position,player,played,wins,points,score,division,status"
    assert first == "1,Ada,1,1,3,0,1,active"


def test_a_long_name_gives_way_in_a_games_name():
    league = open_season(8, table_size=2, rounds=1, knockout=8)
    League.objects.update(name="W" * 50, season=12)
    rounds.start_now(league.pk, league.organiser)
    finish_round(league)
    name = live_games(fresh(league))[0].name
    assert (len(name), name.lstrip("W")) == (80, "…, season 12: quarter-finals, table 1")
