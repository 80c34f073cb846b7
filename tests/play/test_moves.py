"""`submit`, and what it leaves in the database."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.engine.refusals import Refusal, Stale
from games.models import Event, Game, Move, Notice
from games.play import moves
from games.play.transaction import locked_game
from tests.support.tables import play, play_to_the_end, player, seen_by, start, waiting

pytestmark = pytest.mark.django_db


def a_discard(game, user):
    return seen_by(game, user).prompt.default


def everything(game):
    rows = [model.objects.filter(game=game).count() for model in (Move, Event, Notice)]
    return bytes(Game.objects.get(pk=game.pk).state), rows


@pytest.mark.parametrize(("people", "bots"), [(2, 0), (1, 3), (3, 5)])
def test_a_game_is_played_to_a_result_that_everyone_is_told_once(people, bots):
    game = play_to_the_end(start(people, bots=bots, options={"rounds": "1"}))
    assert (game.status, game.ending) == ("over", "played")
    assert 1 in game.seats.values_list("place", flat=True)
    assert not game.seats.exclude(due_at=None)
    assert game.notices.filter(kind="over").count() == people


def test_the_waiting_player_gets_one_notice_and_a_deadline():
    game = start(3)
    (first,) = waiting(game)
    (notice,) = first.notices.all()
    assert (notice.kind, notice.decision) == ("turn", seen_by(game, first).decision)
    assert (seen_by(game, first).me.deadline - game.started_at).total_seconds() == 48 * 3600


def test_a_refused_move_changes_nothing():
    game = start(3)
    (first,) = waiting(game)
    other = next(seat.user for seat in game.seats.all() if seat.user != first)
    before = everything(game)
    for user, order in [(first, "discard Nonsense 9"), (other, "discard x"), (player("Zed"), "x")]:
        with pytest.raises(Refusal):
            play(game, user, order)
    assert everything(game) == before


def test_an_answer_to_an_old_prompt_is_stale():
    game = start(2)
    (first,) = waiting(game)
    old = seen_by(game, first).prompt_id
    play(game, first, a_discard(game, first))
    (second,) = waiting(game)
    play(game, second, a_discard(game, second))
    play(game, second, a_discard(game, second))
    before = everything(game)
    with pytest.raises(Stale, match="earlier position"):
        moves.submit(game.pk, first, [a_discard(game, first)], old)
    assert everything(game) == before


@pytest.mark.django_db(transaction=True)
def test_eight_answers_at_once_are_all_kept():
    game = start(9)
    (first,) = waiting(game)
    play(game, first, a_discard(game, first))
    answers = [(user, seen_by(game, user)) for user in waiting(game)]

    def answer(user, seen):
        try:
            return moves.submit(game.pk, user, [seen.prompt.default], seen.prompt_id)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(answer, *zip(*answers, strict=True)))
    assert game.moves.filter(kind="player").count() == 9
    assert len(waiting(game)) == 1


def test_a_json_field_that_is_changed_in_place_is_saved():
    game = start(2)
    with locked_game(game.pk) as table:
        table.game.former_players.append(7)
        table.game.options["note"] = {"depth": []}
    with locked_game(game.pk) as table:
        table.game.options["note"]["depth"].append(2)
    game.refresh_from_db()
    assert (game.former_players, game.options["note"]) == ([7], {"depth": [2]})


def test_an_order_alone_says_that_the_question_is_still_open():
    game = start(3)
    [user] = waiting(game)
    assert "still waiting" in str(play(game, user, "standing worthless"))
    assert "still waiting" not in str(play(game, user, "clear", a_discard(game, user)))
