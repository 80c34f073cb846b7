import pytest

from accounts.addresses import verified_addresses
from accounts.models import User
from games.engine.refusals import Refusal
from games.leagues import profiles
from games.leagues.access import role_in
from games.leagues.groups import invitations, playgroups
from games.leagues.groups.playgroups import Role
from games.leagues.groups.roster import read_roster
from games.models import Playgroup
from games.moderation.actions import act
from tests.leagues.season import (
    declare,
    finish_round,
    group_of,
    live_games,
    news_for,
    open_season,
    start_season,
    sweep,
)
from tests.support.tables import player, players, start

pytestmark = pytest.mark.usefixtures("clock")


def invite(group, text, sender="Ada"):
    return invitations.invite(group.pk, player(sender), read_roster(text).people)


def test_a_private_group_needs_its_present_link():
    ada, ben = players(2)
    group = group_of([ada])
    playgroups.new_link(group.pk, ada)
    for code in ("", group.join_code, "é"):
        with pytest.raises(Refusal, match="no longer works"):
            playgroups.join(group.pk, ben, code)


def test_only_the_owner_changes_roles_and_there_is_always_one():
    ada, ben, cleo = people = players(3)
    group = group_of(people)
    playgroups.set_role(group.pk, ada, ben, Role.ORGANISER)
    for refused in (
        lambda: playgroups.set_role(group.pk, ben, cleo, Role.ORGANISER),
        lambda: playgroups.set_role(group.pk, ada, ada, Role.MEMBER),
        lambda: playgroups.remove(group.pk, ben, ada),
        lambda: playgroups.remove(group.pk, cleo, ben),
        lambda: playgroups.edit(group.pk, ben, "Club", "", is_open=True),
        lambda: playgroups.leave(group.pk, ada),
    ):
        with pytest.raises(Refusal):
            refused()
    playgroups.set_role(group.pk, ada, cleo, Role.OWNER)
    assert [role_in(group, user) for user in people] == ["organiser", "organiser", "owner"]


def test_someone_who_was_removed_needs_an_invitation_to_return():
    ada, ben = players(2)
    group = group_of([ada, ben], is_open=True)
    playgroups.remove(group.pk, ada, ben)
    with pytest.raises(Refusal, match="were removed"):
        playgroups.join(group.pk, ben)
    invite(group, ben.email)
    invitations.accept(ben.group_invitations.get(), [])
    assert role_in(group, ben) == "member"


def test_a_roster_only_invites_and_one_step_joins_the_group_and_its_season():
    league = open_season(1)
    assert invite(league.group, "Zoë <zoe@example.org>, ada@example.org") == 1
    zoe = User.objects.get(email="zoe@example.org")
    assert (role_in(league.group, zoe), verified_addresses(zoe), zoe.name) == ("", set(), "zoe")
    assert "to play in “Winter”" in news_for(zoe)[0].text
    invitation = zoe.group_invitations.get()
    assert invitations.accept(invitation, [league.pk]) == []
    assert league.entrants.filter(user__name="Zoë").exists()
    assert verified_addresses(zoe) == {zoe.email}
    with pytest.raises(Refusal, match="no longer open"):
        invitations.accept(invitation, [])


def test_a_roster_cannot_rename_an_account():
    ben = player("Ben")
    invite(group_of([player()]), "Fool <ben@example.org>")
    invitations.accept(ben.group_invitations.get(), [], "Fool")
    assert User.objects.get(pk=ben.pk).name == "Ben"


def test_a_block_looks_like_a_refusal_and_sends_nothing():
    ada, ben, cleo = players(3)
    group = group_of([ada, cleo])
    ben.blocks.create(blocked=ada)
    cleo.blocks.create(blocked=ada)
    assert invite(group, ben.email) == 1
    open_season([ada], group=group)
    assert ben.group_invitations.get().status == "declined"
    assert news_for(ben) == news_for(cleo) == []


def test_nobody_is_pestered(clock):
    ada, ben = players(2)
    first, *others = [group_of([ada]) for _ in range(6)]
    assert [invite(first, ben.email), invite(first, ben.email)] == [1, 0]
    assert [invite(group, ben.email) for group in others] == [1, 1, 1, 1, 0]
    invitations.decline(first.invitations.get())
    clock.skip(days=8)
    assert [invite(first, ben.email), invite(others[0], ben.email)] == [0, 1]


def test_a_roster_past_the_daily_limit_sends_nothing():
    group = group_of([player()])
    with pytest.raises(Refusal, match=r"250 left\. None was sent"):
        invite(group, "\n".join(f"p{n}@example.org" for n in range(251)))
    assert User.objects.count() == 1


def test_a_member_cannot_invite():
    with pytest.raises(Refusal, match="Only an organiser"):
        invite(group_of(players(2)), "zoe@example.org", sender="Ben")


def test_making_a_group_private_hides_its_league_games_for_good():
    ada, ben = people = players(2)
    league = start_season(people, group=group_of(people, is_open=True), rounds=2)
    finish_round(league)
    own = start(people, group=league.group, is_public=True)
    assert profiles.games_seen_by(None).count() == 3
    for is_open in (False, True):
        playgroups.edit(league.group_id, ada, "Club", "", is_open=is_open)
        assert list(profiles.games_seen_by(None)) == [own]
    assert profiles.games_seen_by(ben).count() == 3


def test_deleting_a_group_leaves_players_their_games_and_ratings():
    ada, ben = people = players(2)
    league = start_season(people, group=group_of(people, is_open=True), rounds=2)
    playgroups.set_role(league.group_id, ada, ben, Role.ORGANISER)
    finish_round(league)
    (live,) = live_games(league)
    for user, name, why in ((ben, "Thursday club", "Only the"), (ada, "Thursday", "Type the")):
        with pytest.raises(Refusal, match=why):
            playgroups.delete(league.group_id, user, name)
    playgroups.delete(league.group_id, ada, " thursday  CLUB")
    assert not Playgroup.objects.exists()
    assert [n.headline for n in news_for(ben)] == ["The group “Thursday club” has been deleted"]
    assert not profiles.games_seen_by(None).exists()
    declare(live)
    sweep()
    assert ben.ratings.count() == 2


def test_deleting_a_group_neither_strands_a_paused_game_nor_resets_the_invitation_limit(clock):
    ada, _ = people = players(2)
    group = group_of(people)
    invite(group, "zoe@example.org")
    game = start(people, group=group)
    act(game.pk, None, "pause", "A dispute")
    with pytest.raises(Refusal, match="Resume or void"):
        playgroups.delete(group.pk, ada, group.name)
    act(game.pk, None, "resume", "Settled")
    with pytest.raises(Refusal, match="a day after the last"):
        playgroups.delete(group.pk, ada, group.name)
    clock.skip(hours=25)
    playgroups.delete(group.pk, ada, group.name)
    assert news_for(User.objects.get(email="zoe@example.org")) == []
