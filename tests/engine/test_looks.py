"""The players of `simulate --looks`."""

from itertools import islice

import pytest

from games.engine import Dice, Setup
from games.engine.boards.taps import taps_for
from games.engine.looks import looks_of, play_by_tap
from games.engine.match import Match
from games.engine.options import offered
from games.engine.simulation import simulate
from games.rules import registered, rules_named


def test_each_player_looks_so_often_at_the_same_hours_every_day():
    looks = list(islice(looks_of(3, 2, Dice("hours")), 60))
    assert looks == sorted(looks)
    hours = [{round(day % 1, 6) for day, who in looks if who == seat} for seat in range(3)]
    assert [len(own) for own in hours] == [2, 2, 2]
    assert hours[0] != hours[1]
    assert 9 < looks[-1][0] <= 10


@pytest.mark.parametrize("slug", registered())
def test_every_move_is_one_that_the_mail_offers(slug, monkeypatch):
    match, dice = Match.start(rules_named(slug), Setup(2, "taps"))[0], Dice("taps")
    sent, play = [], match.play
    monkeypatch.setattr(match, "play", lambda seat, lines: sent.append(lines) or play(seat, lines))
    for _ in range(12):
        seat = match.waiting[0]
        on_offer = [tap.lines for tap in taps_for(match, seat)]
        play_by_tap(match, seat, dice)
        assert sent.pop() in on_offer
        assert not sent


def figures(slug, players, looks, games):
    rules = rules_named(slug)
    setups = [Setup(players, f"looks {n}", offered(rules.options)) for n in range(games)]
    return simulate(rules, setups, looks=looks)


def test_more_looks_make_a_shorter_game():
    seldom, often = (figures("antidote", 3, looks, games=2) for looks in (1, 8))
    assert seldom.days_median > 3 * often.days_median > 0
    assert often.mails_per_player > 5


@pytest.mark.parametrize(("slug", "players", "games"), [("antidote", 4, 15), ("labmayhem", 2, 7)])
def test_the_game_offered_first_is_over_in_twelve_days_as_the_forms_say(slug, players, games):
    rules, measured = rules_named(slug), figures(slug, players, 2, games)
    assert measured.finished == games
    assert measured.days_median <= 12
    expected = rules.expected_days(players, offered(rules.options))
    assert measured.days_median == pytest.approx(expected, rel=0.35)
