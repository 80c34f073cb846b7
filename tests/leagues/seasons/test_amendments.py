from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from games.engine.refusals import Refusal
from games.leagues.models import League
from games.leagues.seasons import amendments, entries, lifecycle, overruns, rounds
from games.leagues.seasons.plan import Format, Plan
from games.play.clocks.arithmetic import Clock
from games.play.clocks.durations import DAY
from games.rules import rules_named
from tests.leagues.season import (
    finish_round,
    fresh,
    live_games,
    news_for,
    open_season,
    start_season,
    sweep,
)
from tests.support.tables import player, players

pytestmark = pytest.mark.usefixtures("clock")


def in_days(days):
    return timezone.now() + timedelta(days=days)


def change_all(league, plan=None, starts_at=None, **terms):
    amendments.before_the_start(
        league.pk,
        league.organiser,
        replace(lifecycle.terms_of(league), **terms),
        plan or league.plan,
        starts_at=starts_at or league.starts_at,
        ends_at=league.ends_at,
    )


def change_pace(league, by=None, **changes):
    now = fresh(league)
    present = {
        "name": now.name,
        "clock": now.terms.clock,
        "absence": now.terms.absence,
        "round_length": now.plan.round_length,
        "renews": now.plan.renews,
        "ends_at": now.ends_at,
    }
    amendments.under_way(league.pk, by or league.organiser, **present | changes)


def days_left(league):
    return round((league.rounds.latest("number").closes_at - timezone.now()) / timedelta(1), 2)


def test_before_the_start_even_the_game_can_change_and_the_players_are_told(clock):
    league = open_season(4)
    swiss = Plan(format=Format.SWISS)
    change_all(league, swiss, starts_at=in_days(5), rules="labmayhem", options={})
    told = news_for(player("Ben"))[-1]
    assert told.headline == "Winter: new terms"
    assert "Game: Lab Mayhem." in told.text
    assert "It starts Sat 9 Jan" in told.text
    assert "Substitutes" not in told.text
    clock.skip(days=4)
    sweep()
    assert not live_games(league)
    clock.skip(days=2)
    sweep()
    assert [game.rules for game in live_games(league)] == ["labmayhem"] * 2
    with pytest.raises(Refusal, match="moved on"):
        change_all(league)


def test_a_deck_that_new_terms_forbid_is_dropped_and_its_player_told():
    ada, ben = players(2)
    league = open_season([ada, ben], "labmayhem", format=Format.SWISS)
    name, text = next(iter(entries.decks_on_offer(league, ben).items()))
    entries.choose_deck(league.pk, ben, name, text)
    change_all(league, clock=Clock(limit=DAY))
    assert league.entrants.get(user=ben).deck_name == name
    card = next(line for line in text.splitlines() if line[:1].isdigit()).partition(" ")[2]
    change_all(league, card_set=rules_named("labmayhem").decks.standard_set().replace(card, "Zed"))
    assert league.entrants.get(user=ben).deck == ""
    assert "Winter: choose another deck" in [notice.headline for notice in news_for(ben)]
    rounds.start_now(league.pk, ada)
    assert live_games(league)


def test_an_end_date_set_late_is_shared_by_the_round_in_play_and_those_to_come(clock):
    league = start_season(4, rounds=3, knockout=2)
    clock.skip(days=2)
    change_pace(league, ends_at=in_days(38))
    assert days_left(league) == 8
    change_pace(league, ends_at=None)
    assert days_left(league) == 26
    with pytest.raises(Refusal, match="too near"):
        change_pace(league, ends_at=in_days(3.9))


def test_the_knockout_in_play_shares_a_new_end_date_too():
    league = start_season(4, rounds=1, knockout=4)
    finish_round(league)
    change_pace(league, ends_at=in_days(10))
    assert days_left(league) == 5


def test_a_shorter_round_keeps_its_extension_and_gives_a_days_notice(clock):
    league = start_season(4)
    overruns.extend(league.pk, league.organiser, 2 * DAY)
    change_pace(league, round_length=14 * DAY)
    assert days_left(league) == 16
    clock.skip(days=10)
    change_pace(league, round_length=3 * DAY)
    assert days_left(league) == 1
    assert "Round 1 closes by Fri 15 Jan" in news_for(player("Ben"))[-1].text
    clock.skip(hours=25)
    sweep()
    assert (league.rounds.count(), days_left(league)) == (2, 3)


def test_a_new_clock_applies_from_the_next_round_and_a_new_name_sends_no_mail():
    league, ben = start_season(4), player("Ben")
    with pytest.raises(Refusal, match="Only an organiser"):
        change_pace(league, by=ben, name="Mine")
    before = news_for(ben)
    change_pace(league, name="Spring")
    assert (news_for(ben), days_left(league)) == (before, 28)
    change_pace(league, clock=Clock(limit=DAY))
    assert live_games(league)[0].clock["limit"] == 60 * DAY
    finish_round(league)
    (game,) = live_games(league)
    assert (game.name, game.clock["limit"]) == ("Spring: round 2, table 1", DAY)
    assert fresh(league).status == League.Status.RUNNING
