"""Rewinding: it keeps the history, cancels old prompts and gives nothing away."""

import random

import pytest

from games.engine.parsing.hints import hints
from games.engine.refusals import Refusal, Stale
from games.models import Game
from games.moderation.actions import act
from games.moderation.handlers import Particulars
from games.play import moves, projection, repairs
from games.rules import registered
from tests.support.tables import good_move, log_of, play, play_to_the_end, seen_by, start, waiting

pytestmark = pytest.mark.django_db


def points(game, **which):
    return repairs.rewind_points(Game.objects.get(pk=game.pk), projection.seats_of(game), **which)


def move_on(game, count=1):
    for _ in range(count):
        user = waiting(game)[0]
        play(game, user, good_move(game, user))


def rewind(game, point):
    return act(game.pk, None, "rewind", "A mistake.", Particulars(point=point))


def views(game):
    return [seen_by(game, seat.user).view for seat in projection.seats_of(game)]


@pytest.mark.parametrize("rules", registered())
def test_every_point_brings_back_what_each_player_saw_and_the_game_goes_on(rules):
    game, choose, first_seen = start(2, rules=rules), random.Random(7), {}
    for step in range(1, 13):
        first_seen.setdefault(points(game)[0].number, views(game))
        move_on(game)
        if step % 4 == 0:
            point = choose.choice([p.number for p in points(game) if p.number in first_seen])
            rewind(game, point)
            assert views(game) == first_seen[point]
            assert points(game)[0].number == point


def test_a_rewind_keeps_the_history_and_makes_old_prompts_stale():
    game = start(2, options={"rounds": "1"})
    (first,) = waiting(game)
    old, order = seen_by(game, first), good_move(game, first)
    move_on(game, 3)
    log = log_of(game)
    rewind(game, 1)
    assert log_of(game).startswith(log)
    kept = list(game.moves.order_by("number").values_list("kind", "rewound"))
    assert kept == [("deal", False), *[("player", True)] * 3, ("repair", False)]
    with pytest.raises(Stale):
        moves.submit(game.pk, first, [order], old.prompt_id)
    notice = first.notices.latest("id")
    assert notice.kind == "turn"
    assert notice.decision == seen_by(game, first).decision != old.decision
    assert play_to_the_end(game).ending == "played"


def test_it_warns_only_if_hidden_cards_were_seen_since():
    game = start(2)
    assert rewind(game, 1).warning.endswith("played openly since stays known.")
    while not game.moves.filter(revealed=True):
        move_on(game)
    assert (points(game)[0].cards_seen_since, points(game)[-1].cards_seen_since) == (False, True)
    assert "Hidden cards were seen" in rewind(game, 1).warning
    assert "Hidden cards were seen" in log_of(game)


def test_a_secret_standing_order_leaves_no_trace_in_the_points():
    game = start(3)
    before = points(game)
    idle = next(seat.user for seat in game.seats.all() if not seat.decision)
    play(game, idle, next(h.examples[0] for h in timeless_hints(game, idle)))
    act(game.pk, None, "nudge", "An announcement is filed under the latest move.")
    assert game.moves.count() == 2
    assert points(game) == before
    move_on(game)
    assert [point.number for point in points(game)] == [2, 1]


def timeless_hints(game, user):
    return [hint for hint in hints(seen_by(game, user).prompt) if hint.examples]


def test_undoing_a_timeout_gives_the_seat_back(clock):
    game = start(3, absence="forfeit")
    (late,) = waiting(game)
    clock.run(hours=61)
    assert game.seats.get(user=late).status == "forfeited"
    rewind(game, 1)
    assert waiting(game) == [late]


def test_a_position_that_will_not_open_hides_none_before_it():
    game = start(2)
    move_on(game, 2)
    every = points(game)
    game.moves.filter(number=3).update(snapshot=b"broken")
    assert points(game) == every[1:]


def test_a_finished_game_is_never_reopened():
    game = start(2)
    act(game.pk, None, "void", "Done.")
    with pytest.raises(Refusal, match="shuffle is public"):
        rewind(game, 1)


@pytest.mark.parametrize("point", [-1, 0, 2, 10**30])
def test_a_point_that_is_rewound_or_unknown_is_refused(point):
    game = start(3)
    move_on(game)
    rewind(game, 1)
    with pytest.raises(Refusal, match="not a point"):
        rewind(game, point)


def test_older_points_come_a_page_at_a_time(monkeypatch):
    game = start(2)
    move_on(game, 6)
    every = points(game)
    monkeypatch.setattr(repairs, "MOST_POINTS", 2)
    assert points(game) + points(game, before=every[1].number) == every[:4]
