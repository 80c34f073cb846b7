"""The lobby's page and buttons."""

import pytest

from games.engine.dice import commitment
from games.models import Game, Playgroup
from games.play.lobby import invitations, lobbies
from games.play.transaction import locked_game
from tests.support.tables import player, players, start

HTMX = {"HX-Request": "true"}


def seated(game):
    return [seat.user and seat.user.name for seat in game.seats.all()]


def seat(game, user):
    with locked_game(game.pk) as table:
        invitations.join_by_link(table, user, game.join_code)


def status(game):
    return Game.objects.get(pk=game.pk).status


def test_a_guest_is_seated_only_by_accepting_and_brings_their_own_luck(game, ada, ben, act):
    assert (
        "You invited ben@example.org." in act(ada, "invite", addresses="B <ben@example.org>").text
    )
    assert seated(game) == ["Ada"]
    act(ben, "accept", luck="four-leaf clover")
    assert seated(game) == ["Ada", "Ben"]
    assert game.seats.get(user=ben).luck == "four-leaf clover"


def test_good_addresses_are_invited_and_only_the_bad_stay_in_the_box(game, ada, act):
    page = act(ada, "invite", addresses="cleo@example.org, dev@example\n<b>esme</b>").text
    assert [guest.label for guest in game.invitations.all()] == ["cleo@example.org"]
    assert "“dev@example” is not an email address." in page
    assert "dev@example\n&lt;b&gt;esme&lt;/b&gt;</textarea>" in page


def test_inviting_an_address_does_not_tell_its_name(ada, act):
    player("Zed", email="z@example.org")
    assert "Zed" not in act(ada, "invite", addresses="z@example.org").text


def test_only_members_of_the_tables_group_can_be_invited_by_name(game, ada, ben, act, visit):
    game.group, stranger = Playgroup.objects.create(name="Club"), player("Cleo")
    game.save()
    for user in (ada, ben):
        game.group.memberships.create(user=user)
    assert f'name="member" value="{ben.pk}"' in visit(ada).get(game.get_absolute_url()).text
    act(ada, "invite", member=[ben.pk, stranger.pk, "x"])
    assert [guest.user for guest in game.invitations.all()] == [ben]


def test_declining_leads_home_and_shows_to_the_host(game, ada, ben, act, visit):
    act(ada, "invite", addresses=ben.email)
    assert act(ben, "decline").redirect_chain == [("/", 302)]
    assert "Declined" in visit(ada).get(game.get_absolute_url()).text
    assert visit(ben).get(game.get_absolute_url()).status_code == 404


def test_a_withdrawn_invitation_cannot_be_accepted(game, ada, ben, act):
    act(ada, "invite", addresses=ben.email)
    act(ada, "withdraw", invitation=game.invitations.get().pk)
    assert "no longer open" in act(ben, "accept").text
    assert seated(game) == ["Ada"]


def test_the_host_removes_the_player_meant_even_after_seats_have_shifted(game, ada, ben, act):
    seat(game, ben)
    seat(game, player("Cleo"))
    act(ben, "leave")
    assert "already free" in act(ada, "remove", player=ben.pk).text
    assert seated(game) == ["Ada", "Cleo"]


def test_bots_come_and_go_and_the_host_starts(game, ada, act):
    assert "for 2 to 9 players" in act(ada, "start").text
    act(ada, "add-bot")
    act(ada, "add-bot")
    assert "This table is full." in act(ada, "add-bot").text
    assert "already free" in act(ada, "remove", player="x").text
    act(ada, "remove")
    assert seated(game) == ["Ada", None]
    act(ada, "start")
    assert status(game) == "playing"


def test_a_bot_in_the_last_seat_starts_a_table_that_starts_when_full(game, ada, act):
    Game.objects.update(starts_when_full=True, capacity=2)
    act(ada, "add-bot")
    assert status(game) == "playing"


@pytest.mark.parametrize(
    "action", ["invite", "add-bot", "remove", "withdraw", "renew-link", "start", "cancel"]
)
def test_a_guest_cannot_do_the_hosts_work(game, ben, act, action):
    seat(game, ben)
    assert "host can do that" in act(ben, action, addresses="cleo@example.org").text
    assert (seated(game), status(game), game.invitations.count()) == (["Ada", "Ben"], "lobby", 0)


def test_a_private_lobby_is_missing_to_outsiders(game, ben, act, visit, client):
    assert act(ben, "say", text="hello").status_code == 404
    assert visit(ben).get(game.get_absolute_url()).status_code == 404
    for game_id in (game.pk, "nosuchgame"):
        poll = client.get(f"/games/{game_id}/lobby/refresh?stamp=0.0", headers=HTMX)
        assert (poll.status_code, poll["HX-Redirect"], poll.text) == (200, "/", "")


def test_each_secret_shows_only_to_its_owner(game, ada, ben, visit, client):
    seat(game, ben)
    Game.objects.update(is_public=True)
    secrets = [game.secret, game.join_code, *(seat.luck for seat in game.seats.all())]
    for reader, own in [(visit(ada), [1, 2]), (visit(ben), [3]), (client, [])]:
        page = reader.get(game.get_absolute_url()).text
        assert commitment(game.secret) in page
        page += reader.get(
            f"/games/{game.pk}/lobby/refresh?seated={int(bool(own))}", headers=HTMX
        ).text
        assert [n for n, secret in enumerate(secrets) if secret in page] == own


def test_a_player_sets_their_value_for_the_shuffle(game, ada, act):
    assert "<code>my own</code>" in act(ada, "luck", luck=" my\0own ").text
    assert "1 to 64 characters" in act(ada, "luck", luck="x" * 65).text


def test_chat_stays_text_and_a_refused_message_is_kept(game, ada, act):
    assert "&lt;i&gt;hi&lt;/i&gt;" in act(ada, "say", text="<i>hi</i>").text
    page = act(ada, "say", text="o" * 2001).text
    assert "at most 2000" in page
    assert f'value="{"o" * 2001}"' in page


def test_a_cancelled_table_says_so(game, ada, act):
    assert "This table was cancelled" in act(ada, "cancel").text
    assert status(game) == "cancelled"


def test_opening_the_buttons_address_changes_nothing(game, ada, visit, act):
    assert visit(ada).get(f"/games/{game.pk}/lobby?do=cancel").url == game.get_absolute_url()
    assert act(ada, "explode").status_code == 400
    assert status(game) == "lobby"


def test_the_poll_is_empty_then_brings_news_then_leads_to_the_game(game, ada, ben, visit):
    client, path = visit(ada), f"/games/{game.pk}/lobby/refresh?seated=1&stamp=0.0"
    assert client.get(path, headers=HTMX).status_code == 204
    seat(game, ben)
    assert "2 of 3 taken" in client.get(path, headers=HTMX).text
    with locked_game(game.pk) as table:
        lobbies.start(table, ada)
    assert client.get(path, headers=HTMX)["HX-Redirect"] == game.get_absolute_url()


def test_a_substitute_accepts_from_the_dashboard(visit):
    ada, ben, cleo = players(3)
    game = start([ada, ben])
    with locked_game(game.pk) as table:
        invitations.invite_substitute(table, ada, table.seat_of(ben), cleo)
    client = visit(cleo)
    assert "take over from Ben" in client.get("/").text
    assert "Take the seat" in client.get(game.get_absolute_url()).text
    client.post(f"/games/{game.pk}/lobby", {"do": "accept"})
    assert seated(game) == ["Ada", "Cleo"]
