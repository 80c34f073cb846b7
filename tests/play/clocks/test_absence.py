"""Players who vanish, leave, come back or are replaced."""

import pytest

from games.engine.refusals import Refusal
from games.models import Game
from games.play import projection
from games.play.clocks import pace
from games.play.commands.messages import obey
from games.play.lobby import invitations
from games.play.transaction import locked_game
from tests.support.tables import (
    good_move,
    log_of,
    play,
    play_to_the_end,
    player,
    players,
    seen_by,
    start,
    waiting,
)

pytestmark = pytest.mark.django_db
ONE_ROUND = {"rounds": "1"}


def vanish(clock, game, user, misses):
    for _ in range(misses):
        while user not in (asked := waiting(game)) or len(asked) > 1:
            other = next(other for other in asked if other != user)
            play(game, other, good_move(game, other))
        clock.run_to(seen_by(game, user).me.expires_at)


def test_after_three_misses_a_bot_holds_the_seat_until_it_is_reclaimed(clock):
    people = players(3)
    game, ada = start(people), people[0]
    vanish(clock, game, ada, 2)
    assert seen_by(game, ada).me.status == "human"
    vanish(clock, game, ada, 1)
    assert seen_by(game, ada).me.status == "held"
    assert "A bot holds the seat" in log_of(game)
    assert "reply with “reclaim”" in ada.notices.latest("pk").text
    assert pace.reliability(ada).missed == 3
    obey(game.pk, ada, [], "an old prompt", by_mail=True)
    assert seen_by(game, ada).me.status == "held"
    obey(game.pk, ada, ["reclaim"], "an old prompt", by_mail=True)
    assert seen_by(game, ada).me.status == "human"


def test_a_real_move_resets_the_count_of_misses(clock):
    people = players(3)
    game, ada = start(people), people[0]
    vanish(clock, game, ada, 2)
    while ada not in (asked := waiting(game)):
        play(game, asked[0], good_move(game, asked[0]))
    play(game, ada, good_move(game, ada))
    vanish(clock, game, ada, 2)
    assert seen_by(game, ada).me.status == "human"
    assert pace.reliability(ada).percent == 20


def test_a_table_that_everyone_has_left_ends_as_abandoned(clock):
    game = start(3)
    for _ in range(12):
        clock.run(days=3)
    game.refresh_from_db()
    assert (game.status, game.ending) == ("over", "abandoned")
    assert [n.headline[:9] for n in game.notices.filter(kind="over")] == ["Game over"] * 3


def test_at_a_forfeit_table_a_late_duellist_loses(clock):
    game = start(2, absence="forfeit")
    (late,) = waiting(game)
    clock.run(hours=61)
    assert (Game.objects.get().ending, seen_by(game, late).me.place) == ("conceded", 2)


def test_resigning_asks_first_then_leaves_a_bot_and_last_place():
    people = players(3)
    game, ada = start(people, options=ONE_ROUND), people[0]
    assert "resign confirm" in str(obey(game.pk, ada, ["Resign."], ""))
    assert seen_by(game, ada).me.status == "human"
    obey(game.pk, ada, ["resign confirm"], "")
    assert seen_by(game, ada).board.private == ()
    play_to_the_end(game)
    places = list(game.seats.values_list("place", flat=True))
    assert (places[0], min(places[1:])) == (3, 1)


def test_a_substitute_takes_the_seat_only_by_accepting_and_the_old_player_is_shut_out():
    people = players(3)
    game, zed = start(people), player("Zed")
    (old,) = waiting(game)
    before = seen_by(game, old)
    with locked_game(game.pk) as table:
        invitations.invite_substitute(table, people[0], table.seat_of(old), zed.email)
    assert seen_by(game, zed).me is None
    obey(game.pk, zed, ["join"], "", by_mail=True)
    assert waiting(game) == [zed]
    assert seen_by(game, zed).board.private == before.board.private
    assert zed.notices.latest("pk").kind == "turn"
    assert "no seat" in str(obey(game.pk, old, ["discard x"], before.prompt_id))
    assert not projection.may_see(game, projection.seats_of(game), old)
    with pytest.raises(Refusal, match="has not sat"), locked_game(game.pk) as table:
        invitations.invite_substitute(table, zed, table.seats[0], old)


def test_practice_does_not_count_towards_reliability():
    ada = player()
    play_to_the_end(start([ada], bots=2, options=ONE_ROUND))
    assert pace.reliability(ada).percent is None


def test_a_substitute_cannot_take_the_seat_of_a_player_who_came_back(clock):
    game, zed = start(3), player("Zed")
    (late,) = waiting(game)
    clock.run(hours=49)
    with locked_game(game.pk) as table:
        invitations.invite_substitute(table, None, table.seat_of(late), zed)
    play(game, late, good_move(game, late))
    assert f"{late.name} is back" in str(obey(game.pk, zed, ["join"], ""))
    assert seen_by(game, zed).me is None


def test_two_duellists_who_run_out_together_both_forfeit(clock):
    game = start(2, absence="forfeit")
    while len(asked := waiting(game)) < 2:  # until a discard is forced on both
        (user,) = asked
        play(game, user, f"pass left {seen_by(game, user).view.mine.hand[0].name}")
    clock.run(hours=61)
    assert Game.objects.get().ending == "abandoned"
    assert list(game.seats.values_list("status", "place")) == [("forfeited", None)] * 2
