"""Warnings, mutes, suspensions, bans and hidden messages."""

import pytest

from games.engine.refusals import Refusal
from games.models import Game
from games.moderation import sanctions
from games.moderation.powers import Forbidden
from games.play import projection
from games.play.clocks.durations import DAY, HOUR
from games.play.commands import messages
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from games.privacy import blocks
from tests.support.moderators import group_of, staff
from tests.support.tables import log_of, player, players, seen_by, start, waiting

pytestmark = pytest.mark.django_db

TERMS = lobbies.Terms(rules="antidote", capacity=4)


def can_chat(game, user):
    return not messages.obey(game.pk, user, ["say hello"], "").refused


def test_a_suspension_hands_every_seat_to_its_tables_policy_until_it_ends(clock):
    ada, ben, cleo = players(3)
    held, duel = start([ada, ben, cleo]), start([ada, ben], absence="forfeit")
    sanctions.impose(staff(), ada, "suspension", "Abuse.", 2 * HOUR)
    assert held.seats.get(user=ada).status == "held"
    assert ada not in waiting(held)
    assert Game.objects.get(pk=held.pk).host == ben
    assert list(duel.seats.values_list("place", flat=True)) == [2, 1]
    assert "Abuse" not in log_of(held)
    assert "Reason: Abuse." in ada.notices.get(kind="moderation").text
    assert messages.obey(held.pk, ada, ["reclaim"], "").refused
    clock.run(hours=3)
    assert not messages.obey(held.pk, ada, ["reclaim"], "").refused


def test_a_ban_empties_lobby_seats_and_withdraws_invitations():
    ada, ben = players(2)
    alone, shared, invited = (lobbies.create_table(host, TERMS) for host in (ada, ada, ben))
    with locked_game(shared.pk) as table:
        lobbies.take_seat(table, ben)
    with locked_game(invited.pk) as table:
        invitations.invite(table, ben, ada)
    sanctions.impose(None, ada, "ban", "Spam.")
    assert Game.objects.get(pk=alone.pk).status == "cancelled"
    assert list(shared.seats.values_list("user", "number")) == [(ben.pk, 0)]
    assert Game.objects.get(pk=shared.pk).host == ben
    assert ada.invitations.get().status == "withdrawn"


def test_a_seat_dealt_to_a_suspended_player_is_vacated_by_the_sweep(clock):
    people = players(3)
    sanctions.impose(None, people[1], "ban", "Spam.")
    game = start(people)
    clock.run(minutes=1)
    assert game.seats.get(number=1).status == "held"


def test_a_broken_game_does_not_hold_up_a_ban():
    broken, sound = start(3), start(3)
    Game.objects.filter(pk=broken.pk).update(state=b"broken")
    sanctions.impose(None, player("Ben"), "ban", "Spam.")
    assert Game.objects.get(pk=broken.pk).fault
    assert sound.seats.get(number=1).status == "held"


def test_a_short_sanction_never_cuts_a_long_one_short(clock):
    ada = player()
    ban = sanctions.impose(None, ada, "ban", "Spam.")
    sanctions.impose(None, ada, "suspension", "More.", HOUR)
    clock.skip(minutes=30)
    sanctions.lift(None, ban, "Mistaken.")
    assert player().is_suspended
    clock.skip(minutes=31)
    assert player().may_play


def test_an_organisers_mute_reaches_one_table_and_a_staff_mute_all(clock):
    ada, ben = players(2)
    olga = player("Olga")
    ours, other = start([ada, ben], group=group_of(olga, ada, ben)), start([ada, ben])
    mute = sanctions.impose_at_table(olga, ours.pk, 1, "mute", "Rude.", HOUR)
    assert (can_chat(ours, ben), can_chat(other, ben)) == (False, True)
    sanctions.lift(olga, mute, "Sorry.")
    assert can_chat(ours, ben)
    sanctions.impose(staff(), ben, "mute", "Rude.", HOUR)
    assert (can_chat(ours, ben), can_chat(other, ben)) == (False, False)
    clock.skip(hours=2)
    assert can_chat(other, ben)


def test_an_organiser_has_no_power_beyond_the_groups_games():
    ada, ben = players(2)
    olga = player("Olga")
    ours, other = start([ada, ben], group=group_of(olga, ada, ben)), start([ada, ben])
    can_chat(other, ben)
    by_staff = sanctions.impose_at_table(staff(), ours.pk, 1, "mute", "Rude.", DAY)
    site_wide = sanctions.impose(None, ben, "warning", "Rude.")
    for attempt in [
        *(lambda k=k: sanctions.impose(olga, ben, k, "No.", DAY) for k in sanctions.Kind),
        lambda: sanctions.impose_at_table(olga, other.pk, 1, "warning", "No."),
        lambda: sanctions.impose_at_table(olga, ours.pk, 1, "ban", "No."),
        lambda: sanctions.impose_at_table(ada, ours.pk, 1, "warning", "A host."),
        lambda: sanctions.hide(olga, other.chat.get(), "No."),
        lambda: sanctions.lift(olga, site_wide, "No."),
        lambda: sanctions.lift(olga, by_staff, "No."),
        lambda: sanctions.trust_with_hands(olga, olga, True, "No."),
    ]:
        with pytest.raises(Forbidden):
            attempt()


def test_staff_cannot_win_their_own_game_by_suspending_a_rival():
    mo, ada = staff(), player()
    start([mo, ada], absence="forfeit")
    with pytest.raises(Forbidden, match="forfeit a game that you are playing"):
        sanctions.impose(mo, ada, "suspension", "She is winning.", HOUR)
    sanctions.impose(mo, ada, "mute", "Rude.", HOUR)
    assert sanctions.impose(staff("Max"), ada, "ban", "Rude.").stands


def test_staff_cannot_sanction_each_other_or_trust_themselves_with_hands():
    mo, max_ = staff(), staff("Max")
    with pytest.raises(Forbidden):
        sanctions.impose(mo, max_, "ban", "Mine now.")
    with pytest.raises(Forbidden):
        sanctions.trust_with_hands(mo, mo, True, "Curious.")
    sanctions.impose(staff("Root", is_superuser=True), max_, "ban", "Abuse of power.")
    with pytest.raises(Forbidden):
        sanctions.impose(max_, player(), "warning", "Banned staff have no power.")


@pytest.mark.parametrize("seconds", [None, 0, 59, 367 * DAY, 10**20])
def test_a_suspension_needs_a_sensible_length(seconds):
    with pytest.raises(Refusal, match="how long"):
        sanctions.impose(None, player(), "suspension", "Abuse.", seconds)


def test_a_ban_with_a_length_is_refused_and_not_made_endless():
    with pytest.raises(Refusal, match="A ban has no end"):
        sanctions.impose(None, player(), "ban", "Abuse.", DAY)
    assert player().may_play


def test_lifting_a_suspension_says_how_to_get_a_seat_back():
    start(3)
    sanctions.lift(None, sanctions.impose(None, player(), "suspension", "Abuse.", DAY), "Wrong.")
    assert "send “reclaim”" in player().notices.latest("id").text


def test_a_hidden_message_is_gone_from_the_table_until_it_is_restored():
    game, mo = start(2), staff()
    can_chat(game, player("Ben"))
    stamp = seen_by(game, None).stamp
    hiding = sanctions.hide(mo, game.chat.get(), "Rude.")
    assert [remark.text for remark in projection.chat(seen_by(game, None))] == [""]
    assert seen_by(game, None).stamp != stamp
    sanctions.lift(mo, hiding, "It was not.")
    assert [remark.text for remark in projection.chat(seen_by(game, None))] == ["hello"]


def test_warnings_at_a_table_cannot_flood_an_inbox():
    game, mo = start(2), staff()
    for _ in range(sanctions.MOST_A_DAY_AT_A_TABLE):
        sanctions.impose_at_table(mo, game.pk, 1, "warning", "Again.")
    with pytest.raises(Refusal, match="enough for one day"):
        sanctions.impose_at_table(mo, game.pk, 1, "warning", "Again.")


def test_a_block_declines_invitations_now_and_later():
    ada, ben = players(2)

    def invite():
        with locked_game(lobbies.create_table(ben, TERMS).pk) as table:
            invitations.invite(table, ben, ada)

    invite()
    blocks.block(ada, ben)
    invite()
    blocks.unblock(ada, ben)
    invite()
    assert [i.status for i in ada.invitations.order_by("id")] == ["declined", "declined", "open"]
