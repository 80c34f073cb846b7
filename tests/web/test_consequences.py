"""What cannot be undone says so first, and moderation reaches and tells whom it should."""

import re

import pytest
from django.urls import reverse

from games.leagues.groups import invitations
from games.leagues.groups.roster import Person
from games.models import Game
from games.moderation.actions import act
from games.moderation.handlers import Particulars
from games.play.commands.messages import obey
from tests.leagues.season import live_games, start_season
from tests.support.moderators import group_of, staff
from tests.support.tables import player, players, start

pytestmark = pytest.mark.django_db


def test_removal_names_the_game_that_it_forfeits(client):
    league, (ada, ben) = start_season(2), players(2)
    (game,) = live_games(league)
    client.force_login(ada)
    path = reverse("group_member", args=[league.group_id, ben.pk])
    members = client.get(reverse("group_members", args=[league.group_id])).text
    assert f'href="{path}?to=removed"' in members
    assert 'value="removed"' not in members
    lines = client.get(path, {"to": "removed"}).context["consequences"]
    assert f"They forfeit their game in progress, “{game}”. That cannot be undone." in lines
    assert Game.objects.get(pk=game.pk).status == "playing"
    client.post(path, {"to": "removed"})
    assert Game.objects.get(pk=game.pk).ending == "conceded"


def test_handing_over_and_leaving_say_what_is_lost(client):
    ada, ben = players(2)
    group = group_of(ada, ben)
    invitations.invite(group.pk, ada, [Person(1, "Guest", "guest@example.org")])
    leave, change = f"/groups/{group.pk}/leave", f"/groups/{group.pk}/members/{ben.pk}"
    client.force_login(ada)
    assert "Make another member the owner" in client.get(leave, follow=True).text
    assert "You cannot take it back" in client.get(change, {"to": "owner"}).text
    client.post(change, {"to": "owner"})
    assert "1 open invitation that you sent is withdrawn" in client.get(leave).text
    client.post(leave)
    client.force_login(ben)
    assert "closes for good" in client.get(leave).text


def test_replacing_or_suspending_the_last_person_is_warned_of(client):
    alone, shared = start(1, bots=2), start(2, absence="forfeit", name="Duel")
    client.force_login(staff())
    warning = "Ada is the last person at this table"
    assert warning in client.get(f"/moderation/games/{alone.pk}/replace").text
    assert warning not in client.get(f"/moderation/games/{shared.pk}/replace").text
    page = client.get(f"/moderation/people/{player().pk}").text
    assert "They forfeit “Duel”, which ends it" in page
    assert "so it waits for them" in page


def test_a_warning_reaches_an_author_who_has_been_replaced(client):
    game, ben, outsider = start(3), player("Ben"), player("Zed")
    obey(game.pk, ben, ["say something rude"], "")
    act(game.pk, None, "replace", "Rude.", Particulars(seat=1))
    client.force_login(staff())
    path = f"/moderation/games/{game.pk}/sanction"
    page = client.get(path, {"player": ben.pk}).text
    assert "Ben (no longer seated)" in page
    assert re.search(rf'value="{ben.pk}"[^>]* checked', page)
    for user in (ben, outsider):
        client.post(path, {"player": user.pk, "kind": "warning", "reason": "Rude."})
    assert (ben.sanctions.get().game, outsider.sanctions.count()) == (game, 0)


def test_a_player_is_told_when_staff_rename_them(client):
    ada = player()
    client.force_login(staff())
    client.post(f"/admin/accounts/user/{ada.pk}/change/", {"name": "Polite", "reason": "Rude."})
    assert ada.notices.get().text == "Your name is now “Polite”.\n\nReason: Rude."


def test_the_admin_shows_names_and_no_marks(client):
    game = start(2)
    obey(game.pk, player(), ["resign confirm"], "")
    client.force_login(staff())
    event = game.events.filter(seat=None, text__contains="{p").first()
    for path in (f"game/{game.pk}/change/", "event/", f"event/{event.pk}/change/", "notice/"):
        page = client.get(f"/admin/games/{path}").text
        assert not re.search(r"\{p\d", page)
        assert "Ada" in page or "Ben" in page
