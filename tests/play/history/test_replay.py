"""The replay shows each reader what they saw then, and everything once the game is over."""

import pytest

from games.play import repairs
from games.play.clocks import allowances
from games.play.history import replay
from games.play.transaction import locked_game
from games.rules import registered
from tests.support.tables import good_move, play, play_to_the_end, players, seen_by, start, waiting
from tests.web.table.pages import page_of

pytestmark = pytest.mark.django_db


def frames(game, user):
    seen = seen_by(game, user)
    return [replay.frame(seen, step + 1) for step in range(replay.frame(seen, 1).steps)]


def discard(game, user, card=0):
    play(game, user, f"discard {seen_by(game, user).view.me.hand[card].name}")


@pytest.mark.parametrize("slug", registered())
def test_a_step_is_what_the_seat_saw_after_its_move(slug):
    game, ada, views = start(2, rules=slug), players(1)[0], []
    for _ in range(12):
        user = waiting(game)[0]
        play(game, user, good_move(game, user))
        views += [seen_by(game, ada).view] * (user == ada)
    assert views
    assert [frame.view for frame in frames(game, ada) if frame.played] == views


def test_private_moves_leave_no_trace_in_anothers_replay_of_a_live_game():
    game = start(3, is_public=True)
    mover = waiting(game)[0]
    reader, schemer = (user for user in players(3) if user != mover)
    discard(game, mover)
    before = [frames(game, user) for user in (reader, None)]
    play(game, schemer, "decline all trades")
    discard(game, mover, 1)
    assert [frames(game, user) for user in (reader, None)] == before
    assert frames(game, schemer)[-1].played == f"{schemer.name}: decline all trades"

    with locked_game(game.pk) as table:  # announced just after a private move
        allowances.ask_for_pause(table, table.seat_of(reader))
    after = frames(game, reader)
    assert len(after) == len(before[0])
    assert "asks for a pause" in after[-1].lines[-1].text
    assert not any(frame.played for frame in after)


def test_another_seat_cannot_be_chosen_until_the_end():
    game, ada = start(3, options={"rounds": "1"}), players(1)[0]
    dealt = [seen_by(game, user).view.me.hand for user in players(3)]
    live = replay.frame(seen_by(game, ada), 1, seat=1)
    assert (live.view.me.hand, live.hands) == (dealt[0], [])
    assert "Every hand" not in page_of(game, ada, "/replay?seat=2")
    play_to_the_end(game)
    over = replay.frame(seen_by(game, ada), 1, seat=1)
    assert over.view.me.hand == dealt[1]
    assert [hand.view.me.hand for hand in over.hands] == dealt
    assert over.steps == game.move_count
    assert "Every hand" in page_of(game, ada, "/replay?seat=2")


def test_whoever_has_left_gets_the_public_replay():
    game, ada = start(3), players(1)[0]
    with locked_game(game.pk) as table:
        table.seat_of(ada).status = "resigned"
    assert all(frame.view.me is None and not frame.played for frame in frames(game, ada))
    assert not any(line.reader for frame in frames(game, ada) for line in frame.lines)


def test_rewound_moves_are_marked():
    game = start(3)
    mover = waiting(game)[0]
    discard(game, mover)
    with locked_game(game.pk) as table:
        repairs.rewind(table, 1)
    dealt, taken_back, rewind = frames(game, mover)
    assert [frame.rewound for frame in (dealt, taken_back, rewind)] == [False, True, False]
    assert rewind.view == dealt.view
    assert "Taken back</span>" in page_of(game, mover, "/replay?step=2")


@pytest.mark.parametrize("query", ["step=0", "step=-3", "step=x", f"step={'9' * 5000}", "seat=77"])
def test_an_odd_address_shows_the_first_step(query):
    assert "1 of 1" in page_of(start(2), players(1)[0], f"/replay?{query}")
