"""`new` and `invite`, as people type them."""

from io import StringIO

import pytest
from django.core.management import call_command

from accounts.addresses import account_for, find_account
from accounts.models import User
from games.models import Game, Invitation
from games.play.clocks.arithmetic import Clock
from games.play.commands.messages import obey, obey_without_a_game
from games.play.commands.table_requests import TableRequest, game_and_rest, read_request
from games.play.lobby import invitations
from tests.support.tables import player, start

pytestmark = pytest.mark.django_db

ANN = "ann@example.org"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (f"antidote with {ANN}, Ben, 2 bots", TableRequest([ANN], ["Ben"], 2)),
        (f"game of Antidote with Ben and a bot and {ANN}.", TableRequest([ANN], ["Ben"], 1)),
        (f"antidote {ANN}<mailto:{ANN}> two bots", TableRequest([ANN], bots=2)),
        (f"antidote with Ben and Ann Lee <{ANN}>", TableRequest([f"Ann Lee <{ANN}>"], ["Ben"])),
        (f'antidote with "Lee, Ann" <{ANN}>', TableRequest([f'"Lee, Ann" <{ANN}>'])),
        ("antidote with bot@example.org, Talbot", TableRequest(["bot@example.org"], ["Talbot"])),
        (
            "antidote 3 bots 24h rounds=2",
            TableRequest(bots=3, options={"rounds": "2"}, clock=Clock(limit=86400)),
        ),
        (
            "antidote, 1 round, forced discard off",
            TableRequest(options={"rounds": "1", "forced_discard": "off"}),
        ),
        (
            "lab mayhem, singleton, 3 days per turn",
            TableRequest(options={"format": "singleton"}, clock=Clock(limit=259200)),
        ),
        (
            "antidote bank 3d+12h, weekends off",
            TableRequest(clock=Clock("bank", 259200, 43200, True)),
        ),
        (
            "antidote called Friday club with 4 players, public",
            TableRequest(seats=4, title="Friday club", is_public=True),
        ),
    ],
)
def test_a_request_is_read(typed, meant):
    assert read_request(*game_and_rest(typed)) == meant


def test_new_invites_by_address_and_by_name_and_starts_when_all_have_come():
    ada, ben = player("Ada"), account_for("Ben Okri <ben@example.org>", vouched=True)
    start([ada, ben])
    answer = obey_without_a_game(ada, [f"new antidote with Ann Lee <{ANN}>, ben, 2 bots, 12h"])
    assert f"You have invited {ANN} and Ben Okri. 2 bots have seats." in str(answer)
    game, ann = Game.objects.get(status="lobby"), find_account(ANN)
    assert (ann.name, game.capacity, game.clock["limit"]) == ("Ann Lee", 5, 12 * 3600)
    for guest in (ann, ben):
        assert not obey(game.pk, guest, ["yes"], "").refused
    game.refresh_from_db()
    assert game.status == "playing"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (f"new antidote with {ANN}, Zed", "“Zed” is no option, and nobody whom you have played"),
        (f"new antidote with {ANN}, ben@nowhere", "is not an email address"),
        (f"new antidote with {ANN}, 30 bots", "players, not 32"),
        (f"new antidote with {ANN}, rounds=9", "The option rounds can be"),
        (f"new antidote with {ANN}, 900 days", "A turn limit runs"),
        (f"new chess with {ANN}", "Name the game first"),
    ],
)
def test_a_refused_table_leaves_nothing_behind(typed, why):
    ada, _ = player("Ada"), player("Zed")
    answer = obey_without_a_game(ada, [typed])
    assert answer.refused
    assert why in str(answer)
    assert (Game.objects.count(), User.objects.count()) == (0, 2)


def test_the_days_invitations_are_limited(monkeypatch):
    monkeypatch.setattr(invitations, "MOST_SENT_A_DAY", 2)
    ada = player()
    assert not obey_without_a_game(ada, [f"new antidote with {ANN}"]).refused
    answer = obey_without_a_game(ada, ["new antidote with b@example.org, c@example.org"])
    assert ("2 invitations a day" in str(answer), Invitation.objects.count()) == (True, 1)


def test_an_invitation_renames_nobody_and_gives_no_name_away():
    ada, ben = player("Ada"), player("Secret")
    answer = obey_without_a_game(ada, [f"new antidote with Fool <{ben.email}>"])
    assert (find_account(ben.email).name, "Secret" in str(answer)) == ("Secret", False)


def test_invite_makes_room_and_is_for_the_host():
    ada = player()
    obey_without_a_game(ada, [f"new antidote with {ANN}", "invite b@example.org and a bot"])
    game = Game.objects.get()
    assert (game.capacity, game.invitations.count(), game.seats.count()) == (4, 2, 2)
    assert "host" in str(obey(game.pk, find_account(ANN), ["invite c@example.org"], ""))


def test_the_lobby_page_and_newgame_keep_a_name(client):
    client.force_login(ada := player())
    obey_without_a_game(ada, ["new antidote"])
    pasted = f'"Lee, Ann" <{ANN}>; Cy Young <cy@example.org>, di@example.org'
    client.post(
        f"{Game.objects.get().get_absolute_url()}/lobby", {"do": "invite", "addresses": pasted}
    )
    call_command("newgame", "antidote", "Weiss, Jo <jo@example.org>", "--bots=1", stdout=StringIO())
    names = set(User.objects.values_list("name", flat=True))
    assert names == {"Ada", "Lee, Ann", "Cy Young", "di", "Weiss, Jo"}
