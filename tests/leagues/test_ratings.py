import pytest
from openskill.models import BradleyTerryFull

from games.leagues import profiles, ratings
from games.leagues.models import Rating
from games.leagues.scoring.results import Conduct, Finish
from games.leagues.scoring.skill import Skill, after_game
from games.play.clocks import absence
from games.play.transaction import locked_game
from tests.leagues.season import declare, sweep, void
from tests.support.tables import good_move, play, player, players, start, waiting

pytestmark = pytest.mark.usefixtures("clock")


def played(people, places, **terms):
    game = start(people, **terms)
    declare(game, places)
    sweep()
    return game


def mus(people):
    skills = ratings.skills("antidote", [user.pk for user in people])
    return [skills[user.pk].mu if user.pk in skills else None for user in people]


def test_duels_and_tables_are_rated_as_openskill_rates_them():
    ada, ben, cleo = people = players(3)
    played([ada, ben], [1, 2])
    played(people, [3, 1, 1])
    model = BradleyTerryFull()
    first, second = model.rate([[model.rating()], [model.rating()]], ranks=[1, 2])
    expected = model.rate([first, second, [model.rating()]], ranks=[3, 1, 1])
    assert mus([ada, ben, cleo]) == pytest.approx([team[0].mu for team in expected])


def test_teammates_move_together():
    people = players(9)
    played(people, [1, 2, 3] * 3)
    after = mus(people)
    assert after[0] > after[1] > after[2]
    assert after == after[:3] * 3


def test_a_better_place_never_gains_less():
    finishes = [Finish(1, 1), Finish(2, 1), Finish(3, 3), Finish(4, 4)]
    after = after_game(finishes, {}, [1, 2, 3, 4])
    assert after[1] == after[2]
    assert after[2].mu > Skill().mu > after[3].mu > after[4].mu


def test_whoever_leaves_a_winning_team_loses_rating():
    left = Finish(2, 3, team=0, conduct=Conduct.RESIGNED)
    finishes = [Finish(1, 1, team=0), left, Finish(3, 2, team=1), Finish(4, 2, team=1)]
    after = after_game(finishes, {}, [1, 2, 3, 4])
    assert after[1].mu > Skill().mu > after[2].mu


def test_practice_and_games_against_bots_alone_do_not_count():
    ada, ben = players(2)
    played([ada, ben], [1, 2], is_practice=True)
    played([ada], [1, 2], bots=1)
    assert not Rating.objects.exists()
    played([ada, ben], [2, 3, 1], bots=1)
    assert mus([ada])[0] > Skill().mu


def test_voiding_an_old_game_leaves_ratings_as_if_it_had_never_been():
    people = players(6)
    ada, ben, cleo, dev, esme, finn = people
    first = played([ada, ben], [1, 2])
    for a, b, c in ((ada, ben, cleo), (dev, esme, finn)):
        played([b, c], [1, 2])
        played([c, a], [1, 2])
    assert mus(people[:3]) != mus(people[3:])
    void(first)
    sweep()
    assert mus(people[:3]) == mus(people[3:])
    assert list(ada.ratings.values_list("games", flat=True)) == [1]


def test_a_seat_that_two_people_played_rates_neither():
    people, zed = players(3), player("Zed")
    game = start(people)
    (mover,) = waiting(game)
    play(game, mover, good_move(game, mover))
    with locked_game(game.pk) as table:
        absence.hand_over(table, table.seat_of(mover), zed)
    declare(game)
    sweep()
    assert {rating.user for rating in Rating.objects.all()} == set(people) - {mover}


def test_a_career_counts_only_the_games_that_its_reader_may_see():
    ada, ben, cleo = players(3)
    played([ada, ben], [1, 2], is_public=True)
    played([ada, cleo], [2, 1])
    played([ada, cleo], [1, 1])
    void(played([ada, cleo], [1, 2]))
    sweep()
    (own,), (outside,) = profiles.careers(ada, ada), profiles.careers(ada, ben)
    assert own.record == profiles.Tally(won=1, drawn=1, lost=1)
    assert own.rivals[0] == (cleo.pk, "Cleo", profiles.Tally(drawn=1, lost=1))
    assert (len(own.history), len(outside.history)) == (3, 1)
    assert outside.rivals == [(ben.pk, "Ben", profiles.Tally(won=1))]
