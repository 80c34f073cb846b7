"""A moderator's actions on a game: who may take each, and what the table is told."""

from datetime import timedelta

import pytest

from games.audit import audit_log
from games.engine.refusals import Refusal
from games.models import AuditEntry, Game, Notice
from games.moderation import sanctions
from games.moderation.actions import ACTIONS, MOST_A_DAY_BY_A_HOST, act
from games.moderation.handlers import Particulars
from games.moderation.powers import Forbidden
from games.play import moves
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.support.moderators import group_of, staff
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

LIGHT = {"nudge", "extend", "replace", "withdraw"}
JUDGING = {"rewind", "adjudicate", "correct", "void", "reveal"}


def seat_of(game, user):
    return game.seats.get(user=user).number


def host_not_waited_for(count=3, **terms):
    game = start(count, **terms)
    (late,) = waiting(game)
    host = next(seat.user for seat in game.seats.all() if seat.user != late)
    Game.objects.filter(pk=game.pk).update(host=host)
    return game, host, late


def forbidden_to(game, user):
    """With no reason nothing is done, and only a lack of power is refused sooner."""
    found = set()
    for name in ACTIONS:
        with pytest.raises(Refusal) as refused:
            act(game.pk, user, name, "")
        found |= {name} if refused.type is Forbidden else set()
    return found


def test_who_may_take_each_action():
    ada, ben, cleo = players(3)
    organiser, outsider, mo = player("Olga"), player("Otto"), staff()
    group_of(outsider, ada, ben, name="Another club")
    game = start([ada, ben, cleo], group=group_of(organiser, ada, ben, cleo))
    assert forbidden_to(game, ben) == forbidden_to(game, outsider) == set(ACTIONS)
    assert forbidden_to(game, ada) == set(ACTIONS) - LIGHT
    assert forbidden_to(game, organiser) == forbidden_to(game, mo) == {"reveal"}
    assert forbidden_to(game, staff("Tess", reveals=True)) == forbidden_to(game, None) == set()
    assert forbidden_to(game, staff("Cleo", reveals=True)) == JUDGING
    trusted = player("Tess", is_staff=False)
    assert forbidden_to(game, trusted) == set(ACTIONS)
    assert not AuditEntry.objects.filter(game=game)


def test_a_replaced_player_is_still_not_impartial():
    mo = staff(reveals=True)
    game = start([*players(2), mo])
    act(game.pk, None, "replace", "Busy.", Particulars(seat=2))
    assert forbidden_to(game, mo) == JUDGING


def prepared(name):
    """A game in which the action can be taken, and an order for it."""
    game = start(3)
    order = Particulars(seat=seat_of(game, waiting(game)[0]), point=1, places=[1, 2, 3])
    if name in ("resume", "correct"):
        act(game.pk, None, {"resume": "pause", "correct": "void"}[name], "Earlier.")
    if name == "withdraw":
        act(
            game.pk,
            None,
            "replace",
            "Earlier.",
            Particulars(seat=order.seat, substitute="z@example.org"),
        )
    Game.objects.filter(pk=game.pk).update(fault="KeyError in play" * (name == "retry"))
    return game, order


@pytest.mark.parametrize("name", ACTIONS)
def test_every_action_is_announced_with_its_reason_and_audited(name):
    game, order = prepared(name)
    Notice.objects.all().delete()
    reason = "Asked for by <b>{p0}</b> & co."
    act(game.pk, staff(reveals=True), name, f" {reason}\0\n", order)
    assert reason in log_of(game).replace("\N{WORD JOINER}", "")
    for user in players(3):
        (notice,) = user.notices.all()
        assert notice.text.startswith("Mo (moderator) ")
        assert f"Reason: {reason}" in notice.text
    line = audit_log.lines(audit_log.entries())[0]
    assert (line.actor, line.action, line.reason, line.game_id) == ("Mo", name, reason, game.pk)


def test_a_pause_stops_clocks_and_moves_and_a_resume_calls_the_player_again(clock):
    game, mo = start(3), staff()
    (first,) = waiting(game)
    before, order = seen_by(game, first), good_move(game, first)
    act(game.pk, mo, "pause", "Looking into it.")
    with pytest.raises(Refusal, match="paused"):
        moves.submit(game.pk, first, [order], before.prompt_id)
    clock.run(days=40)
    act(game.pk, mo, "resume", "All is well.")
    moved = seen_by(game, first).me.deadline - before.me.deadline
    assert abs(moved - timedelta(days=40)) < timedelta(seconds=30)
    notice = first.notices.latest("id")
    assert (notice.kind, notice.decision) == ("turn", before.decision)
    play(game, first, order)


def test_the_safe_move_is_told_to_its_own_seat_only_and_is_no_miss():
    game, mo = start(3), staff()
    (first,) = waiting(game)
    done = act(game.pk, mo, "default", "Stuck.")
    assert "played for you" in first.notices.latest("id").text
    assert game.notices.filter(text__contains="played for you").count() == 1
    assert done.line == f"Mo (moderator) played the safe move for {first.name}."
    move = game.moves.latest("number")
    assert (move.kind, move.user, move.closes) == ("repair", None, False)
    with pytest.raises(Refusal, match="several players"):
        act(game.pk, mo, "default", "Stuck.")


def test_a_host_replaces_only_an_absent_player(clock):
    game, host, late = host_not_waited_for()
    order = Particulars(seat=seat_of(game, late))
    with pytest.raises(Refusal, match="not absent"):
        act(game.pk, host, "replace", "Slow.", order)
    clock.skip(hours=49)
    act(game.pk, host, "replace", "Slow.", order)
    assert game.seats.get(number=order.seat).status == "bot"
    assert "Reason: Slow." in late.notices.latest("id").text


def test_a_seated_moderator_cannot_favour_themselves():
    game, rival, late = host_not_waited_for()
    for name in ("default", "replace"):
        with pytest.raises(Refusal, match="not absent"):
            act(game.pk, staff(rival.name), name, "Mine.", Particulars(seat=seat_of(game, late)))
    with pytest.raises(Refusal, match="your own seat"):
        act(game.pk, staff(late.name), "extend", "Mine.")


def test_a_host_cannot_pester(clock):
    game, host, late = host_not_waited_for()
    act(game.pk, host, "nudge", "Your go.")
    assert late.notices.latest("id").kind == "reminder"
    with pytest.raises(Refusal, match="once in 6 hours"):
        act(game.pk, host, "nudge", "Your go.")
    clock.skip(hours=7)
    act(game.pk, host, "nudge", "Your go.")


def test_a_hosts_reasons_are_no_way_round_a_mute_or_to_flood_the_table(clock):
    game, host, _ = host_not_waited_for()
    sanctions.impose_at_table(None, game.pk, seat_of(game, host), "mute", "Rude.", 3600)
    with pytest.raises(Refusal, match="muted"):
        act(game.pk, host, "nudge", "Rude again.")
    clock.skip(hours=2)
    for _ in range(MOST_A_DAY_BY_A_HOST):
        act(game.pk, host, "extend", "Rude again.", Particulars(seconds=1))
    with pytest.raises(Refusal, match="actions a day"):
        act(game.pk, host, "extend", "Rude again.", Particulars(seconds=1))


def test_a_mistaken_invitation_is_withdrawn_but_not_by_a_rival():
    game, zed, mo = start(3), player("Zed"), staff()
    act(game.pk, mo, "replace", "Away.", Particulars(seat=1, substitute=zed.email))
    with pytest.raises(Refusal, match="No invitation that you can withdraw"):
        act(game.pk, game.host, "withdraw", "He is too good.", Particulars(seat=1))
    act(game.pk, mo, "withdraw", "A wrong address.", Particulars(seat=1))
    with pytest.raises(Refusal), locked_game(game.pk) as table:
        invitations.accept(table, zed)
    assert game.seats.get(number=1).user.name == "Ben"


@pytest.mark.parametrize("respite", ["pause", "extend"])
def test_a_substitute_for_a_late_player_can_accept_after_the_deadline_is_put_off(clock, respite):
    game, zed = start(3), player("Zed")
    late = seat_of(game, waiting(game)[0])
    clock.skip(hours=49)
    act(game.pk, None, "replace", "Late.", Particulars(seat=late, substitute=zed.email))
    act(game.pk, None, respite, "Until Zed answers.")
    with locked_game(game.pk) as table:
        assert invitations.accept(table, zed).number == late


def test_the_log_does_not_blame_a_substitute_for_their_seats_past(clock):
    game, zed = start(3), player("Zed")
    (late,) = waiting(game)
    clock.run(hours=61)
    act(
        game.pk,
        None,
        "replace",
        "Gone.",
        Particulars(seat=seat_of(game, late), substitute=zed.email),
    )
    with locked_game(game.pk) as table:
        invitations.accept(table, zed)
    assert f"{late.name} ran out of time" in log_of(game)
    assert "for Zed" not in log_of(game)


def test_whoever_moderates_a_game_can_never_sit_in_it():
    game, mo, max_ = start(3), staff(), staff("Max")
    with pytest.raises(Refusal, match="moderated"):
        act(game.pk, mo, "replace", "Me.", Particulars(seat=1, substitute=mo.email))
    act(game.pk, mo, "replace", "Away.", Particulars(seat=1, substitute=max_.email))
    act(game.pk, max_, "pause", "Before I accept.")
    with pytest.raises(Refusal, match="moderated"), locked_game(game.pk) as table:
        invitations.accept(table, max_)


def test_a_reveal_gives_the_moderator_what_the_player_sees_and_stores_none_of_it():
    game = start(3)
    ben = game.seats.get(number=1).user
    (hand,) = act(game.pk, staff(reveals=True), "reveal", "A bug.", Particulars(seat=1)).hands
    assert (hand.player, hand.sections) == ("Ben", seen_by(game, ben).board.private)
    assert audit_log.lines(audit_log.entries())[0].deed == "looked at the hidden cards of Ben"


def test_a_result_is_adjudicated_corrected_and_voided():
    game, mo = start(3), staff()

    def result():
        return list(game.seats.values_list("place", "score"))

    act(game.pk, mo, "adjudicate", "Out of time.", Particulars(places=[1, 1, 2], scores=[5, 5, -1]))
    assert result() == [(1, 5), (1, 5), (3, -1)]
    assert not waiting(game)
    act(game.pk, mo, "correct", "Miscounted.", Particulars(places=[2, 1, 3]))
    assert result() == [(2, 5), (1, 5), (3, -1)]
    assert seen_by(game, None).table.summary.endswith("1. Ben; 2. Ada; 3. Cleo.")
    act(game.pk, mo, "void", "Collusion.")
    assert result() == [(None, None)] * 3


@pytest.mark.parametrize("places", [[], [1, 2], [0, 1, 2], [1, 2, 4], [1, 2, 3, 3]])
def test_a_bad_result_is_refused(places):
    with pytest.raises(Refusal, match="place from 1 to 3"):
        act(start(3).pk, None, "adjudicate", "Done.", Particulars(places=places))


def test_teammates_share_a_place():
    game = start(4)
    for seat in game.seats.all():
        game.seats.filter(pk=seat.pk).update(team=seat.number % 2)
    with pytest.raises(Refusal, match="Teammates"):
        act(game.pk, None, "adjudicate", "Done.", Particulars(places=[1, 2, 2, 2]))
    act(game.pk, None, "adjudicate", "Done.", Particulars(places=[3, 1, 3, 1]))
    assert list(game.seats.values_list("place", flat=True)) == [2, 1, 2, 1]


def test_voiding_a_lobby_cancels_it():
    game = lobbies.create_table(player(), lobbies.Terms(rules="antidote", capacity=3))
    assert act(game.pk, staff(), "void", "Spam.").line.endswith("cancelled the table.")
    assert Game.objects.get(pk=game.pk).status == "cancelled"


def test_an_action_chosen_on_an_old_page_is_refused():
    game = start(3)
    (first,) = waiting(game)
    play(game, first, good_move(game, first))
    with pytest.raises(Refusal, match="moved on"):
        act(game.pk, None, "default", "Stuck.", Particulars(seat=0, stamp=game.stamp))


def test_a_game_set_aside_is_swept_at_once_when_it_is_tried_again(clock):
    game = start(3)
    Game.objects.filter(pk=game.pk).update(state=b"broken")
    clock.run(days=3)
    Game.objects.filter(pk=game.pk).update(state=game.state)
    clock.run(seconds=1)
    assert "ran out of time" not in log_of(game)
    act(game.pk, None, "retry", "The fix is installed.")
    clock.run(seconds=1)
    assert "ran out of time" in log_of(game)


def test_a_game_whose_state_is_broken_is_mended_by_a_rewind(clock):
    game = start(2, options={"rounds": "1"})
    Game.objects.filter(pk=game.pk).update(state=b"Rubiximab")
    clock.run(days=3)
    assert Game.objects.get(pk=game.pk).fault
    with pytest.raises(Refusal, match="rules failed") as refused:
        act(game.pk, None, "default", "Stuck.")
    assert "Rubiximab" not in str(refused.value)
    act(game.pk, None, "rewind", "Broken.", Particulars(point=1))
    assert (play_to_the_end(game).ending, game.fault) == ("played", "")
