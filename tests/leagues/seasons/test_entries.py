from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.refusals import Faults, Refusal
from games.leagues.groups import playgroups
from games.leagues.models import League
from games.leagues.seasons import entries, rounds
from games.leagues.seasons.plan import Format
from games.models import Seat
from games.play.clocks import absence
from games.play.transaction import locked_game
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
    play_out,
    points_of,
    start_season,
    sweep,
    table_of,
)
from tests.support.tables import player, players

pytestmark = pytest.mark.usefixtures("clock")


def join_late(league, name):
    user = player(name)
    playgroups.join(league.group_id, user, league.group.join_code)
    entries.enter(league.pk, user)
    return user


def test_only_members_can_enter():
    with pytest.raises(Refusal, match="Join the group first"):
        entries.enter(open_season(2).pk, player("Zed"))


def test_a_withdrawal_forfeits_the_game_and_gives_later_opponents_a_walkover():
    ada, *_ = people = players(4)
    league = start_season(people, format=Format.ROUND_ROBIN)
    entries.withdraw(league.pk, ada)
    assert points_of(finish_season(league)) == {"Ben": 3, "Cleo": 2, "Dev": 1, "Ada": 0}
    assert sum("Ada" in pair for pair in meetings(league)) == 1
    assert table_of(league)[-1].withdrawn


def test_a_late_joiner_plays_from_the_next_round_until_the_last_is_drawn():
    league = start_season(3, format=Format.SWISS, rounds=2)
    zed = join_late(league, "Zed")
    assert all(zed not in people_at(game) for game in live_games(league))
    finish_round(league)
    assert game_of(league, zed)
    with pytest.raises(Refusal, match="too late"):
        join_late(league, "Yan")


def test_a_late_joiner_needs_a_free_place_in_a_round_robin():
    league = start_season(3, format=Format.ROUND_ROBIN)
    join_late(league, "Zed")
    with pytest.raises(Refusal, match="no free place"):
        join_late(league, "Yan")
    entries.withdraw(league.pk, player("Ben"))
    join_late(league, "Yan")
    with pytest.raises(Refusal, match="no free place"):
        entries.enter(league.pk, player("Ben"))
    met = meetings(finish_season(league))
    assert len(met) == len(set(map(tuple, met))) == 1 + 2 + 2


def test_a_substitute_plays_for_the_entrant_who_was_drawn():
    ada, ben = players(2)
    league = start_season([ada, ben], format=Format.ROUND_ROBIN)
    game = game_of(league, ben)
    with locked_game(game.pk) as table:
        absence.hand_over(table, table.seat_of(ben), player("Zed"))
    declare(game, [2 if user == ada else 1 for user in people_at(game)])
    assert points_of(league) == {"Ben": 1, "Ada": 0}


def test_a_bot_held_seat_scores_nothing_and_two_in_a_row_withdraw_the_player():
    *_, cleo = people = players(3)
    league = start_season(people, table_size=3, rounds=3, points=(5, 3, 1))
    for _ in range(2):
        game = game_of(league, cleo)
        with locked_game(game.pk) as table:
            absence.hold(table, table.seat_of(cleo), "Away.")
        play_out(game)
        sweep()
    points = points_of(league)
    assert (points["Cleo"], points["Ada"] + points["Ben"]) == (0, 2 * (5 + 3))
    assert "absent from 2 games in a row" in news_for(cleo)[-1].text
    assert cleo not in people_at(live_games(league)[0])


def test_a_suspended_player_sits_out_and_comes_back(clock):
    league = start_season(4, rounds=3)
    dev = player("Dev", suspended_until=timezone.now() + timedelta(days=1))
    finish_round(league)
    assert dev not in people_at(live_games(league)[0])
    clock.skip(days=2)
    finish_round(league)
    assert dev in people_at(live_games(league)[0])


def test_leaving_the_group_or_the_site_withdraws_a_player():
    ada, ben, cleo, dev = people = players(4)
    league = start_season(people, rounds=3)
    game = game_of(league, ben)
    playgroups.leave(league.group_id, ben)
    assert game.seats.get(user=ben).status == Seat.Status.FORFEITED
    player("Cleo", is_active=False)
    finish_round(league)
    assert set(people_at(live_games(league)[0])) == {ada, dev}
    assert {row.player for row in table_of(league) if row.withdrawn} == {ben.name, cleo.name}
    playgroups.forget(ada)
    sweep()
    assert fresh(league).status == League.Status.FINISHED
    assert league.group.memberships.get(role="owner").user == dev


@pytest.mark.parametrize("locked", [True, False])
def test_decks_are_checked_copied_and_locked_if_the_season_says_so(locked):
    ada, ben = players(2)
    league = open_season(
        [ada, ben], "labmayhem", format=Format.DOUBLE_ROUND_ROBIN, lock_decks=locked
    )
    first, second, *_ = entries.decks_on_offer(league, ada).items()
    with pytest.raises(Faults):
        entries.choose_deck(league.pk, ada, "Mine", "4 No Such Card")
    chosen = entries.choose_deck(league.pk, ada, *first).text
    rounds.start_now(league.pk, ada)
    given = game_of(league, ben).seats.get(user=ben).deck
    assert game_of(league, ada).seats.get(user=ada).deck == chosen
    if locked:
        with pytest.raises(Refusal, match="locked"):
            entries.choose_deck(league.pk, ada, *second)
    else:
        chosen = entries.choose_deck(league.pk, ada, *second).text
    finish_round(league)
    decks = dict(game_of(league, ada).seats.values_list("user", "deck"))
    assert decks == {ada.pk: chosen, ben.pk: given}
